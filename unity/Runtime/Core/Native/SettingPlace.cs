#nullable enable

namespace Foewise
{
    /// <summary>Where one setting, which is always a 32-bit word, lies in its struct.</summary>
    internal readonly struct SettingPlace
    {
        /// <summary>The name that snapshots also store the setting under. It never changes.</summary>
        internal readonly string Name;

        /// <summary>The bytes from the start of the struct. This may change from one release to the next.</summary>
        internal readonly int Offset;

        internal unsafe SettingPlace(string name, void* def, void* setting)
        {
            Name = name;
            Offset = (int)((byte*)setting - (byte*)def);
        }

        private SettingPlace(string name, int offset) => (Name, Offset) = (name, offset);

        /// <summary>The same place in one of a list of structs, whose settings' names start with a prefix.</summary>
        internal SettingPlace Under(string prefix) => new SettingPlace(prefix + Name, Offset);
    }
}
