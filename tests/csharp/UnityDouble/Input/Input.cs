using System.Collections.Generic;
using UnityEngine;

namespace UnityEngine
{
    public enum KeyCode
    {
        None = 0,
        Return = 13,
        Space = 32,
        Alpha1 = 49,
        Alpha2 = 50,
        Alpha3 = 51,
        Alpha4 = 52,
        A = 97,
        D = 100,
        E = 101,
        F = 102,
        Q = 113,
        R = 114,
        S = 115,
        W = 119,
        UpArrow = 273,
        DownArrow = 274,
        RightArrow = 275,
        LeftArrow = 276,
        F5 = 286,
        F9 = 290,
    }

#if ENABLE_LEGACY_INPUT_MANAGER
    public class Input
    {
        public static bool GetKey(KeyCode key) => Foewise.Testing.Keys.IsHeld(key);

        public static bool GetKeyDown(KeyCode key) => Foewise.Testing.Keys.WentDown(key);
    }
#endif
}

namespace Foewise.Testing
{
    /// <summary>The keyboard, for tests to type on.</summary>
    public static class Keys
    {
        private static readonly HashSet<int> Held = new HashSet<int>();
        private static readonly HashSet<int> Fresh = new HashSet<int>();

        static Keys() => Engine.PlayEnded += Held.Clear;

        public static void Hold(KeyCode key)
        {
            Held.Add((int)key);
            Fresh.Add((int)key);
        }

        public static void Release(KeyCode key) => Held.Remove((int)key);

        /// <summary>Holds a key for one frame, which it runs.</summary>
        public static void Tap(KeyCode key)
        {
            Hold(key);
            Engine.Step();
            Release(key);
        }

        internal static bool IsHeld(KeyCode key) => Held.Contains((int)key);

        internal static bool WentDown(KeyCode key) => Fresh.Contains((int)key);

        internal static void EndFrame() => Fresh.Clear();
    }
}
