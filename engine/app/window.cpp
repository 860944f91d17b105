#include <mote/result.h>
#include <mote/window.h>

#include "gl_objects.h"
#include "input_devices.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <string_view>

namespace mote {
namespace {

[[noreturn]] void fail(const std::string& action) {
    throw Error({{.message = "can't " + action + ": " + SDL_GetError() +
                             ". Mote needs OpenGL 3.3; without a GPU, install Mesa (libegl1 and libgl1-mesa-dri)"}});
}

bool hasDisplay() {
#ifdef __linux__
    const auto isSet = [](const char* name) { return SDL_getenv(name) != nullptr && *SDL_getenv(name) != '\0'; };
    return isSet("DISPLAY") || isSet("WAYLAND_DISPLAY");
#else
    return true;
#endif
}

/// SDL counts its users, so windows may come and go in any order.
class Video {
public:
    Video() {
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        // Otherwise SDL tries each kind of display, and some of them complain; sdl2-compat even insists on X11.
        if (!hasDisplay() && std::getenv("SDL_VIDEODRIVER") == nullptr)
            SDL_SetHintWithPriority("SDL_VIDEODRIVER", "offscreen", SDL_HINT_OVERRIDE);
        if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) fail("start SDL's video");
    }
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video() { SDL_QuitSubSystem(SDL_INIT_VIDEO); }
};

}  // namespace

struct Window::Data {
    Video video;
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window{nullptr, SDL_DestroyWindow};
    std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> context{nullptr, SDL_GL_DeleteContext};
    std::optional<detail::GamepadReader> gamepad;  ///< Started by the first frame, since starting it is slow.
    bool isHeadless = false;
    bool isOpen = true;
    Input input;
    Input gathered;  ///< The input collected for the next frame.
    std::optional<std::chrono::steady_clock::time_point> lastFrame;

    /// The window that an event belongs to, or null. SDL has one queue for all windows.
    static Data* ownerOf(const SDL_Event& event) {
        const bool hasWindow = event.type == SDL_WINDOWEVENT ||
                               (event.type >= SDL_KEYDOWN && event.type <= SDL_KEYUP) ||
                               (event.type >= SDL_MOUSEMOTION && event.type <= SDL_MOUSEWHEEL);
        // All of these event types have the window's id at the same offset.
        SDL_Window* window = hasWindow ? SDL_GetWindowFromID(event.window.windowID) : nullptr;
        return window != nullptr ? static_cast<Data*>(SDL_GetWindowData(window, "mote")) : nullptr;
    }

    void handle(const SDL_Event& event) {
        if (event.type == SDL_QUIT || (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE))
            isOpen = false;
        if (event.type == SDL_MOUSEMOTION) gathered.mouseMotion += glm::vec2(event.motion.xrel, event.motion.yrel);
        if (event.type == SDL_MOUSEWHEEL) gathered.wheel += static_cast<float>(event.wheel.y);
        if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT) gathered.leftButton = true;
        if ((event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) || event.key.repeat != 0) return;
        detail::noteKey(gathered, event.key.keysym.scancode, event.type == SDL_KEYDOWN);
    }
};

Window::Window(const WindowSettings& settings) : data_(std::make_unique<Data>()) {
    data_->isHeadless = settings.headless || std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen";
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
        SDL_GL_SetAttribute(channel, 8);

    const Uint32 manner =
        data_->isHeadless ? Uint32{SDL_WINDOW_HIDDEN} : Uint32{SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI};
    data_->window.reset(SDL_CreateWindow(settings.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                         settings.size.x, settings.size.y, SDL_WINDOW_OPENGL | manner));
    if (!data_->window) fail("make a window");
    SDL_SetWindowData(data_->window.get(), "mote", data_.get());
    // Some drivers give just the version that is asked for, and compute shaders need 4.3.
    for (int major = 4; major >= 3 && !data_->context; major--) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
        data_->context.reset(SDL_GL_CreateContext(data_->window.get()));
    }
    if (!data_->context) fail("make an OpenGL context");
    if (!data_->isHeadless) SDL_GL_SetSwapInterval(1);
    const gl::Context loadsFunctions;
}

Window::~Window() = default;

bool Window::isHeadless() const { return data_->isHeadless; }

glm::ivec2 Window::size() const {
    glm::ivec2 size(0);
    SDL_GL_GetDrawableSize(data_->window.get(), &size.x, &size.y);
    return {std::max(size.x, 1), std::max(size.y, 1)};
}

void Window::makeCurrent() {
    if (SDL_GL_MakeCurrent(data_->window.get(), data_->context.get()) != 0) fail("make a window's context current");
}

void Window::setTitle(const std::string& title) { SDL_SetWindowTitle(data_->window.get(), title.c_str()); }

bool Window::nextFrame() {
    detail::GamepadReader& gamepad = data_->gamepad ? *data_->gamepad : data_->gamepad.emplace();
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        Data* owner = event.type == SDL_QUIT ? data_.get() : Data::ownerOf(event);
        if (owner != nullptr) owner->handle(event);
        gamepad.handle(event);
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
    }
    Input& input = data_->input =
        std::exchange(data_->gathered, {.keysHeld = data_->gathered.keysHeld, .codesHeld = data_->gathered.codesHeld});
    input.gamepad = gamepad.read();
    const auto now = std::chrono::steady_clock::now();
    input.seconds = std::chrono::duration<double>(now - data_->lastFrame.value_or(now)).count();
    data_->lastFrame = now;

    int height = 1;
    SDL_GetWindowSize(data_->window.get(), nullptr, &height);
    input.mouseMotion /= static_cast<float>(std::max(height, 1));
    glm::ivec2 mouse(0);
    const bool hasMouse = SDL_GetMouseFocus() == data_->window.get();
    const Uint32 buttons = hasMouse ? SDL_GetMouseState(&mouse.x, &mouse.y) : 0;
    if (hasMouse) input.mousePosition = mouse * size().y / std::max(height, 1);
    // A click that is over within one frame counts for that frame.
    input.leftButton = input.leftButton || (buttons & SDL_BUTTON_LMASK) != 0;
    input.middleButton = (buttons & SDL_BUTTON_MMASK) != 0;
    input.rightButton = (buttons & SDL_BUTTON_RMASK) != 0;
    input.shift = (SDL_GetModState() & KMOD_SHIFT) != 0;
    return data_->isOpen;
}

const Input& Window::input() const { return data_->input; }

void Window::present() { SDL_GL_SwapWindow(data_->window.get()); }

}  // namespace mote
