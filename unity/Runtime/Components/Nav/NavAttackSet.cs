#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Foewise
{
    /// <summary>A list of attacks that many enemies share. Each <see cref="NavEnemy"/> works on its own copy.</summary>
    [CreateAssetMenu(menuName = "Foewise/Attack Set", fileName = "Attacks")]
    public sealed class NavAttackSet : ScriptableObject
    {
        /// <summary>The attacks. After a script has changed them, call <see cref="Apply"/>.</summary>
        [Tooltip("The attacks. In Play, a change reaches every enemy that has this set.")]
        public List<NavAttack> attacks = new List<NavAttack> { new NavAttack() };

        /// <summary>Counts the changes, so that enemies can tell that their copies are old.</summary>
        internal int Revision { get; private set; }

        /// <summary>Has every enemy with this set copy it again, which undoes the changes to its own list.</summary>
        public void Apply() => Revision++;

        private void OnValidate()
        {
            attacks.ForEach(static attack => attack?.FillIfBlank());
            Apply();
        }
    }
}
