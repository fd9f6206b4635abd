using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using Footfall;

/// <summary>Plays tests/capi/game.lua, in a local world or on a server.</summary>
sealed class ScriptCheck
{
    readonly Client client;
    readonly Action update;
    readonly Values values = new Values();
    readonly char[] letters = new char[256];
    readonly Declaration match, said;
    readonly Field score, stamina, carrier, text;
    int heard;

    public static void Run(string script)
    {
        var world = new LocalWorld { Script = script, Rules = Client.LatestRules };
        world.Params.Add("title", "Duel");
        world.JoinParams.Add("ready", true);
        using (var client = Client.OpenLocal(world))
        {
            var frame = 0;
            var check = new ScriptCheck(client, () => client.Update(frame++ / 60.0));
            Check.That(client.ReadText(check.match["title"]) == "Duel", "the match has its params");
            check.Play();

            var reloads = new List<bool>();
            client.Reloaded += reloads.Add;
            world.Tuning["move.run_speed"] = 9;
            client.ReloadLocal(world);
            Check.That(client.GetTuning("move.run_speed") == 9, "a reload applies the tuning");
            var title = client.FindDeclaration(Declared.Match)["title"];
            Check.That(client.ReadText(title) == "Duel", "a reload keeps the fields");
            world.Vertices = new[] { new Vec3(0, 0, 0), new Vec3(0, 0, 9), new Vec3(9, 0, 0) };
            world.Indices = new[] { 0, 1, 2 };
            client.ReloadLocal(world);
            Check.That(reloads.SequenceEqual(new[] { false, true }), "a reload says if the level changed");
        }
    }

    public static void RunOnServer(string address)
    {
        var grant = new Grant { Servers = address };
        grant.Params.Add("ready", true);
        using (var client = Client.Connect(grant.MintToken()))
        {
            var clock = Stopwatch.StartNew();
            Action update = () =>
            {
                Thread.Sleep(10);
                Check.That(client.Update(clock.Elapsed.TotalSeconds), "the game goes on");
            };
            while (client.Status.OwnId == 0) update();
            new ScriptCheck(client, update).Play();
            while (client.Update(clock.Elapsed.TotalSeconds)) Thread.Sleep(10);
            Check.That(client.EndReason.Contains("the match is over"), "the server closes the session");
            Check.That(client.Status.Ending == Ending.MatchOver, "the status says why");
            Check.That(client.GetResult().ContainsKey("winner"), "the result outlasts the connection");
        }
    }

    ScriptCheck(Client client, Action update)
    {
        this.client = client;
        this.update = update;
        match = client.FindDeclaration(Declared.Match);
        said = client.FindDeclaration(Declared.Event, "said");
        score = match["score"];
        stamina = client.FindDeclaration(Declared.Player)["stamina"];
        carrier = client.GetDeclarations(Declared.Entity).Single()["carrier"];
        text = said["text"];
    }

    /// <summary>All that a game does in a frame.</summary>
    void Frame()
    {
        update();
        Check.That(client.ReadInt(score, item: 1) <= 0, "the score can be read");
        foreach (var flag in client.Entities) Check.That(client.ReadId(carrier, flag.Id) == 1, "the flag is carried");
        for (var i = 0; i < client.Events.Count; i++)
        {
            if (client.Events[i].Type != said.EventType) continue;
            Check.That(client.ReadText(text, letters, (uint)i) == 3 && letters[2] == 'ë', "the text comes back");
            heard++;
        }
    }

    void Chat(int count)
    {
        for (var goal = heard + count; heard < goal;)
        {
            client.Send("chat", values.Clear().Add("text", "Zoë"));
            for (var before = heard; heard == before;) Frame();
        }
    }

    void Play()
    {
        Chat(2);
        var before = GC.GetAllocatedBytesForCurrentThread();
        Chat(10);
        var allocated = GC.GetAllocatedBytesForCurrentThread() - before;
        Check.That(allocated == 0, $"a scripted frame allocates nothing; they took {allocated} bytes");
        Check.That(client.Entities.Count == 1, "there is a flag");
        Check.That(client.ReadBool(client.FindDeclaration(Declared.Player)["ready"], 1), "the player has its params");
        Check.Throws<FootfallException>(() => client.ReadInt(stamina, 1));
        Check.Throws<FootfallException>(() => client.Send("chta", values));

        client.SetInput(new PlayerInput { Pressed = client.FindDeclaration(Declared.Button, "dash").Button });
        while (client.ReadNumber(stamina, 1) != 75) Frame();

        Check.That(client.GetResult() == null, "there is no result yet");
        client.Send("aim", values.Clear().AddList("score", 2).Add(null, 3).Add(null, -1).Add("last", true));
        while (!client.Status.Finished) Frame();
        var result = client.GetResult();
        Check.That(((object[])result["score"]).SequenceEqual(new object[] { 3L, -1L }), "the result has the score");
        Check.That((string)((IReadOnlyDictionary<string, object>)result["winner"])["name"] == "Zoë", "and a table");
    }
}
