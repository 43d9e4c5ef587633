#nullable enable
using System;
using UnityEngine;

namespace Foewise
{
    /// <summary>One Unity collider, and what the world was last told of it.</summary>
    internal class SceneCollider : IBatchMember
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
            KeyPosition = Transform.localPosition;
            tag = new TagReader(GameObject);
        }

        public int BatchSlot { get; set; }

        internal Collider Collider { get; }

        internal Transform Transform { get; }

        internal GameObject GameObject { get; }

        /// <summary>The local position when found or last saved, by which a saved game finds the collider.</summary>
        internal Vector3 KeyPosition { get; set; }

        internal ColliderId Id { get; set; }

        internal SceneOwner? Owner { get; private set; }

        internal SharedGeometry? Geometry { get; set; }

        /// <summary>The component that lists it, if one does.</summary>
        internal ColliderSource? Source { get; set; }

        /// <summary>Whether a <see cref="ColliderLayers"/> lists it.</summary>
        internal bool IsFromLayers { get; set; }

        internal bool IsListed => IsFromLayers || Source is not null;

        /// <summary>Whether it is listed, and is not marked as still or has been seen to move.</summary>
        internal bool MayMove { get; set; }

        /// <summary>Whether it is among those that take turns to be checked for a move.</summary>
        internal bool HasTurn { get; set; }

        internal int LastMoveFrame { get; set; }

        /// <summary>The last round of looks that read it.</summary>
        internal int Round { get; set; }

        internal virtual bool IsGone => Collider == null;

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

        internal void SetOwner(SceneOwner? owner)
        {
            Owner?.Parts.Remove(this);
            owner?.Parts.Add(this);
            Owner = owner;
        }

        /// <summary>Describes the collider as it is now. What the world cannot take comes out disabled.</summary>
        internal virtual ColliderDef Read(GeometryCache geometries)
        {
            ColliderDef def = ReadState();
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
            def.Enabled = def.Enabled && hasShape;
            return def;
        }

        /// <summary>Reads everything but the shape and the pose.</summary>
        protected ColliderDef ReadState()
        {
            ColliderDef def = ColliderDef.Default;
            def.Owner = Owner?.Id ?? default;
            def.Layer = (uint)GameObject.layer;
            def.Tag = tag.Read();
            def.Enabled = Collider.enabled && GameObject.activeInHierarchy;
            def.IsTrigger = Collider.isTrigger;
            def.TriggerCapabilities = def.IsTrigger ? Capabilities.On(Transform) : 0;
            return def;
        }

        private static void SetBox(ref ColliderDef def, Vector3 center, Vector3 size)
        {
            def.Kind = ShapeKind.Box;
            def.Center = center.ToVec3();
            def.Size = new Vec3(Math.Abs(size.x), Math.Abs(size.y), Math.Abs(size.z));
        }

        protected static void SetCapsule(ref ColliderDef def, Vector3 center, float radius, float height, Axis axis)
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
                    return UseGeometry(ref def, geometries.Of(mesh));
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
            Geometry = geometry;
            if (geometry is { Problem: null })
            {
                (def.Kind, def.Geometry) = (ShapeKind.Geometry, geometry.Id);
            }
            else if (geometry != null)
            {
                SetBox(ref def, geometry.Bounds.center, geometry.Bounds.size);
                if (!geometry.HasWarned)
                {
                    geometry.HasWarned = true;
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
