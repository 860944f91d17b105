#pragma once

#include <bitset>
#include <glm/vec2.hpp>
#include <memory>
#include <string>

namespace mote {

/// What the user did during one frame.
struct Input {
    double seconds = 0;           ///< Since the frame before.
    glm::vec2 mouseMotion{0};     ///< In window heights, with +Y down.
    glm::vec2 mousePosition{-1};  ///< In pixels from the top left. Negative while it is elsewhere.
    float wheel = 0;              ///< Notches of scrolling up, as the system is set.
    bool leftButton = false;
    bool middleButton = false;
    bool rightButton = false;
    bool shift = false;
    /// By the lower-case ASCII character that a key has in the US layout, so that WASD is in one place everywhere.
    std::bitset<128> keysHeld{};
    std::bitset<128> keysPressed{};

    [[nodiscard]] bool isHeld(char key) const { return keysHeld[static_cast<unsigned char>(key) % 128U]; }
    [[nodiscard]] bool wasPressed(char key) const { return keysPressed[static_cast<unsigned char>(key) % 128U]; }
};

struct WindowSettings {
    std::string title = "Mote";
    glm::ivec2 size{1280, 720};
    /// Only a context, for drawing into pictures. It needs no display.
    bool headless = false;
};

/// A window with an OpenGL context of 3.3 or later, which is current on the thread that made it.
/// It must outlive the renderers that use it.
class Window {
public:
    /// Throws `Error` if there is no OpenGL. Without a display it is headless, whatever the settings say.
    explicit Window(const WindowSettings& settings = {});
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] bool isHeadless() const;
    /// In pixels.
    [[nodiscard]] glm::ivec2 size() const;
    /// Its context, for the calling thread. With several windows, do it before drawing into each.
    void makeCurrent();
    void setTitle(const std::string& title);

    /// Starts a frame and gathers its input. False once the user has closed the window. It empties SDL's event queue,
    /// so a game with its own SDL loop must not call it.
    bool nextFrame();
    [[nodiscard]] const Input& input() const;
    /// Shows the frame, in step with the display.
    void present();

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace mote
