#pragma once

#include <mote/input.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>

namespace mote::detail {

void noteKey(Input& input, SDL_Scancode key, bool isDown);

/// Opens the first gamepad, and the next when that is unplugged.
class GamepadReader {
public:
    GamepadReader() : isStarted_(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) {}
    GamepadReader(const GamepadReader&) = delete;
    GamepadReader& operator=(const GamepadReader&) = delete;
    ~GamepadReader();

    /// Notes button presses, so that one which ends within the same frame isn't lost.
    void handle(const SDL_Event& event);
    /// Call once a frame, after the events.
    Gamepad read();

private:
    bool isStarted_;
    SDL_GameController* pad_ = nullptr;
    Gamepad last_;
    std::bitset<16> pressed_;
};

}  // namespace mote::detail
