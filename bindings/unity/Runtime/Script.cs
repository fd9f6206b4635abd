// A game's script: what it declares, and its fields, entities, messages and result.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace Footfall
{
    /// <summary>Something that the script declares. Look it up once, and keep it.</summary>
    public sealed class Declaration
    {
        public string Name { get; }
        /// <summary>An entity's kind, an event's type, a button's bit, or a player's state, class or weapon.</summary>
        public uint Number { get; }
        public IReadOnlyList<Field> Fields { get; }
        /// <summary>For a move: the built-in state to show if you have no clip for it.</summary>
        public State LooksLike { get; }
        /// <summary>This and the rest are for a kind of entity.</summary>
        public Visibility Visible { get; }
        public float Radius { get; }
        /// <summary>Hints for drawing it, which may be empty or zero. The colour is 0xFFRRGGBB.</summary>
        public string Shape { get; }
        public uint Color { get; }
        public double Extent { get; }

        public Buttons Button => (Buttons)Number;
        public State State => (State)Number;
        public GameEventType EventType => (GameEventType)Number;

        internal Declaration(Native.Declaration declared, Func<uint, Field> getField)
        {
            Name = Native.Text(declared.Name);
            Number = declared.Number;
            Fields = Enumerable.Range(0, (int)declared.FieldCount)
                .Select(i => getField(declared.FirstField + (uint)i))
                .ToArray();
            LooksLike = declared.LooksLike;
            Visible = declared.Visible;
            Radius = declared.Radius;
            Shape = Native.Text(declared.Shape);
            Color = declared.Color;
            Extent = declared.Extent;
        }

        public Field this[string name] =>
            Fields.FirstOrDefault(each => each.Name == name) ??
            throw new FootfallException(Error.NotFound, $"the script declares no field \"{name}\" there");
    }

    public sealed class Field
    {
        internal readonly uint Id;
        public string Name { get; }
        public DataType Type { get; }
        /// <summary>Of an array's items; 0 for a single value.</summary>
        public int Count { get; }
        public Visibility Visible { get; }
        /// <summary>The most bytes that a text holds.</summary>
        public int Length { get; }

        internal Field(Native.Field declared)
        {
            Id = declared.Id;
            Name = Native.Text(declared.Name);
            Type = declared.Type;
            Count = (int)declared.Count;
            Visible = declared.Visible;
            Length = (int)declared.Length;
        }
    }

    public sealed partial class Client
    {
        byte[] textBytes = new byte[0];

        /// <summary>This and the next need the level, which has arrived by <see cref="Phase.Playing"/>.</summary>
        public Declaration[] GetDeclarations(Declared what)
        {
            uint count;
            Native.Check(Native.footfall_count_declarations(handle, what, out count));
            var all = new Declaration[count];
            for (uint index = 0; index < count; index++)
            {
                var declared = new Native.Declaration { Size = SizeOf<Native.Declaration>.Bytes };
                Native.Check(Native.footfall_get_declaration(handle, what, index, ref declared));
                all[index] = new Declaration(declared, GetField);
            }
            GC.KeepAlive(handle);
            return all;
        }

        /// <summary>The match and the players have no name.</summary>
        public Declaration FindDeclaration(Declared what, string name = null)
        {
            using (var pins = new Pins())
            {
                var declared = new Native.Declaration { Size = SizeOf<Native.Declaration>.Bytes };
                Native.Check(Native.footfall_find_declaration(handle, what, pins.Hold(name), ref declared));
                var found = new Declaration(declared, GetField);
                GC.KeepAlive(handle);
                return found;
            }
        }

        /// <summary>In the order of their kinds and then of their ids. They are interpolated.</summary>
        public Items<Entity> Entities => new Items<Entity>(handle, status.EntityCount, (client, index) =>
        {
            var entity = new Entity { Size = SizeOf<Entity>.Bytes };
            Native.Check(Native.footfall_get_entity(client, index, ref entity));
            return entity;
        });

        public bool TryGetEntity(uint id, out Entity entity)
        {
            entity = new Entity { Size = SizeOf<Entity>.Bytes };
            return id != 0 && Native.footfall_find_entity(handle, id, ref entity) == 0;
        }

        /// <summary>
        /// In each of these, <paramref name="holder"/> is a player's id, an entity's id, or an index
        /// of <see cref="Events"/>, and 0 for the match. <paramref name="item"/> counts from 0.
        /// </summary>
        public int ReadInt(Field field, uint holder = 0, int item = 0) =>
            (int)Read(field, DataType.Int, holder, item).Integer;

        public float ReadNumber(Field field, uint holder = 0, int item = 0) =>
            (float)Read(field, DataType.Number, holder, item).Number;

        public bool ReadBool(Field field, uint holder = 0, int item = 0) =>
            Read(field, DataType.Bool, holder, item).Integer != 0;

        public Vec3 ReadVec3(Field field, uint holder = 0, int item = 0) =>
            Read(field, DataType.Vec3, holder, item).Vector;

        /// <summary>The id of a player or an entity, or 0 for none.</summary>
        public uint ReadId(Field field, uint holder = 0, int item = 0) =>
            (uint)Read(field, field.Type == DataType.Entity ? DataType.Entity : DataType.Player, holder, item).Integer;

        /// <summary>Makes a new string.</summary>
        public string ReadText(Field field, uint holder = 0, int item = 0)
        {
            var length = CopyText(field, holder, item);
            return Encoding.UTF8.GetString(textBytes, 0, length);
        }

        /// <summary>Fills a buffer of at least <see cref="Field.Length"/>, and gives how much of it is used.</summary>
        public int ReadText(Field field, char[] buffer, uint holder = 0, int item = 0)
        {
            var length = CopyText(field, holder, item);
            return Encoding.UTF8.GetChars(textBytes, 0, length, buffer, 0);
        }

        /// <summary>Sends a message to the script's <c>on.message</c>, reliably and in order.</summary>
        public void Send(string name, Values fields) => fields.Send(handle, name);

        /// <summary>The server's, from the last update. Reading one allocates its table.</summary>
        public Items<Message> Messages => new Items<Message>(handle, status.MessageCount, (client, index) =>
        {
            var lent = new Native.Message { Size = SizeOf<Native.Message>.Bytes };
            Native.Check(Native.footfall_get_message(client, index, ref lent));
            var message = new Message(lent);
            GC.KeepAlive(client);
            return message;
        });

        /// <summary>The table that the script gave to <c>finish</c>, or null until it has.</summary>
        public IReadOnlyDictionary<string, object> GetResult()
        {
            if (!status.Finished) return null;
            var lent = new Native.Message { Size = SizeOf<Native.Message>.Bytes };
            Native.Check(Native.footfall_get_result(handle, ref lent));
            var result = new Message(lent).Fields;
            GC.KeepAlive(handle);
            return result;
        }

        Field GetField(uint id)
        {
            var declared = new Native.Field { Size = SizeOf<Native.Field>.Bytes };
            Native.Check(Native.footfall_get_field(handle, id, ref declared));
            return new Field(declared);
        }

        Native.Value Read(Field field, DataType type, uint holder, int item)
        {
            if (field.Type != type)
            {
                throw new FootfallException(Error.Argument, $"the field \"{field.Name}\" has the type {field.Type}");
            }
            Native.Value value;
            Native.Check(Native.footfall_read_field(handle, field.Id, holder, (uint)item, out value));
            return value;
        }

        int CopyText(Field field, uint holder, int item)
        {
            var value = Read(field, DataType.Text, holder, item);
            if (textBytes.Length < field.Length) textBytes = new byte[field.Length];
            Marshal.Copy(value.Text, textBytes, 0, (int)value.Length);
            GC.KeepAlive(handle);
            return (int)value.Length;
        }
    }
}
