// The signatures of the parts of Unity that the sample uses. They let a compiler check the sample's use of the
// binding, and do nothing.

using System;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public static Vector2 zero;
        public Vector2(float x, float y) { this = zero; }
        public static Vector2 operator *(Vector2 a, float b) => a;
    }

    public struct Vector3
    {
        public float x, y, z;
        public static Vector3 up;
        public Vector3(float x, float y, float z) { this = up; }
        public static Vector3 operator +(Vector3 a, Vector3 b) => a;
        public static Vector3 operator -(Vector3 a, Vector3 b) => a;
        public static Vector3 operator *(Vector3 a, float b) => a;
    }

    public struct Quaternion
    {
        public Quaternion(float x, float y, float z, float w) { }
        public static Quaternion Euler(float x, float y, float z) => new Quaternion();
    }

    public static class Mathf
    {
        public const float PI = 0, Deg2Rad = 0;
        public static Func<float, float> Sin, Cos, Clamp01;
        public static Func<float, float, float> Max, Repeat;
        public static Func<float, float, float, float> Clamp, MoveTowards;
    }

    public class Object
    {
        public string name;
        public static T Instantiate<T>(T original) where T : Object => original;
        public static void Destroy(Object destroyed) { }
    }

    public class GameObject : Object
    {
        public Transform transform;
        public GameObject(string name) { }
    }

    public class Component : Object
    {
        public Transform transform;
        public GameObject gameObject;
        public T GetComponent<T>() => default(T);
    }

    public class Transform : Component
    {
        public Vector3 position, forward;
        public Quaternion rotation;
        public Action<Vector3, Quaternion> SetPositionAndRotation;
    }

    public enum AvatarIKGoal { LeftFoot, RightFoot, LeftHand, RightHand }

    public class Animator : Component
    {
        public static Func<string, int> StringToHash;
        public bool applyRootMotion;
        public Vector3 bodyPosition;
        public float leftFeetBottomHeight, rightFeetBottomHeight;
        public Action<int, int> SetInteger;
        public Action<int, float> SetFloat;
        public Action<int, bool> SetBool;
        public Func<AvatarIKGoal, Vector3> GetIKPosition;
        public Action<AvatarIKGoal, Vector3> SetIKPosition;
        public Action<AvatarIKGoal, Quaternion> SetIKRotation;
        public Action<AvatarIKGoal, float> SetIKPositionWeight, SetIKRotationWeight;
    }

    public class Mesh : Object
    {
        public Rendering.IndexFormat indexFormat;
        public Vector3[] vertices;
        public int[] triangles;
        public Action RecalculateNormals;
    }

    public class MonoBehaviour : Component { public bool enabled; }
    public class MeshFilter : Component { public Mesh sharedMesh; }
    public class AudioClip : Object { }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public class RequireComponent : Attribute { public RequireComponent(Type type) { } }
    public static class AudioSource { public static Action<AudioClip, Vector3> PlayClipAtPoint; }
    public static class Application { public static bool runInBackground; }
    public static class Debug { public static Action<object> Log; }
    public static class GUILayout { public static Action<string> Label; }
    public static class Time { public static float deltaTime; public static double realtimeSinceStartupAsDouble; }

    namespace Rendering { public enum IndexFormat { UInt32 } }

#if ENABLE_LEGACY_INPUT_MANAGER
    public enum KeyCode { LeftShift, LeftControl, Space, C, E, F, Q, Alpha1, Alpha2, Mouse0, Mouse1 }

    public static class Input
    {
        public static Func<string, float> GetAxis, GetAxisRaw;
        public static Func<KeyCode, bool> GetKey, GetKeyDown;
    }
#else
    namespace InputSystem
    {
        public class PlayerInput { }

        public class Keyboard
        {
            public static Keyboard current;
            public Controls.ButtonControl wKey, aKey, sKey, dKey, cKey, eKey, fKey, qKey;
            public Controls.ButtonControl spaceKey, leftShiftKey, leftCtrlKey, digit1Key, digit2Key;
        }

        public class Mouse
        {
            public static Mouse current;
            public Controls.ButtonControl leftButton, rightButton;
            public Controls.DeltaControl delta;
        }

        namespace Controls
        {
            public class ButtonControl { public bool isPressed, wasPressedThisFrame; public Func<float> ReadValue; }
            public class DeltaControl { public Func<Vector2> ReadValue; }
        }
    }
#endif
}

namespace AOT
{
    public class MonoPInvokeCallbackAttribute : Attribute { public MonoPInvokeCallbackAttribute(Type type) { } }
}
