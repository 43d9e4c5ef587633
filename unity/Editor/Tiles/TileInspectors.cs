#nullable enable
using System.Text.RegularExpressions;
using UnityEditor;

namespace Foewise.Editors
{
    [CustomEditor(typeof(TileBoard)), CanEditMultipleObjects]
    internal sealed class TileBoardInspector : LiveInspector<TileBoard>
    {
        protected override void Validate(TileBoard board)
        {
            if (board.Problem is { } problem)
            {
                Error($"This board cannot be used: {problem}");
            }
        }

        protected override void DrawLive(TileBoard board)
        {
            if (board.BoundId.IsNull)
            {
                Warning("It has no map. Give it Tilemaps that have tiles, or call SetMap.");
                return;
            }
            BoardInfo info = FoewiseDriver.World.Tiles.Info(board.BoundId);
            Row("Map", $"{info.Area.Width} by {info.Area.Height} cells from ({info.Area.X}, {info.Area.Y})");
            Row("Turns taken", (double)info.Time / Tiles.OneTurn);
            Row("Actors", info.ActorCount);
            Row("Animating", board.IsAnimating);
        }
    }

    internal abstract class TileActorInspector<T> : LiveInspector<T> where T : TileActor
    {
        protected override void Validate(T actor)
        {
            if (actor.Movement == MovementClasses.None)
            {
                Error("It has no movement class, so there is no tile that it can stand on.");
            }
        }

        protected override void DrawLive(T actor)
        {
            if (actor.BoundId.IsNull)
            {
                Warning("It is not on a board. The console says why.");
                return;
            }
            TileActorInfo info = actor.Info;
            Row("Cell", info.Cell);
            DrawMind(actor, info);
            ConditionRow("Hidden", info.HiddenTurns);
            ConditionRow("Stunned", info.StunnedTurns);
            ConditionRow("Rooted", info.RootedTurns);
            ConditionRow("Blind", info.BlindTurns);
        }

        protected virtual void DrawMind(T actor, TileActorInfo info)
        {
        }

        private static void ConditionRow(string label, int turns)
        {
            if (turns > 0)
            {
                Row(label, turns == 1 ? "for 1 turn" : $"for {turns} turns");
            }
        }
    }

    [CustomEditor(typeof(TileTarget)), CanEditMultipleObjects]
    internal sealed class TileTargetInspector : TileActorInspector<TileTarget>
    {
    }

    [CustomEditor(typeof(TileEnemy)), CanEditMultipleObjects]
    internal sealed class TileEnemyInspector : TileActorInspector<TileEnemy>
    {
        protected override void Validate(TileEnemy enemy)
        {
            base.Validate(enemy);
            TileEnemyDef def = enemy.Settings;
            if (def.AttackRange > def.DetectionRange)
            {
                Warning("It attacks only what it sees, so Detection Range limits its Attack Range.");
            }
            if (def.Chase == ChaseStrategy.KeepDistance && def.PreferredDistance > def.AttackRange)
            {
                Warning("Preferred Distance is beyond Attack Range, so it attacks only when it is cornered.");
            }
            if (def.Idle == IdleStrategy.Patrol && enemy.Waypoints.Count == 0 && !EditorApplication.isPlaying)
            {
                Warning("It has no waypoints to patrol. Add some, or call SetRoute.");
            }
        }

        protected override void DrawMind(TileEnemy enemy, TileActorInfo info)
        {
            Row("State", TileText.NameOf(info.State));
            Row("Because", InWords(info.Reason));
            if (info.WaitReason != TileReason.None)
            {
                Row("Waiting", InWords(info.WaitReason));
            }
            ObjectRow("Target", enemy.Target);
            if (info.Remembers)
            {
                Row("Remembered cell", info.RememberedCell);
            }
            if (enemy.BehaviourFor(info.State) is { } behaviour)
            {
                Row("Behaviour", behaviour.GetType().Name);
            }
        }

        private static string InWords(TileReason reason) =>
            Regex.Replace(reason.ToString(), "(?<!^)[A-Z]", capital => " " + capital.Value.ToLowerInvariant());
    }
}
