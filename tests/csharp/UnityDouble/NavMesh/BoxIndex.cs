using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Foewise.Testing
{
    /// <summary>Finds the items whose boxes touch another from above, as Unity's tiles and trees do for it.</summary>
    internal sealed class BoxIndex<T>
    {
        private readonly List<T> items;
        private readonly Bounds[] boxes;
        private readonly List<int>[] squares;
        private readonly List<T> found = new List<T>();
        private readonly Bounds all;
        private readonly int side;

        public BoxIndex(List<T> items, Func<T, Bounds> boxOf)
        {
            (this.items, boxes) = (items, items.Select(boxOf).ToArray());
            all = items.Count == 0 ? default : Patch.BoxAround(boxes.SelectMany(box => new[] { box.min, box.max }));
            side = (int)Math.Sqrt(items.Count) + 1;
            squares = Array.ConvertAll(new int[side * side], _ => new List<int>());
            for (int item = 0; item < boxes.Length; item++)
            {
                ((int left, int near), (int right, int far)) = (SquareOf(boxes[item].min), SquareOf(boxes[item].max));
                for (int z = near; z <= far; z++)
                {
                    for (int x = left; x <= right; x++)
                    {
                        squares[z * side + x].Add(item);
                    }
                }
            }
        }

        /// <returns>A list that the next search reuses.</returns>
        public List<T> Near(Bounds box, float margin)
        {
            found.Clear();
            Vector3 slack = margin * Vector3.one;
            ((int left, int near), (int right, int far)) = (SquareOf(box.min - slack), SquareOf(box.max + slack));
            for (int z = near; z <= far; z++)
            {
                for (int x = left; x <= right; x++)
                {
                    foreach (int item in squares[z * side + x])
                    {
                        // An item that is in several of the squares counts in the first.
                        (int firstX, int firstZ) = SquareOf(boxes[item].min);
                        if (x == Math.Max(left, firstX) && z == Math.Max(near, firstZ)
                            && NavMeshTile.Touch(boxes[item], box, margin))
                        {
                            found.Add(items[item]);
                        }
                    }
                }
            }
            return found;
        }

        private (int X, int Z) SquareOf(Vector3 point)
        {
            int Along(float offset, float size) => (int)Mathf.Clamp(offset / (size + 1) * side, 0, side - 1);
            return (Along(point.x - all.min.x, all.size.x), Along(point.z - all.min.z, all.size.z));
        }
    }
}
