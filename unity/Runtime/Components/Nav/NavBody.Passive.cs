#nullable enable
using UnityEngine.AI;

namespace Foewise
{
    // A passive body stays out of the world, so that nothing thinks for it or moves it.
    public abstract partial class NavBody
    {
        private bool hasGonePassive;

        private bool IsPassive => movement == NavMovement.Passive;

        /// <summary>Finds or adds the parts that the object needs whether or not it is in the world.</summary>
        private void FindParts()
        {
            animatorSettings.FindAnimator(this);
            carried.Find(this);
            OnPartsFound();
        }

        private void StayPassive()
        {
            pendingOrders = null;
            if (hasGonePassive)
            {
                return;
            }
            hasGonePassive = true;
            Leave();
            FindParts();
            if (TryGetComponent(out NavMeshAgent rival) && rival.enabled)
            {
                (rival.enabled, hasDisabledUnityAgent) = (false, true);
            }
        }
    }
}
