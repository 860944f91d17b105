#include "input_devices.h"
#include "support/support.h"

using namespace test;

TEST_CASE("every key is held and pressed under its own character or code") {
    for (const auto& [scancode, letter] : std::map<SDL_Scancode, char>{{SDL_SCANCODE_W, 'w'},
                                                                       {SDL_SCANCODE_BACKSLASH, '\\'},
                                                                       {SDL_SCANCODE_SEMICOLON, ';'},
                                                                       {SDL_SCANCODE_GRAVE, '`'},
                                                                       {SDL_SCANCODE_SLASH, '/'}}) {
        Input input;
        detail::noteKey(input, scancode, true);
        CHECK((input.isHeld(letter) && input.wasPressed(letter) && input.keysHeld.count() == 1 &&
               input.codesHeld.none()));
    }
    for (const auto& [scancode, code] : std::map<SDL_Scancode, KeyCode>{{SDL_SCANCODE_UP, KeyCode::Up},
                                                                        {SDL_SCANCODE_RCTRL, KeyCode::RightControl},
                                                                        {SDL_SCANCODE_PAUSE, KeyCode::Pause},
                                                                        {SDL_SCANCODE_F12, KeyCode::F12},
                                                                        {SDL_SCANCODE_KP_ENTER, KeyCode::KeypadEnter},
                                                                        {SDL_SCANCODE_KP_0, KeyCode::Keypad0}}) {
        Input input;
        detail::noteKey(input, scancode, true);
        CHECK((input.isHeld(code) && input.codesHeld.count() == 1));
        detail::noteKey(input, scancode, false);
        CHECK((!input.isHeld(code) && input.wasPressed(code)));
    }
}

TEST_CASE("a gamepad is found when it is plugged in, has a dead zone, and lets go when it is pulled out") {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    // Hides any real one.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    detail::GamepadReader reader;
    const auto frame = [&reader] {
        SDL_JoystickUpdate();
        return reader.read();
    };
    CHECK_FALSE(frame().isConnected);
    const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, 15, 0);
    SDL_Joystick* pad = SDL_JoystickOpen(index);
    REQUIRE(frame().isConnected);
    frame();
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_Y, 1);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -19660);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 5000);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
    const Gamepad first = frame();
    CHECK((first.wasPressed(Gamepad::Button::North) && first.buttonsHeld.count() == 1 &&
           first.rightStick == glm::vec2(0) && first.rightTrigger == 1));
    CHECK_NEAR(first.leftStick, glm::vec2(0, 0.5), 1e-3);
    const Gamepad second = frame();
    CHECK((second.isHeld(Gamepad::Button::North) && second.buttonsPressed.none()));
    SDL_JoystickClose(pad);
    SDL_JoystickDetachVirtual(index);
    const Gamepad gone = frame();
    CHECK((!gone.isConnected && gone.buttonsHeld.none()));
}
