// The structs of footfall.h that a game reads, member for member. All are blittable, so passing
// one neither copies nor allocates.

#pragma warning disable 649 // The library assigns the fields.

namespace Footfall
{
    public struct Vec3
    {
        public float X, Y, Z;

        public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }

        public override string ToString() => $"({X:F2}, {Y:F2}, {Z:F2})";

#if UNITY_5_3_OR_NEWER
        public static implicit operator UnityEngine.Vector3(Vec3 v) =>
            new UnityEngine.Vector3(v.X, v.Y, v.Z);

        public static implicit operator Vec3(UnityEngine.Vector3 v) => new Vec3(v.x, v.y, v.z);
#endif
    }

    public struct Quat
    {
        public float X, Y, Z, W;

#if UNITY_5_3_OR_NEWER
        public static implicit operator UnityEngine.Quaternion(Quat q) =>
            new UnityEngine.Quaternion(q.X, q.Y, q.Z, q.W);
#endif
    }

    /// <summary>A press is kept until a tick takes it, however short the frame.</summary>
    public struct PlayerInput
    {
        internal uint Size;
        /// <summary>The stick, relative to <see cref="Yaw"/>.</summary>
        public float Right, Forward;
        /// <summary>Where the camera looks, in degrees.</summary>
        public float Yaw, Pitch;
        /// <summary>Buttons that are down. One that was not before is a press.</summary>
        public Buttons Held;
        /// <summary>Buttons that went down since the last input, even if up again.</summary>
        public Buttons Pressed;
    }

    /// <summary>
    /// <see cref="PlayerInput"/> under a name that Unity's Input System does not also have. Each converts
    /// to the other.
    /// </summary>
    public struct FootfallInput
    {
        /// <summary>The stick, relative to <see cref="Yaw"/>.</summary>
        public float Right, Forward;
        /// <summary>Where the camera looks, in degrees.</summary>
        public float Yaw, Pitch;
        /// <summary>Buttons that are down. One that was not before is a press.</summary>
        public Buttons Held;
        /// <summary>Buttons that went down since the last input, even if up again.</summary>
        public Buttons Pressed;

        public static implicit operator PlayerInput(FootfallInput input) => new PlayerInput
        {
            Right = input.Right, Forward = input.Forward, Yaw = input.Yaw, Pitch = input.Pitch,
            Held = input.Held, Pressed = input.Pressed,
        };

        public static implicit operator FootfallInput(PlayerInput input) => new FootfallInput
        {
            Right = input.Right, Forward = input.Forward, Yaw = input.Yaw, Pitch = input.Pitch,
            Held = input.Held, Pressed = input.Pressed,
        };
    }

    public struct Status
    {
        internal uint Size;
        public readonly Phase Phase;
        public readonly ulong Tick;
        /// <summary>Of loading, from 0 to 1.</summary>
        public readonly float Progress;
        /// <summary>0 for a spectator, and until the player has appeared.</summary>
        public readonly uint OwnId;
        readonly uint predicting;
        internal readonly uint PlayerCount, ProjectileCount, PlatformCount, PropCount, EventCount;
        /// <summary>Seconds.</summary>
        public readonly float RoundTrip;
        public readonly float Loss;
        public readonly ulong Corrections, Snapshots, BytesReceived, BytesSent;
        /// <summary>The earlier tick, with a fraction, at which the others are shown.</summary>
        public readonly double OthersTick;
        readonly uint scripted, finished;
        internal readonly uint EntityCount, MessageCount;
        /// <summary>0 until the level has arrived, then 1, and one more after each reload.</summary>
        public readonly uint SceneVersion;
        /// <summary>The same, but it rises only if the reload changed the level.</summary>
        public readonly uint LevelVersion;
        readonly uint reloading;
        /// <summary>Why the connection was refused or is over.</summary>
        public readonly Ending Ending;
        internal readonly uint EnteredCount, LeftCount;

        public bool Predicting => predicting != 0;
        /// <summary>Whether the game of a reload is on its way.</summary>
        public bool Reloading => reloading != 0;
        public bool Scripted => scripted != 0;
        /// <summary>Whether the script has called <c>finish</c>.</summary>
        public bool Finished => finished != 0;
    }

    public struct Foot
    {
        /// <summary>The ankle.</summary>
        public readonly Vec3 Target;
        /// <summary>Of a foot that points forward with its sole down, as an IK goal is.</summary>
        public readonly Quat Rotation;
        public readonly float Offset, Pitch, Roll;
    }

    public struct Hand
    {
        public readonly Vec3 Target;
        /// <summary>From 0, where the animation has the hand, to 1, at the target.</summary>
        public readonly float Weight;
    }

    public struct Player
    {
        internal uint Size;
        public readonly uint Id;
        /// <summary>The bottom of the capsule.</summary>
        public readonly Vec3 Position;
        public readonly Vec3 Velocity;
        public readonly Quat Rotation;
        public readonly float Yaw, Height, Health;
        public readonly PlayerFlags Flags;
        /// <summary>The id of the player that is locked on to, or 0.</summary>
        public readonly uint Target;
        /// <summary>0 is unarmed.</summary>
        public readonly uint Weapon;
        public readonly State State;
        public readonly float StateSeconds;
        /// <summary>Where a roll goes, or a hit came from.</summary>
        public readonly Direction Direction;
        /// <summary>Of a rest: 0 to 2.</summary>
        public readonly uint Variant;
        public readonly WeaponAction Action;
        public readonly float ActionSeconds, GroundSpeed;
        /// <summary>The movement's yaw less the facing.</summary>
        public readonly float MoveAngle;
        /// <summary>From 0 up to 1; the left foot is foremost at 0.25.</summary>
        public readonly float Stride;
        /// <summary>Raise the hips by this much. It is negative in a stride and on slopes.</summary>
        public readonly float Pelvis;
        public readonly Foot LeftFoot, RightFoot;
        public readonly Hand LeftHand, RightHand;
        /// <summary>What it stands on, for <see cref="Client.GetSurfaceName"/>; 0 for none.</summary>
        public readonly uint Surface;
        /// <summary>0 is none, for both.</summary>
        public readonly uint Team, PlayerClass;
        /// <summary>Of the capsule.</summary>
        public readonly float Radius;
        /// <summary>How far a step has got, from 0 to 1; 0 while the foot is planted or hangs.</summary>
        public readonly float LeftSwing, RightSwing;
        /// <summary>The state, or for a script's move the built-in one nearest to it.</summary>
        public readonly State LooksLike;

        public bool Grounded => (Flags & PlayerFlags.Grounded) != 0;
        public bool NearGround => (Flags & PlayerFlags.NearGround) != 0;
        public bool FarFall => (Flags & PlayerFlags.FarFall) != 0;
        /// <summary>The foot's target and rotation are fixed to what it stands on.</summary>
        public bool LeftPlanted => (Flags & PlayerFlags.LeftPlanted) != 0;
        public bool RightPlanted => (Flags & PlayerFlags.RightPlanted) != 0;
        public bool IsNpc => (Flags & PlayerFlags.Npc) != 0;
        /// <summary>Known only of the own player, and only while its loadout is.</summary>
        public bool Frozen => (Flags & PlayerFlags.Frozen) != 0;
    }

    public struct Loadout
    {
        internal uint Size;
        /// <summary>The weapon that was drawn, also in the middle of its combo.</summary>
        public readonly uint Held;
        /// <summary>What the buttons of these names draw; 0 for nothing.</summary>
        public readonly uint Weapon1, Weapon2;
        readonly ulong owned;

        public bool Owns(uint weapon) => weapon >= 1 && weapon <= 64 && (owned >> (int)(weapon - 1) & 1) != 0;
    }

    /// <summary>What is under the crosshair.</summary>
    public struct Aim
    {
        internal uint Size;
        readonly uint hit;
        /// <summary>The id of the player that the ray meets, or 0.</summary>
        public readonly uint Player;
        /// <summary>Where the ray meets something; otherwise 1 km along it.</summary>
        public readonly Vec3 Position;

        public bool Hit => hit != 0;
    }

    public struct Projectile
    {
        internal uint Size;
        /// <summary>0 for an own throw that the server has yet to confirm.</summary>
        public readonly uint Id;
        /// <summary>These two together name it for its whole flight.</summary>
        public readonly uint Owner, Serial;
        public readonly uint Weapon;
        public readonly float Radius;
        public readonly Vec3 Position, Velocity;
    }

    /// <summary>Where a platform or a prop is.</summary>
    public struct Body
    {
        internal uint Size;
        public readonly Vec3 Position;
        public readonly Quat Rotation;
        readonly uint asleep, outOfView;

        public bool Asleep => asleep != 0;
        /// <summary>Whether a prop is too far away to be sent. It is then where it was last seen.</summary>
        public bool OutOfView => outOfView != 0;
    }

    /// <summary>Something that has entered or left the view.</summary>
    public struct Thing
    {
        internal uint Size;
        public readonly ThingKind Kind;
        /// <summary>A prop's is its index plus 1.</summary>
        public readonly uint Id;
    }

    public struct GameEvent
    {
        internal uint Size;
        public readonly GameEventType Type;
        public readonly ulong Tick;
        public readonly uint Player, Other, Subject;
        public readonly Direction Direction;
        public readonly float Amount;
        public readonly Vec3 Position;
    }

    /// <summary>A thing that the game's script has made, such as a flag.</summary>
    public struct Entity
    {
        internal uint Size;
        public readonly uint Id;
        /// <summary>Its declaration's <see cref="Declaration.Number"/>.</summary>
        public readonly uint Kind;
        public readonly Vec3 Position;
        public readonly Quat Rotation;
        public readonly float Yaw;
    }

    public struct Level
    {
        internal uint Size;
        public readonly uint TickRate;
        /// <summary>Zero unless the level lies far from its file's origin.</summary>
        public readonly double OriginX, OriginY, OriginZ;
        public readonly uint SpawnCount, VolumeCount, PlatformCount, PropCount;
    }

    public struct Spawn
    {
        internal uint Size;
        public readonly Vec3 Position;
        public readonly float Yaw;
    }
}
