using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using NUnit.Framework;

namespace Foewise.Testing
{
    /// <summary>Runs the tests of one assembly, each on a new instance of its class.</summary>
    public sealed class TestRunner
    {
        private const int Success = 0;
        private const int Failure = 1;
        private const int NoTests = 3;

        private int passed;
        private int failed;
        private int skipped;

        /// <summary>Runs the tests whose names contain the first argument, and gives the exit code.</summary>
        public static int Run(Assembly assembly, string[] arguments)
        {
            string filter = arguments.FirstOrDefault() ?? "";
            var runner = new TestRunner();
            var classes = assembly.GetExportedTypes().Where(type => !type.IsAbstract);
            foreach (Type type in classes.OrderBy(type => type.FullName, StringComparer.Ordinal))
            {
                foreach (MethodInfo method in type.GetMethods().Where(m => $"{type.Name}.{m.Name}".Contains(filter)))
                {
                    runner.RunCases(type, method);
                }
            }
            Console.WriteLine($"{runner.passed} passed, {runner.failed} failed, {runner.skipped} skipped");
            if (runner.failed > 0)
            {
                return Failure;
            }
            return runner.passed + runner.skipped > 0 ? Success : NoTests;
        }

        private void RunCases(Type type, MethodInfo method)
        {
            var cases = method.GetCustomAttributes<TestCaseAttribute>().Select(test => test.Arguments).ToList();
            if (cases.Count == 0 && method.IsDefined(typeof(TestAttribute)))
            {
                cases.Add(Array.Empty<object>());
            }
            foreach (object[] arguments in cases)
            {
                string name = $"{type.Name}.{method.Name}({string.Join(", ", arguments)})";
                Record(name, RunCase(type, method, arguments));
            }
        }

        private static Exception? RunCase(Type type, MethodInfo method, object[] arguments)
        {
            object fixture = Activator.CreateInstance(type);
            Exception? failure = null;
            foreach (MethodInfo setUp in Marked<SetUpAttribute>(type).Reverse())
            {
                failure ??= Invoke(setUp, fixture);
            }
            failure ??= Invoke(method, fixture, arguments);
            foreach (MethodInfo tearDown in Marked<TearDownAttribute>(type))
            {
                Exception? late = Invoke(tearDown, fixture);
                failure ??= late;
            }
            return failure;
        }

        /// <summary>The derived class's methods come first.</summary>
        private static IEnumerable<MethodInfo> Marked<T>(Type type) where T : Attribute =>
            type.GetMethods().Where(method => method.IsDefined(typeof(T)));

        private static Exception? Invoke(MethodInfo method, object fixture, params object[] arguments)
        {
            try
            {
                method.Invoke(fixture, arguments);
                return null;
            }
            catch (TargetInvocationException wrapper)
            {
                return wrapper.InnerException;
            }
        }

        private void Record(string name, Exception? failure)
        {
            switch (failure)
            {
                case null:
                    passed++;
                    break;
                case IgnoreException:
                    skipped++;
                    Console.WriteLine($"SKIPPED {name}: {failure.Message}");
                    break;
                default:
                    failed++;
                    Console.WriteLine($"FAILED {name}\n{failure}\n");
                    break;
            }
        }
    }
}
