#nullable enable
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Foewise
{
    // Where the board's tiles come from, and where its cells lie.
    public sealed partial class TileBoard
    {
        private CellArea area;
        private TileDef[]? givenTiles;
        private CellArea givenArea;
        private TilemapReader? reader;
        private bool hasOwnLayout;

        // The Grid that the board sat on when it joined the world.
        private Grid? boundGrid;

        /// <summary>The rectangle of cells that the map covers, once the map has been read.</summary>
        public CellArea Area => IsReady ? area : default;

        /// <summary>What is wrong with the settings, if anything is.</summary>
        internal string? Problem
        {
            get
            {
                GridLayout? map = Layout;
                if (map == null)
                {
                    return cellSize.x > 0 && cellSize.y > 0 ? null : "the cell size must be above zero on both axes.";
                }
                bool isHexagonal = map.cellLayout == GridLayout.CellLayout.Hexagon;
                return isHexagonal ? "its Grid is hexagonal, but a board's cells must have four sides." : null;
            }
        }

        internal Tilemap? FirstTilemap => FirstOf(floors) ?? FirstOf(walls);

        /// <summary>What says where the cells lie, or null if the board's own plane and cell size do.</summary>
        private GridLayout? Layout
        {
            get
            {
                if (FirstTilemap is { } map)
                {
                    return map;
                }
                bool isChosen = hasOwnLayout || plane != BoardPlane.XY || cellSize.x != 1 || cellSize.y != 1;
                return isChosen ? null : BoundId.IsNull ? GetComponentInParent<Grid>(includeInactive: true) : boundGrid;
            }
        }

        /// <summary>Takes the map from Tilemaps, whose Grid then also says where the cells lie.</summary>
        public void SetMap(
            IEnumerable<Tilemap> floorMaps, IEnumerable<Tilemap> wallMaps, IEnumerable<TileRule>? tileRules = null)
        {
            floors = new List<Tilemap>(floorMaps);
            walls = new List<Tilemap>(wallMaps);
            rules = tileRules is null ? rules : new List<TileRule>(tileRules);
            givenTiles = null;
            Rebuild();
        }

        /// <summary>Takes the map from an array. The cells are those of the Grid that the board sits on.</summary>
        /// <param name="tiles">The tiles, by column and then by row.</param>
        /// <param name="firstCell">The cell of <c>tiles[0, 0]</c>.</param>
        public void SetMap(TileDef[,] tiles, Vector2Int firstCell = default)
        {
            var covered = new CellArea(firstCell.x, firstCell.y, tiles.GetLength(0), tiles.GetLength(1));
            givenTiles = new TileDef[covered.CheckedCellCount()];
            givenArea = covered;
            for (int x = 0; x < covered.Width; x++)
            {
                for (int y = 0; y < covered.Height; y++)
                {
                    givenTiles[(y * covered.Width) + x] = tiles[x, y];
                }
            }
            Rebuild();
        }

        /// <summary>Says where the cells of a board without Tilemaps lie, in place of any Grid.</summary>
        /// <remarks>Actors that are on the board keep their cells, and their transforms move to them.</remarks>
        public void SetLayout(BoardPlane boardPlane, Vector2 sizeOfCell)
        {
            bool isInUse = !BoundId.IsNull;
            if (isInUse)
            {
                system!.Watch.LookAtAll();
                FinishAnimations();
            }
            (plane, cellSize, hasOwnLayout) = (boardPlane, sizeOfCell, true);
            if (isInUse && Problem is null)
            {
                system?.SnapActors(this);
            }
        }

        /// <summary>
        /// Reads the whole map again, as for a new level. Edits and explored tiles are dropped, and each actor
        /// starts afresh on the cell under its transform.
        /// </summary>
        public void Rebuild()
        {
            if (system is { IsRunning: true })
            {
                system.Unbuild(this);
            }
        }

        /// <summary>The world position of a cell's centre.</summary>
        public Vector3 CellToWorld(Vector2Int cell)
        {
            GridLayout? map = Layout;
            if (map != null)
            {
                return TilemapReader.CenterOf(map, cell);
            }
            (float across, float along) = ((cell.x + 0.5f) * cellSize.x, (cell.y + 0.5f) * cellSize.y);
            return transform.TransformPoint(
                plane == BoardPlane.XY ? new Vector3(across, along, 0) : new Vector3(across, 0, along));
        }

        /// <summary>The cell under a world position.</summary>
        public Vector2Int WorldToCell(Vector3 position)
        {
            GridLayout? map = Layout;
            if (map != null)
            {
                return (Vector2Int)map.WorldToCell(position - HeightOf(position));
            }
            Vector3 local = transform.InverseTransformPoint(position);
            float along = plane == BoardPlane.XY ? local.y : local.z;
            return Vector2Int.FloorToInt(new Vector2(local.x / cellSize.x, along / cellSize.y));
        }

        /// <summary>A cell's centre, keeping an actor's offset from the board's plane.</summary>
        internal Vector3 PlaceOf(Cell cell, Transform actor) =>
            CellToWorld(cell.ToVector2Int()) + HeightOf(actor.position);

        /// <summary>How far a point is above or below the map; infinite beside it.</summary>
        internal float DistanceTo(Vector3 position) =>
            area.Contains(WorldToCell(position).ToCell()) ? HeightOf(position).magnitude : float.PositiveInfinity;

        /// <summary>Adds the map to the world, unless there is none yet or it is refused.</summary>
        internal BoardId TryBuild(Tiles tiles)
        {
            IsOutgrown = false;
            StartSetUp();
            boundGrid = GetComponentInParent<Grid>();
            if (Problem is { } problem)
            {
                Faults.Report(this, problem);
                return default;
            }
            reader = givenTiles is null ? new TilemapReader(floors, walls, rules) : null;
            area = reader?.AreaWithNewGround() ?? givenArea;
            try
            {
                return area.Width == 0 ? default : tiles.AddBoard(Settings, givenTiles ?? reader!.Grow(area));
            }
            catch (FoewiseException refusal)
            {
                Faults.Report(this, $"its map was refused: {refusal.Message}.");
                return default;
            }
        }

        private static Tilemap? FirstOf(List<Tilemap> maps) => maps.Find(static map => map != null);

        private Vector3 HeightOf(Vector3 position)
        {
            Vector3 origin = CellToWorld(Vector2Int.zero);
            Vector3 normal = Vector3.Cross(
                (CellToWorld(Vector2Int.right) - origin).normalized, (CellToWorld(Vector2Int.up) - origin).normalized);
            return normal.normalized * Vector3.Dot(position - origin, normal.normalized);
        }
    }
}
