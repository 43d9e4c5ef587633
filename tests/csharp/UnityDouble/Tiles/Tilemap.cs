using System;
using System.Collections.Generic;

namespace UnityEngine.Tilemaps
{
    public abstract class TileBase : ScriptableObject { }

    public class Tile : TileBase { }

    public sealed class Tilemap : GridLayout
    {
        private readonly Dictionary<Vector3Int, TileBase> tiles = new();

        public static event Action<Tilemap, SyncTile[]> tilemapTileChanged;

        /// <summary>As in Unity, it grows with each tile and does not shrink when one is erased.</summary>
        public BoundsInt cellBounds { get; private set; } = new BoundsInt(0, 0, 0, 0, 0, 1);

        public TileBase GetTile(Vector3Int position) => tiles.GetValueOrDefault(position);

        public int GetTilesBlockNonAlloc(BoundsInt bounds, TileBase[] tiles)
        {
            Vector3Int size = bounds.size;
            int count = Math.Min(size.x * size.y * size.z, tiles.Length);
            for (int i = 0; i < count; i++)
            {
                tiles[i] = GetTile(
                    bounds.position + new Vector3Int(i % size.x, i / size.x % size.y, i / size.x / size.y));
            }
            return count;
        }

        public void SetTile(Vector3Int position, TileBase tile)
        {
            tiles[position] = tile;
            if (tile != null)
            {
                Enclose(position);
            }
            tilemapTileChanged?.Invoke(this, new[] { new SyncTile(position, tile) });
        }

        private void Enclose(Vector3Int cell)
        {
            BoundsInt old = cellBounds.size.x == 0 ? new BoundsInt(cell.x, cell.y, cell.z, 1, 1, 1) : cellBounds;
            var (x, y, z) = (Math.Min(old.xMin, cell.x), Math.Min(old.yMin, cell.y), Math.Min(old.zMin, cell.z));
            cellBounds = new BoundsInt(
                x, y, z,
                Math.Max(old.xMax, cell.x + 1) - x,
                Math.Max(old.yMax, cell.y + 1) - y,
                Math.Max(old.zMax, cell.z + 1) - z);
        }

        public struct SyncTile
        {
            internal SyncTile(Vector3Int position, TileBase tile)
            {
                this.position = position;
                this.tile = tile;
            }

            public Vector3Int position { get; }
            public TileBase tile { get; }
        }
    }
}
