#include "imgui_context.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <imgui_internal.h>

#include <array>
#include <cmath>
#include <filesystem>
#include <memory>
#include <string>
#include <utility>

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

/// Latin, Greek and Cyrillic letters, and punctuation. Other glyphs are loaded once a text needs them.
constexpr std::array<ImWchar, 6> usualGlyphs{0x20, 0x17f, 0x370, 0x4ff, 0x2010, 0x2027};

/// The font's path, in UTF-8 as Dear ImGui takes it. Empty if neither Mote's own files nor the system have the font.
std::string findFont(const std::string& file) {
    const std::unique_ptr<char, void (*)(void*)> programs(SDL_GetBasePath(), SDL_free);
    const char* windows = SDL_getenv("WINDIR");
    const std::string system = windows != nullptr ? std::string(windows) + "/Fonts/" : "/usr/share/fonts/";
    std::vector<std::string> paths{std::string(programs ? programs.get() : "") + MOTE_DATA_FROM_BIN "/fonts/" + file};
    for (const char* folder : {"", "opentype/inter/", "rsms-inter-fonts/", "truetype/dejavu/",
                               "dejavu-sans-mono-fonts/", "truetype/wqy/", "opentype/noto/"})
        paths.push_back(std::string(system).append(folder).append(file));
    for (const std::string& path : paths) {
        if (std::error_code ignored; std::filesystem::is_regular_file(std::u8string(path.begin(), path.end()), ignored))
            return path;
    }
    return {};
}

/// Adds Chinese, Japanese and Korean glyphs to the last font, from the first suitable font that is installed.
void addFallbackFont(float pixels, const ImWchar* ranges) {
    // Windows has Korean in a font of its own.
    for (const std::string_view file : {"malgun.ttf", "msyh.ttc", "wqy-microhei.ttc", "NotoSansCJK-Regular.ttc"}) {
        const std::string path = findFont(std::string(file));
        if (path.empty()) continue;
        ImFontConfig merged;
        merged.MergeMode = true;
        ImGui::GetIO().Fonts->AddFontFromFileTTF(path.c_str(), pixels, &merged, ranges);
        if (file != "malgun.ttf") return;
    }
}

void addFont(const FontFace& face, float scale, const ImWchar* ranges) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    for (const char* file : {face.file, face.onWindows}) {
        const std::string path = findFont(file);
        if (!path.empty() &&
            atlas.AddFontFromFileTTF(path.c_str(), std::round(face.points * scale), nullptr, ranges) != nullptr)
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
    : hasWindow_(window != nullptr), faces_(fonts.begin(), fonts.end()), fontScale_(scale) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplayFramebufferScale = {density, density};
#if IMGUI_VERSION_NUM < 19200
    fontScale_ *= density;
    io.FontGlobalScale = 1 / density;
#endif
    loadFonts();
    if (hasWindow_) ImGui_ImplSDL2_InitForOpenGL(window, SDL_GL_GetCurrentContext());
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Context::~Context() {
    ImGui_ImplOpenGL3_Shutdown();
    if (hasWindow_) ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void Context::loadFonts() {
    ImGui::GetIO().Fonts->Clear();
    glyphRanges_.assign(usualGlyphs.begin(), usualGlyphs.end());
    for (const ImWchar glyph : extraGlyphs_) glyphRanges_.insert(glyphRanges_.end(), 2, glyph);
    glyphRanges_.push_back(0);
    // From version 1.92 on, Dear ImGui loads glyphs as it needs them.
    const bool needsFallback = !extraGlyphs_.empty() || IMGUI_VERSION_NUM >= 19200;
    for (const FontFace& face : faces_) {
        addFont(face, fontScale_, glyphRanges_.data());
        if (needsFallback) addFallbackFont(std::round(face.points * fontScale_), &glyphRanges_[usualGlyphs.size()]);
    }
}

void Context::needGlyphsOf(std::string_view text) {
    // More glyphs would outgrow the font atlas.
    constexpr std::size_t mostExtraGlyphs = 4000;
    for (const char *at = text.data(), *end = at + text.size(); at < end && extraGlyphs_.size() < mostExtraGlyphs;) {
        unsigned code = static_cast<unsigned char>(*at);
        at += code < 0x80 ? 1 : std::max(ImTextCharFromUtf8(&code, at, end), 1);
        bool isUsual = code < usualGlyphs[0];
        for (std::size_t i = 0; i < usualGlyphs.size(); i += 2)
            isUsual = isUsual || (code >= usualGlyphs.at(i) && code <= usualGlyphs.at(i + 1));
        if (!isUsual && extraGlyphs_.insert(static_cast<ImWchar>(code)).second) areFontsStale_ = true;
    }
}

void Context::handle(const SDL_Event& event) const {
    if (hasWindow_) ImGui_ImplSDL2_ProcessEvent(&event);
}

void Context::beginFrame(const Mouse* mouse, float seconds) {
    ImGui_ImplOpenGL3_NewFrame();
#if IMGUI_VERSION_NUM < 19200
    if (std::exchange(areFontsStale_, false)) {
        loadFonts();
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
#endif
    if (hasWindow_) ImGui_ImplSDL2_NewFrame();
    // The mouse and the time are set after the window's own input, which would overwrite them.
    if (mouse != nullptr) setMouse(*mouse);
    if (seconds > 0) ImGui::GetIO().DeltaTime = seconds;
    ImGui::NewFrame();
}

void draw() { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }

std::string_view typedNumber() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    const ImGuiID item = ImGui::GetItemID();
    const bool isTyped = context.TempInputId == item && context.InputTextState.ID == item;
    return isTyped && !context.InputTextState.TextA.empty() ? context.InputTextState.TextA.Data : "";
}

bool closeTopMenu() {
    const auto& popups = ImGui::GetCurrentContext()->OpenPopupStack;
    if (popups.empty() || popups.back().Window == nullptr ||
        (popups.back().Window->Flags & ImGuiWindowFlags_Modal) != 0)
        return false;
    ImGui::ClosePopupToLevel(popups.size() - 1, true);
    return true;
}

void pushFont(int index) {
    ImFont* face = ImGui::GetIO().Fonts->Fonts[index];
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(face, face->LegacySize);
#else
    ImGui::PushFont(face);
#endif
}

}  // namespace mote::gui
