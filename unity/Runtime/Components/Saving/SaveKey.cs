#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Foewise
{
    /// <summary>
    /// The name by which a saved game finds an object again. Foewise adds one to each object that it works with.
    /// Add one yourself, with a name of your own, if saves must survive moving or renaming the object in the scene.
    /// </summary>
    /// <remarks>
    /// The automatic name is made of the scene, the path in the hierarchy and the position at which the object
    /// was first enabled. Objects with the same name are numbered in the order in which they appeared.
    /// </remarks>
    [AddComponentMenu("Foewise/Save Key")]
    [DisallowMultipleComponent]
    public sealed class SaveKey : MonoBehaviour
    {
        private const string CloneSuffix = "(Clone)";
        private const float CentimetresPerMetre = 100;

        private static KeyNumbers numbers = new KeyNumbers();
        private static ComponentList<SaveKey> roots = new ComponentList<SaveKey>();

        [SerializeField, Tooltip("A name that stays the same in every build. Empty means the automatic name.")]
        private string fixedName = "";

        // A recompile during Play would keep these, but not the numbers that they hold.
        [NonSerialized] private string? stem;
        [NonSerialized] private int number;
        [NonSerialized] private bool spawned;
        [NonSerialized] private SaveKey? spawnRoot;
        [NonSerialized] private string kind = "";
        [NonSerialized] private KeyNumbers? partNumbers;
        [NonSerialized] private HashSet<Behaviour>? members;
        [NonSerialized] private ComponentList<SaveKey>? parts;

        /// <summary>The key. Store the game's own data, such as health, under it.</summary>
        public string Key
        {
            get
            {
                Assign();
                string own = KeyNumbers.Format(stem!, number);
                return spawnRoot is null ? own : $"{spawnRoot.Key}/{own}";
            }
        }

        /// <summary>The objects that a save lists, oldest first. A prefab's instance counts once.</summary>
        internal static IEnumerable<SaveKey> Roots => roots;

        /// <summary>What the game needs to know to make the object again.</summary>
        internal string Kind => kind;

        /// <summary>Whether it is an instance of a prefab.</summary>
        internal bool IsSpawned => spawned;

        /// <summary>Whether it is in the game. An enemy whose component is off is dead, whatever else it has.</summary>
        /// <remarks>A prefab's instance, such as a room, outlasts the parts that it came with.</remarks>
        internal bool IsPresent => HasEnemy
            ? members!.Any(member => IsEnemy(member) && IsRunning(member))
            : (members != null && members.Any(IsRunning)) || (parts != null && gameObject.activeInHierarchy);

        /// <summary>Whether it is there with its components off, as a hidden player or an open door is.</summary>
        internal bool IsDormant => !HasEnemy && !IsPresent && gameObject.activeInHierarchy;

        /// <summary>The enemies that are present among the parts of this prefab's instance.</summary>
        internal IEnumerable<SaveKey> EnemyParts =>
            parts?.Where(part => part.HasEnemy && part.IsPresent) ?? Enumerable.Empty<SaveKey>();

        private bool HasEnemy => members != null && members.Any(IsEnemy);

        /// <summary>Parts are numbered within their root, so that each copy of a prefab numbers them alike.</summary>
        private KeyNumbers Numbers => spawnRoot is null ? numbers : spawnRoot.partNumbers ??= new KeyNumbers();

        /// <summary>The object's key component, which is added if there is none.</summary>
        public static SaveKey Of(GameObject target)
        {
            SaveKey key = target.TryGetComponent(out SaveKey found) ? found : target.AddComponent<SaveKey>();
            key.Assign();
            return key;
        }

        /// <summary>Gives an object a name of your own, such as its id in the game's database.</summary>
        public static void Set(GameObject target, string name)
        {
            if (string.IsNullOrEmpty(name))
            {
                throw new ArgumentException("A save key cannot be empty.", nameof(name));
            }
            SaveKey key = Of(target);
            key.spawnRoot?.parts?.Remove(key);
            key.Release();
            key.fixedName = name;
            key.Assign();
            if (key.members != null)
            {
                roots.Add(key);
            }
        }

        /// <summary>Notes a component that has joined the world.</summary>
        internal static void Enrol(Behaviour member)
        {
            SaveKey key = Of(member.gameObject);
            SaveKey root = key.spawnRoot != null ? key.spawnRoot : key;
            (key.members ??= new HashSet<Behaviour>()).Add(member);
            if (root != key)
            {
                (root.parts ??= new ComponentList<SaveKey>()).Add(key);
            }
            roots.Add(root);
        }

        /// <summary>Takes over the key of the saved object that this one replaces.</summary>
        internal void Adopt(string savedKey, string savedKind)
        {
            Release();
            (stem, number) = KeyNumbers.Parse(savedKey);
            numbers.Hold(stem, number);
            kind = savedKind;
        }

        /// <summary>Gives up this key, because another object is taking it over.</summary>
        internal void Renumber()
        {
            number = Numbers.Take(stem!);
            Numbers.Release(stem!);
        }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void ResetStatics()
        {
            numbers = new KeyNumbers();
            roots = new ComponentList<SaveKey>();
        }

        private static bool IsClone(Transform candidate) => candidate.TryGetComponent(out SaveKey key) && key.spawned
            || candidate.name.EndsWith(CloneSuffix, StringComparison.Ordinal);

        /// <summary>The editor names the copies of a prefab in a scene "Bear (1)", "Bear (2)" and so on.</summary>
        private static string PrefabName(string objectName)
        {
            string bare = objectName.Replace(CloneSuffix, "");
            int open = bare.LastIndexOf(" (", StringComparison.Ordinal);
            bool isNumbered = open > 0 && bare[^1] == ')' && uint.TryParse(bare[(open + 2)..^1], out _);
            return isNumbered ? bare[..open] : bare;
        }

        private static bool IsEnemy(Behaviour member) => member is NavEnemy or TileEnemy;

        private static bool IsRunning(Behaviour member) => member != null && member.isActiveAndEnabled;

        private static long Centimetres(float metres) => float.IsFinite(metres)
            ? (long)Math.Round(metres * CentimetresPerMetre)
            : 0;

        private void Assign()
        {
            if (stem != null)
            {
                return;
            }
            bool named = !string.IsNullOrEmpty(fixedName);
            spawned = IsClone(transform);
            spawnRoot = named || spawned ? null : FindSpawnRoot();
            kind = named ? fixedName : PrefabName(name);
            stem = named ? fixedName : AutomaticStem();
            number = Numbers.Take(stem);
        }

        private SaveKey? FindSpawnRoot()
        {
            for (Transform ancestor = transform.parent; ancestor != null; ancestor = ancestor.parent)
            {
                if (IsClone(ancestor))
                {
                    return Of(ancestor.gameObject);
                }
            }
            return null;
        }

        private string AutomaticStem()
        {
            Transform? top = spawnRoot is null ? null : spawnRoot.transform;
            string path = name;
            for (Transform ancestor = transform.parent; ancestor != top; ancestor = ancestor.parent)
            {
                path = $"{ancestor.name}/{path}";
            }
            string scene = top is null ? $"{gameObject.scene.name}:" : "";
            Vector3 at = transform.localPosition;
            return FormattableString.Invariant(
                $"{scene}{path}@{Centimetres(at.x)},{Centimetres(at.y)},{Centimetres(at.z)}");
        }

        private void Release()
        {
            if (stem != null)
            {
                Numbers.Release(stem);
            }
            stem = null;
            spawnRoot = null;
        }

        private void OnDestroy()
        {
            spawnRoot?.parts?.Remove(this);
            Release();
            roots.Remove(this);
        }
    }
}
