#nullable enable
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Foewise
{
    // Follows what the game paints on the board's Tilemaps.
    public sealed partial class TileBoard
    {
        private readonly List<Cell> repainted = new List<Cell>();

        /// <summary>Whether a tile has been painted outside the map, which has yet to take it in.</summary>
        internal bool IsOutgrown { get; private set; }

        /// <summary>Whether Tilemaps raise an event. Before Unity 2022.3, they do so only in the editor.</summary>
#if UNITY_2022_3_OR_NEWER
        internal bool IsToldOfPaint { get; set; } = true;
#else
        internal bool IsToldOfPaint { get; set; }
#endif

        /// <summary>Reads one cell from the Tilemaps again at once, and drops what <c>SetTile</c> put there.</summary>
        public void RefreshTile(Vector2Int cell)
        {
            if (IsReady && reader != null)
            {
                IsOutgrown |= !area.Contains(cell.ToCell());
                GrowIfOutgrown();
                (TileDef before, TileDef painted) = (GetTile(cell), reader.Read(cell.ToCell()));
                SetTile(cell, painted);
                NotePaint(cell.ToCell(), before, painted);
            }
        }

        /// <summary>Compares a frame's share of the Tilemaps with the map, if they report nothing themselves.</summary>
        internal void LookForPaint(float seconds)
        {
            if (IsToldOfPaint || reader is null)
            {
                return;
            }
            if (reader.HasGrown)
            {
                TakeInNewGround();
            }
            else if (!BoundId.IsNull)
            {
                reader.FindRepainted(seconds, repainted);
                foreach (Cell cell in repainted)
                {
                    FollowTile(cell);
                }
            }
        }

        /// <summary>Takes in the tiles that have been painted outside the map, unless a turn is under way.</summary>
        internal void GrowIfOutgrown()
        {
            if (!IsOutgrown || reader is null || BoundId.IsNull || Tiles.Info(BoundId).InTurn)
            {
                return;
            }
            IsOutgrown = false;
            try
            {
                CellArea grown = reader.AreaWithNewGround();
                Tiles.GrowBoard(BoundId, grown, reader.Grow(grown));
                area = grown;
            }
            catch (FoewiseException refusal)
            {
                Faults.Report(this, $"its map cannot take in what was painted outside it: {refusal.Message}.");
            }
        }

        private void TakeInNewGround()
        {
            if (BoundId.IsNull)
            {
                // The Tilemaps were empty when they were last read.
                Rebuild();
                return;
            }
            IsOutgrown = true;
            system!.NoteNewcomer();
        }

        private void FollowTile(Cell cell)
        {
            // Unity also reports the neighbours of a rule tile, whose edits by SetTile must stand.
            TileDef before = reader!.LastRead(cell);
            if (reader.Read(cell) != before)
            {
                Tiles.SetTile(BoundId, cell, reader.LastRead(cell));
                NotePaint(cell, before, reader.LastRead(cell));
            }
        }

#if UNITY_2022_3_OR_NEWER
        private void ListenToTilemaps(bool listen)
        {
            Tilemap.tilemapTileChanged -= FollowTilemap;
            if (listen)
            {
                Tilemap.tilemapTileChanged += FollowTilemap;
            }
        }

        private void FollowTilemap(Tilemap map, Tilemap.SyncTile[] changes)
        {
            if (!IsToldOfPaint || system is not { IsRunning: true } || reader?.OffsetOf(map) is not Cell offset)
            {
                return;
            }
            foreach (Tilemap.SyncTile change in changes)
            {
                Cell cell = new Cell(change.position.x, change.position.y) + offset;
                if (!BoundId.IsNull && area.Contains(cell))
                {
                    FollowTile(cell);
                }
                else if (BoundId.IsNull || change.tile != null)
                {
                    TakeInNewGround();
                }
            }
        }
#else
        private static void ListenToTilemaps(bool _)
        {
        }
#endif
    }
}
