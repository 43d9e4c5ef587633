#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Foewise
{
    /// <summary>
    /// Merges an enemy's saved attacks with those that its prefab or asset has now. Attacks are matched by name, and
    /// then each is merged like a component's settings.
    /// </summary>
    internal sealed class AuthoredAttacks
    {
        /// <summary>The name under which a save says that the game has added, removed or reordered attacks.</summary>
        internal const string List = "attacks";

        private readonly Dictionary<string, AuthoredSettings<AttackDef>> settingsByKey = new();

        /// <summary>The attacks that a record and the restored world hold between them.</summary>
        internal static List<NavAttack> Saved(SavedRecord record, ReadOnlySpan<AttackDef> defs)
        {
            var saved = new List<NavAttack>();
            for (int i = 0; i < Math.Min(record.AttackNames.Count, defs.Length); i++)
            {
                string trigger = record.AttackTriggers.ElementAtOrDefault(i) ?? "";
                saved.Add(new NavAttack { name = record.AttackNames[i], trigger = trigger });
                saved[i].TakeSettings(defs[i]);
            }
            return saved;
        }

        internal void Save(List<NavAttack> current, List<NavAttack> authored, SavedRecord record)
        {
            if (!HaveSameNames(current, authored))
            {
                record.ChangedSettings.Add(List);
                return;
            }
            List<string> keys = KeysOf(current);
            for (int i = 0; i < keys.Count; i++)
            {
                SettingsOf(keys[i], authored[i]).Save(current[i].ToDef(), PlacesOf(keys[i]), record);
                if (current[i].trigger != authored[i].trigger)
                {
                    record.ChangedSettings.Add(TriggerOf(keys[i]));
                }
            }
        }

        /// <summary>The list after a load, for an enemy that the game had left with its authored attacks.</summary>
        internal List<NavAttack> Merge(List<NavAttack> saved, List<NavAttack> authored, SettingsMerge merge)
        {
            if (!HaveSameNames(saved, authored))
            {
                merge.Patched.Add(List);
            }
            List<string> savedKeys = KeysOf(saved);
            return KeysOf(authored)
                .Select((key, index) => savedKeys.IndexOf(key) is >= 0 and int found
                    ? Merge(key, saved[found], authored[index], merge)
                    : authored[index].Clone())
                .ToList();
        }

        private static bool HaveSameNames(List<NavAttack> one, List<NavAttack> other) =>
            KeysOf(one).SequenceEqual(KeysOf(other));

        /// <summary>A name, with a number for each attack after the first that has it.</summary>
        private static List<string> KeysOf(List<NavAttack> attacks) => attacks.Select((attack, index) =>
        {
            int namesakes = attacks.Take(index).Count(other => other.name == attack.name);
            return namesakes == 0 ? $"{List}/{attack.name}/" : $"{List}/{attack.name} {namesakes + 1}/";
        }).ToList();

        private static SettingPlace[] PlacesOf(string key) =>
            Array.ConvertAll(AttackDef.Places, place => place.Under(key));

        private static string TriggerOf(string key) => key + "trigger";

        private NavAttack Merge(string key, NavAttack saved, NavAttack authored, SettingsMerge merge)
        {
            AuthoredSettings<AttackDef> settings = SettingsOf(key, authored);
            saved.TakeSettings(settings.Merge(saved.ToDef(), PlacesOf(key), merge));
            settingsByKey[key] = settings;
            saved.trigger = merge.Record.Keeps(TriggerOf(key)) ? saved.trigger : authored.trigger;
            return saved;
        }

        private AuthoredSettings<AttackDef> SettingsOf(string key, NavAttack authored)
        {
            settingsByKey.TryGetValue(key, out AuthoredSettings<AttackDef> settings);
            settings.Values = authored.ToDef();
            return settings;
        }
    }
}
