#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>Keeps the world's interactor in step with one enabled component.</summary>
    internal sealed class InteractorLink
    {
        private readonly Interactor component;
        private StandardRules? standard;

        internal InteractorLink(Interactor component, InteractorSystem system)
        {
            this.component = component;
            System = system;
        }

        internal InteractorSystem System { get; }

        internal Interactors Interactors => System.World.Interactors;

        internal InteractorId Id { get; set; }

        /// <summary>The rules as they were last sent.</summary>
        internal Rule[] Rules { get; private set; } = Array.Empty<Rule>();

        /// <summary>The object whose colliders are the interactor's own.</summary>
        internal Transform? Body { get; private set; }

        /// <summary>Copies the component and what is near it into the world. False if it cannot be used.</summary>
        /// <param name="freshness">How up to date physics must be.</param>
        /// <param name="range">How far to look, in metres, if that is farther than its own tools reach.</param>
        /// <param name="sceneryToo">Whether to read even what no rule can choose, as an explanation lists it.</param>
        internal bool Sync(Freshness freshness, float range = 0, bool sceneryToo = false)
        {
            Vector3 origin = component.ReachOrigin;
            if (!Faults.Check(component, origin, component.transform.rotation))
            {
                return false;
            }
            ColliderSystem colliders = System.Colliders;
            try
            {
                // Found on each sync: a camera may change parents, and another interactor may remove a shared body.
                LeaveBody();
                Body = FindBody(component.transform);
                colliders.Owners.Bodies.Add(Body);
                ReadRules();
                uint scenery = sceneryToo || CanChooseScenery() ? uint.MaxValue : (uint)component.BlockingLayers.value;
                Region reach = Region.Sphere(origin.ToVec3(), Math.Max(range, component.SearchRange));
                colliders.StartLooking(freshness);
                colliders.Look(reach, Interest.OfInteractor(scenery));
                LookAlongAim(origin, reach.Radius);
                Interactors.SetDef(Id, component.ToDef(colliders.Owners.IdOf(Body)));
                Interactors.SetRules(Id, Rules);
                return true;
            }
            catch (FoewiseException refusal) when (refusal.Status != Status.Panicked)
            {
                Faults.Report(component, $"its Interactor does nothing, because {refusal.Message}.");
                return false;
            }
        }

        internal void LeaveBody()
        {
            if (Body is not null)
            {
                System.Colliders.Owners.Bodies.Remove(Body);
            }
        }

        /// <summary>One bit for each rule that raises this event.</summary>
        internal ulong RulesThat(InteractAction action, bool withoutTargetToo)
        {
            ulong bits = 0;
            for (int place = 0; place < Rules.Length; place++)
            {
                ref Rule rule = ref Rules[place];
                bits |= rule.Action == action && (rule.NeedsTarget || withoutTargetToo) ? 1ul << place : 0;
            }
            return bits;
        }

        /// <summary>An interactor often sits on a camera or a hand, below the object that has the collider.</summary>
        private static Transform FindBody(Transform start)
        {
            for (Transform ancestor = start; ancestor != null; ancestor = ancestor.parent)
            {
                bool isBody = ancestor.TryGetComponent(out CharacterController _)
                    || ancestor.TryGetComponent(out CapsuleCollider _)
                    || (ancestor.TryGetComponent(out Rigidbody _) && !IsVehicle(ancestor, start));
                if (isBody || (ancestor == start && start.TryGetComponent(out Collider own) && !own.isTrigger))
                {
                    return ancestor;
                }
            }
            return start;
        }

        private static bool IsVehicle(Transform ancestor, Transform rider) =>
            ancestor != rider && (Capabilities.On(ancestor) & Capability.Interactable) != 0;

        /// <summary>Finds what may be in the way of the aim, from the camera to one range past the interactor.</summary>
        private void LookAlongAim(Vector3 reachOrigin, float range)
        {
            if (component.Aim is { } aim)
            {
                Vector3 end = aim.GetPoint(Vector3.Distance(aim.origin, reachOrigin) + range);
                Region alongRay = UnityRegion.Capsule(aim.origin, end, component.AimAssistLimit);
                System.Colliders.Look(alongRay, Interest.OfInteractor((uint)component.AimBlockingLayers.value));
            }
        }

        private bool CanChooseScenery() =>
            Array.Exists(Rules, static rule => rule.NeedsTarget && rule.Capabilities == 0);

        private void ReadRules()
        {
            uint architecture = component.ArchitectureMask;
            if (component.Rules == null)
            {
                ReadStandardRules(architecture);
                return;
            }
            standard = null;
            List<InteractRule> edited = component.Rules.Rules;
            if (Rules.Length != edited.Count)
            {
                Rules = new Rule[edited.Count];
            }
            for (int place = 0; place < edited.Count; place++)
            {
                Rules[place] = edited[place].ToRule(architecture);
            }
        }

        private void ReadStandardRules(uint architecture)
        {
            Tag monster = component.MonsterTag, make = component.MakeTag;
            bool unchanged = standard is { } last
                && (last.MonsterTag, last.MakeTag, last.ArchitectureLayers) == (monster, make, architecture);
            if (!unchanged)
            {
                standard = new() { MonsterTag = monster, MakeTag = make, ArchitectureLayers = architecture };
                Rules = standard.Value.ToRules();
            }
        }
    }
}
