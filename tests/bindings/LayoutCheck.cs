using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Footfall;

/// <summary>Compares the binding with the lines of describe_header.py.</summary>
static class LayoutCheck
{
    const BindingFlags Fields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    static readonly Dictionary<string, Type> Enums = new Dictionary<string, Type>
    {
        { "ERROR", typeof(Error) }, { "AXES", typeof(Axes) }, { "LOG", typeof(LogLevel) },
        { "OPTION", typeof(OptionFlags) }, { "BUTTON", typeof(Buttons) }, { "PHASE", typeof(Phase) },
        { "STATE", typeof(State) }, { "DIRECTION", typeof(Direction) }, { "ACTION", typeof(WeaponAction) },
        { "PLAYER", typeof(PlayerFlags) }, { "EVENT", typeof(GameEventType) }, { "PART", typeof(Part) },
        { "SHAPE", typeof(ShapeKind) }, { "TYPE", typeof(DataType) }, { "DECLARED", typeof(Declared) },
        { "VISIBLE", typeof(Visibility) }, { "ENDING", typeof(Ending) }, { "THING", typeof(ThingKind) },
    };

    public static void Run(IEnumerable<string> lines)
    {
        var structs = 0;
        foreach (var line in lines)
        {
            var words = line.Split(' ');
            if (words[0] == "struct" || words[0] == "growable")
            {
                structs++;
                Check.That(Marshal.SizeOf(StructOf(words[1])) == int.Parse(words[2]), line);
            }
            if (words[0] == "member") Check.That(HasMember(words), line);
            if (words[0] == "constant") Check.That(ValueOf(words[1]) == long.Parse(words[2]), line);
        }
        Check.That(structs > 0, "the header has structs");
        Marshal.PrelinkAll(typeof(Native));
        Console.WriteLine($"{structs} structs match");
    }

    static Type StructOf(string name)
    {
        name = name.Substring("Footfall".Length);
        if (name == "Input") return typeof(PlayerInput);
        if (name == "Event") return typeof(GameEvent);
        return typeof(Native).GetNestedType(name) ?? Type.GetType("Footfall." + name, true);
    }

    /// <summary>An array in C is a run of fields here: origin is OriginX, OriginY and OriginZ.</summary>
    static bool HasMember(string[] words)
    {
        var path = words[1].Split('.');
        var type = StructOf(path[0]);
        var name = path[1].Replace("_", "");
        var fields = type.GetFields(Fields)
            .Where(field => new[] { "", "x", "y", "z" }.Any(axis => field.Name.ToLowerInvariant() == name + axis))
            .ToList();
        var real = words[4] == "float" || words[4] == "double";
        return fields.Count > 0 &&
               (int)Marshal.OffsetOf(type, fields[0].Name) == int.Parse(words[2]) &&
               fields.Sum(field => SizeOf(field.FieldType)) == int.Parse(words[3]) &&
               real == (fields[0].FieldType == typeof(float) || fields[0].FieldType == typeof(double));
    }

    static int SizeOf(Type type) => Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);

    static long ValueOf(string constant)
    {
        if (constant == "FOOTFALL_OK") return 0;
        if (constant == "FOOTFALL_TOKEN_SIZE") return Native.TokenSize;
        var parts = constant.Split('_');
        return Convert.ToInt64(Enum.Parse(Enums[parts[1]], string.Concat(parts.Skip(2)), true));
    }
}
