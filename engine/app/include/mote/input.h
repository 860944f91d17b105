#pragma once

#include <bitset>
#include <glm/vec2.hpp>

namespace mote {

/// The keys that have no character, by their place in the US layout.
enum class KeyCode {
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    Insert,
    Delete,
    LeftShift,
    RightShift,
    LeftControl,
    RightControl,
    LeftAlt,
    RightAlt,
    LeftMeta,
    RightMeta,
    CapsLock,
    Menu,
    PrintScreen,
    ScrollLock,
    Pause,
    F1,
    F2,
    F3,
    F4,
    F5,
    F6,
    F7,
    F8,
    F9,
    F10,
    F11,
    F12,
    NumLock,
    KeypadDivide,
    KeypadMultiply,
    KeypadMinus,
    KeypadPlus,
    KeypadEnter,
    Keypad1,
    Keypad2,
    Keypad3,
    Keypad4,
    Keypad5,
    Keypad6,
    Keypad7,
    Keypad8,
    Keypad9,
    Keypad0,
    KeypadPeriod
};

/// The first gamepad that is plugged in. Without one, nothing is pressed.
struct Gamepad {
    /// The four face buttons go by their places, since their labels differ: `South` is an Xbox pad's A.
    enum class Button {
        South,
        East,
        West,
        North,
        Back,
        Guide,
        Start,
        LeftStick,
        RightStick,
        LeftShoulder,
        RightShoulder,
        Up,
        Down,
        Left,
        Right
    };

    bool isConnected = false;
    glm::vec2 leftStick{0};  ///< At most 1 long, with +Y up. A stick at rest gives exactly 0.
    glm::vec2 rightStick{0};
    float leftTrigger = 0;  ///< 0..1.
    float rightTrigger = 0;
    std::bitset<16> buttonsHeld{};
    std::bitset<16> buttonsPressed{};

    [[nodiscard]] bool isHeld(Button button) const { return buttonsHeld[static_cast<std::size_t>(button)]; }
    [[nodiscard]] bool wasPressed(Button button) const { return buttonsPressed[static_cast<std::size_t>(button)]; }
};

/// What the user did during one frame.
struct Input {
    double seconds = 0;           ///< Time since the previous frame.
    glm::vec2 mouseMotion{0};     ///< In window heights, with +Y down.
    glm::vec2 mousePosition{-1};  ///< In pixels from the top left. Negative while the mouse is outside the window.
    float wheel = 0;              ///< Notches of scrolling up, as the system is set.
    bool leftButton = false;
    bool middleButton = false;
    bool rightButton = false;
    bool shift = false;
    /// Indexed by a key's lower-case ASCII character in the US layout, so that WASD is in one place on any keyboard.
    std::bitset<128> keysHeld{};
    std::bitset<128> keysPressed{};
    /// Indexed by `KeyCode`.
    std::bitset<64> codesHeld{};
    std::bitset<64> codesPressed{};
    Gamepad gamepad{};

    [[nodiscard]] bool isHeld(char key) const { return keysHeld[static_cast<unsigned char>(key) % 128U]; }
    [[nodiscard]] bool wasPressed(char key) const { return keysPressed[static_cast<unsigned char>(key) % 128U]; }
    [[nodiscard]] bool isHeld(KeyCode key) const { return codesHeld[static_cast<std::size_t>(key)]; }
    [[nodiscard]] bool wasPressed(KeyCode key) const { return codesPressed[static_cast<std::size_t>(key)]; }
};

}  // namespace mote
