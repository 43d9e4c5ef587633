#if UNITY_EDITOR
using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Foewise.Testing;
using NUnit.Framework;

namespace Foewise.Player
{
    /// <summary>Presses Play over and over in one process, which keeps the library loaded as the editor does.</summary>
    internal static class Sessions
    {
        public const string SingleSessionMode = "session";

        private const int Count = 100;
        private const int WarmUpCount = 9;
        private const long AllowedManagedGrowth = 256 * 1024;
        private const long AllowedNativeGrowth = 512 * 1024;

        /// <summary>Mono keeps some of each unloaded domain, whether or not the library was ever loaded.</summary>
        private const long AllowedForEachDomain = 64 * 1024;

        public static void RepeatInOneDomain() => Repeat("without a domain reload", 0, session =>
        {
            Start(session);
            SampleRuns.Stop();
        });

        public static void RepeatWithReloads() => Repeat("with a domain reload", AllowedForEachDomain, session =>
        {
            AppDomain domain = AppDomain.CreateDomain("Scripts");
            domain.ExecuteAssembly(typeof(Sessions).Assembly.Location, new[] { SingleSessionMode, $"{session}" });
            AppDomain.Unload(domain);
        });

        /// <summary>Every other session is cut short, as by a recompile during Play, and some in mid-tick.</summary>
        public static void PlayUntilReload(int session)
        {
            Start(session);
            if (session % 2 == 0)
            {
                SampleRuns.Stop();
            }
            else if (session % 4 == 1)
            {
                FoewiseDriver.World.StartTick(0.1f);
            }
            Inspector.AnnounceReload();
            GameLog.ThrowIfErrors();
            // Checked before the unload, whose finalizers would hide a world that nobody disposed.
            Assert.AreEqual(0, World.LiveCount, "A world outlived its scripts.");
        }

        private static void Start(int session)
        {
            SampleRuns.Start(SampleRuns.Samples[session % SampleRuns.Samples.Length]);
            Assert.AreEqual(1, World.LiveCount);
        }

        private static void Repeat(string manner, long allowedForEach, Action<int> play)
        {
            Enumerable.Range(0, WarmUpCount).ToList().ForEach(play);
            Footprint before = Footprint.Measure();
            Enumerable.Range(WarmUpCount, Count).ToList().ForEach(play);
            Footprint after = Footprint.Measure();

            long managed = after.ManagedBytes - before.ManagedBytes;
            long native = after.NativeBytes - before.NativeBytes;
            Console.WriteLine($"{Count} sessions {manner}: heaps grew by {managed} managed and {native} native bytes");
            Assert.LessOrEqual(managed, AllowedManagedGrowth, "Managed memory leaks.");
            Assert.LessOrEqual(native, AllowedNativeGrowth + Count * allowedForEach, "Native memory leaks.");
            Assert.AreEqual(0, after.LibraryThreads, "Threads outlived their world.");
            if (!Footprint.SeesNative)
            {
                Console.WriteLine("SKIPPED native memory and threads: they are counted only on Linux");
            }
        }

        private struct Footprint
        {
            public long ManagedBytes;
            public long NativeBytes;
            public int LibraryThreads;

            public static bool SeesNative => RuntimeInformation.IsOSPlatform(OSPlatform.Linux);

            public static Footprint Measure()
            {
                var footprint = new Footprint { ManagedBytes = GC.GetTotalMemory(forceFullCollection: true) };
                if (SeesNative)
                {
                    footprint.NativeBytes = NativeHeap.BytesInUse();
                    footprint.LibraryThreads = Directory.GetDirectories("/proc/self/task").Count(IsLibraryThread);
                }
                return footprint;
            }

            private static bool IsLibraryThread(string task)
            {
                try
                {
                    return File.ReadAllText($"{task}/comm") == "foewise\n";
                }
                catch (IOException)
                {
                    // The runtime's own threads come and go, and this one has ended since it was listed.
                    return false;
                }
            }
        }
    }
}
#endif
