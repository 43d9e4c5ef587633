#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>What a saved game holds, and its bytes. docs/saved-games.md describes the format.</summary>
    /// <remarks>
    /// To store something more, give it the next free number in its section, and read it with a default. Files hold
    /// these numbers, so none may ever change or be used again.
    /// </remarks>
    internal sealed class SaveFile
    {
        /// <summary>The names of the scenes that were loaded.</summary>
        internal List<string> Scenes { get; set; } = new List<string>();

        internal List<SavedObject> Objects { get; set; } = new List<SavedObject>();

        internal List<SavedRecord> Records { get; set; } = new List<SavedRecord>();

        internal byte[] Snapshot { get; set; } = Array.Empty<byte>();

        /// <summary>False for version 1, where the dead are known only by their absence.</summary>
        internal bool ListsTheDead { get; set; } = true;

        /// <summary>Whether the run that is loading the file also saved it. This is not stored.</summary>
        internal bool IsOfThisRun { get; set; }

        internal static SaveFile Read(ReadOnlySpan<byte> bytes)
        {
            ulong version = SaveHeader.Check(bytes);
            byte[] payload = bytes.Slice(SaveHeader.Bytes).ToArray();
            return version == 1 ? VersionOne.Read(payload) : FieldReader.Read(payload, ReadFile);
        }

        internal byte[] ToBytes() => SaveHeader.Wrap(FieldWriter.ToBytes(WriteFile));

        private static SaveFile ReadFile(FieldReader file) => new SaveFile
        {
            Scenes = file.Texts(FileField.Scene),
            Objects = file.Sections(FileField.Object, ReadRoot),
            Records = file.Sections(FileField.Record, ReadRecord),
            Snapshot = file.Values<byte>(FileField.Snapshot),
        };

        private static void WriteObject(FieldWriter fields, SavedObject saved)
        {
            Origin origin = saved.Origin;
            fields.Text(ObjectField.Key, saved.Key);
            fields.Text(ObjectField.Kind, saved.Kind);
            fields.Value(ObjectField.Position, saved.Position.ToVec3());
            fields.Value(ObjectField.Rotation, saved.Rotation.ToQuat());
            fields.Value(ObjectField.Role, (byte)saved.Role);
            fields.Value(ObjectField.Life, (byte)saved.Life);
            fields.Text(ObjectField.BoardKey, saved.BoardKey);
            fields.Text(ObjectField.FixedName, origin.FixedName);
            fields.Text(ObjectField.Stamp, origin.Stamp);
            if (origin.Scene != null)
            {
                fields.Text(ObjectField.Scene, origin.Scene);
            }
            fields.Text(ObjectField.Path, origin.Path);
            fields.Value(ObjectField.LocalPlace, origin.LocalPlace.ToVec3());
            fields.Value(ObjectField.Place, origin.Place.ToVec3());
            fields.Value(ObjectField.IsPlaced, Convert.ToByte(origin.IsPlaced));
            fields.Value(ObjectField.WokeLate, Convert.ToByte(origin.WokeLate));
            fields.Value(ObjectField.IsFromPrefab, Convert.ToByte(origin.IsFromPrefab));
            fields.Value(ObjectField.Frame, origin.Frame);
            fields.Value(ObjectField.Number, origin.Number);
            fields.Value(ObjectField.Order, origin.Order);
            foreach (SavedObject part in saved.Parts)
            {
                fields.Section(ObjectField.Part, inner => WriteObject(inner, part));
            }
        }

        private static SavedObject ReadRoot(FieldReader fields)
        {
            SavedObject root = ReadObject(fields);
            root.Parts = fields.Sections(ObjectField.Part, ReadObject);
            return root;
        }

        private static SavedObject ReadObject(FieldReader fields) => new SavedObject(
            fields.Text(ObjectField.Key) ?? "",
            fields.Text(ObjectField.Kind) ?? "",
            fields.Value<Vec3>(ObjectField.Position).ToVector3(),
            fields.Value(ObjectField.Rotation, Quaternion.identity.ToQuat()).ToQuaternion(),
            ReadOrigin(fields))
        {
            Role = (Role)fields.Value<byte>(ObjectField.Role),
            Life = (Life)fields.Value<byte>(ObjectField.Life),
            BoardKey = fields.Text(ObjectField.BoardKey) ?? "",
        };

        private static Origin ReadOrigin(FieldReader fields) => new Origin
        {
            FixedName = fields.Text(ObjectField.FixedName) ?? "",
            Stamp = fields.Text(ObjectField.Stamp) ?? "",
            Scene = fields.Text(ObjectField.Scene),
            Path = fields.Text(ObjectField.Path) ?? "",
            LocalPlace = fields.Value<Vec3>(ObjectField.LocalPlace).ToVector3(),
            Place = fields.Value<Vec3>(ObjectField.Place).ToVector3(),
            IsPlaced = fields.Value<byte>(ObjectField.IsPlaced) != 0,
            WokeLate = fields.Value<byte>(ObjectField.WokeLate) != 0,
            IsFromPrefab = fields.Value<byte>(ObjectField.IsFromPrefab, fallback: 1) != 0,
            Frame = fields.Value<int>(ObjectField.Frame),
            Number = fields.Value<int>(ObjectField.Number),
            Order = fields.Value<int>(ObjectField.Order),
        };

        private static void WriteRecord(FieldWriter fields, SavedRecord record)
        {
            fields.Text(RecordField.Key, record.Key);
            fields.Text(RecordField.Slot, record.Slot);
            fields.Values(RecordField.Ids, record.Ids);
            fields.Values(RecordField.Extra, record.Extra);
            record.ChangedSettings.ForEach(name => fields.Text(RecordField.ChangedSetting, name));
            fields.Values(RecordField.AuthoredRoute, record.AuthoredRoute);
            fields.Values(RecordField.AuthoredHome, record.AuthoredHome);
            record.AttackNames.ForEach(name => fields.Text(RecordField.AttackName, name));
            record.AttackTriggers.ForEach(trigger => fields.Text(RecordField.AttackTrigger, trigger));
        }

        private static SavedRecord ReadRecord(FieldReader fields) => new SavedRecord(
            fields.Text(RecordField.Key) ?? "",
            fields.Text(RecordField.Slot) ?? "",
            fields.Values<ulong>(RecordField.Ids),
            fields.Values<byte>(RecordField.Extra))
        {
            ChangedSettings = fields.Texts(RecordField.ChangedSetting),
            AuthoredRoute = fields.Values<Vec3>(RecordField.AuthoredRoute),
            AuthoredHome = fields.Values<Vec3>(RecordField.AuthoredHome),
            AttackNames = fields.Texts(RecordField.AttackName),
            AttackTriggers = fields.Texts(RecordField.AttackTrigger),
        };

        private void WriteFile(FieldWriter file)
        {
            Scenes.ForEach(scene => file.Text(FileField.Scene, scene));
            Objects.ForEach(saved => file.Section(FileField.Object, fields => WriteObject(fields, saved)));
            Records.ForEach(record => file.Section(FileField.Record, fields => WriteRecord(fields, record)));
            file.Values(FileField.Snapshot, Snapshot);
        }

        private static class FileField
        {
            internal const int Scene = 1, Object = 2, Record = 3, Snapshot = 4;
        }

        private static class ObjectField
        {
            internal const int Key = 1, Kind = 2, Position = 3, Rotation = 4, Role = 5, Life = 6, Part = 7;
            internal const int FixedName = 8, Stamp = 9, Scene = 10, Path = 11, LocalPlace = 12, Place = 13;
            internal const int IsPlaced = 14, Frame = 15, Number = 16, Order = 17, BoardKey = 18, WokeLate = 19;
            internal const int IsFromPrefab = 20;
        }

        private static class RecordField
        {
            internal const int Key = 1, Slot = 2, Ids = 3, Extra = 4;
            internal const int ChangedSetting = 5, AuthoredRoute = 6, AuthoredHome = 7;
            internal const int AttackName = 8, AttackTrigger = 9;
        }
    }
}
