#nullable enable
using UnityEngine.AI;

namespace Foewise
{
    // Hands the transform to Foewise or to the object's NavMeshAgent, as `movement` says.
    public abstract partial class NavBody
    {
        private NavMeshAgent? unityAgent;
        private bool hasDisabledUnityAgent;
        private PhysicsParts physics;

        internal HostedAgent? Host { get; private set; }

        /// <summary>Finds what else may move the transform.</summary>
        private void FindOtherMovers()
        {
            unityAgent = TryGetComponent(out NavMeshAgent found) ? found : null;
            if (movement == NavMovement.Native)
            {
                physics.TakeOver(this);
            }
        }

        /// <summary>Makes sure that only one of Foewise and a NavMeshAgent moves the transform.</summary>
        private void ChooseMover()
        {
            if (movement == NavMovement.Native)
            {
                SetHost(null);
                if (unityAgent is not null && unityAgent != null && unityAgent.enabled)
                {
                    unityAgent.enabled = false;
                    hasDisabledUnityAgent = true;
                }
            }
            else if (!IsPassive && (Host is null || unityAgent == null))
            {
                physics.HandBack();
                SetHost(FindHost());
            }
        }

        private HostedAgent? FindHost()
        {
            if (!TryGetComponent(out NavMeshAgent found))
            {
                Faults.Report(this, "its Movement is Nav Mesh Agent, but it has no NavMeshAgent. Add one.");
                return null;
            }
            unityAgent = found;
            found.enabled |= hasDisabledUnityAgent;
            hasDisabledUnityAgent = false;
            return new HostedAgent(this, found);
        }

        private void SetHost(HostedAgent? host)
        {
            if (Host != null)
            {
                Host.Release();
                Scene.Hosts.Agents.Remove(Host);
            }
            Host = host;
            if (host != null)
            {
                Scene.Hosts.Agents.Add(host);
            }
        }
    }
}
