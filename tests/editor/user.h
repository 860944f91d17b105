#pragma once

#include <fmt/format.h>
#include <mote/window.h>

#include "support/support.h"
#include "ui/editor.h"
#include "widgets/gui.h"

namespace test {

using editor::Data;
using editor::Document;
using editor::Path;

/// From keys and places with slashes between them.
Path pathOf(const std::string& steps);

/// Sits at the real editor, and has only the mouse and the keyboard. Widgets are found by their landmarks.
class User {
public:
    enum class With { Nothing, Control, Shift, ControlAndShift };

    explicit User(const std::filesystem::path& home, Registry registry = {}, glm::ivec2 size = {1280, 720},
                  float scale = 1);

    /// Clicks, drags, key presses and typed texts so far. Typing over a field counts as one.
    int actions = 0;

    void wait(int frames = 1);
    [[nodiscard]] bool sees(const std::string& name) const { return gui_.puppet->landmarks.contains(name); }
    /// What follows `start` in the name of a landmark. Empty if there is none.
    [[nodiscard]] std::string reads(const std::string& start) const;
    /// Scrolls to it, and requires it to be there. `share` counts from its top left.
    glm::vec2 place(const std::string& name, glm::vec2 share = glm::vec2(0.5F));

    void hover(glm::vec2 point);
    void click(glm::vec2 point, int times = 1, int button = 0);
    void click(const std::string& name) { click(place(name)); }
    void click(const std::string& name, With held);
    void doubleClick(const std::string& name) { click(place(name), 2); }
    /// Opens a menu, and clicks an item of it.
    void choose(const std::string& menu, const std::string& item);
    void drag(glm::vec2 from, glm::vec2 to, int button = 0);
    void drag(const std::string& from, const std::string& to);
    void turnWheel(int notches);
    void press(int key, With with = With::Nothing);
    void type(const std::string& text);
    /// Clicks a field, types over it, and presses Enter.
    void enter(const std::string& name, const std::string& text);
    void enterColor(const std::string& name, const std::string& hex);

    /// Drops the file on the window.
    void open(const std::filesystem::path& file);
    /// In the dialog that is asking for one.
    void nameFile(const std::filesystem::path& file);
    Image look();
    /// Saves a screenshot if MOTE_PICTURES names a folder, as scripts/pictures does. With `seconds`, of that moment.
    void picture(const std::string& name, std::optional<double> seconds = {});

    editor::Editor& editor() { return editor_; }
    editor::Workspace& workspace() { return editor_.workspace; }
    [[nodiscard]] const std::string& text() const { return editor_.workspace.document.text(); }
    [[nodiscard]] std::string textAt(const std::string& steps) const {
        return editor::textAt(*editor_.workspace.document.tree(), pathOf(steps));
    }

private:
    /// Makes the context of the other tests current again.
    class Visit {
    public:
        Visit();
        Visit(const Visit&) = delete;
        Visit& operator=(const Visit&) = delete;
        ~Visit();

    private:
        void* window_;
        void* context_;
    };

    void sendKey(int key, bool isDown, With with);

    Visit visit_;
    Window window_;
    editor::Gui gui_;
    editor::Editor editor_;
};

}  // namespace test
