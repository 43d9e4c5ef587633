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
    /// a set time rather than until it is done, so that a replay changes the mesh in the same frame. Sharp creases
    /// take long to sample, so they follow in another change.
    /// </remarks>
    internal sealed class MeshFeed
    {
        private const float SamplingSeconds = 0.08f;

        // The samples that a frame takes: a small change all at once, and a vast one over more time.
        private const float LeastSamples = 600, MostSamples = 10_000;

        private const float BuildSeconds = 0.04f, BuildSecondsPerPolygon = 1e-6f, BuildSecondsPerNewTriangle = 2e-6f;

        // An export finds every new island, and is worth its cost once this share of the polygons has changed.
        private const float ExportShare = 0.125f;

        // Up to this many polygons that seem to have gone, a search for their remains is cheaper than an export.
        private const int FewRemoved = 16;

        private readonly AgentMesh mesh;
        private readonly AgentMeshes meshes;
        private readonly LevelOrigin origin;
        private readonly GroundScout scout;
        private readonly GroundTiles ground = new GroundTiles();
        private readonly List<UnityPolygon> carved = new List<UnityPolygon>();
        private readonly HeightQueue unsampled;
        private readonly HeightQueue rough;
        private MeshBuilderId builder;
        private float samplesPerSecond;
        private float? buildSecondsLeft;

        internal MeshFeed(AgentMesh mesh, AgentMeshes meshes, UnityQuery query, LevelOrigin origin)
        {
            (this.mesh, this.meshes, this.origin) = (mesh, meshes, origin);
            Mirror = new PolygonMirror(query, origin, mesh.AgentType);
            scout = new GroundScout(Mirror, origin);
            unsampled = new HeightQueue(new HeightSampler(query, mesh.AgentType, isFine: false), ground);
            rough = new HeightQueue(new HeightSampler(query, mesh.AgentType, isFine: true), ground);
        }

        internal PolygonMirror Mirror { get; }

        /// <summary>Whether a change has been noticed that the mesh has yet to take.</summary>
        internal bool IsBusy => !unsampled.IsEmpty || ground.HasChanged || buildSecondsLeft != null;

        private NavMeshes NavMeshes => meshes.World.NavMeshes;

        internal void Advance(float seconds)
        {
            if ((buildSecondsLeft -= seconds) <= 0)
            {
                Commit();
            }
            // New data is whole for one frame only, so this waits for nothing but an earlier change.
            bool hasReadChange = !ground.HasChanged && !unsampled.IsUnderWay && LookForChanges(seconds);
            float samples = Mathf.Clamp(samplesPerSecond * seconds, LeastSamples, MostSamples);
            if (!unsampled.IsEmpty || hasReadChange)
            {
                // Reading a change has used much of this frame's share.
                unsampled.Work(hasReadChange ? samples / 4 : samples, rough);
            }
            else if (!ground.HasChanged)
            {
                rough.Work(LeastSamples);
            }
            if (unsampled.IsEmpty && ground.HasChanged && buildSecondsLeft is null && TrySend())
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

        /// <summary>Has the scout look for a while at a point where someone lacks ground.</summary>
        internal void Watch(Vector3 point) => scout.Watch(point);

        internal bool TryTakeGroundNear(Vector3 point, float reach)
        {
            scout.ProbeAt(point, reach * Vector3.one);
            if (Mirror.Born.Count == 0)
            {
                return false;
            }
            TakeChange();
            return true;
        }

        /// <summary>Gives the mesh every change that has been noticed.</summary>
        internal void Finish()
        {
            unsampled.Work(double.PositiveInfinity, rough);
            rough.Work(double.PositiveInfinity);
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

        private static bool IsLivePiece(UnityPolygon piece) => piece.IsLive && !piece.IsGround;

        private bool LookForChanges(float seconds)
        {
            Mirror.Poll(seconds);
            scout.Probe(Mirror.Dead.Count == 0 ? seconds : 0);
            if (Mirror.Dead.Count == 0 && Mirror.Born.Count == 0)
            {
                return false;
            }
            TakeChange();
            return true;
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
            var pieces = new HashSet<UnityPolygon>();
            List<UnityPolygon> old = Mirror.Dead.FindAll(static polygon => polygon.IsGround);
            old.AddRange(FindInDoubt(pieces));
            var fresh = new List<UnityPolygon>(Mirror.Born);
            fresh.AddRange(pieces);
            return new GroundChange(old, fresh, () => UnityHoles.Find(mesh.AgentType, fresh[0].Offset));
        }

        /// <summary>The carved polygons that the change may concern. Adds their live pieces to a set.</summary>
        private List<UnityPolygon> FindInDoubt(HashSet<UnityPolygon> pieces)
        {
            var doubted = new List<UnityPolygon>();
            var others = new List<UnityPolygon>(carved);
            Predicate<UnityPolygon> isInDoubt = IsTouchedByChange;
            while (others.FindAll(isInDoubt) is { Count: > 0 } found)
            {
                others.RemoveAll(new HashSet<UnityPolygon>(found).Contains);
                doubted.AddRange(found);
                found.ForEach(whole => pieces.UnionWith(whole.Pieces!.FindAll(IsLivePiece)));
                // A piece can lie on several polygons, which stay or go together. One that is deep in a hole has no
                // piece, and goes by its neighbours.
                isInDoubt = whole => whole.Pieces!.Count > 0
                    ? whole.Pieces.Exists(pieces.Contains)
                    : found.Exists(other => whole.Touches(other.Min, other.Max));
            }
            return doubted;
        }

        private bool IsTouchedByChange(UnityPolygon whole)
        {
            bool IsNear(UnityPolygon other) => whole.Touches(other.Min, other.Max);
            return whole.Pieces!.Exists(static piece => !piece.IsLive)
                || Mirror.Dead.Exists(IsNear)
                || Mirror.Born.Exists(IsNear);
        }

        private void Apply(GroundChange change)
        {
            foreach ((UnityPolygon known, UnityPolygon live) in change.Same)
            {
                // A rebuild may have changed nothing but heights. A shift changes only their rounding.
                if (known.Offset.Equals(live.Offset))
                {
                    unsampled.Interrupt(known);
                    unsampled.Add(known);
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
            change.Added.ForEach(unsampled.Add);
            change.Patches.ForEach(AddPatch);
            carved.RemoveAll(static whole => whole.Pieces is null || !whole.IsGround);
            Mirror.Born.Clear();
            Mirror.Dead.Clear();
            samplesPerSecond = unsampled.Estimate() / SamplingSeconds;
        }

        private void AddPatch(UnityPolygon patch)
        {
            carved.Add(patch);
            ground.Add(patch);
            unsampled.Add(patch);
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
            int polygons = mesh.Id.IsNull ? 0 : NavMeshes.Info(mesh.Id).PolygonCount;
            buildSecondsLeft =
                BuildSeconds + BuildSecondsPerPolygon * polygons + BuildSecondsPerNewTriangle * ground.SentCount;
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
