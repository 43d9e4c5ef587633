using System;
using System.Collections.Generic;
using System.Linq;
using Foewise.Testing;

namespace UnityEditor
{
    public enum BuildTarget
    {
        StandaloneOSX = 2,
        iOS = 9,
        Android = 13,
        StandaloneWindows64 = 19,
        WebGL = 20,
        StandaloneLinux64 = 24,
    }

    [Flags]
    public enum AndroidArchitecture : uint { None = 0, ARMv7 = 1, ARM64 = 2 }

    public enum iOSSdkVersion { DeviceSDK = 988, SimulatorSDK = 989 }

    public enum WebGLExceptionSupport { None, ExplicitlyThrownExceptionsOnly }

    public class BuildPipeline
    {
        public static string GetBuildTargetName(BuildTarget targetPlatform) => targetPlatform.ToString();
    }

    public class EditorUserBuildSettings : UnityEngine.Object
    {
        private static readonly Dictionary<(string, string), string> Settings = new();

        public static string GetPlatformSettings(string platformName, string name) =>
            Settings.GetValueOrDefault((platformName, name), "");

        public static void SetPlatformSettings(string platformName, string name, string value) =>
            Settings[(platformName, name)] = value;
    }

    public class AssetImporter : UnityEngine.Object
    {
        public string assetPath { get; internal set; }
    }

    public sealed class PluginImporter : AssetImporter
    {
        public static PluginImporter[] GetImporters(BuildTarget platform) => Plugins.Installed
            .Where(plugin => plugin.Platform == platform)
            .Select(plugin => new PluginImporter { assetPath = plugin.Path })
            .ToArray();
    }

    public sealed class PlayerSettings : UnityEngine.Object
    {
        public class Android
        {
            public static AndroidArchitecture targetArchitectures { get; set; } = AndroidArchitecture.ARMv7;
        }

        public class iOS
        {
            public static iOSSdkVersion sdkVersion { get; set; } = iOSSdkVersion.DeviceSDK;
        }

        public class WebGL
        {
            public static WebGLExceptionSupport exceptionSupport { get; set; } =
                WebGLExceptionSupport.ExplicitlyThrownExceptionsOnly;
#if UNITY_6000_0_OR_NEWER

            public static bool wasm2023 { get; set; }
#endif
        }
    }
}

namespace UnityEditor.Build
{
    public interface IOrderedCallback
    {
        int callbackOrder { get; }
    }

    public interface IPreprocessBuildWithReport : IOrderedCallback
    {
        void OnPreprocessBuild(Reporting.BuildReport report);
    }

    public interface IProcessSceneWithReport : IOrderedCallback
    {
        void OnProcessScene(UnityEngine.SceneManagement.Scene scene, Reporting.BuildReport report);
    }

    public class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message) { }
    }
}

namespace UnityEditor.Build.Reporting
{
    public struct BuildSummary
    {
        public BuildTarget platform { get; }
    }

    public sealed class BuildReport : UnityEngine.Object
    {
        public BuildSummary summary { get; }
    }
}

namespace Foewise.Testing
{
    /// <summary>The project's native plugins, for tests to fill in.</summary>
    public static class Plugins
    {
        public static List<(UnityEditor.BuildTarget Platform, string Path)> Installed { get; } = new();
    }
}
