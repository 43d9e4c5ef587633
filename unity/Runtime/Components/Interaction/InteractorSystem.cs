#nullable enable
using System.Collections.Generic;

namespace Foewise
{
    public static partial class FoewiseDriver
    {
        static partial void AddInteraction(World world, List<SceneSystem> systems)
        {
            var colliders = new ColliderSystem(world);
            systems.Add(colliders);
            systems.Add(new InteractorSystem(world, colliders));
        }
    }

    /// <summary>Joins <see cref="Interactor"/> components to the world, and updates them each frame.</summary>
    internal sealed class InteractorSystem : SceneSystem
    {
        private const string SaveSlot = "interactor";

        private readonly ComponentList<Interactor> components = new ComponentList<Interactor>();
        private readonly Dictionary<InteractorId, InteractSystem> byId = new();

        internal InteractorSystem(World world, ColliderSystem colliders) : base(world)
        {
            Colliders = colliders;
            world.Interactors.Acted += (id, choice) => byId.GetValueOrDefault(id)?.RaiseActed(choice);
            world.Interactors.FocusChanged += (id, _, choice) => byId.GetValueOrDefault(id)?.ShowFocus(choice);
            world.Interactors.HoldStarted += (id, choice) => byId.GetValueOrDefault(id)?.RaiseHoldStarted(choice);
            world.Interactors.HoldCancelled += (id, _, reason) => byId.GetValueOrDefault(id)?.EndHold(reason);
        }

        internal ColliderSystem Colliders { get; }

        internal HiddenInterfaces HiddenInterfaces { get; } = new HiddenInterfaces();

        internal void Add(Interactor component)
        {
            components.Add(component);
            component.InteractSystem.Link = new InteractorLink(component, this);
            Register(component);
        }

        internal void Remove(Interactor component, InteractorLink link)
        {
            components.Remove(component);
            byId.Remove(link.Id);
            World.Interactors.Remove(link.Id);
            link.LeaveBody();
        }

        internal override void Tick(float deltaTime)
        {
            foreach (Interactor component in components)
            {
                if (IsRunning)
                {
                    component.InteractSystem.SyncHold();
                    component.InteractSystem.UpdateFocus();
                }
            }
        }

        internal override void Notify()
        {
            foreach (Interactor component in components)
            {
                component.InteractSystem.ShowHoldProgress();
            }
        }

        internal override void Save(SaveWriter save)
        {
            foreach (Interactor component in components)
            {
                save.Add(component, SaveSlot, component.InteractSystem.Link!.Id.Bits);
            }
        }

        internal override void Restore(SavedRecords saved)
        {
            foreach (InteractorId old in byId.Keys)
            {
                World.Interactors.SetFilter(old, null);
            }
            byId.Clear();
            saved.Rebind(
                components,
                SaveSlot,
                bind: (component, record) => Bind(component, new InteractorId(record.Id)),
                remove: record => World.Interactors.Remove(new InteractorId(record.Id)),
                register: Register);
        }

        private void Register(Interactor component) =>
            Bind(component, World.Interactors.Add(InteractorDef.Default));

        private void Bind(Interactor component, InteractorId id)
        {
            byId.Add(id, component.InteractSystem);
            component.InteractSystem.Bind(id);
        }
    }
}
