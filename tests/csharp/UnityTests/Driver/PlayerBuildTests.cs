using System;
using System.IO;
using Foewise.Editors;
using Foewise.Testing;
using NUnit.Framework;
using UnityEditor;
using UnityEditor.Build;

namespace Foewise.Tests
{
    public sealed class PlayerBuildTests
    {
        private readonly string folder = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());

        private static string RealLibrary => Array.Find(
            Directory.GetFiles(AppContext.BaseDirectory),
            path => Path.GetFileName(path) is "libfoewise.so" or "libfoewise.dylib" or "foewise.dll");

        [SetUp]
        public void MakeFolder() => Directory.CreateDirectory(folder);

        [TearDown]
        public void RemovePlugins()
        {
            Plugins.Installed.Clear();
            Directory.Delete(folder, recursive: true);
        }

        [Test]
        public void OnlyAPlatformWithALibraryBuilds()
        {
            Plugins.Installed.Add((BuildTarget.StandaloneLinux64, RealLibrary));
            Plugins.Installed.Add((BuildTarget.iOS, "Assets/libother.a"));
            PlayerBuildCheck.Check(BuildTarget.StandaloneLinux64);
            StringAssert.Contains("no native library for iOS", Refusal(BuildTarget.iOS));
            StringAssert.Contains("#upm", Refusal(BuildTarget.iOS));
        }

        [Test]
        public void ALibraryForOtherScriptsIsNamed()
        {
            string stale = Path.Combine(folder, "foewise.dll");
            File.WriteAllBytes(stale, BitConverter.GetBytes(Native.NativeMethods.AbiFingerprint + 1));
            Plugins.Installed.Add((BuildTarget.StandaloneWindows64, stale));
            StringAssert.Contains($"{stale} was not built for", Refusal(BuildTarget.StandaloneWindows64));
        }

        [Test]
        public void AndroidBuildsForArm64Alone()
        {
            Plugins.Installed.Add((BuildTarget.Android, RealLibrary));
            PlayerSettings.Android.targetArchitectures = AndroidArchitecture.ARM64 | AndroidArchitecture.ARMv7;
            StringAssert.Contains("only ARM64", Refusal(BuildTarget.Android));
            PlayerSettings.Android.targetArchitectures = AndroidArchitecture.ARM64;
            PlayerBuildCheck.Check(BuildTarget.Android);
        }

        [Test]
        public void TheWebBuildsOnlyWithWebAssemblyExceptions()
        {
            Plugins.Installed.Add((BuildTarget.WebGL, RealLibrary));
            StringAssert.Contains("turn on WebAssembly 2023", Refusal(BuildTarget.WebGL));
            PlayerSettings.WebGL.wasm2023 = true;
            PlayerSettings.WebGL.exceptionSupport = WebGLExceptionSupport.None;
            StringAssert.Contains("Enable Exceptions", Refusal(BuildTarget.WebGL));
            PlayerSettings.WebGL.exceptionSupport = WebGLExceptionSupport.ExplicitlyThrownExceptionsOnly;
            PlayerBuildCheck.Check(BuildTarget.WebGL);
        }

        [Test]
        public void AProcessorWithoutALibraryIsRefused()
        {
            Plugins.Installed.Add((BuildTarget.iOS, RealLibrary));
            PlayerSettings.iOS.sdkVersion = iOSSdkVersion.SimulatorSDK;
            StringAssert.Contains("Device SDK", Refusal(BuildTarget.iOS));
            PlayerSettings.iOS.sdkVersion = iOSSdkVersion.DeviceSDK;
            PlayerBuildCheck.Check(BuildTarget.iOS);

            Plugins.Installed.Add((BuildTarget.StandaloneWindows64, RealLibrary));
            string windows = BuildPipeline.GetBuildTargetName(BuildTarget.StandaloneWindows64);
            EditorUserBuildSettings.SetPlatformSettings(windows, "Architecture", "arm64");
            StringAssert.Contains("Intel 64-bit", Refusal(BuildTarget.StandaloneWindows64));
            EditorUserBuildSettings.SetPlatformSettings(windows, "Architecture", "x64");
            PlayerBuildCheck.Check(BuildTarget.StandaloneWindows64);
        }

        private static string Refusal(BuildTarget target) =>
            Assert.Throws<BuildFailedException>(() => PlayerBuildCheck.Check(target)).Message;
    }
}
