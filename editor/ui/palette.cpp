#include "palette.h"

#include <algorithm>
#include <sstream>

#include "document/letter_case.h"
#include "widgets/widgets.h"

namespace mote::editor {
namespace {

using MenuCommand = Gui::MenuScan::Command;

constexpr int keyDown = 0x40000051;
constexpr int keyUp = 0x40000052;

/// Runs the menus in a window that is never seen.
std::vector<MenuCommand> scanMenus(const std::function<void()>& menus, const std::string& chosen) {
    Gui::current().menuScan = Gui::MenuScan{chosen};
    ImGui::SetNextWindowPos({-1000, -1000});
    ImGui::Begin("menu scan", nullptr,
                 ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoFocusOnAppearing);
    menus();
    ImGui::End();
    return std::exchange(Gui::current().menuScan, std::nullopt).value_or(Gui::MenuScan()).commands;
}

bool hasEachWord(const std::string& text, const std::string& words) {
    const std::string label = lowerCase(text);
    std::istringstream stream(lowerCase(words));
    for (std::string word; stream >> word;) {
        if (label.find(word) == std::string::npos) return false;
    }
    return true;
}

}  // namespace

void Palette::open(Workspace& workspace) {
    workspace.dialogs.open(
        "Commands", 30, [this, all = scanMenus(menus_, ""), typed = std::string(), row = std::size_t{0}]() mutable {
            const Gui& gui = Gui::current();
            if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
            const std::string before = typed;
            searchField("command", typed);
            std::vector<MenuCommand> found = all;
            std::erase_if(found, [&typed](const MenuCommand& command) { return !hasEachWord(command.label, typed); });
            const std::size_t lastRow = row;
            if (gui.wasPressed(keyDown) && row + 1 < found.size()) row++;
            if (gui.wasPressed(keyUp) && row > 0) row--;
            if (typed != before) row = 0;
            ImGui::BeginChild("commands", {0, em(16)});
            for (std::size_t i = 0; i < found.size(); i++) {
                if (ImGui::Selectable(literal(found[i].label).c_str(), i == row,
                                      ImGuiSelectableFlags_DontClosePopups) ||
                    (i == row && gui.wasPressed('\r')))
                    chosen_ = found[i].label;
                if (i == row && row != lastRow) ImGui::SetScrollHereY();
                ImGui::SameLine(ImGui::GetWindowWidth() - em(8));
                ImGui::TextDisabled("%s", found[i].shortcut.c_str());
            }
            if (found.empty()) ImGui::TextDisabled("There is none.");
            ImGui::EndChild();
            return chosen_.empty() && !gui.wasPressed('\x1b');
        });
}

void Palette::runChosen() {
    if (!chosen_.empty()) scanMenus(menus_, std::exchange(chosen_, ""));
}

}  // namespace mote::editor
