#include "gui.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <algorithm>
#include <array>
#include <utility>

#include "theme.h"

namespace mote::editor {
namespace {

/// In the order of `Gui::Font`.
constexpr std::array<gui::FontFace, 4> faces{{{"Inter-Regular.otf", 15},
                                              {"Inter-Regular.otf", 13},
                                              {"Inter-SemiBold.otf", 15, "seguisb.ttf"},
                                              {"DejaVuSansMono.ttf", 14, "consola.ttf"}}};

/// The interface's scale by the display's DPI, for systems that don't scale windows themselves.
float displayScale(SDL_Window* window) {
    constexpr float usualDpi = 96;
    float dpi = usualDpi;
    SDL_GetDisplayDPI(std::max(SDL_GetWindowDisplayIndex(window), 0), nullptr, &dpi, nullptr);
    // Windows gives the scale that its user has chosen, and X11 only what the monitor says of its size.
    const float least = std::string_view(SDL_GetPlatform()) == "Windows" ? 1.2F : 1.4F;
    return dpi < least * usualDpi ? 1 : std::min(std::floor(dpi / usualDpi * 4) / 4, 3.0F);
}

}  // namespace

Gui::Gui(float scale) {
    SDL_Window* window = SDL_GL_GetCurrentWindow();
    int points = 1;
    int pixels = 1;
    SDL_GetWindowSize(window, &points, nullptr);
    SDL_GL_GetDrawableSize(window, &pixels, nullptr);
    const float density = static_cast<float>(pixels) / static_cast<float>(std::max(points, 1));
    if (scale <= 0) scale = density > 1 ? 1 : displayScale(window);

    context_ = std::make_unique<gui::Context>(faces, scale, density, window);
    ImGuiIO& io = ImGui::GetIO();
    io.UserData = this;
    io.ConfigDragClickToInputText = true;
    theme::apply(scale);
}

bool Gui::handle(const SDL_Event& event) {
    context_->handle(event);
    hasInput_ = true;
    if (event.type == SDL_TEXTINPUT) context_->needGlyphsOf(event.text.text);
    if (event.type == SDL_KEYUP) held_.erase(event.key.keysym.sym);
    if (event.type != SDL_KEYDOWN) return event.type != SDL_MOUSEBUTTONDOWN && event.type != SDL_MOUSEBUTTONUP;
    held_.insert(event.key.keysym.sym);
    presses_.push_back({event.key.keysym.sym, (event.key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0,
                        (event.key.keysym.mod & KMOD_SHIFT) != 0});
    return false;
}

void Gui::beginFrame() {
    if (puppet) {
        puppet->landmarks.clear();
        const gui::Mouse mouse{puppet->mouse, puppet->button == 0, puppet->button == 1, puppet->button == 2};
        context_->beginFrame(&mouse, 1.0F / 30);
    } else {
        context_->beginFrame();
    }
    if (std::exchange(hasInput_, false)) lastInputTime_ = ImGui::GetTime();
    // An Escape that closes a menu does nothing else.
    if (wasPressed(SDLK_ESCAPE) && !ImGui::GetIO().WantTextInput && gui::closeTopMenu()) presses_.clear();
}

void Gui::endFrame() {
    ImGui::Render();
    presses_.clear();
}

bool Gui::wasPressed(int key, bool withControl, bool withShift) const {
    return std::any_of(presses_.begin(), presses_.end(), [&](const Press& press) {
        return press.key == key && press.withControl == withControl && press.withShift == withShift;
    });
}

bool Gui::takePress(int key) {
    return std::erase_if(presses_, [key](const Press& press) { return press.key == key; }) > 0;
}

void landmark(const std::string& name) {
    std::optional<Gui::Puppet>& puppet = Gui::current().puppet;
    if (!puppet) return;
    puppet->landmarks[name] = {toGlm(ImGui::GetItemRectMin()), toGlm(ImGui::GetItemRectMax())};
    const float top = ImGui::GetWindowPos().y;
    const bool isInView =
        ImGui::GetItemRectMin().y >= top && ImGui::GetItemRectMax().y <= top + ImGui::GetWindowHeight();
    if (name == puppet->sought && !isInView) ImGui::SetScrollHereY();
}

void landmark(const std::string& name, glm::vec2 place) {
    if (std::optional<Gui::Puppet>& puppet = Gui::current().puppet) puppet->landmarks[name] = {place, place};
}

}  // namespace mote::editor
