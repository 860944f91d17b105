#pragma once

#include <glm/glm.hpp>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "imgui_context.h"

namespace mote::editor {

/// The editor's Dear ImGui, on the SDL window whose context is current, with its keyboard shortcuts.
class Gui {
public:
    enum class Font { Body, Small, Strong, Code };

    /// With a `scale` of 0, the display's own scale is used.
    explicit Gui(float scale = 0);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui() = default;

    static Gui& current() { return *static_cast<Gui*>(ImGui::GetIO().UserData); }

    /// False if further events should wait for the next frame, so that a short press isn't lost.
    bool handle(const SDL_Event& event);
    void beginFrame();
    void endFrame();
    void draw() const { gui::draw(); }

    /// Uses this font until `ImGui::PopFont`.
    static void pushFont(Font font) { gui::pushFont(static_cast<int>(font)); }
    static void needGlyphsOf(std::string_view text) { current().context_->needGlyphsOf(text); }
    /// `key` is an SDL key code, which for a letter is its lower case.
    [[nodiscard]] bool wasPressed(int key, bool withControl = false, bool withShift = false) const;
    /// As `wasPressed`, but consumes the press, so that nothing else reacts to it.
    bool takePress(int key);
    [[nodiscard]] bool isHeld(int key) const { return held_.contains(key); }
    /// The time of the last input event, on Dear ImGui's clock.
    [[nodiscard]] double lastInputTime() const { return lastInputTime_; }

    /// What is being typed into the field that has the keyboard.
    std::string typed;

    /// While a scan is set, menus aren't drawn, and list their commands in the scan instead. The command palette uses
    /// that.
    struct MenuScan {
        struct Command {
            std::string label;  ///< With the menus that it is in: `File > Save`.
            std::string shortcut;
        };

        std::string chosen{};  ///< The label of a command to run.
        std::vector<std::string> menus{};
        std::vector<Command> commands{};
    };
    std::optional<MenuScan> menuScan;

    /// Simulated input for tests and benchmarks, which move the mouse and find widgets by name.
    struct Puppet {
        glm::vec2 mouse{-1};
        int button = -1;
        std::map<std::string, glm::vec4> landmarks{};  ///< The corners of each named widget of the last frame.
        std::string sought{};                          ///< The name of a widget to scroll into view.
    };
    std::optional<Puppet> puppet;

private:
    struct Press {
        int key;
        bool withControl;
        bool withShift;
    };

    std::unique_ptr<gui::Context> context_;
    std::vector<Press> presses_;
    std::set<int> held_;
    bool hasInput_ = true;
    double lastInputTime_ = 0;
};

inline glm::vec2 toGlm(ImVec2 vector) { return {vector.x, vector.y}; }
inline ImVec2 toIm(glm::vec2 vector) { return {vector.x, vector.y}; }
// NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer in some versions, and a number in others.
inline ImTextureID textureId(unsigned name) { return (ImTextureID)(std::intptr_t)name; }

/// Converts lines of text to screen units. All sizes are given in lines, so that they follow the display's scale.
inline float em(float lines = 1) { return ImGui::GetFontSize() * lines; }

/// Names the last widget, or a place, for a `Puppet`.
void landmark(const std::string& name);
void landmark(const std::string& name, glm::vec2 place);

}  // namespace mote::editor
