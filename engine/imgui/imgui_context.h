#pragma once

#include <imgui.h>

#include <glm/vec2.hpp>
#include <set>
#include <span>
#include <string_view>
#include <vector>

struct SDL_Window;
union SDL_Event;

namespace mote::gui {

struct FontFace {
    const char* file = nullptr;  ///< A file of Inter or DejaVu. Dear ImGui's font is the last resort.
    float points = 0;
    const char* onWindows = "segoeui.ttf";  ///< A font of Windows, to try if `file` isn't found.
};

/// The mouse, for a program that has no SDL events to give.
struct Mouse {
    glm::vec2 position{-FLT_MAX};  ///< In points, from the top left.
    bool left = false;
    bool right = false;
    bool middle = false;
    float wheel = 0;
};

/// Dear ImGui, set up to draw with the OpenGL context that is current, which must outlive it. The editor and the
/// samples both use it, and all calls that differ between Dear ImGui's versions are behind it.
class Context {
public:
    /// `scale` enlarges the fonts. `density` is the pixels in a point. With a `window`, input comes from its SDL
    /// events; without, the program sets the display's size, the time and the mouse in each frame.
    Context(std::span<const FontFace> fonts, float scale, float density, SDL_Window* window = nullptr);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    void handle(const SDL_Event& event) const;
    /// Widgets go between this and `ImGui::Render`. A `mouse`, and `seconds` above 0, take the place of the window's.
    void beginFrame(const Mouse* mouse = nullptr, float seconds = 0);
    /// Makes the fonts show the characters of the UTF-8 `text` from the next frame on, as far as an installed font has
    /// them.
    void needGlyphsOf(std::string_view text);

private:
    void loadFonts();

    bool hasWindow_;
    std::vector<FontFace> faces_;
    float fontScale_;
    std::set<ImWchar> extraGlyphs_;
    std::vector<ImWchar> glyphRanges_;  ///< Dear ImGui's fonts keep pointers into this.
    bool areFontsStale_ = false;
};

/// Draws the last finished frame.
void draw();

/// What is being typed into the last widget, if that is a number field. Otherwise empty.
std::string_view typedNumber();

/// Closes the topmost menu or dropdown. False if there is none, or it is a modal dialog.
bool closeTopMenu();

/// Uses one of the context's fonts, by its index, until `ImGui::PopFont`.
void pushFont(int index);

}  // namespace mote::gui
