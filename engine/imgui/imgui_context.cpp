#include "imgui_context.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <array>
#include <cmath>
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

namespace mote::gui {
namespace {

void addFont(const FontFace& face, float scale) {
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
    // The built-in font is sharp only at multiples of its own size.
    ImFontConfig builtIn;
    builtIn.SizePixels = std::round(13 * scale);
    atlas.AddFontDefault(&builtIn);
}

void setMouse(const Mouse& mouse) {
    ImGuiIO& io = ImGui::GetIO();
    const std::array buttons{mouse.left, mouse.right, mouse.middle};
#if IMGUI_VERSION_NUM >= 18700
    io.AddMousePosEvent(mouse.position.x, mouse.position.y);
    for (std::size_t i = 0; i < buttons.size(); i++) io.AddMouseButtonEvent(static_cast<int>(i), buttons[i]);
    io.AddMouseWheelEvent(0, mouse.wheel);
#else
    io.MousePos = {mouse.position.x, mouse.position.y};
    for (std::size_t i = 0; i < buttons.size(); i++) io.MouseDown[i] = buttons[i];
    io.MouseWheel += mouse.wheel;
#endif
}

}  // namespace

Context::Context(std::span<const FontFace> fonts, float scale, float density, SDL_Window* window)
    : hasWindow_(window != nullptr) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplayFramebufferScale = {density, density};
#if IMGUI_VERSION_NUM >= 19200
    for (const FontFace& face : fonts) addFont(face, scale);
#else
    for (const FontFace& face : fonts) addFont(face, scale * density);
    io.FontGlobalScale = 1 / density;
#endif
    if (hasWindow_) ImGui_ImplSDL2_InitForOpenGL(window, SDL_GL_GetCurrentContext());
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Context::~Context() {
    ImGui_ImplOpenGL3_Shutdown();
    if (hasWindow_) ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void Context::handle(const SDL_Event& event) const {
    if (hasWindow_) ImGui_ImplSDL2_ProcessEvent(&event);
}

void Context::beginFrame(const Mouse* mouse, float seconds) const {
    ImGui_ImplOpenGL3_NewFrame();
    if (hasWindow_) ImGui_ImplSDL2_NewFrame();
    // After the window's own input, which would overwrite them.
    if (mouse != nullptr) setMouse(*mouse);
    if (seconds > 0) ImGui::GetIO().DeltaTime = seconds;
    ImGui::NewFrame();
}

void draw() { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }

void pushFont(int index) {
    ImFont* face = ImGui::GetIO().Fonts->Fonts[index];
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(face, face->LegacySize);
#else
    ImGui::PushFont(face);
#endif
}

}  // namespace mote::gui
