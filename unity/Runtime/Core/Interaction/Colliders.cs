#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    /// <summary>A world's colliders, their owners, and the meshes and heightfields that they share.</summary>
    /// <remarks>A batch with one bad element is refused whole.</remarks>
    public sealed unsafe partial class Colliders
    {
        private readonly World world;

        internal Colliders(World world) => this.world = world;

        /// <summary>The number of colliders.</summary>
        public int Count
        {
            get
            {
                int count;
                NativeMethods.foewise_colliders_count(world.Id, &count).Check();
                return count;
            }
        }

        /// <summary>Adds an object of the game, which has no colliders yet.</summary>
        public OwnerId AddOwner(OwnerDef def)
        {
            OwnerId owner;
            NativeMethods.foewise_owners_add(world.Id, &def, 1, &owner).Check();
            return owner;
        }

        /// <summary>Adds owners, and writes an id for each.</summary>
        public void AddOwners(ReadOnlySpan<OwnerDef> defs, Span<OwnerId> owners)
        {
            Spans.CheckLength(owners.Length, defs.Length, nameof(owners));
            fixed (OwnerDef* inputs = defs)
            fixed (OwnerId* outputs = owners)
            {
                NativeMethods.foewise_owners_add(world.Id, inputs, defs.Length, outputs).Check();
            }
        }

        /// <summary>Changes an owner's tag, capabilities and carrier.</summary>
        public void SetDef(OwnerId owner, OwnerDef def) =>
            NativeMethods.foewise_owner_set_def(world.Id, owner, &def).Check();

        /// <summary>An owner's tag, capabilities and carrier.</summary>
        public OwnerDef GetDef(OwnerId owner)
        {
            OwnerDef def;
            NativeMethods.foewise_owner_get_def(world.Id, owner, &def).Check();
            return def;
        }

        /// <summary>Removes an owner and its colliders.</summary>
        public void RemoveOwner(OwnerId owner) => NativeMethods.foewise_owners_remove(world.Id, &owner, 1).Check();

        /// <summary>Removes owners and their colliders.</summary>
        public void RemoveOwners(ReadOnlySpan<OwnerId> owners)
        {
            fixed (OwnerId* inputs = owners)
            {
                NativeMethods.foewise_owners_remove(world.Id, inputs, owners.Length).Check();
            }
        }

        /// <summary>Whether the owner still exists.</summary>
        public bool Exists(OwnerId owner)
        {
            Flag exists;
            NativeMethods.foewise_owner_exists(world.Id, owner, &exists).Check();
            return exists;
        }

        /// <summary>Whether the collider still exists.</summary>
        public bool Exists(ColliderId collider)
        {
            Flag exists;
            NativeMethods.foewise_collider_exists(world.Id, collider, &exists).Check();
            return exists;
        }

        /// <summary>Adds a collider.</summary>
        public ColliderId Add(ColliderDef def)
        {
            ColliderId collider;
            NativeMethods.foewise_colliders_add(world.Id, &def, 1, &collider).Check();
            return collider;
        }

        /// <summary>Adds colliders, and writes an id for each.</summary>
        public void Add(ReadOnlySpan<ColliderDef> defs, Span<ColliderId> colliders)
        {
            Spans.CheckLength(colliders.Length, defs.Length, nameof(colliders));
            fixed (ColliderDef* inputs = defs)
            fixed (ColliderId* outputs = colliders)
            {
                NativeMethods.foewise_colliders_add(world.Id, inputs, defs.Length, outputs).Check();
            }
        }

        /// <summary>Changes everything about a collider but its id and its order of registration.</summary>
        public void SetDef(ColliderId collider, ColliderDef def) =>
            NativeMethods.foewise_colliders_set_defs(world.Id, &collider, 1, &def).Check();

        /// <summary>Gives each collider the definition at the same place.</summary>
        public void SetDefs(ReadOnlySpan<ColliderId> colliders, ReadOnlySpan<ColliderDef> defs)
        {
            Spans.CheckLength(defs.Length, colliders.Length, nameof(defs));
            fixed (ColliderId* ids = colliders)
            fixed (ColliderDef* inputs = defs)
            {
                NativeMethods.foewise_colliders_set_defs(world.Id, ids, colliders.Length, inputs).Check();
            }
        }

        /// <summary>Changes a collider's layer and tag, and whether it is enabled.</summary>
        public void SetState(ColliderState state) =>
            NativeMethods.foewise_colliders_set_states(world.Id, &state, 1).Check();

        /// <summary>Changes the layers and tags of colliders, and whether they are enabled.</summary>
        public void SetStates(ReadOnlySpan<ColliderState> states)
        {
            fixed (ColliderState* inputs = states)
            {
                NativeMethods.foewise_colliders_set_states(world.Id, inputs, states.Length).Check();
            }
        }

        /// <summary>Moves a collider. To change its scale, set its definition.</summary>
        public void Move(ColliderId collider, Vec3 position, Quat rotation)
        {
            var move = new ColliderMove(collider, position, rotation);
            NativeMethods.foewise_colliders_move(world.Id, &move, 1).Check();
        }

        /// <summary>Moves colliders.</summary>
        public void Move(ReadOnlySpan<ColliderMove> moves)
        {
            fixed (ColliderMove* inputs = moves)
            {
                NativeMethods.foewise_colliders_move(world.Id, inputs, moves.Length).Check();
            }
        }

        /// <summary>Removes a collider. Its owner stays.</summary>
        public void Remove(ColliderId collider) =>
            NativeMethods.foewise_colliders_remove(world.Id, &collider, 1).Check();

        /// <summary>Removes colliders. Their owners stay.</summary>
        public void Remove(ReadOnlySpan<ColliderId> colliders)
        {
            fixed (ColliderId* inputs = colliders)
            {
                NativeMethods.foewise_colliders_remove(world.Id, inputs, colliders.Length).Check();
            }
        }

        /// <summary>Where a collider is, and how large after scaling.</summary>
        public ColliderInfo Info(ColliderId collider)
        {
            ColliderInfo info;
            NativeMethods.foewise_collider_info(world.Id, collider, &info).Check();
            return info;
        }

        /// <summary>Loads a mesh that any number of colliders can use, at any scale.</summary>
        /// <param name="vertices">The vertices.</param>
        /// <param name="indices">Three for each triangle, in either winding. A convex mesh needs none.</param>
        /// <param name="convex">Whether it is the solid hull of its vertices, rather than a surface.</param>
        public GeometryId AddMesh(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices, bool convex = false)
        {
            GeometryId geometry;
            fixed (Vec3* points = vertices)
            fixed (int* corners = indices)
            {
                NativeMethods.foewise_geometry_add_mesh(
                    world.Id, points, vertices.Length, (uint*)corners, indices.Length, Flag.Bits(convex), &geometry)
                    .Check();
            }
            return geometry;
        }

        /// <summary>Loads terrain, in the form that Unity's <c>TerrainData</c> gives it.</summary>
        /// <param name="heights">Fractions of the size's Y, indexed by Z and then X.</param>
        /// <param name="size">The width, the height of a sample of 1, and the length.</param>
        /// <param name="solidCells">For each cell between the samples, false where there is a hole.</param>
        public GeometryId AddHeightfield(float[,] heights, Vec3 size, bool[,]? solidCells = null)
        {
            var def = new HeightfieldDef
            {
                Rows = (uint)heights.GetLength(0),
                Columns = (uint)heights.GetLength(1),
                Size = size,
            };
            GeometryId geometry;
            fixed (float* samples = heights)
            fixed (bool* cells = solidCells)
            {
                NativeMethods.foewise_geometry_add_heightfield(
                    world.Id, &def, samples, heights.Length, (byte*)cells, solidCells?.Length ?? 0, &geometry).Check();
            }
            return geometry;
        }

        /// <summary>Frees a mesh or a heightfield that no collider uses.</summary>
        public void RemoveGeometry(GeometryId geometry) =>
            NativeMethods.foewise_geometry_remove(world.Id, geometry).Check();
    }
}
