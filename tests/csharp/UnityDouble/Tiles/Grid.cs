using System;

namespace UnityEngine
{
    public struct BoundsInt
    {
        public BoundsInt(int xMin, int yMin, int zMin, int sizeX, int sizeY, int sizeZ)
        {
            position = new Vector3Int(xMin, yMin, zMin);
            size = new Vector3Int(sizeX, sizeY, sizeZ);
        }

        public Vector3Int position { get; set; }
        public Vector3Int size { get; set; }
        public int xMin => position.x;
        public int yMin => position.y;
        public int zMin => position.z;
        public int xMax => position.x + size.x;
        public int yMax => position.y + size.y;
        public int zMax => position.z + size.z;
    }

    /// <summary>Rectangular cells without gaps, swizzled to XYZ or XZY.</summary>
    public class GridLayout : Behaviour
    {
        public enum CellLayout { Rectangle = 0, Hexagon = 1, Isometric = 2, IsometricZAsY = 3 }

        public enum CellSwizzle { XYZ = 0, XZY = 1 }

        public Vector3 cellSize => Settings.cellSize;
        public CellLayout cellLayout => Settings.cellLayout;
        public CellSwizzle cellSwizzle => Settings.cellSwizzle;

        private Grid Settings => GetComponentInParent<Grid>(true);

        public Vector3 CellToLocalInterpolated(Vector3 cellPosition) => Swizzle(Vector3.Scale(cellPosition, cellSize));

        public Vector3 LocalToWorld(Vector3 localPosition) => transform.TransformPoint(localPosition);

        public Vector3Int WorldToCell(Vector3 worldPosition)
        {
            Vector3 local = Swizzle(transform.InverseTransformPoint(worldPosition));
            float z = cellSize.z == 0 ? 0 : local.z / cellSize.z;
            return Vector3Int.FloorToInt(new Vector3(local.x / cellSize.x, local.y / cellSize.y, z));
        }

        private Vector3 Swizzle(Vector3 point)
        {
            if (cellLayout != CellLayout.Rectangle)
            {
                throw new NotSupportedException("The double places only rectangular cells.");
            }
            return cellSwizzle == CellSwizzle.XZY ? new Vector3(point.x, point.z, point.y) : point;
        }
    }

    public sealed class Grid : GridLayout
    {
        public new Vector3 cellSize { get; set; } = new Vector3(1, 1, 0);
        public new CellLayout cellLayout { get; set; }
        public new CellSwizzle cellSwizzle { get; set; }
    }
}
