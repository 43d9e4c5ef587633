using Foewise.Testing;

namespace UnityEngine
{
    public class GUIStyle { }

    public class GUIContent
    {
        public GUIContent(string text) => this.text = text;

        public string text { get; set; }
    }

    public sealed class GUILayoutOption { }

    public class GUI
    {
        public static void Label(Rect position, string text) => Drawn.Label = text;
    }

    public class GUILayout
    {
        public static bool Button(string text, params GUILayoutOption[] options)
        {
            Drawn.Lines.Add($"[{text}]");
            return text == Drawn.PressedButton;
        }
    }
}
