using System;
using System.Collections;
using System.Collections.Generic;

namespace UnityEngine
{
    public class YieldInstruction { }

    public sealed class WaitForSeconds : YieldInstruction
    {
        public WaitForSeconds(float seconds) => Seconds = seconds;

        internal float Seconds { get; }
    }

    public abstract class CustomYieldInstruction : IEnumerator
    {
        public abstract bool keepWaiting { get; }

        public object Current => null;

        public bool MoveNext() => keepWaiting;

        public virtual void Reset() { }
    }

    public sealed class WaitUntil : CustomYieldInstruction
    {
        private readonly Func<bool> predicate;

        public WaitUntil(Func<bool> predicate) => this.predicate = predicate;

        public override bool keepWaiting => !predicate();
    }

    public sealed class Coroutine : YieldInstruction
    {
        private readonly Stack<IEnumerator> calls = new Stack<IEnumerator>();
        private Coroutine awaited;
        private float wakeTime;
        private int lastFrame;

        internal Coroutine(MonoBehaviour owner, IEnumerator routine)
        {
            Owner = owner;
            calls.Push(routine);
        }

        internal MonoBehaviour Owner { get; }

        internal bool IsDone => calls.Count == 0;

        internal bool IsDue => Time.frameCount > lastFrame && Time.time >= wakeTime && (awaited?.IsDone ?? true);

        internal void Stop() => calls.Clear();

        internal void Resume()
        {
            lastFrame = Time.frameCount;
            try
            {
                RunToNextWait();
            }
            catch (Exception failure)
            {
                Stop();
                Debug.LogException(failure);
            }
        }

        private void RunToNextWait()
        {
            while (calls.TryPeek(out IEnumerator routine))
            {
                if (!routine.MoveNext())
                {
                    calls.TryPop(out _);
                }
                else if (routine.Current is IEnumerator nested && !IsDone)
                {
                    calls.Push(nested);
                }
                else
                {
                    awaited = routine.Current as Coroutine;
                    wakeTime = Time.time + ((routine.Current as WaitForSeconds)?.Seconds ?? 0);
                    return;
                }
            }
        }
    }
}
