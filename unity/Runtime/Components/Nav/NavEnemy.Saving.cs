#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Foewise
{
    // Which of the enemy's settings and markers a saved game decides, and which a patch does.
    public sealed partial class NavEnemy
    {
        private AuthoredSettings<NavEnemyDef> authoredMind;
        private AuthoredPoints authoredRoute;
        private AuthoredPoints authoredHome;

        // The list and the asset as the scene or prefab has them. The rest is null until the enemy has had attacks.
        private List<NavAttack>? authoredAttackList;
        private NavAttackSet? authoredAttackSet;
        private AuthoredAttacks? authoredAttacks;

        private List<NavAttack> AuthoredAttackList =>
            CopyOf(authoredAttackSet != null ? authoredAttackSet.attacks : authoredAttackList ?? new List<NavAttack>());

        internal override void SaveSettings(SavedRecord record)
        {
            base.SaveSettings(record);
            authoredMind.Save(World.NavEnemies.GetDef(JoinedId), NavEnemyDef.Places, record);
            SaveAttacks(record);
            NoteMarkers();
            authoredHome.IsChanged |= hasChosenHome;
            record.AuthoredRoute = authoredRoute.Save(AuthoredPoints.Route, record);
            record.AuthoredHome = authoredHome.Save(AuthoredPoints.Home, record);
        }

        private protected override void NoteAuthoredSettings()
        {
            base.NoteAuthoredSettings();
            ReadSettings(ref authoredMind.Values);
            (authoredAttackSet, authoredAttackList) = (attackSet, attacks is { Count: > 0 } ? CopyOf(attacks) : null);
        }

        private protected override void MergeSettings(SettingsMerge merge)
        {
            base.MergeSettings(merge);
            TakeSettings(authoredMind.Merge(World.NavEnemies.GetDef(JoinedId), NavEnemyDef.Places, merge));
            MergeAttacks(merge);
            NoteMarkers();
            if (authoredRoute.Merge(AuthoredPoints.Route, merge.Record.AuthoredRoute, merge))
            {
                World.NavEnemies.SetPatrol(JoinedId, authoredRoute.Points);
            }
            bool isHomePatched = authoredHome.Merge(AuthoredPoints.Home, merge.Record.AuthoredHome, merge);
            if (isHomePatched && authoredHome.Points.Length > 0)
            {
                World.NavEnemies.SetHome(JoinedId, authoredHome.Points[0]);
            }
            hasChosenHome = authoredHome.IsChanged;
        }

        private static ReadOnlySpan<Vec3> PointsOf(Waypoints? markers) => markers is null ? default : markers.Points;

        private void SaveAttacks(SavedRecord record)
        {
            if (sentAttacks.Length == 0 && authoredAttackList is null && authoredAttackSet is null)
            {
                return;
            }
            // The world has the last list that it accepted, and the snapshot holds that one.
            record.AttackNames = sentAttacks.Select(static attack => attack.name ?? "").ToList();
            record.AttackTriggers = sentAttacks.Select(static attack => attack.trigger ?? "").ToList();
            List<NavAttack> current = AuthoredAttacks.Saved(record, World.NavEnemies.GetAttacks(JoinedId));
            (authoredAttacks ??= new AuthoredAttacks()).Save(current, AuthoredAttackList, record);
            if (!ReferenceEquals(attackSet, authoredAttackSet))
            {
                record.ChangedSettings.Add(AuthoredAttacks.List);
            }
        }

        private void MergeAttacks(SettingsMerge merge)
        {
            attacks = AuthoredAttacks.Saved(merge.Record, World.NavEnemies.GetAttacks(JoinedId));
            ReadAttacks();
            WatchBlockers();
            // A save cannot name an asset, so a list that the game had swapped in comes back without one.
            bool isOwnList = merge.Record.ChangedSettings.Contains(AuthoredAttacks.List) || !merge.TrustsSettings;
            attackSet = isOwnList ? null : authoredAttackSet;
            NoteAttackSetCopied();
            if (!isOwnList && (attacks.Count > 0 || authoredAttackList != null || attackSet != null))
            {
                attacks = (authoredAttacks ??= new AuthoredAttacks()).Merge(attacks, AuthoredAttackList, merge);
            }
        }

        private void NoteMarkers()
        {
            authoredRoute.Note(PointsOf(route));
            authoredHome.Note(PointsOf(anchor));
        }
    }
}
