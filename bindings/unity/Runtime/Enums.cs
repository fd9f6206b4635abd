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
    enum OptionFlags : ulong { NoPrediction = 1, Centered = 2 }

    [Flags]
    public enum Buttons : uint
    {
        None = 0, Run = 1, Jump = 2, Slide = 4, Roll = 8, Attack = 16, Lock = 32, Weapon1 = 64,
        Weapon2 = 128,
    }

    public enum Phase : uint { Connecting, Loading, Playing, Ended }

    public enum State : uint
    {
        Idle, Rest, Walk, Run, Slide, Roll, Crouch, Land, Jump, Fall, Hit, Dead, WallGrab, WallJump,
    }

    public enum Direction : uint { None, Front, Back, Left, Right }

    public enum WeaponAction : uint { None, Equip, Unequip, Windup, Punch }

    [Flags]
    public enum PlayerFlags : uint { None = 0, Grounded = 1, NearGround = 2, FarFall = 4 }

    public enum GameEventType : uint
    {
        Join, Leave, Jump, Land, Equip, Punch, ProjectileSpawn, ProjectileBounce, ProjectileHit,
        Hit, Death, Respawn, TriggerEnter, TriggerLeave,
    }

    public enum Part : uint { Level, Volume, Platform, Prop }

    public enum ShapeKind : uint { Mesh, Trigger, Kill, Box, Sphere, Hull }
}
