using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using NUnit.Framework;
using UnityEngine;

namespace Foewise.Tests
{
    /// <summary>The generator reads Core's source as text. These tests check it against the compiled API.</summary>
    public sealed class FormCoverageTests
    {
        private const BindingFlags Declared =
            BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

        /// <summary>For each of Core's types, the same value in Core's form and in Unity's.</summary>
        private static readonly Dictionary<Type, (object Core, object Unity)> Values = new()
        {
            [typeof(Vec3)] = (new Vec3(1, -2, 3), new Vector3(1, -2, 3)),
            [typeof(Quat)] = (new Quat(0.1f, 0.3f, -0.3f, 0.9f), new Quaternion(0.1f, 0.3f, -0.3f, 0.9f)),
            [typeof(Cell)] = (new Cell(-4, 7), new Vector2Int(-4, 7)),
            [typeof(uint)] = (0x8000_0005u, new LayerMask { value = int.MinValue + 5 }),
        };

        private static IEnumerable<Type> CoreTypes =>
            typeof(World).Assembly.GetExportedTypes().Where(type => !Values.ContainsKey(type));

        [Test]
        public void EveryFieldIsReadAndWrittenInUnitysType()
        {
            FieldInfo[] fields = CoreTypes
                .SelectMany(type => type.GetFields(BindingFlags.Public | BindingFlags.Instance))
                .Where(field => NeedsForm(field.FieldType, field.Name))
                .ToArray();
            Assert.Greater(fields.Length, 50);

            foreach (FieldInfo field in fields)
            {
                Type owner = field.DeclaringType;
                (object core, object unity) = Values[field.FieldType];
                object[] arguments = { Activator.CreateInstance(owner), unity };

                Extensions(owner, "Set" + field.Name).Single().Invoke(null, arguments);
                object read = Extensions(owner, field.Name).Single().Invoke(null, new[] { arguments[0] });

                Assert.AreEqual(core, field.GetValue(arguments[0]), $"{owner.Name}.{field.Name}");
                Assert.AreEqual(unity, read, $"{owner.Name}.{field.Name}");
            }
        }

        [Test]
        public void EveryMethodAndConstructorTakesUnitysTypes()
        {
            MethodBase[] methods = CoreTypes
                .SelectMany(type => type.GetMembers(Declared).OfType<MethodBase>())
                .Where(method => !IsEventAccessor(method) && method.GetParameters().Any(NeedsForm))
                .ToArray();
            Assert.Greater(methods.Length, 50);

            foreach (MethodBase method in methods)
            {
                Assert.IsTrue(FormsOf(method).Any(form => Mirrors(form, method)), $"{method.DeclaringType}: {method}");
            }
        }

        [Test]
        public void EveryMethodThatReturnsVectorsOrCellsHasAFormThatReturnsUnitys()
        {
            MethodInfo[] methods = CoreTypes
                .SelectMany(type => type.GetMethods(Declared))
                .Where(method => !method.IsSpecialName && NeedsForm(method.ReturnType, ""))
                .ToArray();
            Assert.Greater(methods.Length, 5);

            foreach (MethodInfo method in methods)
            {
                var forms = FormsOf(method).Concat(Extensions(method.DeclaringType, "Unity" + method.Name));
                Assert.IsTrue(forms.Any(form => !NeedsForm(form.ReturnType, "")), $"{method.DeclaringType}: {method}");
            }
        }

        private static bool IsEventAccessor(MethodBase method) =>
            method.DeclaringType.GetEvents().Any(raised => raised.AddMethod == method || raised.RemoveMethod == method);

        private static bool NeedsForm(ParameterInfo parameter) => NeedsForm(parameter.ParameterType, parameter.Name);

        private static bool NeedsForm(Type type, string name) => type == typeof(uint)
            ? name.EndsWith("layers", StringComparison.OrdinalIgnoreCase)
            : Values.ContainsKey(type) || type.GenericTypeArguments.Any(argument => NeedsForm(argument, ""));

        private static IEnumerable<MethodInfo> FormsOf(MethodBase method)
        {
            Type owner = method.DeclaringType;
            if (!method.IsStatic && !method.IsConstructor)
            {
                return Extensions(owner, method.Name == "get_Item" ? "At" : method.Name);
            }
            Type factory = typeof(UnityForms).Assembly.GetType($"Foewise.Unity{owner.Name}", throwOnError: true);
            return factory.GetMethods().Where(form => form.Name == (method.IsConstructor ? "Create" : method.Name));
        }

        private static IEnumerable<MethodInfo> Extensions(Type owner, string name) => typeof(UnityForms)
            .GetMethods(Declared)
            .Where(form => form.Name == name && Receiver(form) == owner);

        private static Type Receiver(MethodInfo extension)
        {
            Type type = extension.GetParameters()[0].ParameterType;
            return type.IsByRef ? type.GetElementType() : type;
        }

        /// <summary>Whether a form ends with the method's parameters, and none of them is of Core's types.</summary>
        private static bool Mirrors(MethodInfo form, MethodBase method)
        {
            string[] names = method.GetParameters().Select(parameter => parameter.Name).ToArray();
            ParameterInfo[] own = form.GetParameters().TakeLast(names.Length).ToArray();
            return own.Select(parameter => parameter.Name).SequenceEqual(names) && !own.Any(NeedsForm);
        }
    }
}
