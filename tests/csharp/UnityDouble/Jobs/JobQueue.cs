using System.Collections.Generic;
using System.Diagnostics;
using Foewise.Testing;
using Unity.Jobs;
using UnityEngine;

namespace Unity.Jobs
{
    public struct JobHandle
    {
        internal int Number { get; set; }

        public static void ScheduleBatchedJobs() { }

        public void Complete() => JobQueue.Complete(Number);
    }
}

namespace Foewise.Testing
{
    internal abstract class ScheduledJob
    {
        public int Number { get; set; }

        public List<Transform> Transforms { get; protected set; }

        public abstract void Run();
    }

    /// <summary>
    /// The job system, without its threads. A job runs as late as Unity allows, which is when it is completed, so code
    /// that reads its results any sooner gets old ones.
    /// </summary>
    public static class JobQueue
    {
        private static readonly List<ScheduledJob> Waiting = new List<ScheduledJob>();
        private static int lastNumber;

        static JobQueue() => Engine.PlayEnded += () =>
        {
            if (Allocations.Count + Waiting.Count > 0)
            {
                UnityEngine.Debug.LogError($"{Allocations.Count} native arrays and {Waiting.Count} jobs were left.");
            }
            Allocations.Clear();
            Waiting.Clear();
        };

        /// <summary>Runs while a job does. In Unity, that work is on other threads.</summary>
        public static Stopwatch TimeInJobs { get; } = new Stopwatch();

        /// <summary>How many jobs have been scheduled.</summary>
        public static int Count => lastNumber;

        /// <summary>The transform arrays that have yet to be disposed.</summary>
        internal static HashSet<object> Allocations { get; } = new HashSet<object>();

        internal static JobHandle Add(ScheduledJob job)
        {
            job.Number = ++lastNumber;
            Waiting.Add(job);
            return new JobHandle { Number = job.Number };
        }

        internal static bool IsInUse(List<Transform> transforms)
        {
            foreach (ScheduledJob job in Waiting)
            {
                if (job.Transforms == transforms)
                {
                    return true;
                }
            }
            return false;
        }

        internal static void Complete(int number)
        {
            for (int place = 0; place < Waiting.Count; place++)
            {
                if (Waiting[place] is var job && job.Number == number)
                {
                    Waiting.RemoveAt(place);
                    TimeInJobs.Start();
                    job.Run();
                    TimeInJobs.Stop();
                    return;
                }
            }
        }
    }
}
