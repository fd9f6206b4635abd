using UnityEngine;
#if ENABLE_INPUT_SYSTEM
using UnityEngine.InputSystem;
#endif

namespace Footfall.Samples
{
    /// <summary>
    /// Reads the keyboard and the mouse: through the Input System where it is active, and otherwise through
    /// the old Input Manager.
    /// </summary>
    public static class FootfallControls
    {
#if ENABLE_INPUT_SYSTEM
        const float DegreesPerPixel = 0.2f;

        public static Vector2 Look => Mouse.current == null ? Vector2.zero : Mouse.current.delta.ReadValue() * DegreesPerPixel;

        /// <summary>The key F is <paramref name="scriptButton"/>.</summary>
        public static FootfallInput Read(Buttons scriptButton)
        {
            var input = new FootfallInput();
            var keys = Keyboard.current;
            if (keys != null)
            {
                input.Right = keys.dKey.ReadValue() - keys.aKey.ReadValue();
                input.Forward = keys.wKey.ReadValue() - keys.sKey.ReadValue();
                Add(ref input, keys.leftShiftKey, Buttons.Run);
                Add(ref input, keys.spaceKey, Buttons.Jump);
                Add(ref input, keys.cKey, Buttons.Slide);
                Add(ref input, keys.qKey, Buttons.Roll);
                Add(ref input, keys.digit1Key, Buttons.Weapon1);
                Add(ref input, keys.digit2Key, Buttons.Weapon2);
                Add(ref input, keys.leftCtrlKey, Buttons.Crouch);
                Add(ref input, keys.eKey, Buttons.Grab);
                Add(ref input, keys.fKey, scriptButton);
            }
            if (Mouse.current != null)
            {
                Add(ref input, Mouse.current.leftButton, Buttons.Attack);
                Add(ref input, Mouse.current.rightButton, Buttons.Lock);
            }
            return input;
        }

        static void Add(ref FootfallInput input, UnityEngine.InputSystem.Controls.ButtonControl control, Buttons button)
        {
            if (control.isPressed) input.Held |= button;
            if (control.wasPressedThisFrame) input.Pressed |= button;
        }
#else
        public static Vector2 Look => new Vector2(Input.GetAxis("Mouse X"), Input.GetAxis("Mouse Y")) * 2;

        /// <summary>The key F is <paramref name="scriptButton"/>.</summary>
        public static FootfallInput Read(Buttons scriptButton)
        {
            var input = new FootfallInput { Right = Input.GetAxisRaw("Horizontal"), Forward = Input.GetAxisRaw("Vertical") };
            Add(ref input, KeyCode.LeftShift, Buttons.Run);
            Add(ref input, KeyCode.Space, Buttons.Jump);
            Add(ref input, KeyCode.C, Buttons.Slide);
            Add(ref input, KeyCode.Q, Buttons.Roll);
            Add(ref input, KeyCode.Alpha1, Buttons.Weapon1);
            Add(ref input, KeyCode.Alpha2, Buttons.Weapon2);
            Add(ref input, KeyCode.LeftControl, Buttons.Crouch);
            Add(ref input, KeyCode.E, Buttons.Grab);
            Add(ref input, KeyCode.F, scriptButton);
            Add(ref input, KeyCode.Mouse0, Buttons.Attack);
            Add(ref input, KeyCode.Mouse1, Buttons.Lock);
            return input;
        }

        static void Add(ref FootfallInput input, KeyCode key, Buttons button)
        {
            if (Input.GetKey(key)) input.Held |= button;
            if (Input.GetKeyDown(key)) input.Pressed |= button;
        }
#endif
    }
}
