#nullable enable

namespace Foewise
{
    public sealed partial class World
    {
        private NavMeshes? navMeshes;

        /// <summary>Navmeshes, their obstacles and links, and queries on them.</summary>
        public NavMeshes NavMeshes => navMeshes ??= new NavMeshes(this);
    }
}
