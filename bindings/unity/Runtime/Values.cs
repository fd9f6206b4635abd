// Tables on their way to a game's script, and on their way from it.

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Footfall
{
    /// <summary>
    /// A message's fields, or parameters. Keep one and <see cref="Clear"/> it for each message, and
    /// sending allocates nothing.
    /// </summary>
    public sealed class Values
    {
        // Until the bytes are pinned, each name and text is an offset into them.
        Native.Value[] values = new Native.Value[8];
        byte[] bytes = new byte[256];
        int used;

        internal int Count { get; private set; }

        public Values Clear()
        {
            Count = used = 0;
            return this;
        }

        public Values Add(string name, bool value) =>
            Add(name, new Native.Value { Type = DataType.Bool, Integer = value ? 1 : 0 });

        /// <summary>A whole number, or the id of a player or an entity.</summary>
        public Values Add(string name, long value) =>
            Add(name, new Native.Value { Type = DataType.Int, Integer = value });

        public Values Add(string name, double value) =>
            Add(name, new Native.Value { Type = DataType.Number, Number = value });

        public Values Add(string name, Vec3 value) =>
            Add(name, new Native.Value { Type = DataType.Vec3, Vector = value });

        public Values Add(string name, string value) =>
            Add(name, new Native.Value { Type = DataType.Text, Text = Store(value) });

        /// <summary>The next <paramref name="count"/> values are its items, whose names may be null.</summary>
        public Values AddList(string name, int count) =>
            Add(name, new Native.Value { Type = DataType.List, Count = (uint)count });

        /// <summary>The next <paramref name="count"/> values are its fields.</summary>
        public Values AddTable(string name, int count) =>
            Add(name, new Native.Value { Type = DataType.Table, Count = (uint)count });

        internal IntPtr Pin(Pins pins)
        {
            var pinned = (Native.Value[])values.Clone();
            Move(pinned, pins.Hold(bytes).ToInt64());
            return pins.Hold(pinned);
        }

        internal void Send(ClientHandle client, string name)
        {
            var before = used;
            var nameOffset = Store(name).ToInt64();
            used = before;
            var pin = GCHandle.Alloc(bytes, GCHandleType.Pinned);
            var start = pin.AddrOfPinnedObject().ToInt64();
            Move(values, start);
            try
            {
                Native.Check(Native.footfall_send_message(client, (IntPtr)(start + nameOffset), values, (IntPtr)Count));
            }
            finally
            {
                Move(values, -start);
                pin.Free();
            }
        }

        Values Add(string name, Native.Value value)
        {
            value.Name = Store(name);
            if (Count == values.Length) Array.Resize(ref values, 2 * Count);
            values[Count++] = value;
            return this;
        }

        IntPtr Store(string text)
        {
            text = text ?? "";
            if (text.IndexOf('\0') >= 0) throw new FootfallException(Error.Argument, "a text holds a zero");
            var start = used;
            var needed = start + Encoding.UTF8.GetMaxByteCount(text.Length) + 1;
            if (bytes.Length < needed) Array.Resize(ref bytes, 2 * needed);
            used += Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, start);
            bytes[used++] = 0;
            return (IntPtr)start;
        }

        void Move(Native.Value[] moved, long by)
        {
            for (var i = 0; i < Count; i++)
            {
                moved[i].Name = (IntPtr)(moved[i].Name.ToInt64() + by);
                moved[i].Text = (IntPtr)(moved[i].Text.ToInt64() + by);
            }
        }
    }

    /// <summary>
    /// A copy of a message from the server. A value is null, a bool, a long, a double, a string, a
    /// <see cref="Vec3"/>, an array of values, or a dictionary of them.
    /// </summary>
    public sealed class Message
    {
        public string Name { get; }
        public IReadOnlyDictionary<string, object> Fields { get; }

        internal Message(Native.Message lent)
        {
            Name = Native.Text(lent.Name);
            var fields = new Dictionary<string, object>();
            for (var next = 0; next < lent.ValueCount;) ReadField(lent.Values, ref next, fields);
            Fields = fields;
        }

        static Native.Value At(IntPtr values, int index) =>
            Marshal.PtrToStructure<Native.Value>(values + index * (int)SizeOf<Native.Value>.Bytes);

        static void ReadField(IntPtr values, ref int next, Dictionary<string, object> table) =>
            table.Add(Native.Text(At(values, next).Name), Read(values, ref next));

        static object Read(IntPtr values, ref int next)
        {
            var value = At(values, next++);
            switch (value.Type)
            {
                case DataType.Bool: return value.Integer != 0;
                case DataType.Int: return value.Integer;
                case DataType.Number: return value.Number;
                case DataType.Text: return Native.Text(value.Text);
                case DataType.Vec3: return value.Vector;
                case DataType.List:
                    var list = new object[value.Count];
                    for (var i = 0; i < list.Length; i++) list[i] = Read(values, ref next);
                    return list;
                case DataType.Table:
                    var table = new Dictionary<string, object>();
                    for (var i = 0; i < value.Count; i++) ReadField(values, ref next, table);
                    return table;
                default: return null;
            }
        }
    }
}
