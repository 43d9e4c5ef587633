#nullable enable
using System;

namespace Foewise.Native
{
    /// <summary>The check of a batch that the library cannot make, since it sees only pointers.</summary>
    internal static class Spans
    {
        /// <summary>For a span of which the library reads or writes one element for each of another's.</summary>
        public static void CheckLength(int length, int needed, string name)
        {
            if (length < needed)
            {
                throw new ArgumentException($"It has {length} elements, but {needed} are needed.", name);
            }
        }
    }
}
