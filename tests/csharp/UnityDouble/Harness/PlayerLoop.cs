using System;
using System.Collections.Generic;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Foewise.Testing
{
    /// <summary>One frame, in Unity's order. A steady frame allocates nothing.</summary>
    internal static class PlayerLoop
    {
        private static readonly List<Script> Scripts = new List<Script>();
        private static readonly List<Script> Joining = new List<Script>();
        private static readonly List<(Object Target, float Time)> Doomed = new();
        private static readonly Queue<Action> Deferred = new Queue<Action>();
        private static float fixedTime;

        /// <summary>The engine's own work, such as moving agents, between Update and LateUpdate.</summary>
        public static event Action EngineUpdate;

        public static void Add(MonoBehaviour behaviour)
        {
            Script script = behaviour.Script ??= new Script(behaviour);
            if (!script.IsListed)
            {
                script.IsListed = true;
                Insert(Joining, script);
            }
        }

        public static void AtStartOfNextFrame(Action work) => Deferred.Enqueue(work);

        public static void DestroyLater(Object target, float delay) => Doomed.Add((target, Time.time + delay));

        public static void RunFrame(float seconds)
        {
            AdvanceClock(seconds);
            while (Deferred.TryDequeue(out Action work))
            {
                work();
            }
            while (fixedTime + Time.fixedDeltaTime <= Time.time)
            {
                fixedTime += Time.fixedDeltaTime;
                SendToAll(script => script.FixedUpdate);
                PhysicsPoses.Step();
                PhysicsWorld.Step();
            }
            PhysicsPoses.Interpolate();
            SendToAll(script => script.Update);
            Coroutines.ResumeDue();
            EngineUpdate?.Invoke();
            SendToAll(script => script.IsAnimated ? script.OnAnimatorMove : null);
            SendToAll(script => script.LateUpdate);
            SendToAll(script => script.OnGUI);
            DestroyDue();
        }

        public static void Reset()
        {
            Scripts.Clear();
            Joining.Clear();
            Doomed.Clear();
            Deferred.Clear();
            Coroutines.Reset();
            (fixedTime, Time.time, Time.unscaledTime, Time.deltaTime) = (0, 0, 0, 0);
            (Time.timeScale, Time.frameCount) = (1, 0);
        }

        private static void AdvanceClock(float seconds)
        {
            Time.frameCount++;
            Time.unscaledDeltaTime = seconds;
            Time.unscaledTime += seconds;
            Time.deltaTime = seconds * Time.timeScale;
            Time.time += Time.deltaTime;
        }

        private static void SendToAll(Func<Script, Action> message)
        {
            StartNewScripts();
            foreach (Script script in Scripts)
            {
                if (script.Behaviour.IsRunning)
                {
                    Messages.Call(message(script));
                }
            }
        }

        private static void StartNewScripts()
        {
            Scripts.RemoveAll(script => !(script.IsListed = script.Behaviour.IsRunning));
            while (Joining.Count > 0)
            {
                Script script = Joining[0];
                Joining.RemoveAt(0);
                Admit(script);
            }
        }

        private static void Admit(Script script)
        {
            bool isRunning = script.Behaviour.IsRunning;
            // As in Unity, a script with no message for the loop costs it nothing.
            script.IsListed = isRunning && script.HasFrameMessages;
            if (script.IsListed)
            {
                Insert(Scripts, script);
            }
            if (isRunning)
            {
                script.StartOnce();
            }
        }

        private static void Insert(List<Script> list, Script script)
        {
            int place = list.Count;
            while (place > 0 && list[place - 1].Order > script.Order)
            {
                place--;
            }
            list.Insert(place, script);
        }

        private static void DestroyDue()
        {
            for (int i = 0; i < Doomed.Count; i++)
            {
                if (Doomed[i].Time <= Time.time)
                {
                    Object.DestroyImmediate(Doomed[i].Target);
                }
            }
            Doomed.RemoveAll(entry => entry.Target == null);
        }

        internal sealed class Script
        {
            private bool started;

            public Script(MonoBehaviour behaviour)
            {
                Behaviour = behaviour;
                Order = Messages.ExecutionOrder(behaviour);
                FixedUpdate = Messages.Bind(behaviour, nameof(FixedUpdate));
                Update = Messages.Bind(behaviour, nameof(Update));
                OnAnimatorMove = Messages.Bind(behaviour, nameof(OnAnimatorMove));
                LateUpdate = Messages.Bind(behaviour, nameof(LateUpdate));
                OnGUI = Messages.Bind(behaviour, nameof(OnGUI));
            }

            public MonoBehaviour Behaviour { get; }

            public int Order { get; }

            public Action FixedUpdate { get; }

            public Action Update { get; }

            public Action OnAnimatorMove { get; }

            public Action LateUpdate { get; }

            public Action OnGUI { get; }

            public bool HasFrameMessages => (FixedUpdate ?? Update ?? OnAnimatorMove ?? LateUpdate ?? OnGUI) != null;

            public bool IsAnimated =>
                OnAnimatorMove != null && Behaviour.TryGetComponent(out Animator animator) && animator.isInitialized;

            public bool IsListed { get; set; }

            public void StartOnce()
            {
                if (!started)
                {
                    started = true;
                    Messages.Send(Behaviour, "Start");
                }
            }
        }
    }
}
