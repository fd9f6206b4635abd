// The constants of footfall.h, which says what each means. Later versions may add more.

using System;

namespace Footfall
{
    public enum Error
    {
        Argument = 1, Data, Network, NotFound, Ended, Memory, Internal,
    }

    public enum Axes : uint { Default, Godot, Unity, Unreal }

    public enum LogLevel : uint { Info, Warning, Error }

    [Flags]
    enum OptionFlags : ulong { NoPrediction = 1, Centered = 2, SyncEvents = 4 }

    // generated: buttons, by tools/generate
    [Flags]
    public enum Buttons : uint
    {
        None = 0,
        Run = 1,
        Jump = 2,
        Slide = 4,
        Roll = 8,
        Attack = 16,
        Lock = 32,
        Weapon1 = 64,
        Weapon2 = 128,
        Crouch = 256,
        Grab = 512,
    }
    // end of generated

    public enum ThingKind : uint { Player, Projectile, Prop, Entity }

    public enum Phase : uint { Connecting, Loading, Playing, Ended }

    /// <summary><see cref="Client.EndReason"/> says the same for a person.</summary>
    public enum Ending : uint
    {
        None, Other, NoAnswer, TokenExpired, OtherVersion, TimedOut, SessionFull, ServerFull, Shutdown,
        NoSuchSession, AlreadyConnected, Replaced, Kicked, MatchOver, ByBackend,
    }

    // generated: states, by tools/generate
    public enum State : uint
    {
        Idle = 0,
        Rest = 1,
        Walk = 2,
        Run = 3,
        Slide = 4,
        Roll = 5,
        Crouch = 6,
        Land = 7,
        Jump = 8,
        Fall = 9,
        Hit = 10,
        Dead = 11,
        WallGrab = 12,
        WallJump = 13,
        LedgeHang = 14,
        Mantle = 15,
        Ladder = 16,
        Grab = 17,
        Grabbed = 18,
    }
    // end of generated

    // generated: directions, by tools/generate
    public enum Direction : uint
    {
        None = 0,
        Front = 1,
        Back = 2,
        Left = 3,
        Right = 4,
    }
    // end of generated

    // generated: actions, by tools/generate
    public enum WeaponAction : uint
    {
        None = 0,
        Equip = 1,
        Unequip = 2,
        Windup = 3,
        Punch = 4,
    }
    // end of generated

    [Flags]
    public enum PlayerFlags : uint
    {
        None = 0, Grounded = 1, NearGround = 2, FarFall = 4, LeftPlanted = 8, RightPlanted = 16,
        Npc = 32, Frozen = 64,
    }

    // generated: events, by tools/generate
    public enum GameEventType : uint
    {
        Join = 0,
        Leave = 1,
        Jump = 2,
        Land = 3,
        Equip = 4,
        Punch = 5,
        ProjectileSpawn = 6,
        ProjectileBounce = 7,
        ProjectileHit = 8,
        Hit = 9,
        Death = 10,
        Respawn = 11,
        TriggerEnter = 12,
        TriggerLeave = 13,
        Teleport = 14,
        Shot = 15,
        Swing = 16,
        Explosion = 17,
        Footfall = 18,
    }
    // end of generated

    public enum Part : uint { Level, Volume, Platform, Prop }

    public enum ShapeKind : uint { Mesh, Trigger, Kill, Box, Sphere, Hull }

    public enum DataType : uint { Nil, Bool, Int, Number, Text, Vec3, List, Table, Player, Entity }

    public enum Declared : uint { Match, Player, Entity, Event, Message, Button, Move, Class, Weapon }

    public enum Visibility : uint { All, Team, Owner, Server }
}
