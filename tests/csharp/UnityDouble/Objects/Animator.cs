using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace UnityEngine
{
    public enum AnimatorControllerParameterType { Float = 1, Int = 3, Bool = 4, Trigger = 9 }

    public class AnimatorControllerParameter
    {
        public string name { get; set; }

        public int nameHash => Animator.StringToHash(name);

        public AnimatorControllerParameterType type { get; set; }
    }

    public class RuntimeAnimatorController : Object
    {
        internal List<AnimatorControllerParameter> Parameters { get; } = new();
    }

    /// <summary>
    /// It plays nothing, but reports the root motion that a test gives it. As in Unity, using a parameter that the
    /// controller lacks logs a warning.
    /// </summary>
    public class Animator : Behaviour
    {
        private readonly Dictionary<int, float> values = new Dictionary<int, float>();

        public RuntimeAnimatorController runtimeAnimatorController { get; set; }

        public float speed { get; set; } = 1;

        public bool applyRootMotion { get; set; }

        public Vector3 deltaPosition => transform.forward * ((ClipSpeed?.Invoke() ?? 0) * speed * Time.deltaTime);

        public bool isInitialized => isActiveAndEnabled && runtimeAnimatorController != null;

        /// <summary>As in Unity, an animator that is not running has none.</summary>
        public AnimatorControllerParameter[] parameters =>
            isInitialized ? runtimeAnimatorController.Parameters.ToArray() : Array.Empty<AnimatorControllerParameter>();

        public int parameterCount => isInitialized ? runtimeAnimatorController.Parameters.Count : 0;

        internal Func<float> ClipSpeed { get; set; }

        internal List<string> FiredTriggers { get; } = new List<string>(capacity: 1024);

        public static int StringToHash(string name) => name.GetHashCode();

        public void SetTrigger(string name) => SetTrigger(StringToHash(name));
        public void SetBool(int id, bool value) => Set(id, AnimatorControllerParameterType.Bool, value ? 1 : 0);
        public bool GetBool(string name) => GetFloat(name) != 0;
        public void SetFloat(int id, float value) => Set(id, AnimatorControllerParameterType.Float, value);
        public void SetFloat(string name, float value) => SetFloat(StringToHash(name), value);
        public float GetFloat(string name) => values.GetValueOrDefault(StringToHash(name));
        public void SetInteger(int id, int value) => Set(id, AnimatorControllerParameterType.Int, value);
        public int GetInteger(string name) => (int)GetFloat(name);

        public void SetTrigger(int id)
        {
            if (Find(id, AnimatorControllerParameterType.Trigger) is { } trigger)
            {
                FiredTriggers.Add(trigger.name);
            }
        }

        private void Set(int id, AnimatorControllerParameterType type, float value)
        {
            if (Find(id, type) != null)
            {
                values[id] = value;
            }
        }

        private AnimatorControllerParameter Find(int id, AnimatorControllerParameterType type)
        {
            for (int i = 0; i < parameterCount; i++)
            {
                AnimatorControllerParameter parameter = runtimeAnimatorController.Parameters[i];
                if (parameter.nameHash == id && parameter.type == type)
                {
                    return parameter;
                }
            }
            Debug.LogWarning($"Parameter 'Hash {id}' does not exist.", this);
            return null;
        }
    }
}

namespace Foewise.Testing
{
    /// <summary>Gives animators a controller, and shows what they were told.</summary>
    public static class Animators
    {
        public static Animator Define(
            this Animator animator, AnimatorControllerParameterType type, params string[] names)
        {
            animator.runtimeAnimatorController ??= new RuntimeAnimatorController();
            animator.runtimeAnimatorController.Parameters.AddRange(
                names.Select(name => new AnimatorControllerParameter { name = name, type = type }));
            return animator;
        }

        /// <summary>Gives the clips a forward speed, in metres a second, for <c>OnAnimatorMove</c> to read.</summary>
        public static void SetRootMotion(this Animator animator, Func<float> clipSpeed) =>
            animator.ClipSpeed = clipSpeed;

        /// <summary>The triggers that have been set, oldest first.</summary>
        public static List<string> Triggers(this Animator animator) => animator.FiredTriggers;
    }
}
