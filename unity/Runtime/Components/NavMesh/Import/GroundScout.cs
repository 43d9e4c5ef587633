#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>Looks for added data, which changes no polygon that is known and so has to be come upon.</summary>
    internal sealed class GroundScout
    {
        private const float ProbesPerSecond = 480;
        private const int MaxProbesPerFrame = 32;
        private const float FarAway = 1e5f;

        // The most points that are watched at once, and how often each is looked at before it is forgotten.
        private const int MaxWatched = 32, LooksPerWatch = 16;

        // How far beyond an edge to look, in metres.
        private const float Stride = 0.25f;

        // The box round the known ground leaves room for height detail.
        private static readonly Vector3 Margin = new Vector3(0.1f, 10, 0.1f);
        private static readonly Vector3 BesideEdge = new Vector3(Stride, 1, Stride);

        private readonly System.Random draws = new System.Random(0);
        private readonly Queue<(Vector3 Point, int LooksLeft)> watched = new Queue<(Vector3, int)>(MaxWatched);
        private readonly PolygonMirror mirror;
        private readonly LevelOrigin origin;
        private Vector3 min = Vector3.positiveInfinity;
        private Vector3 max = -Vector3.positiveInfinity;
        private int side;

        internal GroundScout(PolygonMirror mirror, LevelOrigin origin) => (this.mirror, this.origin) = (mirror, origin);

        /// <summary>Draws the box round the known ground again.</summary>
        internal void Fit()
        {
            (min, max) = (Vector3.positiveInfinity, -Vector3.positiveInfinity);
            Include(mirror.Live);
        }

        internal void Include(List<UnityPolygon> polygons)
        {
            foreach (UnityPolygon polygon in polygons)
            {
                min = Vector3.Min(min, polygon.Min + polygon.Offset - Margin);
                max = Vector3.Max(max, polygon.Max + polygon.Offset + Margin);
            }
        }

        internal void Watch(Vector3 point)
        {
            if (watched.Count < MaxWatched && Faults.IsUsable(point))
            {
                watched.Enqueue((point, LooksPerWatch));
            }
        }

        /// <summary>Searches a box of the world, whether or not shifts of the origin move the data.</summary>
        internal void ProbeAt(Vector3 point, Vector3 extents)
        {
            mirror.Explore(point, extents);
            if (!origin.Offset.Equals(Vector3.zero))
            {
                mirror.Explore(point - origin.Offset, extents);
            }
        }

        internal void Probe(float seconds)
        {
            int probes = (int)Math.Min(Math.Ceiling(seconds * ProbesPerSecond), MaxProbesPerFrame);
            for (int left = Math.Min(probes, watched.Count); left > 0; left--)
            {
                (Vector3 point, int looksLeft) = watched.Dequeue();
                ProbeAt(point, BesideEdge);
                if (looksLeft > 1)
                {
                    watched.Enqueue((point, looksLeft - 1));
                }
            }
            for (int i = 0; i < probes && mirror.Live.Count > 0 && mirror.Born.Count == 0; i++)
            {
                if (i % 8 == 0)
                {
                    ProbeOutside();
                }
                ProbeInside();
                ProbeBesideEdge();
            }
        }

        /// <summary>Searches all of space beyond one side of the box, which is quick where that is empty.</summary>
        private void ProbeOutside()
        {
            side = (side + 1) % 6;
            (Vector3 centre, int axis) = ((min + max) / 2, side / 2);
            centre[axis] = side % 2 == 0 ? min[axis] - FarAway : max[axis] + FarAway;
            mirror.Explore(centre, FarAway * Vector3.one);
        }

        private void ProbeInside()
        {
            Vector3 point = min + Vector3.Scale(max - min, new Vector3(Draw(), Draw(), Draw()));
            mirror.Explore(point, new Vector3(2, max.y - min.y, 2));
        }

        private void ProbeBesideEdge()
        {
            UnityPolygon polygon = mirror.Live[draws.Next(mirror.Live.Count)];
            int edge = draws.Next(polygon.Corners.Length);
            (Vector3 start, Vector3 end) =
                (polygon.Corners[edge], polygon.Corners[(edge + 1) % polygon.Corners.Length]);
            Vector3 across = Vector3.Cross(end - start, Vector3.up).normalized;
            Vector3 outwards = across * Mathf.Sign(Vector3.Dot(across, start - polygon.Centre));
            mirror.Explore(Vector3.Lerp(start, end, Draw()) + outwards * Stride + polygon.Offset, BesideEdge);
        }

        private float Draw() => (float)draws.NextDouble();
    }
}
