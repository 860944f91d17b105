#include <array>

#include "browser/asset_use.h"
#include "disk.h"
#include "document/selection.h"
#include "panels.h"
#include "widgets/widgets.h"

// The menus that add items and act on the selection, and their keyboard shortcuts.
namespace mote::editor {
namespace {

struct Action {
    const char* label;
    const char* shortcut;
    int key;
    bool withControl;
    void (*act)(Workspace&, Hierarchy&, const Path&);
};

constexpr int keyF2 = 0x4000003b;

const std::array<Action, 5> actions{{
    {"Rename", "F2", keyF2, false,
     [](Workspace&, Hierarchy& hierarchy, const Path& item) { hierarchy.startRenaming(item); }},
    {"Duplicate", "Ctrl+D", 'd', true,
     [](Workspace& workspace, Hierarchy&, const Path&) {
         workspace.restructured(duplicateSelected(workspace.document));
     }},
    {"Copy", "Ctrl+C", 'c', true,
     [](Workspace& workspace, Hierarchy&, const Path& item) {
         if (const std::string text = copy(workspace.document, item); !text.empty())
             ImGui::SetClipboardText(text.c_str());
     }},
    {"Paste", "Ctrl+V", 'v', true,
     [](Workspace& workspace, Hierarchy&, const Path&) {
         const char* text = ImGui::GetClipboardText();
         workspace.restructured(paste(workspace.document, text != nullptr ? text : ""));
     }},
    {"Delete", "Del", '\x7f', false,
     [](Workspace& workspace, Hierarchy&, const Path&) { workspace.restructured(removeSelected(workspace.document)); }},
}};

}  // namespace

void showAddMenu(Workspace& workspace) {
    if (menuItem("Emitter")) workspace.restructured(add(workspace.document, Addition::Emitter));
    if (beginMenu("Emitter from a template")) {
        for (const EmitterTemplate& start : emitterTemplates()) {
            const bool isChosen = menuItem(start.label);
            tooltip(start.help);
            if (isChosen) useAsset(workspace, {AssetKind::Template, start.label, start.label});
        }
        endMenu();
    }
    if (menuItem("Effect…")) {
        const FileHandler addFile = [&workspace](const std::filesystem::path& file) {
            workspace.restructured(addEffect(workspace.document, file));
        };
        const FileHandler addCopy = [&workspace](const std::filesystem::path& file) {
            useAsset(workspace, {.kind = AssetKind::Effect, .source = detail::toUtf8(file), .isInLibrary = true});
        };
        workspace.dialogs.askForEffect(
            "Add an effect", workspace.settings.project, workspace.thumbnails, addCopy, [&workspace, addFile] {
                workspace.dialogs.askForFile(
                    {"Add an effect's file", workspace.folder(), endingsOf(AssetKind::Effect), addFile});
            });
    }
    ImGui::Separator();
    const bool isScene = workspace.document.kind() == FileKind::Scene;
    if (!isScene) ImGui::TextDisabled("In a scene:");
    if (menuItem("Model or mesh…", nullptr, false, isScene)) {
        workspace.dialogs.askForFile({"Add a model or a mesh", workspace.folder(), endingsOf(AssetKind::Model),
                                      [&workspace](const std::filesystem::path& file) {
                                          workspace.restructured(addModel(workspace.document, file));
                                      }});
    }
    constexpr std::array labels{"Group", "Cube", "Sphere", "Plane", "Light", "Camera", "Collider", "Force field"};
    for (std::size_t i = 0; i < labels.size(); i++) {
        if (menuItem(labels[i], nullptr, false, isScene))
            workspace.restructured(add(workspace.document, static_cast<Addition>(i + 1)));
    }
}

void showItemMenu(Workspace& workspace, Hierarchy& hierarchy) {
    const Item& item = workspace.selected();
    for (const Action& action : actions) {
        if (menuItem(action.label, action.shortcut, false, item.kind != Item::Kind::Top || action.key == 'v'))
            action.act(workspace, hierarchy, item.path);
    }
    const bool isListed = !item.keys().steps.empty();
    for (const int way : {-1, 1}) {
        const std::size_t place = isListed ? item.path.index() + static_cast<std::size_t>(way) : 0;
        if (!menuItem(way < 0 ? "Move up" : "Move down", nullptr, false,
                      isListed && find(*workspace.tree, item.path.parent() / place) != nullptr))
            continue;
        reorder(workspace.document, item.path, place);
        workspace.restructured({});
    }
}

void handleItemKeys(Workspace& workspace, Hierarchy& hierarchy) {
    for (const Action& action : actions) {
        if (!Gui::current().wasPressed(action.key, action.withControl)) continue;
        gui::closeTopMenu();
        action.act(workspace, hierarchy, workspace.selected().path);
    }
}

}  // namespace mote::editor
