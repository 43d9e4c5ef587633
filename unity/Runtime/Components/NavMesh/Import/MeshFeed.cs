#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Foewise
{
    /// <summary>Keeps one agent type's mesh as Unity has it, a little in each frame.</summary>
    /// <remarks>
    /// A change is noticed, then its heights are sampled, and then another thread builds the mesh. Each stage lasts
    /// a set time rather than until it is done, so that a replay changes the mesh in the same frame.
    /// </remarks>
    internal sealed class MeshFeed
    {
        private const float SamplingSeconds = 0.08f;

        // The square metres that a frame samples: a small change all at once, and a vast one over more time.
        private const float LeastSampled = 500, MostSampled = 5000;

        private const float BuildSeconds = 0.04f, BuildSecondsPerPolygon = 1e-6f;

        // An export finds every new island, and is worth its cost once this share of the polygons has changed.
        private const float ExportShare = 0.125f;

        // Up to this many polygons that seem to have gone, a search for their remains is cheaper than an export.
        private const int FewRemoved = 16;

        private readonly AgentMesh mesh;
        private readonly AgentMeshes meshes;
        private readonly LevelOrigin origin;
        private readonly GroundScout scout;
        private readonly HeightSampler sampler;
        private readonly GroundTiles ground = new GroundTiles();
        private readonly List<UnityPolygon> carved = new List<UnityPolygon>();
        private readonly Queue<UnityPolygon> unsampled = new Queue<UnityPolygon>();
        private MeshBuilderId builder;
        private float sampledPerSecond;
        private float? buildSecondsLeft;

        internal MeshFeed(AgentMesh mesh, AgentMeshes meshes, UnityQuery query, LevelOrigin origin)
        {
            (this.mesh, this.meshes, this.origin) = (mesh, meshes, origin);
            Mirror = new PolygonMirror(query, origin, mesh.AgentType);
            scout = new GroundScout(Mirror);
            sampler = new HeightSampler(query, mesh.AgentType);
        }

        internal PolygonMirror Mirror { get; }

        /// <summary>Whether a change has been noticed that the mesh has yet to take.</summary>
        internal bool IsBusy => unsampled.Count > 0 || ground.HasChanged || buildSecondsLeft != null;

        private NavMeshes NavMeshes => meshes.World.NavMeshes;

        internal void Advance(float seconds)
        {
            if ((buildSecondsLeft -= seconds) <= 0)
            {
                Commit();
            }
            // New data is whole for one frame only, so this waits for nothing but an earlier change.
            if (!ground.HasChanged)
            {
                LookForChanges(seconds);
            }
            Sample(Mathf.Clamp(sampledPerSecond * seconds, LeastSampled, MostSampled));
            if (unsampled.Count == 0 && ground.HasChanged && buildSecondsLeft is null && TrySend())
            {
                StartBuild();
            }
        }

        /// <summary>Notices every change, given an export that has just been made.</summary>
        internal void Read(NavMeshTriangulation export)
        {
            Mirror.CatchUp(export);
            Apply(Compare());
            scout.Fit();
        }

        /// <summary>Gives the mesh every change that has been noticed.</summary>
        internal void Finish()
        {
            Sample(float.PositiveInfinity);
            if (ground.HasChanged ? TrySend() : buildSecondsLeft != null)
            {
                Commit();
            }
        }

        internal void Stop()
        {
            if (!builder.IsNull)
            {
                NavMeshes.RemoveBuilder(builder);
            }
        }

        private void LookForChanges(float seconds)
        {
            Mirror.Poll(seconds);
            scout.Probe(Mirror.Dead.Count == 0 ? seconds : 0);
            if (Mirror.Dead.Count > 0 || Mirror.Born.Count > 0)
            {
                TakeChange();
            }
        }

        private void TakeChange()
        {
            Mirror.FindRestOfChange();
            GroundChange change = Compare();
            if (!IsExportWorthwhile(change) || change.Removed.Count <= FewRemoved)
            {
                change = CompareAfter(() => change.Removed.ForEach(Mirror.FindRemains), change);
            }
            if (IsExportWorthwhile(change))
            {
                change = CompareAfter(() => Mirror.CatchUp(NavMesh.CalculateTriangulation()), change);
                scout.Fit();
            }
            scout.Include(Mirror.Born);
            Apply(change);
        }

        private bool IsExportWorthwhile(GroundChange change) =>
            change.Count > 0 && Mirror.Live.Count <= PolygonMirror.FewPolygons + change.Count / ExportShare;

        private GroundChange CompareAfter(Action search, GroundChange earlier)
        {
            (int born, int dead) = (Mirror.Born.Count, Mirror.Dead.Count);
            search();
            return (born, dead) == (Mirror.Born.Count, Mirror.Dead.Count) ? earlier : Compare();
        }

        private GroundChange Compare()
        {
            List<UnityPolygon> old = Mirror.Dead.FindAll(static polygon => polygon.IsGround);
            var pieces = new HashSet<UnityPolygon>();
            foreach (UnityPolygon whole in carved.FindAll(IsInDoubt))
            {
                old.Add(whole);
                pieces.UnionWith(whole.Pieces!.FindAll(static piece => piece.IsLive && !piece.IsGround));
            }
            var fresh = new List<UnityPolygon>(Mirror.Born);
            fresh.AddRange(pieces);
            return new GroundChange(old, fresh, () => UnityHoles.Find(mesh.AgentType, fresh[0].Offset));
        }

        private bool IsInDoubt(UnityPolygon whole)
        {
            bool IsNear(UnityPolygon other) => whole.Touches(other.Min, other.Max);
            return whole.Pieces!.Count > 0
                ? whole.Pieces.Exists(static piece => !piece.IsLive)
                : Mirror.Dead.Exists(IsNear) || Mirror.Born.Exists(IsNear);
        }

        private void Apply(GroundChange change)
        {
            foreach ((UnityPolygon known, UnityPolygon live) in change.Same)
            {
                // A rebuild may have changed nothing but heights. A shift changes only their rounding.
                if (known.Offset.Equals(live.Offset))
                {
                    Enqueue(known);
                }
                known.Pieces = null;
                Mirror.Rebind(known, live);
            }
            foreach ((UnityPolygon whole, List<UnityPolygon> pieces) in change.Carved)
            {
                if (whole.Pieces is null)
                {
                    carved.Add(whole);
                }
                whole.Pieces = pieces;
            }
            change.Removed.ForEach(ground.Remove);
            change.Added.ForEach(ground.Add);
            change.Added.ForEach(Enqueue);
            change.Patches.ForEach(AddPatch);
            carved.RemoveAll(static whole => whole.Pieces is null || !whole.IsGround);
            Mirror.Born.Clear();
            Mirror.Dead.Clear();

            sampledPerSecond = 0;
            foreach (UnityPolygon polygon in unsampled)
            {
                sampledPerSecond += polygon.Size / SamplingSeconds;
            }
        }

        /// <summary>A patch is ground that Unity has carved away entirely.</summary>
        private void AddPatch(UnityPolygon patch)
        {
            patch.Pieces = new List<UnityPolygon>();
            carved.Add(patch);
            ground.Add(patch);
        }

        private void Enqueue(UnityPolygon polygon)
        {
            if (!polygon.IsQueued)
            {
                polygon.IsQueued = true;
                unsampled.Enqueue(polygon);
            }
        }

        private void Sample(float squareMetres)
        {
            while (squareMetres > 0 && unsampled.TryDequeue(out UnityPolygon polygon))
            {
                squareMetres -= polygon.Size;
                polygon.IsQueued = false;
                if (polygon.IsGround && sampler.Update(polygon))
                {
                    ground.Touch(polygon);
                }
            }
        }

        private bool TrySend()
        {
            try
            {
                builder = builder.IsNull ? NavMeshes.AddBuilder(AgentTypes.DefOf(mesh.AgentType)) : builder;
                ground.Send(NavMeshes, builder);
                return true;
            }
            catch (Exception refusal) when (AgentMeshes.IsRefusal(refusal))
            {
                ground.ForgetChanges();
                Refuse(refusal);
                return false;
            }
        }

        private void StartBuild()
        {
            if (ground.IsEmpty)
            {
                Commit();
                return;
            }
            NavMeshes.StartBuild(builder);
            buildSecondsLeft = BuildSeconds + BuildSecondsPerPolygon * ground.PolygonCount;
        }

        private void Commit()
        {
            buildSecondsLeft = null;
            if (ground.IsEmpty)
            {
                meshes.Remove(mesh);
                return;
            }
            try
            {
                meshes.Load(mesh, builder, origin.Offset);
            }
            catch (Exception refusal) when (AgentMeshes.IsRefusal(refusal))
            {
                Refuse(refusal);
            }
        }

        private void Refuse(Exception refusal)
        {
            buildSecondsLeft = null;
            meshes.Remove(mesh);
            Debug.LogError(
                $"Foewise cannot import the NavMesh of {AgentTypes.NameOf(mesh.AgentType)}: {refusal.Message}");
        }
    }
}
