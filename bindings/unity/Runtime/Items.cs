using System.Collections;
using System.Collections.Generic;

namespace Footfall
{
    /// <summary>A list that is valid until the next update. <c>foreach</c> allocates nothing.</summary>
    public struct Items<T> : IReadOnlyList<T>
    {
        internal delegate T Reader(ClientHandle client, uint index);

        readonly ClientHandle client;
        readonly Reader read;

        internal Items(ClientHandle client, uint count, Reader read)
        {
            this.client = client;
            this.read = read;
            Count = (int)count;
        }

        public int Count { get; }

        public T this[int index] => read(client, (uint)index);

        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<T>
        {
            readonly Items<T> items;
            int index;

            internal Enumerator(Items<T> items)
            {
                this.items = items;
                index = -1;
            }

            public T Current => items[index];

            object IEnumerator.Current => Current;

            public bool MoveNext() => ++index < items.Count;

            public void Reset() => index = -1;

            public void Dispose() { }
        }
    }
}
