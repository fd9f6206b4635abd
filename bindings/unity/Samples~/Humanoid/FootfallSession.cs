using System.Collections.Generic;
using UnityEngine;

namespace Footfall.Samples
{
    /// <summary>Plays with the keyboard and mouse, and keeps a character for each player.</summary>
    public sealed class FootfallSession : MonoBehaviour
    {
        [Tooltip("Such as 127.0.0.1:27500. Leave it empty for a local world.")]
        public string server = "";
        public FootfallCharacter characterPrefab;
        public Transform view;
        [Tooltip("Optional. Gets the level's triangles, if the scene does not have the level.")]
        public MeshFilter levelMesh;
        [Tooltip("Optional. Played in the frame that shows a landing or a hit.")]
        public AudioClip impactSound;
        [Tooltip("Optional. Played in the frame that shows a foot being planted.")]
        public AudioClip footstepSound;

        readonly Dictionary<uint, FootfallCharacter> characters = new Dictionary<uint, FootfallCharacter>();
        Client client;
        FootfallScript script;
        float yaw, pitch;
        uint shownLevel;

        void Start()
        {
            // A connection that is not updated times out.
            Application.runInBackground = true;
            script = GetComponent<FootfallScript>();
            var options = new ClientOptions { SyncEvents = true };
            // A real game gets its token from its backend, which keeps the key.
            client = server == ""
                ? Client.OpenLocal(new LocalWorld { Rules = Client.LatestRules }, options)
                : Client.Connect(new Grant { Servers = server }.MintToken(), options);
            client.Log += (level, message) => Debug.Log(message);
        }

        void OnDestroy() => client?.Dispose();

        void Update()
        {
            if (client == null) return;
            var input = ReadInput();
            Aim aim;
            client.TryAim(view.position, view.forward, ref input, out aim);
            client.SetInput(input);
            enabled = client.Update(Time.realtimeSinceStartupAsDouble);
            if (levelMesh != null && client.Status.LevelVersion != shownLevel) ShowLevel();

            ShowPlayers();
            if (script != null) script.Show(client);
            foreach (var happened in client.Events) PlaySound(happened);

            Player own;
            if (!client.TryGetOwnPlayer(out own)) return;
            view.rotation = Quaternion.Euler(pitch, yaw, 0);
            view.position = (Vector3)own.Position + Vector3.up * 1.4f - view.forward * 3.5f;
        }

        FootfallInput ReadInput()
        {
            var look = FootfallControls.Look;
            yaw = Mathf.Repeat(yaw + look.x, 360);
            pitch = Mathf.Clamp(pitch - look.y, -80, 80);
            var input = FootfallControls.Read(script != null ? script.Button : Buttons.None);
            input.Yaw = yaw;
            input.Pitch = pitch;
            return input;
        }

        void ShowPlayers()
        {
            foreach (var thing in client.Left)
            {
                if (thing.Kind != ThingKind.Player) continue;
                Destroy(characters[thing.Id].gameObject);
                characters.Remove(thing.Id);
            }
            foreach (var thing in client.Entered)
            {
                if (thing.Kind == ThingKind.Player) characters[thing.Id] = Instantiate(characterPrefab);
            }
            foreach (var player in client.Players) characters[player.Id].Show(player);
        }

        void PlaySound(GameEvent happened)
        {
            var isImpact = happened.Type == GameEventType.Land || happened.Type == GameEventType.Hit;
            var sound = isImpact ? impactSound : happened.Type == GameEventType.Footfall ? footstepSound : null;
            if (sound != null) AudioSource.PlayClipAtPoint(sound, happened.Position);
        }

        /// <summary>Each triangle goes in twice, once for each side, with corners of its own.</summary>
        void ShowLevel()
        {
            var shape = client.GetShape();
            var count = shape.Indices.Length;
            var corners = new Vector3[2 * count];
            var indices = new int[2 * count];
            for (var i = 0; i < count; i++) corners[i] = corners[2 * count - 1 - i] = shape.Vertices[shape.Indices[i]];
            for (var i = 0; i < indices.Length; i++) indices[i] = i;
            var mesh = new Mesh { indexFormat = UnityEngine.Rendering.IndexFormat.UInt32 };
            mesh.vertices = corners;
            mesh.triangles = indices;
            mesh.RecalculateNormals();
            if (shownLevel != 0) Destroy(levelMesh.sharedMesh);
            levelMesh.sharedMesh = mesh;
            shownLevel = client.Status.LevelVersion;
        }
    }
}
