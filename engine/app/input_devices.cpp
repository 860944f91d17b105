#include "input_devices.h"

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <optional>
#include <string_view>
#include <utility>

namespace mote::detail {
namespace {

constexpr std::size_t gamepadButtons = SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1;

char characterOf(SDL_Scancode code) {
    if (code >= SDL_SCANCODE_A && code <= SDL_SCANCODE_Z) return static_cast<char>('a' + (code - SDL_SCANCODE_A));
    constexpr std::string_view following = "1234567890\n\x1b\b\t -=[]\\\\;'`,./";
    const auto index = static_cast<std::size_t>(code - SDL_SCANCODE_1);
    return index < following.size() ? following[index] : '\0';
}

std::optional<KeyCode> keyCodeOf(SDL_Scancode code) {
    const auto inRun = [code](SDL_Scancode first, KeyCode own) {
        return static_cast<KeyCode>(static_cast<int>(own) + (code - first));
    };
    if (code >= SDL_SCANCODE_F1 && code <= SDL_SCANCODE_F12) return inRun(SDL_SCANCODE_F1, KeyCode::F1);
    if (code >= SDL_SCANCODE_NUMLOCKCLEAR && code <= SDL_SCANCODE_KP_PERIOD)
        return inRun(SDL_SCANCODE_NUMLOCKCLEAR, KeyCode::NumLock);
    // These scancodes are in the order of `KeyCode`.
    constexpr std::array others{
        SDL_SCANCODE_LEFT,        SDL_SCANCODE_RIGHT,      SDL_SCANCODE_UP,       SDL_SCANCODE_DOWN,
        SDL_SCANCODE_HOME,        SDL_SCANCODE_END,        SDL_SCANCODE_PAGEUP,   SDL_SCANCODE_PAGEDOWN,
        SDL_SCANCODE_INSERT,      SDL_SCANCODE_DELETE,     SDL_SCANCODE_LSHIFT,   SDL_SCANCODE_RSHIFT,
        SDL_SCANCODE_LCTRL,       SDL_SCANCODE_RCTRL,      SDL_SCANCODE_LALT,     SDL_SCANCODE_RALT,
        SDL_SCANCODE_LGUI,        SDL_SCANCODE_RGUI,       SDL_SCANCODE_CAPSLOCK, SDL_SCANCODE_APPLICATION,
        SDL_SCANCODE_PRINTSCREEN, SDL_SCANCODE_SCROLLLOCK, SDL_SCANCODE_PAUSE};
    static_assert(others.size() == static_cast<std::size_t>(KeyCode::F1));
    const auto index = std::find(others.begin(), others.end(), code) - others.begin();
    return index < std::ssize(others) ? std::optional(static_cast<KeyCode>(index)) : std::nullopt;
}

/// Worn sticks rest a little off their middle.
glm::vec2 outsideDeadZone(glm::vec2 stick) {
    constexpr float deadZone = 0.2F;
    const float length = glm::length(stick);
    return length > deadZone ? stick / length * std::min((length - deadZone) / (1 - deadZone), 1.0F) : glm::vec2(0);
}

}  // namespace

void noteKey(Input& input, SDL_Scancode key, bool isDown) {
    const auto note = [isDown](auto& held, auto& pressed, std::size_t index) {
        held[index] = isDown;
        if (isDown) pressed[index] = true;
    };
    note(input.keysHeld, input.keysPressed, static_cast<unsigned char>(characterOf(key)));
    if (const std::optional<KeyCode> code = keyCodeOf(key))
        note(input.codesHeld, input.codesPressed, static_cast<std::size_t>(*code));
}

GamepadReader::~GamepadReader() {
    if (pad_ != nullptr) SDL_GameControllerClose(pad_);
    if (isStarted_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void GamepadReader::handle(const SDL_Event& event) {
    if (event.type == SDL_CONTROLLERBUTTONDOWN && event.cbutton.button < gamepadButtons &&
        SDL_GameControllerFromInstanceID(event.cbutton.which) == pad_)
        pressed_[event.cbutton.button] = true;
}

Gamepad GamepadReader::read() {
    if (pad_ != nullptr && SDL_GameControllerGetAttached(pad_) == SDL_FALSE)
        SDL_GameControllerClose(std::exchange(pad_, nullptr));
    for (int i = 0; isStarted_ && pad_ == nullptr && i < SDL_NumJoysticks(); i++) {
        if (SDL_IsGameController(i) == SDL_TRUE) pad_ = SDL_GameControllerOpen(i);
    }
    if (pad_ == nullptr) return last_ = {};
    const auto axis = [this](SDL_GameControllerAxis which) {
        return static_cast<float>(SDL_GameControllerGetAxis(pad_, which)) / SDL_JOYSTICK_AXIS_MAX;
    };
    Gamepad now{true, outsideDeadZone({axis(SDL_CONTROLLER_AXIS_LEFTX), -axis(SDL_CONTROLLER_AXIS_LEFTY)}),
                outsideDeadZone({axis(SDL_CONTROLLER_AXIS_RIGHTX), -axis(SDL_CONTROLLER_AXIS_RIGHTY)}),
                axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT), axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT)};
    // `Gamepad::Button` is in SDL's order.
    for (std::size_t i = 0; i < gamepadButtons; i++)
        now.buttonsHeld[i] = SDL_GameControllerGetButton(pad_, static_cast<SDL_GameControllerButton>(i)) != 0;
    now.buttonsPressed = std::exchange(pressed_, {}) | (now.buttonsHeld & ~last_.buttonsHeld);
    return last_ = now;
}

}  // namespace mote::detail
