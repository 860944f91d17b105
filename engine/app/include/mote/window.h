#pragma once

#include <mote/input.h>

#include <glm/vec2.hpp>
#include <memory>
#include <string>

namespace mote {

struct WindowSettings {
    std::string title = "Mote";
    glm::ivec2 size{1280, 720};
    /// Makes only an OpenGL context, for drawing off screen. No display is needed.
    bool headless = false;
};

/// A window with an OpenGL context of 3.3 or later, which is current on the thread that made it.
/// It must outlive the renderers that use it.
class Window {
public:
    /// Throws `Error` if there is no OpenGL. Without a display the window is headless, whatever the settings say.
    explicit Window(const WindowSettings& settings = {});
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] bool isHeadless() const;
    /// In pixels.
    [[nodiscard]] glm::ivec2 size() const;
    /// Makes the window's context current on the calling thread. With several windows, call before drawing into each.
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
