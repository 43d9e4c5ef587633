#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using UnityEngine;

namespace Foewise
{
    // The scene stays the truth about its colliders. A load only gives each its saved id again, so that a
    // pending choice, or an enemy's own collider, still names the same object.
    internal sealed partial class ColliderSystem
    {
        private const string SourceSlot = "collider-source";
        private const string CollidersSlot = "colliders";
        private const string LayersSlot = "collider-layers";
        private const char KeySeparator = '\0';

        private readonly List<SceneCollider> standIns = new List<SceneCollider>();

        /// <summary>The colliders to go back to, if the load that is under way is refused.</summary>
        private HashSet<SceneCollider>? beforeLoad;

        /// <summary>The layers that only that load has named.</summary>
        private (uint Taken, uint Ground) layersOnTrial;

        internal override void Save(SaveWriter save)
        {
            foreach (ColliderSource source in sources)
            {
                // The record holds nothing, but makes the object one that a load asks the game to respawn.
                save.Add(source, SourceSlot, ReadOnlySpan<ulong>.Empty);
            }
            List<(SceneCollider Entry, string Key)> all = KeyedEntries();
            string keys = string.Join(KeySeparator, all.ConvertAll(each => each.Key));
            ulong[] ids = all.ConvertAll(each => each.Entry.Id.Bits).ToArray();
            save.AddShared(CollidersSlot, ids, Encoding.UTF8.GetBytes(keys));
            byte[] layers = MemoryMarshal.AsBytes(new[] { takenLayers, groundLayers }.AsSpan()).ToArray();
            save.AddShared(LayersSlot, ReadOnlySpan<ulong>.Empty, layers);
            StandInForMeshesThatComeAndGo();
        }

        internal override void FinishSave()
        {
            standIns.ForEach(entry => Send(entry, entry.Def));
            standIns.Clear();
        }

        /// <summary>The snapshot needs the meshes of layers that nothing in this session may have named yet.</summary>
        internal override void PrepareRestore(List<SavedRecord> records)
        {
            byte[]? saved = records.Find(static record => record.Slot == LayersSlot)?.Extra;
            ReadOnlySpan<int> layers = MemoryMarshal.Cast<byte, int>(saved.AsSpan());
            if (layers.Length == 2)
            {
                ReadNewcomers();
                beforeLoad = new HashSet<SceneCollider>(byCollider.Values);
                (uint taken, uint ground) = (takenLayers, groundLayers);
                TakeLayers(layers[0]);
                TakeGround(layers[1]);
                layersOnTrial = (takenLayers & ~taken, groundLayers & ~ground);
            }
        }

        internal override void CancelRestore()
        {
            (HashSet<SceneCollider>? before, (uint taken, uint ground)) = (beforeLoad, layersOnTrial);
            (beforeLoad, layersOnTrial) = (null, default);
            if (before is null || (taken | ground) == 0)
            {
                return;
            }
            (takenLayers, groundLayers, hasNewLayers) = (takenLayers & ~taken, groundLayers & ~ground, true);
            foreach (SceneCollider entry in new List<SceneCollider>(byCollider.Values))
            {
                if (entry.Source is null && !before.Contains(entry))
                {
                    Remove(entry);
                }
                else
                {
                    Refresh(entry, ownersToo: false);
                }
            }
        }

        internal override void Restore(SavedRecords saved)
        {
            (beforeLoad, layersOnTrial) = (null, default);
            List<(SceneCollider Entry, string Key)> present = KeyedEntries();
            var unclaimed = SavedIdsByKey(saved.Shared(CollidersSlot), out List<OwnerId> owners);
            var ownerIds = new Dictionary<SceneOwner, OwnerId>();
            byIndex.Clear();
            foreach ((SceneCollider entry, string key) in present)
            {
                entry.Id = default;
                if (unclaimed.TryGetValue(key, out Queue<ColliderId> ids) && ids.TryDequeue(out ColliderId id))
                {
                    Bind(entry, id);
                    OwnerId owner = colliders.Info(id).Owner;
                    ownerIds.TryAdd(entry.Owner!, owner);
                    if (entry.Owner!.Carrier is { } carrier && CarrierOf(owner) is { IsNull: false } carrierId)
                    {
                        ownerIds.TryAdd(carrier, carrierId);
                    }
                }
            }
            foreach (Queue<ColliderId> ids in unclaimed.Values)
            {
                colliders.Remove(ids.ToArray());
            }
            Owners.Rebind(ownerIds);
            foreach ((SceneCollider entry, _) in present)
            {
                entry.Def.Owner = entry.Owner!.Id;
                Send(entry, entry.Def);
            }
            owners.RemoveAll(owner => owner.IsNull || Owners.ObjectOf(owner) is not null);
            colliders.RemoveOwners(owners.ToArray());
        }

        private static string PathKey(SceneCollider entry)
        {
            var key = new StringBuilder(entry.GameObject.scene.name);
            for (Transform part = entry.Transform; part != null; part = part.parent)
            {
                key.Append('<').Append(part.name);
            }
            Vector3 at = entry.FirstPosition;
            return key.Append(FormattableString.Invariant($"@{at.x:F2},{at.y:F2},{at.z:F2}")).ToString();
        }

        private OwnerId CarrierOf(OwnerId owner) => colliders.GetDef(owner).Carrier;

        /// <summary>
        /// A snapshot is refused without its meshes, but an object with a source may be missing at the load. So
        /// its meshes are saved as boxes. A load sends every shape again anyway.
        /// </summary>
        private void StandInForMeshesThatComeAndGo()
        {
            foreach (SceneCollider entry in byCollider.Values)
            {
                if (entry is { Source: not null, Collider: MeshCollider, Def: { Kind: ShapeKind.Geometry } })
                {
                    ColliderDef box = entry.Def;
                    box.Kind = ShapeKind.Box;
                    AddOrSet(entry, box);
                    standIns.Add(entry);
                }
            }
        }

        /// <summary>Every collider, with a name that the next session gives it too. Twins share one.</summary>
        private List<(SceneCollider Entry, string Key)> KeyedEntries()
        {
            var keyed = new List<(SceneCollider, string)>();
            foreach (ColliderSource source in sources)
            {
                string sourceKey = SaveKey.Of(source.gameObject).Key;
                for (int place = 0; place < source.Entries.Count; place++)
                {
                    SceneCollider entry = source.Entries[place];
                    if (ReferenceEquals(entry.Source, source) && EntryOf(entry.Id) == entry)
                    {
                        keyed.Add((entry, FormattableString.Invariant($"{sourceKey}#{place}")));
                    }
                }
            }
            foreach (SceneCollider? entry in byIndex)
            {
                if (entry is { Source: null })
                {
                    keyed.Add((entry, entry.Collider == null ? "" : PathKey(entry)));
                }
            }
            return keyed;
        }

        private Dictionary<string, Queue<ColliderId>> SavedIdsByKey(SavedRecord? record, out List<OwnerId> owners)
        {
            var byKey = new Dictionary<string, Queue<ColliderId>>();
            owners = new List<OwnerId>();
            string[] keys = Encoding.UTF8.GetString(record?.Extra ?? Array.Empty<byte>()).Split(KeySeparator);
            for (int i = 0; record != null && i < Math.Min(keys.Length, record.Ids.Length); i++)
            {
                var id = new ColliderId(record.Ids[i]);
                byKey.TryAdd(keys[i], new Queue<ColliderId>(1));
                byKey[keys[i]].Enqueue(id);
                OwnerId owner = colliders.Info(id).Owner;
                owners.Add(owner);
                owners.Add(CarrierOf(owner));
            }
            return byKey;
        }
    }
}
