using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Foewise.Testing;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public sealed partial class GameObject : Object
    {
        private readonly Transform ownTransform;
        private bool active = true;
        private bool dying;
        private int ownLayer;
        private string ownTag = "Untagged";

        public GameObject() : this("New Game Object") { }

        public GameObject(string name)
        {
            this.name = name;
            ownTransform = new Transform { Owner = this };
            Components.Add(ownTransform);
            MoveTo(SceneManager.Destination);
        }

        public Transform transform => Alive(this).ownTransform;

        public Scene scene => new Scene(transform.root.Owner.Home);

        public bool activeSelf => Alive(this).active;

        public bool activeInHierarchy =>
            activeSelf && (ownTransform.parent?.Owner.activeInHierarchy ?? !Home.HoldsPrefabs);

        public bool isStatic { get; set; }

        public int layer
        {
            get => Alive(this).ownLayer;
            set => Alive(this).ownLayer = value is >= 0 and < 32 ? value : throw new UnityException("No such layer.");
        }

        /// <summary>Reading it allocates, and a tag that the project has not defined throws, as in Unity.</summary>
        public string tag
        {
            get => new string(Alive(this).ownTag.AsSpan());
            set => Alive(this).ownTag =
                Project.HasTag(value) ? value : throw new UnityException($"Tag: {value} is not defined.");
        }

        internal List<Component> Components { get; } = new List<Component>();

        /// <summary>The scene of a root object.</summary>
        internal SceneContents Home { get; private set; }

        /// <summary>Whether its components get messages. They do not while their scene is being loaded.</summary>
        internal bool IsLive => !IsDestroyed && !dying && activeInHierarchy && !ownTransform.root.Owner.Home.IsLoading;

        public static GameObject Find(string name) =>
            SceneManager.AllObjects().FirstOrDefault(found => found.activeInHierarchy && found.name == name);

        public bool CompareTag(string tag)
        {
            if (!Project.HasTag(tag))
            {
                Debug.LogError($"Tag: {tag} is not defined.");
            }
            return Alive(this).ownTag == tag;
        }

        public void SetActive(bool value)
        {
            if (activeSelf != value)
            {
                active = value;
                RefreshActivity();
            }
        }

        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        public Component AddComponent(Type componentType)
        {
            if (componentType.IsDefined(typeof(DisallowMultipleComponent)) && GetComponent(componentType) != null)
            {
                Debug.LogError($"Can't add '{componentType.Name}' to {name}, which already has one.");
                return null;
            }
            var required = componentType.GetCustomAttributes<RequireComponent>().Select(needs => needs.m_Type0);
            foreach (Type missing in required.Where(type => GetComponent(type) == null))
            {
                AddComponent(missing);
            }
            Component added = Attach(componentType);
            added.RefreshActivity();
            return added;
        }

        internal Component Attach(Type componentType)
        {
            var added = (Component)Activator.CreateInstance(componentType, nonPublic: true);
            added.Owner = Alive(this);
            Components.Add(added);
            return added;
        }

        /// <summary>Makes this a root of a scene, or with null, of none.</summary>
        internal void MoveTo(SceneContents destination)
        {
            Home?.Roots.Remove(this);
            Home = destination;
            Home?.Roots.Add(this);
        }

        internal IEnumerable<GameObject> SelfAndDescendants() =>
            ownTransform.Children.SelectMany(child => child.Owner.SelfAndDescendants()).Prepend(this);

        internal void RefreshActivity()
        {
            // By index, because the messages may add and destroy components and children.
            for (int i = 0; i < Components.Count; i++)
            {
                Components[i].RefreshActivity();
            }
            for (int i = 0; i < ownTransform.Children.Count; i++)
            {
                ownTransform.Children[i].Owner.RefreshActivity();
            }
        }

        internal override void DestroyNow()
        {
            if (dying)
            {
                return;
            }
            List<GameObject> doomed = SelfAndDescendants().ToList();
            List<Component> components = doomed.SelectMany(member => member.Components).ToList();
            doomed.ForEach(member => member.dying = true);
            RefreshActivity();
            components.ForEach(component => component.BeforeDestruction());
            ownTransform.parent?.Children.Remove(ownTransform);
            MoveTo(null);
            components.ForEach(component => component.IsDestroyed = true);
            doomed.ForEach(member => member.IsDestroyed = true);
        }
    }
}
