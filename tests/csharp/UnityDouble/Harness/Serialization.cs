using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Foewise.Testing
{
    /// <summary>Which fields Unity saves, shows and copies.</summary>
    public static class Serialization
    {
        private static readonly Dictionary<Type, FieldInfo[]> Known = new Dictionary<Type, FieldInfo[]>();

        public static FieldInfo[] FieldsOf(Type type)
        {
            if (type is null || type == typeof(Component) || type == typeof(Object) || type == typeof(object))
            {
                return Array.Empty<FieldInfo>();
            }
            if (!Known.TryGetValue(type, out FieldInfo[] fields))
            {
                var own = type.GetFields(Messages.Declared).Where(IsSerialized);
                Known[type] = fields = FieldsOf(type.BaseType).Concat(own).ToArray();
            }
            return fields;
        }

        /// <summary>The type of the items of an array or a list, or else the type itself.</summary>
        public static Type ItemType(Type type) =>
            type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>)
                ? type.GenericTypeArguments[0]
                : type.GetElementType() ?? type;

        public static bool IsEngineType(Type type) => type.Assembly == typeof(Object).Assembly;

        private static bool IsSerialized(FieldInfo field)
        {
            if (field.IsNotSerialized || field.IsInitOnly || typeof(Delegate).IsAssignableFrom(field.FieldType))
            {
                return false;
            }
            if (IsEngineType(field.DeclaringType))
            {
                // The double's private fields stand for the state that the engine keeps natively.
                return field.DeclaringType != typeof(MonoBehaviour);
            }
            return (field.IsPublic || field.IsDefined(typeof(SerializeField))) && CanHold(ItemType(field.FieldType));
        }

        private static bool CanHold(Type type) => type.IsPrimitive || type.IsEnum || type == typeof(string)
            || typeof(Object).IsAssignableFrom(type)
            || (IsEngineType(type) && type.IsValueType)
            || (type.IsSerializable && !type.IsAbstract && type.Assembly != typeof(object).Assembly);
    }
}
