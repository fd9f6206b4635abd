// What is handed over once, outside the frame loop.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Footfall
{
    public sealed class ClientOptions
    {
#if UNITY_5_3_OR_NEWER
        public Axes Axes { get; set; } = Axes.Unity;
#else
        public Axes Axes { get; set; } = Axes.Default;
#endif
        public bool Predict { get; set; } = true;
        /// <summary>Gives places relative to the level's origin, for a distant level.</summary>
        public bool Centered { get; set; }
        /// <summary>Reports each event in the frame that shows it, and predicts the own player's.</summary>
        public bool SyncEvents { get; set; }
    }

    /// <summary>The level is the triangles, or the cooked level, or else the built-in playground.</summary>
    public sealed class LocalWorld
    {
        public uint TickRate { get; set; } = 60;
        public ulong Seed { get; set; }
        public Vec3[] Vertices { get; set; }
        /// <summary>Three for each triangle.</summary>
        public int[] Indices { get; set; }
        /// <summary>The contents of a file from <c>footfall level --cook</c>.</summary>
        public byte[] CookedLevel { get; set; }
        public string Preset { get; set; }
        /// <summary>Keys such as "jump.height", in metres whatever the axes.</summary>
        public IDictionary<string, double> Tuning { get; } = new Dictionary<string, double>();
        /// <summary>Null for a spawn point.</summary>
        public Vec3? Start { get; set; }
        /// <summary>The rules version. Give the one that your server has.</summary>
        public uint Rules { get; set; } = 1;
        /// <summary>The text of the game's script, or null for none.</summary>
        public string Script { get; set; }
        /// <summary>The text of each file that it requires, by a name such as "modes/ctf.lua".</summary>
        public IDictionary<string, string> ScriptFiles { get; } = new Dictionary<string, string>();
        /// <summary>For the script's <c>on.start</c>, and for the own player's <c>on.join</c>.</summary>
        public Values Params { get; } = new Values();
        public Values JoinParams { get; } = new Values();

        internal Native.LocalWorld ToNative(Pins pins)
        {
            if (Indices != null && Indices.Length % 3 != 0)
            {
                throw new FootfallException(Error.Argument, "Indices must have three for each triangle");
            }
            var settings = Tuning
                .Select(pair => new Native.Setting { Key = pins.Hold(pair.Key), Value = pair.Value })
                .ToArray();
            var scripts = ScriptFiles
                .Prepend(new KeyValuePair<string, string>("game.lua", Script))
                .Where(pair => Script != null)
                .Select(pair => new Native.ScriptFile { Name = pins.Hold(pair.Key), Text = pins.Hold(pair.Value) })
                .ToArray();
            return new Native.LocalWorld
            {
                Size = SizeOf<Native.LocalWorld>.Bytes,
                TickRate = TickRate,
                Seed = Seed,
                Vertices = pins.Hold(Vertices),
                Indices = pins.Hold(Indices),
                VertexCount = (uint)(Vertices?.Length ?? 0),
                TriangleCount = (uint)(Indices?.Length ?? 0) / 3,
                CookedLevel = pins.Hold(CookedLevel),
                CookedLevelSize = Native.LengthOf(CookedLevel),
                Preset = pins.Hold(Preset),
                Settings = pins.Hold(settings),
                SettingCount = Native.LengthOf(settings),
                Start = pins.Hold(Start.HasValue ? new[] { Start.Value } : null),
                Rules = Rules,
                ScriptCount = (uint)scripts.Length,
                Scripts = pins.Hold(scripts),
                Params = Params.Pin(pins),
                JoinParams = JoinParams.Pin(pins),
                ParamCount = (uint)Params.Count,
                JoinParamCount = (uint)JoinParams.Count,
            };
        }
    }

    /// <summary>A copy of a part of the level. Windings are mixed, so draw both sides.</summary>
    public sealed class Shape
    {
        public ShapeKind Kind { get; }
        public string Name { get; }
        public Vec3[] Vertices { get; }
        public int[] Indices { get; }
        /// <summary>A box's edges; X is a sphere's diameter.</summary>
        public Vec3 Extent { get; }
        public float Mass { get; }

        internal Shape(Native.Shape shape)
        {
            Kind = shape.Kind;
            Name = Native.Text(shape.Name);
            Extent = shape.Extent;
            Mass = shape.Mass;
            Indices = new int[3 * shape.TriangleCount];
            if (Indices.Length > 0) Marshal.Copy(shape.Indices, Indices, 0, Indices.Length);
            var floats = new float[3 * shape.VertexCount];
            if (floats.Length > 0) Marshal.Copy(shape.Vertices, floats, 0, floats.Length);
            Vertices = Enumerable.Range(0, floats.Length / 3)
                .Select(i => new Vec3(floats[3 * i], floats[3 * i + 1], floats[3 * i + 2]))
                .ToArray();
        }
    }

    /// <summary>For a backend: a game that ships with the private key has given it away.</summary>
    public sealed class Grant
    {
        /// <summary>Such as "203.0.113.7:27500"; up to 32, split by commas.</summary>
        public string Servers { get; set; }
        /// <summary>Your account number for the player; 0 for a random one.</summary>
        public ulong ClientId { get; set; }
        public string Session { get; set; }
        public string Name { get; set; }
        public bool Spectator { get; set; }
        /// <summary>The key file's contents; null for the published development key.</summary>
        public byte[] Key { get; set; }
        public uint LifetimeSeconds { get; set; } = 60;
        public uint TimeoutSeconds { get; set; } = 10;
        /// <summary>For the script's <c>on.join</c>.</summary>
        public Values Params { get; } = new Values();

        /// <summary>A token makes one connection.</summary>
        public byte[] MintToken()
        {
            using (var pins = new Pins())
            {
                var grant = new Native.Grant
                {
                    Size = SizeOf<Native.Grant>.Bytes,
                    Spectator = Spectator ? 1u : 0u,
                    ClientId = ClientId,
                    Servers = pins.Hold(Servers),
                    Session = pins.Hold(Session),
                    Name = pins.Hold(Name),
                    Key = pins.Hold(Key),
                    KeySize = Native.LengthOf(Key),
                    LifetimeSeconds = LifetimeSeconds,
                    TimeoutSeconds = TimeoutSeconds,
                    Params = Params.Pin(pins),
                    ParamCount = (IntPtr)Params.Count,
                };
                var token = new byte[Native.TokenSize];
                Native.Check(Native.footfall_mint_token(ref grant, token, Native.LengthOf(token)));
                return token;
            }
        }
    }
}
