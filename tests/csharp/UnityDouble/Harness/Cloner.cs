using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Foewise.Testing
{
    /// <summary>Instantiate: serialized fields are copied, and references within the hierarchy follow.</summary>
    internal sealed class Cloner
    {
        private readonly Dictionary<Object, Object> copies = new Dictionary<Object, Object>();

        public static T Clone<T>(T original, (Vector3, Quaternion)? pose) where T : Object
        {
            var cloner = new Cloner();
            GameObject source = (original as Component)?.gameObject ?? original as GameObject;
            if (source is null)
            {
                var asset = (T)Activator.CreateInstance(original.GetType(), nonPublic: true);
                cloner.CopyFields(original, asset);
                asset.name = $"{original.name}(Clone)";
                return asset;
            }
            GameObject root = cloner.CopyHierarchy(source, parent: null, active: false);
            root.name += "(Clone)";
            foreach (var pair in cloner.copies.Where(pair => pair.Key is Component and not Transform))
            {
                cloner.CopyFields(pair.Key, pair.Value);
            }
            if (pose is var (position, rotation))
            {
                root.transform.SetPositionAndRotation(position, rotation);
            }
            root.SetActive(source.activeSelf);
            return (T)cloner.copies[original];
        }

        private GameObject CopyHierarchy(GameObject source, Transform parent, bool active)
        {
            var copy = new GameObject(source.name) { layer = source.layer, tag = source.tag };
            copy.isStatic = source.isStatic;
            copy.SetActive(active);
            copy.transform.SetParent(parent, worldPositionStays: false);
            copy.transform.localPosition = source.transform.localPosition;
            copy.transform.localRotation = source.transform.localRotation;
            copy.transform.localScale = source.transform.localScale;
            copies[source] = copy;
            foreach (Component component in source.Components)
            {
                copies[component] = component is Transform ? copy.transform : copy.Attach(component.GetType());
            }
            foreach (Transform child in source.transform.Children)
            {
                CopyHierarchy(child.gameObject, copy.transform, child.gameObject.activeSelf);
            }
            return copy;
        }

        private object CopyFields(object from, object to)
        {
            (from as ISerializationCallbackReceiver)?.OnBeforeSerialize();
            foreach (FieldInfo field in Serialization.FieldsOf(from.GetType()))
            {
                field.SetValue(to, CopyValue(field.GetValue(from)));
            }
            (to as ISerializationCallbackReceiver)?.OnAfterDeserialize();
            return to;
        }

        private object CopyValue(object value) => value switch
        {
            null or string or Enum => value,
            Object reference => copies.TryGetValue(reference, out Object copy) ? copy : reference,
            ValueType when value.GetType().IsPrimitive || Serialization.IsEngineType(value.GetType()) => value,
            Array array => CopyItems((Array)array.Clone()),
            IList list => CopyItems((IList)Activator.CreateInstance(list.GetType(), list)),
            _ => CopyFields(value, Activator.CreateInstance(value.GetType(), nonPublic: true)),
        };

        private IList CopyItems(IList items)
        {
            for (int i = 0; i < items.Count; i++)
            {
                items[i] = CopyValue(items[i]);
            }
            return items;
        }
    }
}
