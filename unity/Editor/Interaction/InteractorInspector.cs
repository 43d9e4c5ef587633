#nullable enable
using UnityEditor;
using UnityEngine;

namespace Foewise.Editors
{
    [CustomEditor(typeof(Interactor), true), CanEditMultipleObjects]
    internal sealed class InteractorInspector : LiveInspector<Interactor>
    {
        private const int MostRows = 80;

        private static readonly Color HandColor = new Color(0.35f, 0.65f, 1f);
        private static readonly Color ToolColor = new Color(0.95f, 0.75f, 0.3f);
        private static readonly Color FocusColor = new Color(0.35f, 0.85f, 0.4f);

        protected override void Validate(Interactor inspected)
        {
            if (inspected.ArchitectureMask == 0 && inspected.Rules == null)
            {
                Warning($"No layer is named {Interactor.ArchitectureLayerName} and Architecture Layers is empty, so "
                    + "structures cannot be used.");
            }
            if (inspected.ViewAngle <= 0)
            {
                Error("With a View Angle of 0, only what is dead ahead can be reached.");
            }
            if (inspected.Stickiness >= inspected.SearchRange)
            {
                Warning("Stickiness is as long as the range, so a nearer target can never take the focus.");
            }
        }

        protected override void DrawLive(Interactor inspected)
        {
            InteractChoice choice = inspected.InteractSystem.Preview();
            string otherwise = inspected.IsBlocked ? "Nothing: it is blocked" : "Nothing";
            Row("A press does", choice.Found ? choice.RuleName : otherwise);
            ObjectRow("Target", choice.Target);
            if (inspected.InteractSystem.HeldStep is { } held && held.Found)
            {
                Row("Holding", $"{held.RuleName}, {inspected.InteractSystem.HoldProgress:P0}");
            }

            var explanations = inspected.InteractSystem.Explain();
            explanations.RemoveAll(each => each.Verdict.Reason == VerdictReason.RuleDoesNotApply);
            string? rule = null;
            for (int row = 0; row < explanations.Count && row < MostRows; row++)
            {
                InteractExplanation each = explanations[row];
                if (each.RuleName != rule)
                {
                    Heading(rule = each.RuleName);
                }
                Row(each.ColliderName, each.Text);
            }
            if (explanations.Count > MostRows)
            {
                Row("Not shown", $"{explanations.Count - MostRows} more");
            }
        }

        [DrawGizmo(GizmoType.Selected)]
        private static void DrawReach(Interactor interactor, GizmoType type)
        {
            if (LibraryStatus.Problem != null)
            {
                return;
            }
            DrawRange(interactor, interactor.Hand.Range, HandColor);
            if (interactor.Held is { } tool)
            {
                DrawRange(interactor, tool.Range, ToolColor);
            }
            if (interactor.Aim is { } aim)
            {
                float length = Vector3.Distance(aim.origin, interactor.ReachOrigin) + interactor.SearchRange;
                Gizmos.DrawLine(aim.origin, aim.origin + length * aim.direction);
            }
            if (interactor.InteractSystem.Focus.Collider is { } focus && focus != null)
            {
                Gizmos.color = FocusColor;
                Gizmos.DrawLine(interactor.ReachOrigin, focus.bounds.center);
                Gizmos.DrawWireCube(focus.bounds.center, focus.bounds.size);
            }
        }

        private static void DrawRange(Interactor interactor, float range, Color color)
        {
            Vector3 origin = interactor.ReachOrigin;
            Gizmos.color = color;
            Gizmos.DrawWireSphere(origin, range);
            if (interactor.ViewAngle < 360)
            {
                float leftYaw = interactor.transform.eulerAngles.y - interactor.ViewAngle / 2;
                Vector3 leftEdge = Quaternion.Euler(0, leftYaw, 0) * Vector3.forward;
                Handles.color = new Color(color.r, color.g, color.b, 0.15f);
                Handles.DrawSolidArc(origin, Vector3.up, leftEdge, interactor.ViewAngle, range);
            }
        }
    }
}
