#nullable enable

namespace Foewise
{
    // Which of the target's settings a saved game decides, and which a patch does.
    public sealed partial class TileTarget
    {
        private AuthoredSettings<TileTargetDef> authored;

        internal override void SaveSettings(SavedRecord record) =>
            authored.Save(Tiles.GetBody(BoundId), TileTargetDef.Places, record);

        private protected override void NoteAuthoredSettings() => ReadSettings(ref authored.Values);

        private protected override void MergeSettings(SettingsMerge merge) =>
            TakeSettings(authored.Merge(Tiles.GetBody(BoundId), TileTargetDef.Places, merge));

        private protected override void SendPatchedSettings() => Tiles.SetBody(BoundId, Settings);
    }
}
