#nullable enable
using System;
using UnityEngine;

namespace Foewise
{
    /// <summary>One Unity collider, and what the world was last told of it.</summary>
    internal sealed class SceneCollider
    {
        /// <summary>A field, so that its parts can be changed in place.</summary>
        internal ColliderDef Def = ColliderDef.Default;

        private readonly TagReader tag;
        private Matrix4x4 polled;

        internal SceneCollider(Collider collider)
        {
            Collider = collider;
            Transform = collider.transform;
            GameObject = collider.gameObject;
            FirstPosition = Transform.localPosition;
            tag = new TagReader(GameObject);
        }

        internal Collider Collider { get; }

        internal Transform Transform { get; }

        internal GameObject GameObject { get; }

        /// <summary>Where it was when it was found, which helps a saved game to find it again.</summary>
        internal Vector3 FirstPosition { get; }

        internal ColliderId Id { get; set; }

        internal SceneOwner? Owner { get; set; }

        internal SharedGeometry? Geometry { get; set; }

        /// <summary>The component that brought it, if one did.</summary>
        internal ColliderSource? Source { get; set; }

        /// <summary>Whether a search of the scenes for named layers brought it.</summary>
        internal bool IsFromLayers { get; set; }

        /// <summary>Whether its layer and whether it is enabled are read in every frame, if it moves.</summary>
        internal bool IsWatched { get; set; }

        /// <summary>Whether it has been seen to move, whatever it is marked as.</summary>
        internal bool IsKnownToMove { get; set; }

        /// <summary>Whether the library moves it, so that its transform only follows.</summary>
        internal bool IsLent { get; set; }

        /// <summary>Whether the shape ignores its transform's rotation and scale.</summary>
        internal bool IsUpright { get; private set; }

        /// <summary>One call into the engine, where position, rotation and scale would be three.</summary>
        internal bool HasMoved()
        {
            Matrix4x4 now = Transform.localToWorldMatrix;
            if (now.Equals(polled))
            {
                return false;
            }
            polled = now;
            return true;
        }

        /// <summary>The world has been told of another pose, so a return to the polled one is a move.</summary>
        internal void ForgetPolledPose() => polled = default;

        /// <summary>Whether it should be found by queries, going by everything but its shape and pose.</summary>
        internal bool IsLive(uint takenLayers) => Collider.enabled
            && GameObject.activeInHierarchy
            && (Source is not null || (takenLayers >> GameObject.layer & 1) != 0);

        /// <summary>Describes the collider as it is now. What the world cannot take comes out disabled.</summary>
        internal ColliderDef Read(GeometryCache geometries, uint takenLayers)
        {
            ColliderDef def = ColliderDef.Default;
            def.Owner = Owner?.Id ?? default;
            def.Layer = (uint)GameObject.layer;
            def.Tag = tag.Read();
            bool hasShape = ReadShape(ref def, geometries);
            Vector3 position = Transform.position;
            Quaternion rotation = IsUpright ? Quaternion.identity : Transform.rotation;
            Vector3 scale = IsUpright ? Vector3.one : Transform.lossyScale;
            if (!Faults.Check(GameObject, position, rotation, scale))
            {
                def.Enabled = false;
                return def;
            }
            (def.Position, def.Rotation, def.Scale) = (position.ToVec3(), rotation.ToQuat(), scale.ToVec3());
            if (IsLent)
            {
                (def.Position, def.Rotation) = (Def.Position, Def.Rotation);
            }
            def.Enabled = hasShape && IsLive(takenLayers);
            return def;
        }

        private static void SetBox(ref ColliderDef def, Vector3 center, Vector3 size)
        {
            def.Kind = ShapeKind.Box;
            def.Center = center.ToVec3();
            def.Size = new Vec3(Math.Abs(size.x), Math.Abs(size.y), Math.Abs(size.z));
        }

        private static void SetCapsule(ref ColliderDef def, Vector3 center, float radius, float height, Axis axis)
        {
            def.Kind = ShapeKind.Capsule;
            (def.Center, def.Axis) = (center.ToVec3(), axis);
            (def.Radius, def.Height) = (Math.Abs(radius), Math.Abs(height));
        }

        private bool ReadShape(ref ColliderDef def, GeometryCache geometries)
        {
            switch (Collider)
            {
                case SphereCollider sphere:
                    (def.Center, def.Radius) = (sphere.center.ToVec3(), Math.Abs(sphere.radius));
                    return true;
                case BoxCollider box:
                    SetBox(ref def, box.center, box.size);
                    return true;
                case CapsuleCollider capsule:
                    SetCapsule(ref def, capsule.center, capsule.radius, capsule.height, (Axis)capsule.direction);
                    return true;
                case CharacterController character:
                    SetCapsule(ref def, character.center, character.radius, character.height, Axis.Y);
                    return true;
                case MeshCollider mesh:
                    return UseGeometry(ref def, geometries.Of(mesh.sharedMesh, mesh.convex));
                case TerrainCollider terrain:
                    IsUpright = true;
                    return UseGeometry(ref def, geometries.Of(terrain.terrainData));
                default:
                    StandInWithBounds(ref def);
                    return true;
            }
        }

        private bool UseGeometry(ref ColliderDef def, SharedGeometry? geometry)
        {
            bool isNew = geometry != Geometry;
            Geometry = geometry;
            if (geometry is { Problem: null })
            {
                (def.Kind, def.Geometry) = (ShapeKind.Geometry, geometry.Id);
            }
            else if (geometry != null)
            {
                SetBox(ref def, geometry.Bounds.center, geometry.Bounds.size);
                if (isNew)
                {
                    Faults.Warn(GameObject, $"{geometry.Problem} The box round it stands in for it.");
                }
            }
            return geometry != null;
        }

        private void StandInWithBounds(ref ColliderDef def)
        {
            if (!IsUpright)
            {
                Faults.Warn(GameObject, $"a {Collider.GetType().Name} cannot be read. Its bounds stand in for it.");
            }
            IsUpright = true;
            Bounds bounds = Collider.bounds;
            SetBox(ref def, bounds.center - Transform.position, bounds.size);
        }
    }

    /// <summary>Follows an object's tag without the garbage that reading <c>GameObject.tag</c> makes.</summary>
    internal sealed class TagReader
    {
        private readonly GameObject target;
        private string name = "Untagged";
        private Tag tag;

        internal TagReader(GameObject target) => this.target = target;

        internal Tag Read()
        {
            if (target.TryGetComponent(out ColliderSource source) && !string.IsNullOrEmpty(source.TagOverride))
            {
                return source.TagOverride;
            }
            if (!target.CompareTag(name))
            {
                name = target.tag;
                tag = name;
            }
            return tag;
        }
    }
}
