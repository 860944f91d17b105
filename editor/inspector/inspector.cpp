#include <fmt/format.h>

#include <algorithm>

#include "file_layout.h"
#include "form.h"
#include "particle_node_types.h"
#include "stable_math.h"
#include "ui/panels.h"

namespace mote::editor {
namespace {

using detail::typeOf;

/// Shows the inspector's fixed header, and begins the scrolling child window, which `showInspector` ends.
void showTitle(Workspace& workspace, const Item& item, Icon icon, bool* isEnabled, Form& form) {
    const float height = ImGui::GetFrameHeight();
    drawIcon(icon, toGlm(ImGui::GetCursorScreenPos()) + height / 2, theme::accent);
    ImGui::Dummy({height, height});
    sameLineInner();
    Gui::pushFont(Gui::Font::Strong);
    if (item.kind == Item::Kind::Top) {
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted(item.label.c_str());
    } else if (std::string name = item.label;
               textField("name", name, restOfLine() - (isEnabled != nullptr ? iconWidth() : 0))) {
        workspace.reportFailure(rename(workspace.document, item.path, name));
    }
    ImGui::PopFont();
    if (isEnabled != nullptr) {
        sameLineInner();
        if (checkbox("enabled", *isEnabled)) form.setEnabled(item.keys(), *isEnabled);
        tooltip("When off, this item stays in the file but emits nothing.");
    }
    if (toggle("In use", workspace.showsOnlyUsed, "in use", "Shows only the keys that the file sets"))
        workspace.showsOnlyUsed = !workspace.showsOnlyUsed;
    sameLineInner();
    searchField("filter", workspace.search);
    if (!workspace.document.alsoSelected().empty()) {
        Gui::pushFont(Gui::Font::Small);
        note(form.otherCount() == 0 ? "The rest of the selection is of another type."
                                    : fmt::format("Changes go to {} more of the selection.", form.otherCount()),
             theme::accent);
        ImGui::PopFont();
    }
    ImGui::BeginChild("fields", {0, 0}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    // Scroll to the top for another item or search, but not from one emitter to the next.
    const ImGuiID shown =
        ImGui::GetID(fmt::format("{} {} {}", workspace.documentNumber,
                                 item.kind == Item::Kind::Emitter ? "" : item.path.text(), workspace.search)
                         .c_str());
    if (std::exchange(*ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("shown")), static_cast<int>(shown)) !=
        static_cast<int>(shown))
        ImGui::SetScrollY(0);
    form.problemsAt(find(*workspace.tree, item.keys()), false);
    form.problemsAt(find(*workspace.tree, item.keys() / "name"), false);
}

void showFileButtons(Workspace& workspace, const Item& item) {
    const std::string file = textAt(*workspace.tree, item.path / "file");
    if (file.empty() || item.type == "model") return;
    if (button("Open its file", "open file")) workspace.openFile(workspace.folder() / detail::fromUtf8(file));
    if (item.kind != Item::Kind::Node) return;
    ImGui::SameLine();
    if (button("Edit a copy here", "embed")) workspace.reportFailure(embed(workspace.document, item.path));
    tooltip("Puts the effect into the scene itself. Its file stays as it is.");
}

void showEffect(Workspace& workspace, Form& form, const Path& path) {
    Data keys = *find(*workspace.tree, path);
    erase(keys, Path() / "emitters");
    EffectDef effect;
    readLeniently(workspace.document, keys, &effect, typeOf<EffectDef>(), {});
    // An emitter file's name is its emitter's.
    const bool isEmitterFile = workspace.document.kind() == FileKind::Emitter;
    form.fields(&effect, typeOf<EffectDef>(), path,
                [&](const FieldInfo& field) { return field.member != &effect.name || !isEmitterFile; });
}

void showPart(Workspace& workspace, const Item& item, Form& form) {
    const Described described = describedItem(workspace.document, *workspace.tree, item, workspace.settings.registry);
    const FieldType& type = *described.type;
    EffectPart& part = *static_cast<EffectPart*>(described.record.get());
    const Path path = item.keys();
    showTitle(workspace, item, item.kind == Item::Kind::Emitter ? Icon::Emitter : Icon::Effect,
              &std::visit([](Part& own) -> bool& { return own.enabled; }, part), form);
    const auto isSection = [](const FieldInfo& field) {
        return field.role == FieldRole::Section || field.role == FieldRole::BirthSection;
    };
    const auto isPlain = std::not_fn(isSection);
    if (item.kind == Item::Kind::Nested) {
        form.fields(&part, type, path, isPlain);
        return showFileButtons(workspace, item);
    }
    ImGui::Spacing();
    if (!workspace.search.empty() || header("Place and time", "emitter", false, true))
        form.fields(&part, type, path, isPlain);
    for (const FieldInfo& field : detail::describe(&part, type).fields) {
        if (isSection(field)) form.section(field, path, true);
    }
}

void showNode(Workspace& workspace, const Item& item, Form& form) {
    const Described node = describedItem(workspace.document, *workspace.tree, item, workspace.settings.registry);
    showTitle(workspace, item, iconOf(item), nullptr, form);
    auto& record = *static_cast<detail::NodeRecord*>(node.record.get());
    if (const Node* shown = workspace.preview.nodeAt(item.path); shown != nullptr && record.animation) {
        // A channel with keyframes shows its value at the playhead.
        const auto rounded = [](glm::vec3 numbers) { return glm::round(numbers * 1000.0F) / 1000.0F + 0.0F; };
        if (record.animation->position) record.position = rounded(shown->position());
        if (record.animation->rotation) record.rotation = rounded(detail::eulerOf(shown->rotation()));
        if (const glm::vec3 scale = rounded(shown->scale()); record.animation->scale)
            record.scale = {scale.x, scale.y, scale.z};
    }
    // An effect that is written in the scene has no file.
    form.fields(node.record.get(), *node.type, item.path,
                [&item](const FieldInfo& field) { return !item.effect || field.type != &typeOf<AssetPath>(); });
    showFileButtons(workspace, item);
    ImGui::Spacing();
    if (item.effect && header("Its effect", "effect", true, true)) showEffect(workspace, form, *item.effect);
}

void showTop(Workspace& workspace, const Item& item, Form& form) {
    showTitle(workspace, item, iconOf(item), nullptr, form);
    if (item.effect) {
        showEffect(workspace, form, {});
    } else {
        Data keys = *workspace.tree;
        erase(keys, Path() / "nodes");
        detail::SceneRecord scene;
        readLeniently(workspace.document, keys, &scene, typeOf<detail::SceneRecord>(), {});
        form.fields(&scene, typeOf<detail::SceneRecord>(), {});
    }
    ImGui::Dummy({0, em()});
    note(item.children.empty() ? "An effect is made of emitters."
                               : "Select something in the hierarchy or in the view to change it.");
    ImGui::Spacing();
    if (item.effect && workspace.document.kind() == FileKind::Effect &&
        button("Add an emitter", "add emitter", restOfLine()))
        workspace.restructured(add(workspace.document, Addition::Emitter));
    if (!item.effect && button("Make a new effect", "new effect", restOfLine())) workspace.newFile(FileKind::Effect);
    if ((!item.effect || item.children.empty()) &&
        button("Start from the library…", "start from library", restOfLine()))
        workspace.newFromLibrary();
}

}  // namespace

void showInspector(Workspace& workspace) {
    const Item& item = workspace.selected();
    Form form(workspace, item);
    const auto show = item.isPart() ? showPart : (item.kind == Item::Kind::Node ? showNode : showTop);
    // A field that is being typed in must not carry its text over to another document.
    ImGui::PushID(workspace.documentNumber);
    show(workspace, item, form);
    ImGui::EndChild();
    ImGui::PopID();
}

}  // namespace mote::editor
