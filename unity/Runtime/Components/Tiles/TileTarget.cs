#nullable enable
using System;
using UnityEngine;

namespace Foewise
{
    /// <summary>An actor that the game moves and that enemies hunt, such as the player.</summary>
    [AddComponentMenu("Foewise/Tile Target")]
    public sealed class TileTarget : TileActor
    {
        [Header("Target")]
        [SerializeField, Tooltip("Its side. Enemies of other teams hunt it."), Range(0, 31)]
        private int team = (int)Team.Players;

        [SerializeField, Tooltip("How far it sees, in tiles. Enemies beyond this are not animated."), Min(0)]
        private int sightRange = 20;

        /// <summary>Its team and its movement classes.</summary>
        public TileTargetDef Settings
        {
            get => new TileTargetDef { Team = (uint)team, Movement = Movement };
            set
            {
                if (IsBound)
                {
                    Tiles.SetBody(BoundId, value);
                }
                team = (int)value.Team;
                Movement = value.Movement;
            }
        }

        /// <summary>How far it sees, in tiles on each axis.</summary>
        public int SightRange
        {
            get => sightRange;
            set => sightRange = value;
        }

        /// <summary>The cells that it sees, for fog; while it is blind, its own. They are marked as explored.</summary>
        /// <remarks>The span is valid until the next field of view.</remarks>
        public ReadOnlySpan<Vector2Int> Look() => Board.FieldOfView(Cell, SightOf(Info), explore: true);

        /// <summary>Whether a cell is within its sight range, and not hidden.</summary>
        public bool Sees(Vector2Int cell)
        {
            TileActorInfo info = Info;
            (Vector2Int own, int range) = (info.Cell.ToVector2Int(), SightOf(info));
            return Math.Abs((long)cell.x - own.x) <= range
                && Math.Abs((long)cell.y - own.y) <= range
                && Board.HasLineOfSight(own, cell);
        }

        private protected override TileActorId AddTo(Tiles tiles, TileBoard onto, Cell cell) =>
            tiles.AddTarget(onto.BoundId, cell, Settings);

        private protected override void OnBound()
        {
            TileActorInfo info = Tiles.Info(BoundId);
            team = (int)info.Team;
            Movement = info.Movement;
            BoundBoard!.Targets.Add(this);
        }

        private protected override void OnUnbound() => BoundBoard!.Targets.Remove(this);

        private int SightOf(in TileActorInfo info) => info.BlindTurns > 0 ? 0 : sightRange;

        private void OnEnable() => Join();

        private void OnDisable() => Leave();

        private void OnValidate()
        {
            if (IsBound)
            {
                Tiles.SetBody(BoundId, Settings);
            }
        }
    }
}
