#include <fmt/format.h>
#include <algorithm>

#include "browser/asset_use.h"
#include "document/selection.h"
#include "panels.h"
#include "widgets/widgets.h"

namespace mote::editor {
namespace {

/// Draws an effect's live particles and its time for a tick, ending at `right`. Returns the width that the text takes.
float drawCost(const Workspace& workspace, const Statistics& statistics, const Item& item, glm::vec2 right) {
    const auto* node = item.isPart() ? nullptr : dynamic_cast<const EffectNode*>(workspace.preview.nodeAt(item.path));
    if (node == nullptr || !node->world().contains(node->handle())) return 0;
    const EffectCost cost = statistics.costOf(*node);
    const std::string text = fmt::format("{} · {}", grouped(cost.particles),
                                         cost.microseconds < 1000 ? fmt::format("{:.0f} µs", cost.microseconds)
                                                                  : fmt::format("{:.1f} ms", cost.microseconds / 1000));
    Gui::pushFont(Gui::Font::Small);
    const glm::vec2 size = toGlm(ImGui::CalcTextSize(text.c_str())) + glm::vec2(em(0.3F), 0);
    ImGui::GetWindowDrawList()->AddText({right.x - size.x, right.y - size.y / 2}, theme::quiet, text.c_str());
    ImGui::PopFont();
    landmark(fmt::format("cost/{}/{}", item.label, text), right);
    return size.x + em(0.3F);
}

void showSwitches(Workspace& workspace, const Item& item, bool isHovered) {
    Showing& showing = workspace.showing;
    const bool isSolo = showing.solo == item.path;
    const bool isHidden = showing.hidden.contains(item.path);
    const ImU32 usual = isHovered ? theme::quiet : 0;
    ImGui::SameLine(0, 0);
    if (iconButton(Icon::Solo, "solo/" + item.label, "Solo: shows only this item", isSolo ? theme::accent : usual))
        showing.solo = isSolo ? std::nullopt : std::optional(item.path);
    ImGui::SameLine(0, 0);
    if (!iconButton(Icon::Eye, "hide/" + item.label, "Hides this item in the editor. The file stays as it is.",
                    isHidden ? theme::faded(theme::error, 0.8F) : usual))
        return;
    if (!showing.hidden.insert(item.path).second) showing.hidden.erase(item.path);
}

}  // namespace

Icon iconOf(const Item& item) {
    static const std::map<std::string, Icon> icons{
        {"mesh", Icon::Solid},  {"model", Icon::Solid},   {"light", Icon::Light},      {"camera", Icon::Camera},
        {"group", Icon::Group}, {"collider", Icon::Ring}, {"force_field", Icon::Curve}};
    if (item.kind == Item::Kind::Emitter) return Icon::Emitter;
    if (item.kind == Item::Kind::Top && !item.effect) return Icon::Group;
    return icons.contains(item.type) ? icons.at(item.type) : Icon::Effect;
}

void Hierarchy::select(Workspace& workspace, const Item& item) {
    Document& document = workspace.document;
    if (ImGui::GetIO().KeyCtrl) return toggleSelected(document, item.path);
    const Item& active = workspace.selected();
    if (!ImGui::GetIO().KeyShift || &active == &item) return document.select(item.path);
    std::vector<Path> between;
    int endsMet = 0;
    workspace.outline.forEach([&](const Item& each) {
        const bool isEnd = &each == &item || &each == &active;
        endsMet += isEnd ? 1 : 0;
        if ((isEnd || endsMet == 1) && each.isPart() == item.isPart() && each.kind != Item::Kind::Top)
            between.push_back(each.path);
    });
    document.select(item.path, between);
}

void Hierarchy::show(Workspace& workspace, const Statistics& statistics) {
    statistics_ = &statistics;
    caption("HIERARCHY");
    ImGui::SameLine(ImGui::GetWindowWidth() - ImGui::GetStyle().WindowPadding.x - em(3.2F));
    if (button("Add", "add", em(3.2F))) ImGui::OpenPopup("add");
    if (ImGui::BeginPopup("add")) {
        showAddMenu(workspace);
        ImGui::EndPopup();
    }
    ImGui::BeginChild("items");
    showItem(workspace, workspace.outline, 0);
    revealed_ = workspace.selected().path;
    if (ImGui::BeginPopup("item")) {
        showItemMenu(workspace, *this);
        ImGui::EndPopup();
    }
    ImGui::EndChild();
}

void Hierarchy::showName(Workspace& workspace, const Item& item, float width) {
    const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
    const float height = ImGui::GetFrameHeight();
    if (renamed_ == item.path && item.kind != Item::Kind::Top) {
        if (std::exchange(startsRenaming_, false)) ImGui::SetKeyboardFocusHere();
        if (std::string name = item.label; textField("rename", name, width))
            workspace.reportFailure(rename(workspace.document, item.path, name));
        if (ImGui::IsItemDeactivated()) renamed_.reset();
        return;
    }
    if (ImGui::InvisibleButton("name", {width, height})) select(workspace, item);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && !workspace.isSelected(item))
        workspace.document.select(item.path);
    landmark("item/" + item.label);
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) startRenaming(item.path);
    if (item.kind != Item::Kind::Top && ImGui::BeginDragDropSource()) {
        dragged_ = item.path;
        ImGui::SetDragDropPayload("item", nullptr, 0);
        ImGui::Text(item.isPart() ? "%s: drop it on the emitter that sets it off" : "%s", item.label.c_str());
        ImGui::EndDragDropSource();
    }
    if (ImGui::BeginDragDropTarget()) {
        if (ImGui::AcceptDragDropPayload("item") != nullptr)
            workspace.restructured(reparent(workspace.document, dragged_, item.path));
        ImGui::EndDragDropTarget();
    }
    if (isAssetDropped()) useAssetOn(workspace, workspace.draggedAsset, item);
    const bool isDim =
        workspace.showing.hidden.contains(item.path) || textAt(*workspace.tree, item.keys() / "enabled") == "false";
    const Icon icon = iconOf(item);
    drawIcon(icon, corner + glm::vec2(em(0.5F), height / 2),
             !isDim && (icon == Icon::Emitter || icon == Icon::Effect) ? theme::accent : theme::quiet);
    // The solo and hide switches take the place of the cost.
    const float right = ImGui::GetWindowPos().x + ImGui::GetWindowContentRegionMax().x;
    const bool showsSwitches = item.kind != Item::Kind::Top &&
                               (workspace.showing.hidden.contains(item.path) || workspace.showing.solo == item.path ||
                                ImGui::IsMouseHoveringRect(toIm(corner), {right, corner.y + height}));
    if (!showsSwitches)
        width = right - corner.x - drawCost(workspace, *statistics_, item, {right, corner.y + height / 2});
    ImGui::GetWindowDrawList()->AddText({corner.x + em(1.35F), corner.y + ImGui::GetStyle().FramePadding.y},
                                        isDim ? theme::quiet : theme::text,
                                        fitted(item.label, width - em(1.35F)).c_str());
}

void Hierarchy::showItem(Workspace& workspace, const Item& item, int depth) {
    const Path& selected = workspace.selected().path;
    const bool startsOpen = item.kind != Item::Kind::Node || item.effect;
    const bool isNewSelection = selected != revealed_;
    // Expand the ancestors of an item that was selected in another panel.
    if (isNewSelection && item.path != selected && item.find(selected) != nullptr) {
        if (startsOpen) {
            toggled_.erase(item.path);
        } else {
            toggled_.insert(item.path);
        }
    }
    const bool isOpen = startsOpen != toggled_.contains(item.path);

    const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
    const glm::vec2 size(restOfLine(), ImGui::GetFrameHeight());
    // A row that is scrolled out of sight only reserves its height.
    if (!ImGui::IsRectVisible(toIm(size)) && item.path != selected && item.path != dragged_) {
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
        ImGui::Dummy({0, size.y + 1});
        if (Gui::current().puppet) landmark("item/" + item.label);
        ImGui::PopStyleVar();
        for (std::size_t i = 0; isOpen && i < item.children.size(); i++)
            showItem(workspace, item.children[i], depth + 1);
        return;
    }
    const bool isHovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                           ImGui::IsMouseHoveringRect(toIm(corner), toIm(corner + size));
    if (workspace.isSelected(item) || isHovered)
        ImGui::GetWindowDrawList()->AddRectFilled(
            toIm(corner), toIm(corner + size),
            workspace.isSelected(item) ? theme::faded(theme::accent, item.path == selected ? 0.17F : 0.11F)
                                       : theme::faded(theme::white, 0.04F),
            em(0.27F));
    ImGui::PushID(item.path.text().c_str());
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::min(em(0.8F) * static_cast<float>(depth), size.x / 3));
    if (ImGui::InvisibleButton("fold", {em(1.1F), size.y}) && !toggled_.insert(item.path).second)
        toggled_.erase(item.path);
    if (!item.children.empty())
        drawIcon(isOpen ? Icon::Open : Icon::Closed, toGlm(ImGui::GetItemRectMin()) + glm::vec2(em(0.6F), size.y / 2),
                 theme::quiet);
    if (isNewSelection && item.path == selected && !ImGui::IsItemVisible()) ImGui::SetScrollHereY();
    ImGui::SameLine(0, 0);
    showName(workspace, item, std::max(restOfLine() - (item.kind == Item::Kind::Top ? 0 : 2 * size.y), em(2)));
    if (item.kind != Item::Kind::Top) showSwitches(workspace, item, isHovered);
    ImGui::PopID();
    if (isHovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) ImGui::OpenPopup("item");
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::Dummy({0, 1});
    ImGui::PopStyleVar();
    for (std::size_t i = 0; isOpen && i < item.children.size(); i++) showItem(workspace, item.children[i], depth + 1);
}

}  // namespace mote::editor
