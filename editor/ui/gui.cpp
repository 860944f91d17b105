#include "gui.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <algorithm>
#include <array>
#include <filesystem>

#if __has_include(<backends/imgui_impl_sdl.h>)
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#elif __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl2.h>
#else
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#endif

#include "theme.h"

namespace mote::editor {
namespace {

struct Face {
    const char* file;
    float points;
};

/// In the order of `Gui::Font`.
constexpr std::array<Face, 3> faces{{{"Inter-Regular.otf", 15}, {"Inter-Regular.otf", 13}, {"Inter-SemiBold.otf", 15}}};

void addFont(const Face& face, float scale) {
    // Latin, Greek and Cyrillic letters, and punctuation.
    static constexpr std::array<ImWchar, 7> letters{0x20, 0x17f, 0x370, 0x4ff, 0x2010, 0x2027, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    for (const char* folder : {"/usr/share/fonts/opentype/inter", "/usr/share/fonts/rsms-inter-fonts"}) {
        const std::filesystem::path path = std::filesystem::path(folder) / face.file;
        std::error_code ignored;
        if (std::filesystem::is_regular_file(path, ignored) &&
            atlas.AddFontFromFileTTF(path.string().c_str(), std::round(face.points * scale), nullptr, letters.data()) !=
                nullptr)
            return;
    }
    ImFontConfig builtIn;
    builtIn.SizePixels = std::round(13 * scale);
    atlas.AddFontDefault(&builtIn);
}

/// Where the system doesn't scale windows itself, it says how dense the display is.
float displayScale(SDL_Window* window) {
    constexpr float usualDpi = 96;
    float dpi = usualDpi;
    SDL_GetDisplayDPI(std::max(SDL_GetWindowDisplayIndex(window), 0), nullptr, &dpi, nullptr);
    return dpi < 1.4F * usualDpi ? 1 : std::min(std::floor(dpi / usualDpi * 4) / 4, 3.0F);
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

    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.UserData = this;
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
#if IMGUI_VERSION_NUM >= 19200
    for (const Face& face : faces) addFont(face, scale);
#else
    for (const Face& face : faces) addFont(face, scale * density);
    io.FontGlobalScale = 1 / density;
#endif
    theme::apply(scale);
    ImGui_ImplSDL2_InitForOpenGL(window, SDL_GL_GetCurrentContext());
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

bool Gui::handle(const SDL_Event& event) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    if (event.type == SDL_KEYUP) held_.erase(event.key.keysym.sym);
    if (event.type != SDL_KEYDOWN) return event.type != SDL_MOUSEBUTTONDOWN && event.type != SDL_MOUSEBUTTONUP;
    held_.insert(event.key.keysym.sym);
    presses_.push_back({event.key.keysym.sym, (event.key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0,
                        (event.key.keysym.mod & KMOD_SHIFT) != 0});
    return false;
}

void Gui::beginFrame() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    if (puppet) {
        ImGuiIO& io = ImGui::GetIO();
        io.DeltaTime = 1.0F / 30;
        puppet->landmarks.clear();
#if IMGUI_VERSION_NUM >= 18700
        io.AddMousePosEvent(puppet->mouse.x, puppet->mouse.y);
        for (int button = 0; button < 3; button++) io.AddMouseButtonEvent(button, button == puppet->button);
#else
        io.MousePos = toIm(puppet->mouse);
        for (int button = 0; button < 3; button++) io.MouseDown[button] = button == puppet->button;
#endif
    }
    ImGui::NewFrame();
}

void Gui::endFrame() {
    ImGui::Render();
    presses_.clear();
}

void Gui::draw() const { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }

void Gui::pushFont(Font font) {
    ImFont* face = ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)];
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(face, face->LegacySize);
#else
    ImGui::PushFont(face);
#endif
}

bool Gui::wasPressed(int key, bool withControl, bool withShift) const {
    return std::any_of(presses_.begin(), presses_.end(), [&](const Press& press) {
        return press.key == key && press.withControl == withControl && press.withShift == withShift;
    });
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
