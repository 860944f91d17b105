#include "user.h"

#include "ui/screenshot.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <sstream>

#include "support/context.h"

namespace test {

Path pathOf(const std::string& steps) {
    Path path;
    std::istringstream in(steps);
    for (std::string step; std::getline(in, step, '/');) path.steps.push_back(step);
    return path;
}

User::Visit::Visit() : window_((needContext(), SDL_GL_GetCurrentWindow())), context_(SDL_GL_GetCurrentContext()) {}

User::Visit::~Visit() { SDL_GL_MakeCurrent(static_cast<SDL_Window*>(window_), context_); }

User::User(const std::filesystem::path& home, Registry registry, glm::ivec2 size, float scale)
    : window_({.size = size, .headless = true}), gui_(scale), editor_({home, MOTE_SOURCE_DIR, std::move(registry)}) {
    gui_.puppet = editor::Gui::Puppet();
    wait(3);
}

void User::wait(int frames) {
    for (int frame = 0; frame < frames; frame++) {
        gui_.beginFrame();
        editor_.update();
        gui_.endFrame();
    }
}

std::string User::reads(const std::string& start) const {
    const auto found = gui_.puppet->landmarks.lower_bound(start);
    const bool isThere = found != gui_.puppet->landmarks.end() && found->first.starts_with(start);
    return isThere ? found->first.substr(start.size()) : "";
}

glm::vec2 User::place(const std::string& name, glm::vec2 share) {
    gui_.puppet->sought = name;
    wait(3);
    gui_.puppet->sought.clear();
    INFO("looking for ", name, " with this file:\n", text());
    REQUIRE(sees(name));
    const glm::vec4 corners = gui_.puppet->landmarks.at(name);
    // Nothing that a user needs may be cut off by the window.
    CHECK(glm::all(glm::greaterThanEqual(corners, glm::vec4(0))));
    CHECK(glm::all(glm::lessThanEqual(corners, glm::vec4(window_.size(), window_.size()))));
    return glm::mix(glm::vec2(corners), glm::vec2(corners.z, corners.w), share);
}

void User::hover(glm::vec2 point) {
    gui_.puppet->mouse = glm::round(point);
    wait(2);
}

void User::click(glm::vec2 point, int times, int button) {
    actions++;
    // Long enough not to make a double click with the one before.
    if (glm::distance(point, gui_.puppet->mouse) < 8) wait(10);
    hover(point);
    for (int time = 0; time < times; time++) {
        gui_.puppet->button = button;
        wait();
        gui_.puppet->button = -1;
        wait();
    }
    wait(2);
}

void User::click(const std::string& name, With held) {
    const glm::vec2 point = place(name);
    const int key = held == With::Shift ? SDLK_LSHIFT : SDLK_LCTRL;
    sendKey(key, true, held);
    click(point);
    sendKey(key, false, held);
}

void User::drag(const std::string& from, const std::string& to) {
    const glm::vec2 end = place(to);
    drag(place(from), end);
}

void User::choose(const std::string& menu, const std::string& item) {
    click(menu);
    click(std::string("menu/").append(item));
}

void User::turnWheel(int notches) {
    SDL_Event event{};
    event.type = SDL_MOUSEWHEEL;
    event.wheel.windowID = SDL_GetWindowID(SDL_GL_GetCurrentWindow());
    actions++;
    event.wheel.y = notches > 0 ? 1 : -1;
    event.wheel.preciseY = static_cast<float>(event.wheel.y);
    for (int notch = 0; notch < std::abs(notches); notch++) {
        gui_.handle(event);
        wait();
    }
}

void User::drag(glm::vec2 from, glm::vec2 to, int button) {
    actions++;
    wait(10);
    hover(from);
    gui_.puppet->button = button;
    wait();
    constexpr int steps = 6;
    for (int step = 1; step <= steps; step++) hover(glm::mix(from, to, static_cast<float>(step) / steps));
    gui_.puppet->button = -1;
    wait(3);
}

void User::sendKey(int key, bool isDown, With with) {
    constexpr std::array<int, 4> modifiers{0, KMOD_LCTRL, KMOD_LSHIFT, KMOD_LCTRL | KMOD_LSHIFT};
    const int held = isDown ? modifiers.at(static_cast<std::size_t>(with)) : 0;
    SDL_SetModState(static_cast<SDL_Keymod>(held));
    SDL_Event event{};
    event.type = isDown ? SDL_KEYDOWN : SDL_KEYUP;
    event.key.windowID = SDL_GetWindowID(SDL_GL_GetCurrentWindow());
    event.key.keysym = {SDL_GetScancodeFromKey(key), key, static_cast<Uint16>(held), 0};
    gui_.handle(event);
    wait(2);
}

void User::press(int key, With with) {
    actions++;
    sendKey(key, true, with);
    sendKey(key, false, with);
}

void User::type(const std::string& text) {
    actions++;
    for (const char letter : text) {
        SDL_Event event{};
        event.type = SDL_TEXTINPUT;
        event.text.windowID = SDL_GetWindowID(SDL_GL_GetCurrentWindow());
        event.text.text[0] = letter;
        gui_.handle(event);
    }
    wait(2);
}

void User::enter(const std::string& name, const std::string& text) {
    const int before = actions;
    click(name);
    press('a', With::Control);
    type(text);
    press('\r');
    actions = before + 1;
}

void User::enterColor(const std::string& name, const std::string& hex) {
    click(name);
    enter("picker/hex", hex);
    click(glm::vec2(window_.size()) - 4.0F);
}

void User::open(const std::filesystem::path& file) {
    editor_.files().drop(file);
    wait(3);
}

void User::nameFile(const std::filesystem::path& file) { enter("file/name", file.string()); }

void User::picture(const std::string& name, std::optional<double> seconds) {
    const char* folder = std::getenv("MOTE_PICTURES");
    if (folder == nullptr) return;
    editor::Preview& preview = workspace().preview;
    const bool wasPaused = preview.isPaused();
    if (seconds) {
        preview.setPaused(true);
        preview.seek(*seconds);
    }
    wait(seconds ? 20 : 90);
    savePng(look(), std::filesystem::path(folder) / (name + ".png")).check();
    preview.setPaused(wasPaused);
}

Image User::look() {
    wait();
    return editor::screenshot(editor_, gui_, window_.size());
}

}  // namespace test
