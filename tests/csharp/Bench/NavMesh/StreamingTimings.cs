using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using Foewise.Testing;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise.Bench
{
    /// <summary>
    /// A window of 100 m that is rebuilt round a runner six times a second, and large levels. A frame's time
    /// includes the double's answers to our queries, but not its rebuilds.
    /// </summary>
    public sealed class StreamingTimings : ITimings
    {
        private const int Frames = 360, WarmUpFrames = 60, FramesPerRebuild = 10;
        private const float HalfWindow = 50, RunSpeed = 6;

        public void Run()
        {
            Report("level ground", Vector3.zero, Strips);
            foreach (int side in new[] { 110, 350, 750 })
            {
                ReportLargeLevel(side);
            }
            if (Environment.GetEnvironmentVariable("FOEWISE_DATA") is null)
            {
                return;
            }
            (Soup polygons, Soup ground) =
                (Soup.Public("unity-bakes/hills.obj"), Soup.Public("unity-bakes/hills.ground.obj"));
            NavMeshData hills = Baked.Data(Points(polygons), polygons.Indices.ToArray())
                .WithGround(Points(ground), ground.Indices.ToArray());
            Report("the most detailed hills", new Vector3(630, 0, 450), middle => hills.Part(
                centre => Math.Max(Math.Abs(centre.x - middle.x), Math.Abs(centre.z - middle.z)) < HalfWindow));
        }

        private static Vector3[] Points(Soup soup) => soup.Vertices.Select(point => point.ToVector3()).ToArray();

        /// <summary>Every polygon is new after each rebuild.</summary>
        private static NavMeshData Strips(Vector3 middle) => Baked.Data(0, 0, 0, Enumerable.Range(0, 100)
            .Select(square => new Rect(middle.x - HalfWindow + square % 10 * 10, square / 10 * 10 - HalfWindow, 10, 10))
            .ToArray());

        /// <summary>Squares of 2 m, a fifth of them missing, beside a gap that is then bridged.</summary>
        private static void ReportLargeLevel(int side)
        {
            Engine.EnterPlayMode();
            Rect[] squares = Enumerable.Range(0, side * side)
                .Where(i => (i % side * 7 + i / side * (i / side)) % 5 != 0)
                .Select(i => new Rect(i % side * 2, 100 + i / side * 2, 2, 2))
                .ToArray();
            (Rect west, Rect east) = (new Rect(-10, 0, 9, 4), new Rect(1, 0, 9, 4));
            (NavMeshData level, NavMeshData gap) = (Baked.Data(0, 0, 0, squares), Baked.Data(0, 0, 0, west, east));
            Baked.Load(level);
            Baked.Load(gap);
            // The double works out its polygons' neighbours now, as Unity's builder has.
            Baked.Update(level, level);

            var clock = Stopwatch.StartNew();
            SceneNavMesh.Import();
            string import = Timing.Duration(clock.Elapsed.TotalMilliseconds * 1e6);
            Baked.Update(gap, Baked.Data(0, 0, 0, west, new Rect(-1, 0, 2, 4), east));
            var times = new List<double>();
            while (!SceneNavMesh.IsReachable(new Vector3(-8, 0, 2), new Vector3(8, 0, 2)))
            {
                times.Add(TimeFrame());
            }
            Engine.ExitPlayMode();
            Console.WriteLine(
                $"  {2 * squares.Length} triangles: the first import takes {import}, and a small change arrives in "
                + $"{times.Count} frames, the longest of {Timing.Duration(times.Max())}");
        }

        private static double TimeFrame()
        {
            var clock = Stopwatch.StartNew();
            Engine.Step();
            double nanoseconds = clock.Elapsed.TotalMilliseconds * 1e6;
            // The rest of the frame, in which the other thread builds.
            Thread.Sleep(TimeSpan.FromSeconds(Engine.FrameSeconds));
            return nanoseconds;
        }

        private static void Report(string name, Vector3 start, Func<Vector3, NavMeshData> bakeAround)
        {
            Engine.EnterPlayMode();
            NavMeshData data = bakeAround(start);
            Baked.Load(data);
            SceneNavMesh.Import();
            var times = new List<double>();
            for (int frame = 0; frame < Frames; frame++)
            {
                if (frame % FramesPerRebuild == 0)
                {
                    Baked.Update(data, bakeAround(start + frame * Engine.FrameSeconds * RunSpeed * Vector3.right));
                }
                times.Add(TimeFrame());
            }
            Engine.ExitPlayMode();
            double[] sorted = times.Skip(WarmUpFrames).OrderBy(time => time).ToArray();
            Console.WriteLine(
                $"  a frame of streaming on {name}: mean {Timing.Duration(sorted.Average())}, "
                + $"99th percentile {Timing.Duration(sorted[sorted.Length * 99 / 100])}");
        }
    }
}
