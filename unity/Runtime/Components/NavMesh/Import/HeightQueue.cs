#nullable enable
using System.Collections.Generic;

namespace Foewise
{
    /// <summary>The polygons that wait for one sampler.</summary>
    internal sealed class HeightQueue
    {
        // About what a square metre of level ground takes.
        private const float SamplesPerSquareMetre = 2;

        private readonly Queue<UnityPolygon> waiting = new Queue<UnityPolygon>();
        private readonly HashSet<UnityPolygon> members = new HashSet<UnityPolygon>();
        private readonly HeightSampler sampler;
        private readonly GroundTiles ground;

        internal HeightQueue(HeightSampler sampler, GroundTiles ground) =>
            (this.sampler, this.ground) = (sampler, ground);

        internal bool IsEmpty => waiting.Count == 0;

        /// <summary>Whether the sampler has started on the first polygon.</summary>
        internal bool IsUnderWay { get; private set; }

        internal void Add(UnityPolygon polygon)
        {
            if (members.Add(polygon))
            {
                waiting.Enqueue(polygon);
            }
        }

        /// <summary>Guesses how many samples the polygons need.</summary>
        internal float Estimate()
        {
            float samples = 0;
            foreach (UnityPolygon polygon in waiting)
            {
                samples += polygon.Detail is null ? SamplesPerSquareMetre * polygon.Size : polygon.SpotChecks.Length;
            }
            return samples;
        }

        /// <summary>Takes about this many samples, and passes on each polygon that is left rough.</summary>
        internal void Work(double samples, HeightQueue? next = null)
        {
            double limit = sampler.Work + samples;
            while (sampler.Work < limit && waiting.TryPeek(out UnityPolygon polygon))
            {
                IsUnderWay = polygon.IsGround && (IsUnderWay || sampler.Start(polygon));
                if (IsUnderWay)
                {
                    if (!sampler.Continue(limit))
                    {
                        return;
                    }
                    ground.Touch(polygon);
                    next?.Interrupt(polygon);
                }
                IsUnderWay = false;
                members.Remove(waiting.Dequeue());
                if (polygon.IsRough)
                {
                    next?.Add(polygon);
                }
            }
        }

        /// <summary>Drops the work on a polygon whose ground may have changed, so that it starts again.</summary>
        internal void Interrupt(UnityPolygon polygon) => IsUnderWay = IsUnderWay && waiting.Peek() != polygon;
    }
}
