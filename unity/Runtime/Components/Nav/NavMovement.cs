#nullable enable

namespace Foewise
{
    /// <summary>What moves a <see cref="NavBody"/>.</summary>
    public enum NavMovement
    {
        /// <summary>Foewise moves the body. A NavMeshAgent on the object is switched off.</summary>
        Native = 0,

        /// <summary>The object's own NavMeshAgent moves the body, and Foewise sets its destination.</summary>
        NavMeshAgent = 1,

        /// <summary>
        /// Foewise neither moves the body nor thinks for it, as suits a networked client's copy. Its colliders are
        /// still found. A NavMeshAgent on the object is switched off.
        /// </summary>
        Passive = 2,
    }
}
