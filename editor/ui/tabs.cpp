#include "tabs.h"

#include <fmt/format.h>

#include <algorithm>

#include "disk.h"
#include "files_access.h"
#include "widgets/widgets.h"

namespace mote::editor {
namespace {

std::filesystem::path identityOf(const std::filesystem::path& file) {
    return detail::FilesAccess::identityOf({}, file);
}

Document blankEffect() { return Document::blank(FileKind::Effect, untitledFolder()); }

}  // namespace

std::filesystem::path untitledFolder() { return detail::absolutePath("untitled").parent_path(); }

Tabs::Tabs(Workspace& workspace, Viewport& viewport) : workspace_(workspace), viewport_(viewport) {
    tabs_.push_back(newTab(blankEffect()));
}

Tabs::Tab Tabs::newTab(Document document) {
    return {.number = nextNumber_++,
            .recovery = std::make_unique<Recovery>(workspace_.settings.home / "drafts"),
            .document = std::move(document),
            .preview = Preview(workspace_.settings.registry),
            .pose = viewport_.pose()};
}

const Document& Tabs::document(std::size_t tab) const {
    return tab == current_ ? workspace_.document : tabs_[tab].document;
}

std::optional<std::size_t> Tabs::find(const std::filesystem::path& file) const {
    for (std::size_t tab = 0; tab < size(); tab++) {
        if (document(tab).hasFile() && identityOf(document(tab).path()) == identityOf(file)) return tab;
    }
    return std::nullopt;
}

void Tabs::swapWithWorkspace(Tab& tab) {
    std::swap(tab.document, workspace_.document);
    std::swap(tab.preview, workspace_.preview);
    std::swap(tab.showing, workspace_.showing);
}

void Tabs::leave() {
    workspace_.reportFailure(keepDraft());
    workspace_.document.endGesture();
    tabs_[current_].pose = viewport_.pose();
    swapWithWorkspace(tabs_[current_]);
}

void Tabs::enter(std::size_t tab) {
    current_ = tab;
    swapWithWorkspace(tabs_[tab]);
    workspace_.documentNumber = tabs_[tab].number;
    workspace_.showing.unsaved.clear();
    for (std::size_t other = 0; other < size(); other++) {
        if (other != tab && document(other).hasFile() && document(other).isChanged())
            workspace_.showing.unsaved[identityOf(document(other).path())] = document(other).text();
    }
    viewport_.setPose(tabs_[tab].pose);
    workspace_.refresh();
}

void Tabs::activate(std::size_t tab) {
    if (tab == current_ || tab >= size()) return;
    leave();
    enter(tab);
}

void Tabs::add(const Document& added) {
    const Document& shown = workspace_.document;
    std::size_t tab = added.hasFile() ? find(added.path()).value_or(size()) : size();
    if (tab < size() && document(tab).isChanged()) tab = size();
    if (tab == size() && !shown.hasFile() && !shown.isChanged() && shown.redoName().empty()) tab = current_;
    leave();
    if (tab < size()) {
        tabs_[tab] = newTab(added);
    } else {
        tabs_.push_back(newTab(added));
    }
    enter(tab);
    if (workspace_.outline.effect && !workspace_.outline.children.empty())
        workspace_.document.select(workspace_.outline.children.front().path);
    viewport_.frame(workspace_);
}

void Tabs::closeCurrent() {
    const int origin = tabs_[current_].origin;
    tabs_[current_].recovery->forget();
    tabs_.erase(tabs_.begin() + static_cast<std::ptrdiff_t>(current_));
    if (tabs_.empty()) tabs_.push_back(newTab(blankEffect()));
    const auto back = std::ranges::find(tabs_, origin, &Tab::number);
    enter(back != tabs_.end() ? static_cast<std::size_t>(back - tabs_.begin()) : std::min(current_, size() - 1));
}

Status Tabs::keepDraft() { return tabs_[current_].recovery->keep(workspace_.document); }

void Tabs::forgetDrafts() {
    for (const Tab& tab : tabs_) tab.recovery->forget();
}

void Tabs::activateLater(std::size_t tab) {
    workspace_.later.emplace_back([this, tab] { activate(tab); });
}

void Tabs::showWayBack() {
    const auto back = std::ranges::find(tabs_, tabs_[current_].origin, &Tab::number);
    if (back == tabs_.end()) return;
    ImGui::SameLine(0, em());
    const auto tab = static_cast<std::size_t>(back - tabs_.begin());
    if (toggle(fmt::format("‹ Back to {}", fitted(document(tab).name(), em(8))), false, "tab back",
               "To where this effect is used"))
        activateLater(tab);
}

void Tabs::show(const std::function<void()>& close) {
    const float height = ImGui::GetFrameHeight();
    const float widest = std::min((restOfLine() - em(14)) / static_cast<float>(size()), em(14));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (std::size_t tab = 0; tab < size(); tab++) {
        const bool isCurrent = tab == current_;
        const std::string name = document(tab).name();
        const std::string label = fitted(name, std::max(widest - height - em(0.8F), em()));
        const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
        const glm::vec2 extent(std::min(ImGui::CalcTextSize(label.c_str()).x + height + em(0.8F), widest), height);
        const glm::vec2 cross = corner + extent - height / 2;
        const bool isClicked =
            ImGui::InvisibleButton(fmt::format("tab {}", tabs_[tab].number).c_str(), toIm(glm::max(extent, 1.0F)));
        const bool isHovered = ImGui::IsItemHovered();
        const bool isOnCross = isHovered && extent.x > 2 * height && ImGui::GetMousePos().x > cross.x - height / 2;
        landmark("tab/" + name);
        landmark("close tab/" + name, cross);
        tooltip(detail::toUtf8(document(tab).path()));
        if (isCurrent || isHovered)
            list.AddRectFilled(toIm(corner), toIm(corner + extent),
                               theme::faded(theme::white, isCurrent ? 0.09F : 0.04F));
        if (isCurrent) list.AddLine(toIm(corner), {corner.x + extent.x, corner.y}, theme::accent, em(0.2F));
        list.AddText({corner.x + em(0.7F), corner.y + ImGui::GetStyle().FramePadding.y},
                     isCurrent ? theme::text : theme::quiet, label.c_str());
        if (document(tab).isChanged() && !isOnCross) {
            list.AddCircleFilled(toIm(cross), em(0.2F), theme::accent);
        } else if (isCurrent || isHovered) {
            drawIcon(Icon::Cross, cross, isOnCross ? theme::text : theme::quiet);
        }
        if (isClicked) activateLater(tab);
        if (isClicked && isOnCross) workspace_.later.push_back(close);
        ImGui::SameLine(0, 0);
    }
    showWayBack();
}

void Tabs::handleKeys() {
    const Gui& gui = Gui::current();
    if (gui.wasPressed('\t', true)) activateLater((current_ + 1) % size());
    if (gui.wasPressed('\t', true, true)) activateLater((current_ + size() - 1) % size());
}

}  // namespace mote::editor
