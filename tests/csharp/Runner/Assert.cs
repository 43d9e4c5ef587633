using System;
using System.Collections;
using System.Globalization;
using System.Linq;

namespace NUnit.Framework
{
    public delegate void TestDelegate();

    public sealed class AssertionException : Exception
    {
        public AssertionException(string message) : base(message)
        {
        }
    }

    public sealed class IgnoreException : Exception
    {
        public IgnoreException(string message) : base(message)
        {
        }
    }

    public static class Assert
    {
        public static void Fail(string message) => throw new AssertionException(message);

        public static void IsTrue(bool condition, string message = "") => AreEqual(true, condition, message);

        public static void IsFalse(bool condition, string message = "") => AreEqual(false, condition, message);

        public static void IsNull(object? actual, string message = "") =>
            Expect(actual is null, "null", actual, message);

        public static void IsNotNull(object? actual, string message = "") =>
            Expect(actual is not null, "not null", actual, message);

        public static void IsEmpty(IEnumerable actual, string message = "") =>
            Expect(!actual.Cast<object>().Any(), "empty", actual, message);

        public static void AreSame(object? expected, object? actual, string message = "") =>
            Expect(ReferenceEquals(expected, actual), $"the very {Show(expected)}", actual, message);

        /// <summary>As in NUnit, numbers are compared by value and sequences element by element.</summary>
        public static void AreEqual(object? expected, object? actual, string message = "") =>
            Expect(Match(expected, actual), Show(expected), actual, message);

        public static void AreEqual(double expected, double actual, double delta, string message = "") =>
            Expect(Math.Abs(expected - actual) <= delta, $"{Show(expected)} within {Show(delta)}", actual, message);

        public static void AreNotEqual(object? expected, object? actual, string message = "") =>
            Expect(!Match(expected, actual), $"not {Show(expected)}", actual, message);

        public static void Less(double actual, double bound, string message = "") =>
            Expect(actual < bound, $"less than {Show(bound)}", actual, message);

        public static void LessOrEqual(double actual, double bound, string message = "") =>
            Expect(actual <= bound, $"at most {Show(bound)}", actual, message);

        public static void Greater(double actual, double bound, string message = "") =>
            Expect(actual > bound, $"more than {Show(bound)}", actual, message);

        public static void GreaterOrEqual(double actual, double bound, string message = "") =>
            Expect(actual >= bound, $"at least {Show(bound)}", actual, message);

        /// <summary>As in NUnit, a derived type of exception does not count.</summary>
        public static T Throws<T>(TestDelegate code) where T : Exception
        {
            try
            {
                code();
            }
            catch (Exception thrown)
            {
                Expect(thrown.GetType() == typeof(T), typeof(T).Name, thrown, "");
                return (T)thrown;
            }
            throw new AssertionException($"Expected {typeof(T).Name}, but nothing was thrown.");
        }

        internal static void Expect(bool holds, string expectation, object? actual, string message)
        {
            if (!holds)
            {
                Fail($"Expected {expectation}, but was {Show(actual)}. {message}");
            }
        }

        private static bool Match(object? expected, object? actual)
        {
            if (IsNumber(expected) && IsNumber(actual) && expected!.GetType() != actual!.GetType())
            {
                var culture = CultureInfo.InvariantCulture;
                return Convert.ToDouble(expected, culture) == Convert.ToDouble(actual, culture);
            }
            if (expected is IEnumerable left && actual is IEnumerable right)
            {
                object[] lefts = left.Cast<object>().ToArray(), rights = right.Cast<object>().ToArray();
                return lefts.Length == rights.Length && lefts.Zip(rights, Match).All(same => same);
            }
            return Equals(expected, actual);
        }

        private static bool IsNumber(object? value) => value is byte or int or uint or long or ulong or float or double;

        private static string Show(object? value) => value switch
        {
            null => "null",
            string text => $"\"{text}\"",
            IEnumerable items => $"[{string.Join(", ", items.Cast<object>().Select(Show))}]",
            _ => Convert.ToString(value, CultureInfo.InvariantCulture),
        };
    }

    public static class StringAssert
    {
        public static void Contains(string expected, string actual, string message = "") =>
            Assert.Expect(actual.Contains(expected), $"text with \"{expected}\"", actual, message);
    }
}
