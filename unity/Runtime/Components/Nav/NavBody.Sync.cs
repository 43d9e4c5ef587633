#nullable enable
using System;
using UnityEngine;

namespace Foewise
{
    // Keeps the world's agent and the component in step. A body joins the world when it is first needed rather than
    // in OnEnable, so that a spawner can still place it and change its settings.
    public abstract partial class NavBody
    {
        /// <summary>How long a body waits for a navmesh before it says so, in seconds.</summary>
        private const float Patience = 2;

        private CarriedCollider carried;
        private NavSystem? system;
        private Transform? cachedTransform;
        private AgentId id;
        private PendingOrders<NavBody>? pendingOrders;

        // The settings as they were last read from the fields, before the transform's scale.
        private AgentDef sentBody;

        // Null while a NavMeshAgent moves it, and while there is no navmesh; the world then leaves it where it is.
        private MeshId mesh;
        private float secondsWithoutMesh;

        /// <summary>The body's id, without joining the world for it.</summary>
        internal AgentId JoinedId => id;

        internal bool IsJoined => !id.IsNull && system is { IsRunning: true };

        private protected World World => system!.World;

        private protected NavSystem Scene => system!;

        /// <summary>True from joining until its first frame, while a spawner may still be placing it.</summary>
        private protected bool IsSpawning { get; private set; }

        private protected Transform CachedTransform => cachedTransform!;

        private bool HasNavMesh => Host?.IsUsable ?? !mesh.IsNull;

        /// <summary>Brings the world up to date with the component, and says whether the body is in it.</summary>
        internal bool TrySync() => TrySync(keepsMesh: false, isAsShown: false);

        /// <param name="confirmed">The last mesh that a body has looked up in this frame. Most share it.</param>
        /// <param name="now">The unscaled time, in seconds.</param>
        internal void Gather(ref (int AgentType, MeshId Mesh) confirmed, float now)
        {
            bool keepsMesh = movement == NavMovement.Native
                && !mesh.IsNull
                && mesh == confirmed.Mesh
                && agentTypeID == confirmed.AgentType;
            // The job's reading is only a hint, since a handler may have moved the transform since.
            if (!TrySync(keepsMesh, isAsShown: keepsMesh && Scene.IsRunning && WasReadAsShown()))
            {
                return;
            }
            if (!keepsMesh)
            {
                confirmed = (agentTypeID, mesh);
            }
            if (IsSpawning)
            {
                FindOtherMovers();
                LookForMissingGround();
                IsSpawning = false;
            }
            CarryCollider();
            WarnIfStranded();
            AskForGround(now);
            OnFrame();
        }

        /// <summary>Lets go of an id that a load has made void.</summary>
        internal void Forget()
        {
            (id, mesh) = (default, default);
            SetHost(null);
            physics.HandBack();
            carried.GiveBack(Scene);
        }

        /// <summary>Stands for a restored agent, and takes its settings and pose.</summary>
        internal void Restore(SavedRecord record)
        {
            var restored = new AgentId(record.Id);
            AgentInfo info = World.Agents.Info(restored);
            Bind(restored);
            (mesh, pendingOrders) = (info.Mesh, null);
            RestoreBody(info, record);
            RestoreAreaCosts(record);
            (shownOffset, IsSpawning) = (Lift, false);
            SetTransform(info.Position, Quaternion.Euler(0, info.Yaw, 0));
            ChooseMover();
            Host?.Warp(info.Position.ToVector3());
            CarryCollider();
            OnRestored();
        }

        private protected abstract AgentId AddToWorld(AgentDef body, AgentPlacement placement);

        /// <summary>Sends what the subclass adds to the body, where it has changed.</summary>
        private protected abstract void SendChanges();

        /// <summary>Takes what the subclass adds to the body from a restored agent.</summary>
        private protected abstract void OnRestored();

        /// <summary>The body has looked for its animator, on joining, on a load or on going passive.</summary>
        private protected virtual void OnPartsFound()
        {
        }

        /// <summary>The body has been disabled, and has left the world.</summary>
        private protected virtual void OnLeft()
        {
        }

        /// <summary>Runs once a frame, before the tick.</summary>
        private protected virtual void OnFrame()
        {
        }

        /// <summary>The body has been put at a new place.</summary>
        private protected virtual void OnPlaced(Vec3 feet)
        {
        }

        private protected void OnEnable()
        {
            (cachedTransform, id, mesh, hasGonePassive) = (transform, default, default, false);
            Fit();
            system = FoewiseDriver.Join<NavSystem>(this);
            system?.Bodies.Add(this);
            system?.Transforms.Add(this, cachedTransform);
            if (movement == NavMovement.Native)
            {
                system?.Meshes.Want();
            }
            if (TryGetComponent(out NavTarget target))
            {
                target.Body = this;
            }
        }

        private protected void OnDisable()
        {
            // Orders that came after DisposeWorld are for the world that it is about to join.
            pendingOrders = system is { IsRunning: true } ? null : pendingOrders;
            Leave();
            system?.Bodies.Remove(this);
            system?.Transforms.Remove(this);
            system = null;
            OnLeft();
        }

        private bool TrySync(bool keepsMesh, bool isAsShown)
        {
            if (system is not { IsRunning: true })
            {
                return false;
            }
            try
            {
                return keepsMesh ? Sync(mesh, isAsShown) : FindMeshAndSync();
            }
            catch (FoewiseException refusal) when (refusal.Status != Foewise.Status.Panicked)
            {
                Faults.Report(this, refusal.Message);
                return IsJoined;
            }
        }

        private bool FindMeshAndSync()
        {
            if (IsPassive)
            {
                StayPassive();
                return false;
            }
            MeshId wanted = movement == NavMovement.Native ? Scene.Meshes.MeshFor(agentTypeID) : default;
            // An import can run handlers, which may disable the body.
            return system is { IsRunning: true } && Sync(wanted, isAsShown: false);
        }

        private bool Sync(MeshId wanted, bool isAsShown)
        {
            Vector3 position = isAsShown ? shownPosition : CachedTransform.position;
            if (!IsShownAt(position) && !Faults.Check(this, position))
            {
                Leave();
                return false;
            }
            bool isNew = id.IsNull;
            if (isNew)
            {
                Join(position);
            }
            bool wasResized = (isResizing || IsSpawning) && ReadScale();
            SendBodyChanges(wasResized);
            ChooseMover();
            if (isNew || wanted != mesh || (wasResized && Host is null && !isOnNavMesh))
            {
                mesh = wanted;
                Place(FeetOf(position));
            }
            else if (Host is null && !(isAsShown && Lift == shownOffset))
            {
                FollowTransform(position);
            }
            SendAreaCosts();
            SendChanges();
            if (isNew)
            {
                PendingOrders<NavBody>.CarryOut(ref pendingOrders, this);
            }
            return true;
        }

        private void Join(Vector3 position)
        {
            // A script may have added the collider after the body.
            Fit();
            needsFitting = false;
            ReadScale();
            (shownOffset, secondsWithoutMesh, IsSpawning) = (Lift, 0, true);
            ReadSettings(ref sentBody);
            sentAreaCosts = Array.Empty<OwnAreaCost>();
            Bind(AddToWorld(DefForWorld(), AgentPlacement.ByHost(FeetOf(position).ToVec3())));
        }

        private void Bind(AgentId agent)
        {
            (id, hasGonePassive) = (agent, false);
            Scene.BodiesById.Add(agent.Bits, this);
            FindOtherMovers();
            FindParts();
        }

        private void CarryCollider() => carried.Sync(
            Scene, id, sharesPose: !mesh.IsNull && baseOffset == 0 && updateRotation && updatePosition && !isResizing);

        private void Leave()
        {
            if (id.IsNull)
            {
                return;
            }
            Scene.BodiesById.Remove(id.Bits);
            if (Scene.IsRunning && World.Agents.Exists(id))
            {
                World.Agents.Remove(id);
            }
            Forget();
            animatorSettings.Rest();
        }

        private void SendBodyChanges(bool wasResized)
        {
            if (ReadSettings(ref sentBody) || wasResized)
            {
                World.Agents.SetDef(id, DefForWorld());
            }
        }

        private void WarnIfStranded()
        {
            bool isStranded = Host?.IsStranded ?? (mesh.IsNull && movement == NavMovement.Native);
            if (!isStranded)
            {
                secondsWithoutMesh = 0;
            }
            else if ((secondsWithoutMesh += Time.deltaTime) > Patience)
            {
                Faults.Warn(this, Host is null
                    ? "no navmesh of its agent type is loaded. Bake one; it waits until then."
                    : "its NavMeshAgent is not on a navmesh. It waits until it is warped onto one.");
            }
        }
    }
}
