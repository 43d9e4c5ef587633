using System;
using System.Buffers;

namespace Unity.Collections
{
    public enum Allocator { Temp = 2, TempJob = 3, Persistent = 4 }

    /// <summary>Its memory is pooled, since Unity's is not the garbage collector's.</summary>
    public struct NativeArray<T> : IDisposable where T : struct
    {
        public NativeArray(int length, Allocator allocator)
        {
            (Items, Length) = (ArrayPool<T>.Shared.Rent(length), length);
            Array.Clear(Items, 0, length);
        }

        public int Length { get; }

        public bool IsCreated => Items != null;

        internal T[] Items { get; private set; }

        public T this[int index]
        {
            get => Items[index < Length ? index : -1];
            set => Items[index < Length ? index : -1] = value;
        }

        public static void Copy(NativeArray<T> src, NativeArray<T> dst, int length) =>
            src.Items.AsSpan(0, src.Length)[..length].CopyTo(dst.Items.AsSpan(0, dst.Length));

        public T[] ToArray() => Items.AsSpan(0, Length).ToArray();

        public void Dispose()
        {
            ArrayPool<T>.Shared.Return(Items ?? throw new ObjectDisposedException(nameof(NativeArray<T>)));
            Items = null;
        }
    }

    public struct NativeSlice<T> where T : struct
    {
        private NativeArray<T> array;

        public int Length => array.Length;

        public T this[int index] { get => array[index]; set => array[index] = value; }

        public static implicit operator NativeSlice<T>(NativeArray<T> array) => new NativeSlice<T> { array = array };
    }
}
