#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    public sealed unsafe partial class NavMeshes
    {
        /// <summary>Adds an off-mesh link.</summary>
        public LinkId AddLink(LinkDef def)
        {
            LinkId link;
            FinishEdit(NativeMethods.foewise_links_add(world.Id, &def, 1, &link));
            return link;
        }

        /// <summary>Adds many links in one call, and writes an id for each.</summary>
        public void AddLinks(ReadOnlySpan<LinkDef> defs, Span<LinkId> links)
        {
            Spans.CheckLength(links.Length, defs.Length, nameof(links));
            fixed (LinkDef* inputs = defs)
            fixed (LinkId* outputs = links)
            {
                FinishEdit(NativeMethods.foewise_links_add(world.Id, inputs, defs.Length, outputs));
            }
        }

        /// <summary>Moves a link, or changes its other settings.</summary>
        public void SetDef(LinkId link, LinkDef def)
        {
            var update = new LinkUpdate { Link = link, Def = def };
            FinishEdit(NativeMethods.foewise_links_set_defs(world.Id, &update, 1));
        }

        /// <summary>Changes many links. One whose settings are unchanged costs nothing.</summary>
        public void SetDefs(ReadOnlySpan<LinkUpdate> updates)
        {
            fixed (LinkUpdate* inputs = updates)
            {
                FinishEdit(NativeMethods.foewise_links_set_defs(world.Id, inputs, updates.Length));
            }
        }

        /// <summary>Removes a link.</summary>
        public void RemoveLink(LinkId link) =>
            FinishEdit(NativeMethods.foewise_links_remove(world.Id, &link, 1));

        /// <summary>Removes many links.</summary>
        public void RemoveLinks(ReadOnlySpan<LinkId> links)
        {
            fixed (LinkId* inputs = links)
            {
                FinishEdit(NativeMethods.foewise_links_remove(world.Id, inputs, links.Length));
            }
        }

        /// <summary>Whether the link still exists.</summary>
        public bool Exists(LinkId link)
        {
            Flag exists;
            NativeMethods.foewise_link_exists(world.Id, link, &exists).Check();
            return exists;
        }

        /// <summary>The settings of a link.</summary>
        public LinkDef GetDef(LinkId link)
        {
            LinkDef def;
            NativeMethods.foewise_link_get_def(world.Id, link, &def).Check();
            return def;
        }

        /// <summary>Switches a link on or off.</summary>
        public void SetLinkEnabled(LinkId link, bool enabled)
        {
            LinkDef def = GetDef(link);
            def.Enabled = enabled;
            SetDef(link, def);
        }

        /// <summary>Whether the link is enabled, with both ends near its mesh and clear of obstacles.</summary>
        public bool IsInUse(LinkId link)
        {
            Flag inUse;
            NativeMethods.foewise_link_is_in_use(world.Id, link, &inUse).Check();
            return inUse;
        }
    }
}
