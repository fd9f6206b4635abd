using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Footfall
{
    /// <summary>
    /// A connection to a server, or a local world. In each frame call <see cref="SetInput(PlayerInput)"/>
    /// and <see cref="Update"/>, and then read the lists; none of that allocates. Use it from one
    /// thread at a time. A refused call throws a <see cref="FootfallException"/>.
    /// </summary>
    public sealed partial class Client : IDisposable
    {
        // The library logs only inside an update, so the lines wait here and are raised after it
        // returns: an exception from a handler must not unwind through native code.
        [ThreadStatic] static Queue<KeyValuePair<LogLevel, string>> logLines;
        static readonly Native.LogFunction logFunction = CollectLogLine;

        readonly ClientHandle handle;
        Status status = new Status { Size = SizeOf<Status>.Bytes };

        Client(ClientHandle handle)
        {
            this.handle = handle;
            Native.Check(Native.footfall_get_status(handle, ref status));
        }

        /// <summary>Starts to join. The token is 2,048 bytes, or their base64 as bytes.</summary>
        public static Client Connect(byte[] token, ClientOptions options = null)
        {
            var native = ToNative(options ?? new ClientOptions());
            ClientHandle handle;
            Native.Check(Native.footfall_connect(ref native, token, Native.LengthOf(token), out handle));
            return new Client(handle);
        }

        /// <summary>Runs the server's simulation in this process, with no network.</summary>
        public static Client OpenLocal(LocalWorld world = null, ClientOptions options = null)
        {
            using (var pins = new Pins())
            {
                var native = ToNative(options ?? new ClientOptions());
                var nativeWorld = (world ?? new LocalWorld()).ToNative(pins);
                ClientHandle handle;
                Native.Check(Native.footfall_open_local(ref native, ref nativeWorld, out handle));
                return new Client(handle);
            }
        }

        /// <summary>Goes on with a local world under another level, tuning or script.</summary>
        public void ReloadLocal(LocalWorld world)
        {
            using (var pins = new Pins())
            {
                var nativeWorld = world.ToNative(pins);
                Native.Check(Native.footfall_reload_local(handle, ref nativeWorld));
            }
            ReadStatus();
        }

        /// <summary>The newest rules version that the loaded library has.</summary>
        public static uint LatestRules => Native.footfall_latest_rules();

        public void Dispose() => handle.Dispose();

        public event Action<LogLevel, string> Log;

        /// <summary>
        /// A reload has replaced the game. Look up fields, buttons and tuning again, and if the
        /// argument is true, the level's shapes too.
        /// </summary>
        public event Action<bool> Reloaded;

        /// <summary>As of the last update.</summary>
        public Status Status => status;

        /// <summary>Why the connection is over; null until it is.</summary>
        public string EndReason { get; private set; }

        /// <summary>In id order. The own player is predicted, and the others interpolated.</summary>
        public Items<Player> Players => new Items<Player>(handle, status.PlayerCount, (client, index) =>
        {
            var player = new Player { Size = SizeOf<Player>.Bytes };
            Native.Check(Native.footfall_get_player(client, index, ref player));
            return player;
        });

        public Items<Projectile> Projectiles => new Items<Projectile>(handle, status.ProjectileCount, (client, index) =>
        {
            var projectile = new Projectile { Size = SizeOf<Projectile>.Bytes };
            Native.Check(Native.footfall_get_projectile(client, index, ref projectile));
            return projectile;
        });

        public Items<Body> Platforms => new Items<Body>(handle, status.PlatformCount, (client, index) =>
        {
            var platform = new Body { Size = SizeOf<Body>.Bytes };
            Native.Check(Native.footfall_get_platform(client, index, ref platform));
            return platform;
        });

        public Items<Body> Props => new Items<Body>(handle, status.PropCount, (client, index) =>
        {
            var prop = new Body { Size = SizeOf<Body>.Bytes };
            Native.Check(Native.footfall_get_prop(client, index, ref prop));
            return prop;
        });

        /// <summary>What the last update brought into view, because it is new or has come near.</summary>
        public Items<Thing> Entered => new Items<Thing>(handle, status.EnteredCount, (client, index) =>
        {
            var thing = new Thing { Size = SizeOf<Thing>.Bytes };
            Native.Check(Native.footfall_get_entered(client, index, ref thing));
            return thing;
        });

        /// <summary>What it took out of view, because it is gone or is no longer sent.</summary>
        public Items<Thing> Left => new Items<Thing>(handle, status.LeftCount, (client, index) =>
        {
            var thing = new Thing { Size = SizeOf<Thing>.Bytes };
            Native.Check(Native.footfall_get_left(client, index, ref thing));
            return thing;
        });

        /// <summary>The last update's. Each event is reported exactly once.</summary>
        public Items<GameEvent> Events => new Items<GameEvent>(handle, status.EventCount, (client, index) =>
        {
            var gameEvent = new GameEvent { Size = SizeOf<GameEvent>.Bytes };
            Native.Check(Native.footfall_get_event(client, index, ref gameEvent));
            return gameEvent;
        });

        public Items<Spawn> Spawns => new Items<Spawn>(handle, GetLevel().SpawnCount, (client, index) =>
        {
            var spawn = new Spawn { Size = SizeOf<Spawn>.Bytes };
            Native.Check(Native.footfall_get_spawn(client, index, ref spawn));
            return spawn;
        });

        public void SetInput(PlayerInput input)
        {
            input.Size = SizeOf<PlayerInput>.Bytes;
            Native.Check(Native.footfall_set_input(handle, ref input));
        }

        /// <summary>
        /// Gives the input the look that hits what a camera's ray meets, and turns its stick so that the
        /// player moves as it would have. False, with the input unchanged, while there is no own player.
        /// </summary>
        public bool TryAim(Vec3 camera, Vec3 direction, ref PlayerInput input, out Aim aim)
        {
            input.Size = SizeOf<PlayerInput>.Bytes;
            aim = new Aim { Size = SizeOf<Aim>.Bytes };
            if (status.OwnId == 0) return false;
            Native.Check(Native.footfall_aim(handle, ref camera, ref direction, ref input, ref aim));
            return true;
        }

        /// <inheritdoc cref="TryAim(Vec3, Vec3, ref PlayerInput, out Aim)"/>
        public bool TryAim(Vec3 camera, Vec3 direction, ref FootfallInput input, out Aim aim)
        {
            PlayerInput aimed = input;
            var found = TryAim(camera, direction, ref aimed, out aim);
            input = aimed;
            return found;
        }

        /// <summary>Takes the time on a clock that never goes back. False once the connection is over.</summary>
        public bool Update(double seconds)
        {
            var result = Native.footfall_update(handle, seconds);
            if (result != (int)Error.Ended) Native.Check(result);
            else if (EndReason == null) EndReason = Native.Text(Native.footfall_last_error());
            ReadStatus();
            while (logLines != null && logLines.Count > 0)
            {
                var line = logLines.Dequeue();
                Log?.Invoke(line.Key, line.Value);
            }
            return EndReason == null;
        }

        public bool TryGetPlayer(uint id, out Player player)
        {
            player = new Player { Size = SizeOf<Player>.Bytes };
            return id != 0 && Native.footfall_find_player(handle, id, ref player) == 0;
        }

        public bool TryGetOwnPlayer(out Player player) => TryGetPlayer(status.OwnId, out player);

        /// <summary>The own player's weapons. False on a connection that does not predict.</summary>
        public bool TryGetLoadout(out Loadout loadout)
        {
            loadout = new Loadout { Size = SizeOf<Loadout>.Bytes };
            return Native.footfall_get_loadout(handle, ref loadout) == 0;
        }

        /// <summary>Makes a new string, so keep it.</summary>
        public string GetName(uint id)
        {
            IntPtr name;
            Native.Check(Native.footfall_get_player_name(handle, id, out name));
            var text = Native.Text(name);
            GC.KeepAlive(handle);
            return text;
        }

        /// <summary>Such as "ice"; empty for 0. Makes a new string, so keep it.</summary>
        public string GetSurfaceName(uint surface)
        {
            IntPtr name;
            Native.Check(Native.footfall_get_surface_name(handle, surface, out name));
            var text = Native.Text(name);
            GC.KeepAlive(handle);
            return text;
        }

        /// <summary>This and the next two need the level, which has arrived by <see cref="Phase.Playing"/>.</summary>
        public Level GetLevel()
        {
            var level = new Level { Size = SizeOf<Level>.Bytes };
            Native.Check(Native.footfall_get_level(handle, ref level));
            return level;
        }

        public Shape GetShape(Part part = Part.Level, int index = 0)
        {
            var lent = new Native.Shape { Size = SizeOf<Native.Shape>.Bytes };
            Native.Check(Native.footfall_get_shape(handle, part, (uint)index, ref lent));
            var shape = new Shape(lent);
            GC.KeepAlive(handle);
            return shape;
        }

        /// <summary>A key such as "roll.duration", in metres whatever the axes.</summary>
        public double GetTuning(string key) => GetTuning(key, 0);

        /// <summary>The same for the players of a class.</summary>
        public double GetTuning(string key, uint playerClass)
        {
            using (var pins = new Pins())
            {
                double value;
                Native.Check(Native.footfall_get_class_tuning(handle, playerClass, pins.Hold(key), out value));
                return value;
            }
        }

        /// <summary>In a local world: adds a player in the next tick, and gives its id.</summary>
        public uint AddPlayer(Vec3? position = null, float yaw = 0)
        {
            var place = position.HasValue ? new[] { position.Value } : null;
            uint id;
            Native.Check(Native.footfall_add_player(handle, place, yaw, out id));
            return id;
        }

        public void SetInput(uint addedPlayer, PlayerInput input)
        {
            input.Size = SizeOf<PlayerInput>.Bytes;
            Native.Check(Native.footfall_set_player_input(handle, addedPlayer, ref input));
        }

        public void RemovePlayer(uint addedPlayer) =>
            Native.Check(Native.footfall_remove_player(handle, addedPlayer));

        void ReadStatus()
        {
            var before = status;
            Native.Check(Native.footfall_get_status(handle, ref status));
            if (before.SceneVersion != 0 && status.SceneVersion != before.SceneVersion)
            {
                Reloaded?.Invoke(status.LevelVersion != before.LevelVersion);
            }
        }

        static Native.Options ToNative(ClientOptions options)
        {
            if (Native.footfall_api_version() < Native.ApiVersion)
            {
                throw new FootfallException(Error.Internal, "libfootfall is older than this binding");
            }
            return new Native.Options
            {
                Size = SizeOf<Native.Options>.Bytes,
                Axes = options.Axes,
                Flags = (options.Predict ? 0 : OptionFlags.NoPrediction) |
                        (options.Centered ? OptionFlags.Centered : 0) |
                        (options.SyncEvents ? OptionFlags.SyncEvents : 0),
                Log = Marshal.GetFunctionPointerForDelegate(logFunction),
            };
        }

#if UNITY_5_3_OR_NEWER
        [AOT.MonoPInvokeCallback(typeof(Native.LogFunction))]
#endif
        static void CollectLogLine(IntPtr context, LogLevel level, IntPtr message)
        {
            logLines = logLines ?? new Queue<KeyValuePair<LogLevel, string>>();
            logLines.Enqueue(new KeyValuePair<LogLevel, string>(level, Native.Text(message)));
        }
    }
}
