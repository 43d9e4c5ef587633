#nullable enable
using System;
using System.Buffers.Binary;
using UnityEngine;

namespace Foewise
{
    // Which of the body's settings a saved game decides, and which a patch does. The world has the radius and height
    // in metres. Where the fields differ from those, the record's extra bytes hold the fields, as two floats.
    public abstract partial class NavBody
    {
        private const int SizeBytes = 2 * sizeof(float);

        private AuthoredSettings<AgentDef> authoredBody;

        internal override void SaveSettings(SavedRecord record)
        {
            AgentDef def = World.Agents.Info(id).Def;
            // Otherwise the fields are the world's, or have been refused.
            bool isScaled = def.Radius == SizeInWorld.x && def.Height == SizeInWorld.y
                && (def.Radius != sentBody.Radius || def.Height != sentBody.Height);
            if (isScaled)
            {
                (def.Radius, def.Height) = (sentBody.Radius, sentBody.Height);
                record.Extra = new byte[SizeBytes];
                WriteFloat(record.Extra, def.Radius);
                WriteFloat(record.Extra.AsSpan(sizeof(float)), def.Height);
            }
            authoredBody.Save(def, AgentDef.Places, record);
            SaveAreaCosts(record);
        }

        private protected override void NoteAuthoredSettings()
        {
            ReadSettings(ref authoredBody.Values);
            authoredAreaCosts = areaCosts.AsSpan().ToArray();
        }

        private protected override void MergeSettings(SettingsMerge merge)
        {
            AgentDef saved = World.Agents.Info(id).Def;
            (saved.Radius, saved.Height) = (radius, height);
            TakeSettings(authoredBody.Merge(saved, AgentDef.Places, merge));
        }

        private protected override void SendPatchedSettings() => TrySync();

        private static void WriteFloat(Span<byte> bytes, float value) =>
            BinaryPrimitives.WriteInt32LittleEndian(bytes, BitConverter.SingleToInt32Bits(value));

        private static float ReadFloat(ReadOnlySpan<byte> bytes) =>
            BitConverter.Int32BitsToSingle(BinaryPrimitives.ReadInt32LittleEndian(bytes));

        /// <summary>Takes a restored agent's settings. The size then follows the object's present scale.</summary>
        private void RestoreBody(in AgentInfo info, SavedRecord record)
        {
            AgentDef saved = info.Def;
            Fit();
            needsFitting = false;
            ReadScale();
            TakeSettings(saved);
            if (record.KeepsAllSettings)
            {
                KeepUnscaledSize();
            }
            else if (record.Extra.Length >= SizeBytes)
            {
                (radius, height) = (ReadFloat(record.Extra), ReadFloat(record.Extra.AsSpan(sizeof(float))));
            }
            if (record.Position is { } position)
            {
                KeepLift(position.y - info.Position.Y, isInMetres: record.KeepsAllSettings);
            }
            ReadSettings(ref sentBody);
            Vector2 size = SizeInWorld;
            bool isValid = size.x is >= BodyShape.MinSize and <= BodyShape.MaxSize
                && size.y is >= BodyShape.MinSize and <= BodyShape.MaxSize;
            if (isValid && (size.x != saved.Radius || size.y != saved.Height))
            {
                World.Agents.SetDef(id, DefForWorld());
            }
        }

        /// <summary>For a game that release 0.1.0 saved, whose sizes were in metres at any scale.</summary>
        private void KeepUnscaledSize()
        {
            if (sizeFactors.x > 0 && sizeFactors.y > 0)
            {
                radius = Mathf.Clamp(radius / sizeFactors.x, BodyShape.MinSize, BodyShape.MaxSize);
                height = Mathf.Clamp(height / sizeFactors.y, BodyShape.MinSize, BodyShape.MaxSize);
            }
        }

        /// <summary>Undoes the fitting or the scaling of a base offset that had neither when it was saved.</summary>
        private void KeepLift(float savedLift, bool isInMetres)
        {
            if (baseOffset == offsetFittedInPlay && Mathf.Abs(savedLift) < Rounding)
            {
                baseOffset = 0;
            }
            else if (isInMetres && Mathf.Abs(savedLift - baseOffset) < Rounding && sizeFactors.y > 0)
            {
                baseOffset /= sizeFactors.y;
            }
        }
    }
}
