using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Footfall.Samples
{
    /// <summary>
    /// Shows what a game's script adds: its entities, its events and the match's fields. Put it beside a
    /// <see cref="FootfallSession"/>.
    /// </summary>
    public sealed class FootfallScript : MonoBehaviour
    {
        [Tooltip("Each is named after a kind of entity, such as flag. Other kinds are not shown.")]
        public GameObject[] entityPrefabs = new GameObject[0];
        [Tooltip("The script's button that the key F presses.")]
        public string button = "dash";
        [Tooltip("An int field of the match to show, or an array of them.")]
        public string scoreField = "score";

        readonly Dictionary<uint, GameObject> entities = new Dictionary<uint, GameObject>();
        Declaration[] kinds;
        Dictionary<GameEventType, Declaration> events;
        uint sceneVersion;
        Field score;
        Client client;

        /// <summary>Gives the event's declaration, and the holder with which to read its fields.</summary>
        public event Action<Declaration, uint> EventHappened;

        public Buttons Button { get; private set; }

        public void Show(Client updated)
        {
            client = updated;
            if (client.Status.SceneVersion != sceneVersion) ReadDeclarations();
            foreach (var thing in client.Left)
            {
                GameObject gone;
                if (thing.Kind != ThingKind.Entity || !entities.TryGetValue(thing.Id, out gone)) continue;
                Destroy(gone);
                entities.Remove(thing.Id);
            }
            foreach (var entity in client.Entities) Place(entity);
            for (var i = 0; i < client.Events.Count; i++)
            {
                Declaration declared;
                if (events.TryGetValue(client.Events[i].Type, out declared)) EventHappened?.Invoke(declared, (uint)i);
            }
        }

        /// <summary>A reload may renumber everything.</summary>
        void ReadDeclarations()
        {
            sceneVersion = client.Status.SceneVersion;
            kinds = client.GetDeclarations(Declared.Entity);
            events = client.GetDeclarations(Declared.Event).ToDictionary(declared => declared.EventType);
            Button = client.GetDeclarations(Declared.Button).FirstOrDefault(declared => declared.Name == button)?.Button ?? Buttons.None;
            score = client.FindDeclaration(Declared.Match).Fields.FirstOrDefault(field => field.Name == scoreField && field.Type == DataType.Int);
            foreach (var shown in entities.Values) Destroy(shown);
            entities.Clear();
        }

        void Place(Entity entity)
        {
            GameObject shown;
            if (!entities.TryGetValue(entity.Id, out shown)) entities[entity.Id] = shown = Spawn(kinds[entity.Kind].Name);
            shown.transform.SetPositionAndRotation(entity.Position, entity.Rotation);
        }

        GameObject Spawn(string kind)
        {
            var prefab = entityPrefabs.FirstOrDefault(each => each != null && each.name == kind);
            return prefab != null ? Instantiate(prefab) : new GameObject(kind);
        }

        void OnGUI()
        {
            if (score == null) return;
            var items = Enumerable.Range(0, Math.Max(1, score.Count)).Select(item => client.ReadInt(score, 0, item));
            GUILayout.Label(string.Join(" : ", items));
        }
    }
}
