#nullable enable
using System;
using System.Collections.Generic;

namespace Foewise
{
    /// <summary>One link of a <see cref="NavLink"/>.</summary>
    internal sealed class LinkPart : Part
    {
        /// <summary>What the world was last told.</summary>
        internal LinkDef Def { get; set; }

        internal NavLink? Owner { get; set; }
    }

    /// <summary>Keeps the world's links as their components describe them.</summary>
    internal sealed class LinkTracker : PartTracker<NavLink, LinkPart>
    {
        internal const string Slot = "nav-link";

        // Moving a link makes its mesh's agents plan again.
        private const float MoveThreshold = 0.1f;
        private const float MaxFixedCost = 1e6f;
        private const float MaxSeconds = 3600;
        private const float MaxWidth = 10_000;
        private const int NotWalkableArea = 1;

        private readonly AgentMeshes meshes;
        private readonly Dictionary<ulong, NavLink> ownerOf = new Dictionary<ulong, NavLink>();
        private LinkDef[] defs = Array.Empty<LinkDef>();
        private LinkUpdate[] updates = Array.Empty<LinkUpdate>();
        private LinkId[] ids = Array.Empty<LinkId>();

        internal LinkTracker(World world, AgentMeshes meshes) : base(world, Slot) => this.meshes = meshes;

        internal NavLink? OwnerOf(LinkId link) =>
            ownerOf.TryGetValue(link.Bits, out NavLink owner) && owner != null ? owner : null;

        internal override void Restore(SavedRecords saved)
        {
            ownerOf.Clear();
            base.Restore(saved);
        }

        protected override void Follow(NavLink owner, LinkPart part)
        {
            LinkDef now = Read(owner, part);
            if (now.Mesh != part.Def.Mesh)
            {
                Drop(part);
            }
            if (!now.Mesh.IsNull && (part.Id == 0 || Differ(part.Def, now)))
            {
                (part.Def, part.Owner) = (now, owner);
                Send(part);
            }
        }

        protected override void AddToWorld(List<LinkPart> parts)
        {
            Span<LinkDef> batch = Room(ref defs, parts.Count);
            for (int i = 0; i < parts.Count; i++)
            {
                batch[i] = parts[i].Def;
            }
            World.NavMeshes.AddLinks(batch, Room(ref ids, parts.Count));
            for (int i = 0; i < parts.Count; i++)
            {
                parts[i].Id = ids[i].Bits;
                ownerOf[ids[i].Bits] = parts[i].Owner!;
            }
        }

        protected override void UpdateInWorld(List<LinkPart> parts)
        {
            Span<LinkUpdate> batch = Room(ref updates, parts.Count);
            for (int i = 0; i < parts.Count; i++)
            {
                batch[i] = new LinkUpdate { Link = new LinkId(parts[i].Id), Def = parts[i].Def };
            }
            World.NavMeshes.SetDefs(batch);
        }

        protected override void RemoveFromWorld(List<ulong> gone)
        {
            Span<LinkId> batch = Room(ref ids, gone.Count);
            int count = 0;
            foreach (ulong bits in gone)
            {
                ownerOf.Remove(bits);
                batch[count] = new LinkId(bits);
                count += World.NavMeshes.Exists(batch[count]) ? 1 : 0;
            }
            World.NavMeshes.RemoveLinks(batch.Slice(0, count));
        }

        protected override bool ReadBack(NavLink owner, LinkPart part)
        {
            var link = new LinkId(part.Id);
            if (!World.NavMeshes.Exists(link))
            {
                return false;
            }
            part.Def = World.NavMeshes.GetDef(link);
            ownerOf[part.Id] = owner;
            return true;
        }

        protected override void Shift(LinkPart part, Vec3 offset)
        {
            LinkDef def = part.Def;
            (def.Start, def.End) = (def.Start + offset, def.End + offset);
            part.Def = def;
        }

        private static bool Differ(in LinkDef sent, in LinkDef now) => (bool)sent.Enabled != now.Enabled
            || (bool)sent.TwoWay != now.TwoWay
            || sent.Area != now.Area
            || sent.Width != now.Width
            || sent.Cost != now.Cost
            || sent.FixedCost != now.FixedCost
            || sent.CrossingTime != now.CrossingTime
            || (sent.Start - now.Start).Length > MoveThreshold
            || (sent.End - now.End).Length > MoveThreshold;

        /// <summary>The result has a null mesh if the link cannot be in the world.</summary>
        private LinkDef Read(NavLink owner, LinkPart part)
        {
            if (owner.Read(part.Source) is not { } link
                || !Faults.Check(owner, link.Start)
                || !Faults.Check(owner, link.End))
            {
                return default;
            }
            if (link.Area is < 0 or >= AreaCosts.AreaCount)
            {
                Faults.Report(owner, "its area must be from 0 to 31. Foewise leaves it out until that is mended.");
                return default;
            }
            if (owner.FixedCost is not (>= 0 and <= MaxFixedCost) || owner.CrossingTime is not (>= 0 and <= MaxSeconds))
            {
                Faults.Report(owner, "its Fixed Cost must be from 0 to 1,000,000, and its Crossing Time from 0 to "
                    + "3,600. Foewise leaves it out until that is mended.");
                return default;
            }
            MeshId mesh = meshes.IdOf(link.AgentType);
            return new LinkDef(mesh, link.Start.ToVec3(), link.End.ToVec3(), link.TwoWay, (uint)link.Area)
            {
                Enabled = link.IsOpen && link.Area != NotWalkableArea,
                Width = Math.Abs(link.Width) <= MaxWidth ? Math.Abs(link.Width) : 0,
                Cost = link.Cost < 0 ? 0 : NavMeshes.ClampAreaCost(link.Cost),
                FixedCost = owner.FixedCost,
                CrossingTime = owner.CrossingTime,
            };
        }
    }
}
