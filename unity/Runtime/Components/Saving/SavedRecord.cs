#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>What one component, or one system, keeps beside the world's snapshot.</summary>
    internal sealed class SavedRecord
    {
        internal SavedRecord(string key, string slot, ulong[] ids, byte[] extra)
        {
            Key = key;
            Slot = slot;
            Ids = ids;
            Extra = extra;
        }

        /// <summary>The key of the component's object. It is empty in a system's own record.</summary>
        internal string Key { get; }

        /// <summary>Which kind of component wrote it. Saves hold this name, so it must never change.</summary>
        internal string Slot { get; }

        /// <summary>The bits of ids. Once a save has been loaded, they are those of the present world.</summary>
        internal ulong[] Ids { get; }

        /// <summary>The first id, or null bits if there is none.</summary>
        internal ulong Id => Ids.Length > 0 ? Ids[0] : 0;

        /// <summary>State that only the component has.</summary>
        internal byte[] Extra { get; set; }

        /// <summary>Where the object's transform was, if a load knows. The file has it with the object.</summary>
        internal Vector3? Position { get; set; }

        /// <summary>The names of the settings that the game had changed in play.</summary>
        internal List<string> ChangedSettings { get; set; } = new List<string>();

        /// <summary>Whether every setting counts as changed in play, since the file does not say which were.</summary>
        internal bool KeepsAllSettings { get; set; }

        /// <summary>The route that the level gave the component, by which a load tells that it was patched.</summary>
        internal Vec3[] AuthoredRoute { get; set; } = Array.Empty<Vec3>();

        /// <summary>The home that the level gave the component, as one point or none.</summary>
        internal Vec3[] AuthoredHome { get; set; } = Array.Empty<Vec3>();

        /// <summary>The name of each of an enemy's attacks, whose settings are in the snapshot.</summary>
        internal List<string> AttackNames { get; set; } = new List<string>();

        /// <summary>The animator trigger of each of an enemy's attacks.</summary>
        internal List<string> AttackTriggers { get; set; } = new List<string>();

        /// <summary>Whether a setting keeps its saved value, whatever a patch says.</summary>
        internal bool Keeps(string setting) => KeepsAllSettings || ChangedSettings.Contains(setting);
    }
}
