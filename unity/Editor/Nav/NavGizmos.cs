#nullable enable
using System;
using System.Collections.Generic;
using UnityEditor;
using UnityEngine;

namespace Foewise.Editors
{
    /// <summary>Draws a selected agent's or enemy's body, path, ranges, view cones, home and route.</summary>
    internal static class NavGizmos
    {
        private const float DashLength = 4;
        private const float MarkerRadius = 0.2f;
        private const float ConeOpacity = 0.08f;

        private static readonly Color BodyColor = Color.white;
        private static readonly Color PathColor = Color.cyan;
        private static readonly Color SightColor = Color.yellow;
        private static readonly Color AttackColor = Color.red;
        private static readonly Color HomeColor = Color.green;

        [DrawGizmo(GizmoType.InSelectionHierarchy)]
        internal static void Draw(NavBody body, GizmoType _)
        {
            Vector3 feet = body.PresentFeet;
            (float radius, float height) = (body.radius * body.PresentFactors.x, body.height * body.PresentFactors.y);
            Vector3 facing = Quaternion.Euler(0, body.IsJoined ? body.Yaw : body.transform.eulerAngles.y, 0)
                * Vector3.forward;
            Handles.color = BodyColor;
            Handles.DrawWireDisc(feet, Vector3.up, radius);
            Handles.DrawWireDisc(feet + height * Vector3.up, Vector3.up, radius);
            if (body.IsJoined)
            {
                DrawPath(feet, FoewiseDriver.World.Agents.Corners(body.Id));
            }
            if (body is NavEnemy enemy)
            {
                DrawCone(feet, facing, enemy.sightAngle, enemy.detectDistance, SightColor);
                DrawAttacks(enemy, feet, facing);
                DrawHome(enemy, feet);
                DrawRoute(enemy.patrolRoute);
                DrawMind(enemy, feet);
            }
        }

        private static void DrawAttacks(NavEnemy enemy, Vector3 feet, Vector3 facing)
        {
            NavAttackSet? uncopied = enemy.IsJoined ? null : enemy.attackSet;
            List<NavAttack> attacks = uncopied != null ? uncopied.attacks : enemy.attacks;
            if (attacks.Count == 0)
            {
                DrawCone(feet, facing, enemy.fieldOfView, enemy.attackDistance, AttackColor);
            }
            foreach (NavAttack attack in attacks.FindAll(static attack => attack.enabled))
            {
                DrawCone(feet, facing, attack.angle, attack.maxRange, AttackColor);
            }
        }

        private static void DrawPath(Vector3 from, ReadOnlySpan<Vec3> corners)
        {
            Handles.color = PathColor;
            foreach (Vec3 corner in corners)
            {
                Handles.DrawLine(from, corner.ToVector3());
                from = corner.ToVector3();
            }
        }

        private static void DrawCone(Vector3 apex, Vector3 facing, float angle, float range, Color color)
        {
            Vector3 leftEdge = Quaternion.Euler(0, -angle / 2, 0) * facing;
            Handles.color = color;
            Handles.DrawWireDisc(apex, Vector3.up, range);
            Handles.color = new Color(color.r, color.g, color.b, ConeOpacity);
            Handles.DrawSolidArc(apex, Vector3.up, leftEdge, angle, range);
        }

        private static void DrawHome(NavEnemy enemy, Vector3 feet)
        {
            if (enemy.leashDistance <= 0)
            {
                return;
            }
            Vector3 home = enemy.IsJoined ? enemy.Home : enemy.homeMarker != null ? enemy.homeMarker.position : feet;
            Handles.color = HomeColor;
            Handles.DrawWireDisc(home, Vector3.up, enemy.leashDistance);
            Handles.DrawDottedLine(home, feet, DashLength);
        }

        private static void DrawRoute(Transform?[] route)
        {
            Transform?[] markers = Array.FindAll(route, static marker => marker != null);
            Handles.color = HomeColor;
            for (int i = 0; i < markers.Length; i++)
            {
                Handles.DrawWireDisc(markers[i]!.position, Vector3.up, MarkerRadius);
                Handles.DrawDottedLine(markers[i]!.position, markers[(i + 1) % markers.Length]!.position, DashLength);
            }
        }

        private static void DrawMind(NavEnemy enemy, Vector3 feet)
        {
            if (!enemy.IsJoined)
            {
                return;
            }
            NavEnemyInfo info = enemy.Info;
            Handles.Label(feet + enemy.height * enemy.PresentFactors.y * Vector3.up, $"{info.State} ({info.Reason})");
            if (!info.Target.IsNull)
            {
                Handles.color = info.IsTargetInReach ? AttackColor : SightColor;
                Handles.DrawLine(feet + enemy.eyeHeight * Vector3.up, info.TargetPosition.ToVector3());
            }
        }
    }
}
