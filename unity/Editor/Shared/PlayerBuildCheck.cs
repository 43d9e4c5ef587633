#nullable enable
using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Foewise.Editors
{
    /// <summary>Stops a player build that would lack a matching native library.</summary>
    internal sealed class PlayerBuildCheck : IPreprocessBuildWithReport
    {
        private const string Remedy = "Install a release tarball or the upm branch (add #upm to the git URL), or build "
            + "the package with `cargo xtask package --all`. The manual's platforms page lists what each one holds.";

        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report) => Check(report.summary.platform);

        internal static void Check(BuildTarget target)
        {
            string[] libraries = PluginImporter.GetImporters(target)
                .Select(plugin => plugin.assetPath)
                .Where(path => Path.GetFileNameWithoutExtension(path) is "foewise" or "libfoewise")
                .ToArray();
            if (libraries.Length == 0)
            {
                throw new BuildFailedException($"Foewise has no native library for {target}. {Remedy}");
            }
            if (libraries.FirstOrDefault(path => !MatchesScripts(path)) is { } stale)
            {
                throw new BuildFailedException($"{stale} was not built for these Foewise scripts. {Remedy}");
            }
            if (WrongSetting(target) is { } problem)
            {
                throw new BuildFailedException(problem);
            }
        }

        /// <summary>What to set, if the platform's library would not link or load as the project is now.</summary>
        private static string? WrongSetting(BuildTarget target) => target switch
        {
            BuildTarget.Android when PlayerSettings.Android.targetArchitectures != AndroidArchitecture.ARM64 =>
                "Foewise runs on Android only as ARM64. In Player Settings, choose IL2CPP, and leave only ARM64 on "
                + "under Target Architectures.",
            BuildTarget.iOS when PlayerSettings.iOS.sdkVersion == iOSSdkVersion.SimulatorSDK =>
                "Foewise has no library for the iOS simulator. In Player Settings, set Target SDK to Device SDK.",
            BuildTarget.StandaloneWindows64 or BuildTarget.StandaloneLinux64 when IsForArm64(target) =>
                "Foewise has no ARM64 library for this system. In Build Settings, set Architecture to Intel 64-bit.",
#if UNITY_6000_0_OR_NEWER
            BuildTarget.WebGL when !PlayerSettings.WebGL.wasm2023 =>
                "Foewise needs WebAssembly exceptions. In Player Settings, under Publishing Settings, turn on "
                + "WebAssembly 2023.",
            BuildTarget.WebGL when PlayerSettings.WebGL.exceptionSupport == WebGLExceptionSupport.None =>
                "Foewise needs WebAssembly exceptions. In Player Settings, under Publishing Settings, set Enable "
                + "Exceptions to anything but None.",
#else
            BuildTarget.WebGL => "Foewise runs on the Web only from Unity 6 on, since it needs WebAssembly exceptions.",
#endif
            _ => null,
        };

        private static bool IsForArm64(BuildTarget target) => string.Equals(
            EditorUserBuildSettings.GetPlatformSettings(BuildPipeline.GetBuildTargetName(target), "Architecture"),
            "ARM64",
            StringComparison.OrdinalIgnoreCase);

        /// <summary>Another platform's library cannot be asked, but it holds its ABI's fingerprint as data.</summary>
        private static bool MatchesScripts(string assetPath)
        {
            // GetFullPath turns "Packages/..." into the package's real folder.
            ReadOnlySpan<byte> library = File.ReadAllBytes(Path.GetFullPath(assetPath));
            return library.IndexOf(BitConverter.GetBytes(Native.NativeMethods.AbiFingerprint)) >= 0;
        }
    }
}
