using System;
using System.Linq;
using System.Reflection;
using Foewise.Testing;
using UnityEditor;
using UnityEngine;

namespace UnityEditor
{
    [AttributeUsage(AttributeTargets.Class)]
    public sealed class CustomPropertyDrawer : Attribute
    {
        public CustomPropertyDrawer(Type type) => DrawnType = type;

        internal Type DrawnType { get; }
    }

    public abstract class PropertyDrawer
    {
        public virtual void OnGUI(Rect position, SerializedProperty property, GUIContent label) { }
    }

    public sealed partial class EditorGUI
    {
        public static GUIContent BeginProperty(Rect totalPosition, GUIContent label, SerializedProperty property) =>
            label;

        public static void EndProperty() { }

        public static void BeginChangeCheck() { }

        public static bool EndChangeCheck() => Drawn.PressedButton != null;

        public static int Popup(Rect position, GUIContent label, int selectedIndex, GUIContent[] displayedOptions)
        {
            Drawn.Lines.Add(displayedOptions[selectedIndex].text);
            int picked = Array.FindIndex(displayedOptions, option => option.text == Drawn.PressedButton);
            return picked >= 0 ? picked : selectedIndex;
        }

        public static int MaskField(Rect position, GUIContent label, int mask, string[] displayedOptions)
        {
            Drawn.Lines.AddRange(displayedOptions.Where((_, bit) => (mask >> bit & 1) != 0));
            int picked = Array.IndexOf(displayedOptions, Drawn.PressedButton);
            return picked >= 0 ? mask ^ 1 << picked : mask;
        }
    }
}

namespace Foewise.Testing
{
    public static class Drawers
    {
        /// <summary>
        /// Draws a number that has an attribute, and picks an option. Gives what it showed and now holds.
        /// </summary>
        public static (string Shown, int Value) Pick<TAttribute>(int value, string option)
        {
            Type drawerType = Engine.ScriptTypes()
                .Single(type => type.GetCustomAttribute<CustomPropertyDrawer>()?.DrawnType == typeof(TAttribute));
            var property = new SerializedProperty { intValue = value };
            Drawn.Lines.Clear();
            Drawn.PressedButton = option;
            ((PropertyDrawer)Activator.CreateInstance(drawerType, nonPublic: true)).OnGUI(default, property, new(""));
            return (string.Join(", ", Drawn.Lines), property.intValue);
        }
    }
}
