#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Foewise
{
    /// <summary>Turns layers of Tilemaps into tiles. A later layer covers an earlier one.</summary>
    internal sealed class TilemapReader
    {
        // A look for paint goes over the map in this time, unless that takes more cells in a frame than the most.
        private const float PollSeconds = 0.2f;
        private const int MaxPolledCells = 4096;

        private readonly List<Layer> layers = new List<Layer>();
        private readonly Dictionary<TileBase, TileDef> rules = new Dictionary<TileBase, TileDef>();
        private readonly TileDef empty;
        private TileDef[] tiles = Array.Empty<TileDef>();
        private TileDef[] polledRow = Array.Empty<TileDef>();
        private TileBase[] paintedRow = Array.Empty<TileBase>();
        private CellArea readArea;
        private int nextPolledRow;

        internal TilemapReader(List<Tilemap> floors, List<Tilemap> walls, List<TileRule> tileRules)
        {
            AddLayers(floors, TileDef.Floor);
            // With floors, a cell that has no tile is a gap; with walls alone, it is the floor.
            empty = layers.Count > 0 ? new TileDef(MovementClasses.None, opaque: false) : TileDef.Floor;
            AddLayers(walls, TileDef.Wall);
            foreach (TileRule rule in tileRules)
            {
                if (rule.tile != null)
                {
                    rules[rule.tile] = rule.ToDef();
                }
            }
        }

        /// <summary>Whether a layer reaches beyond the area that has been read.</summary>
        internal bool HasGrown => AreaWithNewGround() is var grown
            && (grown.Width, grown.Height) != (readArea.Width, readArea.Height);

        /// <summary>The smallest area that holds every layer, and whatever has been read.</summary>
        internal CellArea AreaWithNewGround()
        {
            CellArea area = readArea;
            foreach (Layer layer in layers)
            {
                (BoundsInt bounds, Cell offset) = (layer.Bounds, layer.Offset);
                area = Union(
                    area, new CellArea(bounds.xMin + offset.X, bounds.yMin + offset.Y, bounds.size.x, bounds.size.y));
            }
            return area;
        }

        /// <summary>Reads the cells of an area that have not been read, and gives all of its tiles.</summary>
        internal TileDef[] Grow(CellArea area)
        {
            var grown = new TileDef[area.CheckedCellCount()];
            for (int row = 0; row < area.Height; row++)
            {
                ReadRow(new Cell(area.X, area.Y + row), grown.AsSpan(row * area.Width, area.Width));
            }
            for (int row = 0; row < readArea.Height; row++)
            {
                int first = area.IndexOf(new Cell(readArea.X, readArea.Y + row));
                Array.Copy(tiles, row * readArea.Width, grown, first, readArea.Width);
            }
            (tiles, readArea, polledRow) = (grown, area, new TileDef[area.Width]);
            return tiles;
        }

        /// <summary>Lists the cells, in a frame's share of the rows, that differ from what was last read.</summary>
        internal void FindRepainted(float seconds, List<Cell> found)
        {
            found.Clear();
            float share = Math.Min(readArea.Height * seconds / PollSeconds, (float)MaxPolledCells / readArea.Width);
            for (int left = Math.Min((int)Math.Ceiling(share), readArea.Height); left > 0; left--)
            {
                nextPolledRow = (nextPolledRow + 1) % readArea.Height;
                var first = new Cell(readArea.X, readArea.Y + nextPolledRow);
                ReadRow(first, polledRow);
                for (int x = 0; x < readArea.Width; x++)
                {
                    if (polledRow[x] != tiles[readArea.IndexOf(first) + x])
                    {
                        found.Add(first + new Cell(x, 0));
                    }
                }
            }
        }

        internal TileDef Read(Cell cell)
        {
            TileDef tile = empty;
            foreach (Layer layer in layers)
            {
                Cell place = cell - layer.Offset;
                BoundsInt bounds = layer.Bounds;
                for (int z = bounds.zMin; z < bounds.zMax; z++)
                {
                    tile = Cover(tile, layer, layer.Map.GetTile(new Vector3Int(place.X, place.Y, z)));
                }
            }
            if (readArea.Contains(cell))
            {
                tiles[readArea.IndexOf(cell)] = tile;
            }
            return tile;
        }

        internal TileDef LastRead(Cell cell) => tiles[readArea.IndexOf(cell)];

        /// <summary>What to add to a Tilemap's cells to get the board's, or null if it is no layer.</summary>
        internal Cell? OffsetOf(Tilemap map)
        {
            foreach (Layer layer in layers)
            {
                if (layer.Map == map)
                {
                    return layer.Offset;
                }
            }
            return null;
        }

        /// <summary>The middle of a cell, wherever the Tilemap anchors its sprites.</summary>
        internal static Vector3 CenterOf(GridLayout map, Vector2Int cell) =>
            map.LocalToWorld(map.CellToLocalInterpolated(new Vector3(cell.x + 0.5f, cell.y + 0.5f, 0)));

        private static CellArea Union(CellArea one, CellArea other)
        {
            if (one.Width <= 0 || one.Height <= 0 || other.Width <= 0 || other.Height <= 0)
            {
                return other.Width > 0 && other.Height > 0 ? other : one;
            }
            (int x, int y) = (Math.Min(one.X, other.X), Math.Min(one.Y, other.Y));
            int endX = Math.Max(one.X + one.Width, other.X + other.Width);
            int endY = Math.Max(one.Y + one.Height, other.Y + other.Height);
            return new CellArea(x, y, endX - x, endY - y);
        }

        private void AddLayers(List<Tilemap> maps, TileDef meaning)
        {
            foreach (Tilemap map in maps)
            {
                if (map != null)
                {
                    Tilemap first = layers.Count > 0 ? layers[0].Map : map;
                    Vector3Int offset = first.WorldToCell(CenterOf(map, Vector2Int.zero));
                    layers.Add(new Layer(map, meaning, new Cell(offset.x, offset.y)));
                }
            }
        }

        private void ReadRow(Cell first, Span<TileDef> row)
        {
            paintedRow = paintedRow.Length == row.Length ? paintedRow : new TileBase[row.Length];
            row.Fill(empty);
            foreach (Layer layer in layers)
            {
                (Cell start, BoundsInt bounds) = (first - layer.Offset, layer.Bounds);
                for (int z = bounds.zMin; z < bounds.zMax; z++)
                {
                    Array.Clear(paintedRow, 0, paintedRow.Length);
                    layer.Map.GetTilesBlockNonAlloc(new BoundsInt(start.X, start.Y, z, row.Length, 1, 1), paintedRow);
                    for (int x = 0; x < row.Length; x++)
                    {
                        row[x] = Cover(row[x], layer, paintedRow[x]);
                    }
                }
            }
        }

        private TileDef Cover(TileDef below, Layer layer, TileBase? tile)
        {
            if (tile == null)
            {
                return below;
            }
            return rules.TryGetValue(tile, out TileDef ruled) ? ruled : layer.Meaning;
        }

        private sealed class Layer
        {
            public Layer(Tilemap map, TileDef meaning, Cell offset) => (Map, Meaning, Offset) = (map, meaning, offset);

            public Tilemap Map { get; }

            public BoundsInt Bounds => Map != null ? Map.cellBounds : default;

            public TileDef Meaning { get; }

            public Cell Offset { get; }
        }
    }
}
