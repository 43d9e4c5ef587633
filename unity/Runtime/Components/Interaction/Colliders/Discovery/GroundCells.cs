#nullable enable
using System;
using UnityEngine;

namespace Foewise
{
    /// <summary>Keeps the ground current under moving bodies. Those in one cell of a grid share a look.</summary>
    internal sealed class GroundCells
    {
        internal const float CellSize = 8;

        private const float SecondsBetweenLooks = 0.2f;

        /// <summary>The cells' last looks, by hash. Two cells that share a slot only cost more looks.</summary>
        private readonly GroundLook[] slots = new GroundLook[4096];

        /// <summary>Looks round a body's feet, unless that has just been done.</summary>
        /// <param name="colliders">The system to look with.</param>
        /// <param name="feet">Where the body stands.</param>
        /// <param name="layers">Its ground layers.</param>
        /// <param name="now">The unscaled time, in seconds.</param>
        /// <returns>The look that serves the body.</returns>
        internal GroundLook LookUnder(ColliderSystem colliders, Vector3 feet, uint layers, float now)
        {
            var cell = new Vector3Int(CellOf(feet.x), CellOf(feet.y), CellOf(feet.z));
            uint hash = unchecked((uint)((cell.x * 73856093) ^ (cell.y * 19349663) ^ (cell.z * 83492791)) + layers);
            ref GroundLook shared = ref slots[hash % slots.Length];
            Vec3 middle = new Vec3(cell.x, cell.y, cell.z) * CellSize;
            if (!shared.Serves(middle.ToVector3(), layers, now))
            {
                colliders.Look(Region.Box(middle, Vec3.One * (CellSize / 2), Quat.Identity), Interest.OfGround(layers));
                // Each cell has a beat of its own, so that a crowd's looks are spread over the frames.
                float phase = hash % 16 / 16f;
                float due = (MathF.Floor(now / SecondsBetweenLooks + phase) + 1 - phase) * SecondsBetweenLooks;
                shared = new GroundLook(middle, layers, due);
            }
            return shared;
        }

        private static int CellOf(float coordinate) => Mathf.FloorToInt(coordinate / CellSize + 0.5f);
    }

    /// <summary>A look at the ground in one cell, and when the next is due.</summary>
    internal readonly struct GroundLook
    {
        private readonly Vec3 middle;
        private readonly uint layers;
        private readonly float due;

        internal GroundLook(Vec3 middle, uint layers, float due) =>
            (this.middle, this.layers, this.due) = (middle, layers, due);

        internal bool Serves(in Vector3 point, uint otherLayers, float now) => now < due
            && layers == otherLayers
            && Math.Abs(point.x - middle.X) <= GroundCells.CellSize / 2
            && Math.Abs(point.y - middle.Y) <= GroundCells.CellSize / 2
            && Math.Abs(point.z - middle.Z) <= GroundCells.CellSize / 2;
    }
}
