#nullable enable

namespace Foewise
{
    public sealed partial class World
    {
        private Colliders? colliders;
        private Interactors? interactors;

        /// <summary>Colliders, the objects that they stand for, and queries on them.</summary>
        public Colliders Colliders => colliders ??= new Colliders(this);

        /// <summary>Whoever has an interact button.</summary>
        public Interactors Interactors => interactors ??= new Interactors(this);

        private void DeliverInteractEvent(InteractEvent happened) => interactors?.Deliver(happened);
    }
}
