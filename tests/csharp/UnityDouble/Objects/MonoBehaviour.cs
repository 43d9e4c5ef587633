using System.Collections;
using Foewise.Testing;

namespace UnityEngine
{
    public class MonoBehaviour : Behaviour
    {
        private bool awake;

        public bool useGUILayout { get; set; } = true;

        internal PlayerLoop.Script Script { get; set; }

        public Coroutine StartCoroutine(IEnumerator routine)
        {
            if (!gameObject.activeInHierarchy)
            {
                Debug.LogError($"Coroutine couldn't be started because the game object '{name}' is inactive!");
                return null;
            }
            return Coroutines.Start(this, routine);
        }

        public void StopAllCoroutines() => Coroutines.StopAll(this);

        internal override void RefreshActivity()
        {
            if (!Owner.IsLive)
            {
                StopAllCoroutines();
            }
            else if (!awake && !IsDestroyed)
            {
                awake = true;
                if (!Messages.Send(this, "Awake") && !IsDestroyed)
                {
                    // Unity disables a script whose Awake throws.
                    enabled = false;
                }
            }
            base.RefreshActivity();
        }

        internal override void OnRunningChanged()
        {
            if (IsRunning)
            {
                PlayerLoop.Add(this);
            }
            Messages.Send(this, IsRunning ? "OnEnable" : "OnDisable");
        }

        internal override void BeforeDestruction()
        {
            base.BeforeDestruction();
            StopAllCoroutines();
            if (awake)
            {
                awake = false;
                Messages.Send(this, "OnDestroy");
            }
        }
    }
}
