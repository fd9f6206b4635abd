// The functions of footfall.h, and those of its structs that hold pointers.

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

#pragma warning disable 649 // The library assigns some fields.

namespace Footfall
{
    public sealed class FootfallException : Exception
    {
        public Error Error { get; }

        internal FootfallException(Error error, string message) : base(message) { Error = error; }
    }

    sealed class ClientHandle : SafeHandle
    {
        public ClientHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.footfall_close(handle);
            return true;
        }
    }

    /// <summary>Keeps arrays and strings where they are for the length of a call.</summary>
    sealed class Pins : IDisposable
    {
        readonly List<GCHandle> pins = new List<GCHandle>();

        public IntPtr Hold(Array array)
        {
            if (array == null) return IntPtr.Zero;
            pins.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
            return pins[pins.Count - 1].AddrOfPinnedObject();
        }

        public IntPtr Hold(string text) =>
            Hold(text == null ? null : Encoding.UTF8.GetBytes(text + '\0'));

        public void Dispose() => pins.ForEach(pin => pin.Free());
    }

    static class SizeOf<T> where T : struct
    {
        public static readonly uint Bytes = (uint)Marshal.SizeOf<T>();
    }

    static class Native
    {
#if UNITY_EDITOR_WIN || (UNITY_STANDALONE_WIN && !UNITY_EDITOR)
        // Windows would take footfall.dll for this assembly, Footfall.dll.
        const string Library = "footfall_native";
#else
        const string Library = "footfall";
#endif
        public const uint ApiVersion = 2;
        public const int TokenSize = 2048;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate void LogFunction(IntPtr context, LogLevel level, IntPtr message);

        public struct Options
        {
            public uint Size;
            public Axes Axes;
            public OptionFlags Flags;
            public IntPtr Log, LogContext;
        }

        public struct Setting
        {
            public IntPtr Key;
            public double Value;
        }

        public struct LocalWorld
        {
            public uint Size, TickRate;
            public ulong Seed;
            public IntPtr Vertices, Indices;
            public uint VertexCount, TriangleCount;
            public IntPtr CookedLevel, CookedLevelSize, Preset, Settings, SettingCount, Start;
            public uint Rules, ScriptCount;
            public IntPtr Scripts, Params, JoinParams;
            public uint ParamCount, JoinParamCount;
        }

        public struct ScriptFile
        {
            public IntPtr Name, Text;
        }

        public struct Value
        {
            public IntPtr Name;
            public DataType Type;
            public uint Count;
            public long Integer;
            public double Number;
            public IntPtr Text;
            public Vec3 Vector;
            public uint Length;
        }

        public struct Declaration
        {
            public uint Size, Number;
            public IntPtr Name;
            public uint FirstField, FieldCount;
            public State LooksLike;
            public Visibility Visible;
            public float Radius;
            public uint Color;
            public IntPtr Shape;
            public double Extent;
        }

        public struct Field
        {
            public uint Size, Id;
            public IntPtr Name;
            public DataType Type;
            public uint Count;
            public Visibility Visible;
            public uint Length;
        }

        public struct Message
        {
            public uint Size, ValueCount;
            public IntPtr Name, Values;
        }

        public struct Shape
        {
            public uint Size;
            public ShapeKind Kind;
            public IntPtr Name, Vertices, Indices;
            public uint VertexCount, TriangleCount;
            public Vec3 Extent;
            public float Mass;
        }

        public struct Grant
        {
            public uint Size, Spectator;
            public ulong ClientId;
            public IntPtr Servers, Session, Name, Key, KeySize;
            public uint LifetimeSeconds, TimeoutSeconds;
            public IntPtr Params, ParamCount;
        }

        public static void Check(int result)
        {
            if (result != 0) throw new FootfallException((Error)result, Text(footfall_last_error()));
        }

        public static string Text(IntPtr utf8)
        {
            var length = 0;
            while (Marshal.ReadByte(utf8, length) != 0) length++;
            var bytes = new byte[length];
            Marshal.Copy(utf8, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        public static IntPtr LengthOf(Array array) => (IntPtr)(array?.Length ?? 0);

        [DllImport(Library)] public static extern uint footfall_api_version();
        [DllImport(Library)] public static extern IntPtr footfall_last_error();
        [DllImport(Library)] public static extern int footfall_connect(ref Options options, byte[] token, IntPtr size, out ClientHandle client);
        [DllImport(Library)] public static extern int footfall_open_local(ref Options options, ref LocalWorld world, out ClientHandle client);
        [DllImport(Library)] public static extern int footfall_reload_local(ClientHandle client, ref LocalWorld world);
        [DllImport(Library)] public static extern void footfall_close(IntPtr client);
        [DllImport(Library)] public static extern int footfall_set_input(ClientHandle client, ref PlayerInput input);
        [DllImport(Library)] public static extern int footfall_aim(ClientHandle client, ref Vec3 camera, ref Vec3 direction, ref PlayerInput input, ref Aim aim);
        [DllImport(Library)] public static extern int footfall_update(ClientHandle client, double seconds);
        [DllImport(Library)] public static extern int footfall_get_status(ClientHandle client, ref Status status);
        [DllImport(Library)] public static extern int footfall_get_player(ClientHandle client, uint index, ref Player player);
        [DllImport(Library)] public static extern int footfall_find_player(ClientHandle client, uint id, ref Player player);
        [DllImport(Library)] public static extern int footfall_get_player_name(ClientHandle client, uint id, out IntPtr name);
        [DllImport(Library)] public static extern int footfall_get_surface_name(ClientHandle client, uint surface, out IntPtr name);
        [DllImport(Library)] public static extern int footfall_get_loadout(ClientHandle client, ref Loadout loadout);
        [DllImport(Library)] public static extern int footfall_get_projectile(ClientHandle client, uint index, ref Projectile projectile);
        [DllImport(Library)] public static extern int footfall_get_platform(ClientHandle client, uint index, ref Body platform);
        [DllImport(Library)] public static extern int footfall_get_prop(ClientHandle client, uint index, ref Body prop);
        [DllImport(Library)] public static extern int footfall_get_entered(ClientHandle client, uint index, ref Thing thing);
        [DllImport(Library)] public static extern int footfall_get_left(ClientHandle client, uint index, ref Thing thing);
        [DllImport(Library)] public static extern int footfall_get_event(ClientHandle client, uint index, ref GameEvent gameEvent);
        [DllImport(Library)] public static extern int footfall_get_level(ClientHandle client, ref Level level);
        [DllImport(Library)] public static extern int footfall_get_shape(ClientHandle client, Part part, uint index, ref Shape shape);
        [DllImport(Library)] public static extern int footfall_get_spawn(ClientHandle client, uint index, ref Spawn spawn);
        [DllImport(Library)] public static extern int footfall_get_class_tuning(ClientHandle client, uint playerClass, IntPtr key, out double value);
        [DllImport(Library)] public static extern uint footfall_latest_rules();
        [DllImport(Library)] public static extern int footfall_count_declarations(ClientHandle client, Declared what, out uint count);
        [DllImport(Library)] public static extern int footfall_get_declaration(ClientHandle client, Declared what, uint index, ref Declaration declaration);
        [DllImport(Library)] public static extern int footfall_find_declaration(ClientHandle client, Declared what, IntPtr name, ref Declaration declaration);
        [DllImport(Library)] public static extern int footfall_get_field(ClientHandle client, uint id, ref Field field);
        [DllImport(Library)] public static extern int footfall_read_field(ClientHandle client, uint field, uint holder, uint item, out Value value);
        [DllImport(Library)] public static extern int footfall_get_entity(ClientHandle client, uint index, ref Entity entity);
        [DllImport(Library)] public static extern int footfall_find_entity(ClientHandle client, uint id, ref Entity entity);
        [DllImport(Library)] public static extern int footfall_send_message(ClientHandle client, IntPtr name, Value[] values, IntPtr count);
        [DllImport(Library)] public static extern int footfall_get_message(ClientHandle client, uint index, ref Message message);
        [DllImport(Library)] public static extern int footfall_get_result(ClientHandle client, ref Message result);
        [DllImport(Library)] public static extern int footfall_add_player(ClientHandle client, Vec3[] position, float yaw, out uint id);
        [DllImport(Library)] public static extern int footfall_set_player_input(ClientHandle client, uint id, ref PlayerInput input);
        [DllImport(Library)] public static extern int footfall_remove_player(ClientHandle client, uint id);
        [DllImport(Library)] public static extern int footfall_mint_token(ref Grant grant, [Out] byte[] token, IntPtr capacity);
    }
}
