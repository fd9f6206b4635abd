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

        readonly Dictionary<uint, FootfallCharacter> characters = new Dictionary<uint, FootfallCharacter>();
        Client client;
        float yaw, pitch;
        uint shownLevel;

        void Start()
        {
            // A connection that is not updated times out.
            Application.runInBackground = true;
            var options = new ClientOptions { SyncEvents = true };
            // A real game gets its token from its backend, which keeps the key.
            client = server == ""
                ? Client.OpenLocal(null, options)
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

            foreach (var player in client.Players)
            {
                if (!characters.ContainsKey(player.Id)) characters[player.Id] = Instantiate(characterPrefab);
                characters[player.Id].Show(player);
            }
            if (characters.Count > client.Players.Count) RemoveOneWhoLeft();
            foreach (var happened in client.Events)
            {
                var isImpact = happened.Type == GameEventType.Land || happened.Type == GameEventType.Hit;
                if (isImpact && impactSound != null) AudioSource.PlayClipAtPoint(impactSound, happened.Position);
            }

            Player own;
            if (!client.TryGetOwnPlayer(out own)) return;
            view.rotation = Quaternion.Euler(pitch, yaw, 0);
            view.position = (Vector3)own.Position + Vector3.up * 1.4f - view.forward * 3.5f;
        }

        PlayerInput ReadInput()
        {
            yaw = Mathf.Repeat(yaw + 2 * Input.GetAxis("Mouse X"), 360);
            pitch = Mathf.Clamp(pitch - 2 * Input.GetAxis("Mouse Y"), -80, 80);
            return new PlayerInput
            {
                Right = Input.GetAxisRaw("Horizontal"),
                Forward = Input.GetAxisRaw("Vertical"),
                Yaw = yaw,
                Pitch = pitch,
                Held = Input.GetKey(KeyCode.LeftShift) ? Buttons.Run : Buttons.None,
                Pressed = Press(KeyCode.Space, Buttons.Jump) | Press(KeyCode.C, Buttons.Slide) |
                          Press(KeyCode.Q, Buttons.Roll) | Press(KeyCode.Mouse0, Buttons.Attack) |
                          Press(KeyCode.Mouse1, Buttons.Lock) | Press(KeyCode.Alpha1, Buttons.Weapon1) |
                          Press(KeyCode.Alpha2, Buttons.Weapon2),
            };
        }

        static Buttons Press(KeyCode key, Buttons button) => Input.GetKeyDown(key) ? button : Buttons.None;

        void RemoveOneWhoLeft()
        {
            foreach (var pair in characters)
            {
                Player player;
                if (client.TryGetPlayer(pair.Key, out player)) continue;
                Destroy(pair.Value.gameObject);
                characters.Remove(pair.Key);
                return;
            }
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
