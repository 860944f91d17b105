#include "editor.h"

#include <fmt/format.h>

#include "disk.h"
#include "widgets/widgets.h"

namespace mote::editor {
namespace {

constexpr int keyHome = 0x4000004a;
constexpr ImGuiWindowFlags fixedWindow = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                         ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                                         ImGuiWindowFlags_NoFocusOnAppearing;
constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

bool hasRecentMessage(const Workspace& workspace) {
    return !workspace.message.message.empty() && ImGui::GetTime() - workspace.messageTime < 8;
}

void panel(const char* name, glm::vec2 from, glm::vec2 to, const std::function<void()>& content,
           ImGuiWindowFlags flags = 0, std::optional<ImVec2> padding = {}) {
    if (to.x <= from.x || to.y <= from.y) return;
    ImGui::SetNextWindowPos(toIm(glm::round(from)));
    ImGui::SetNextWindowSize(toIm(glm::round(to) - glm::round(from)));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding.value_or(ImGui::GetStyle().WindowPadding));
    ImGui::Begin(name, nullptr, fixedWindow | flags);
    ImGui::PopStyleVar();
    content();
    ImGui::End();
}

/// The draggable gap between two panels. Dragging along `way` grows `lines`, the panel's size in lines of text, and a
/// double click collapses or reopens the panel. `shown` is the panel's current size on the screen.
void splitter(const char* name, glm::vec2 from, glm::vec2 to, glm::vec2 way, float& lines, float shown,
              bool* isOpen = nullptr) {
    panel(
        name, from, to,
        [&] {
            ImGui::InvisibleButton("gap", toIm(glm::max(to - from, 1.0F)));
            landmark(name);
            const bool isLit = ImGui::IsItemHovered() || ImGui::IsItemActive();
            if (isLit) ImGui::SetMouseCursor(way.x != 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
            if (isOpen != nullptr && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
                *isOpen = !*isOpen;
            if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1) &&
                (isOpen == nullptr || *isOpen))
                lines =
                    std::max((shown + glm::dot(toGlm(ImGui::GetMousePos()) - (from + to) / 2.0F, way)) / em(), 1.0F);
            ImGui::GetWindowDrawList()->AddRectFilled(toIm(from - 1.0F), toIm(to + 1.0F),
                                                      isLit ? theme::faded(theme::accent, 0.6F) : theme::well);
        },
        unscrolled, ImVec2());
}

}  // namespace

Editor::Editor(EditorSettings settings)
    : workspace(std::move(settings)),
      renderer_([this](const Diagnostic& said) { workspace.reportRendererProblem(said); }),
      files_(workspace, viewport_, renderer_) {
    workspace.newFile(FileKind::Effect);
    files_.offerDrafts();
}

Editor::~Editor() { workspace.preferences.save(workspace.settings.home / "preferences.yaml"); }

std::string Editor::title() const {
    return fmt::format("{}{} - Mote", workspace.document.isChanged() ? "*" : "",
                       detail::toUtf8(workspace.document.path().filename()));
}

void Editor::stepHistory(bool isBack) {
    const std::string name = isBack ? workspace.document.undoName() : workspace.document.redoName();
    if (name.empty()) return;
    if (isBack) {
        workspace.document.undo();
    } else {
        workspace.document.redo();
    }
    if (!name.starts_with("Change")) workspace.restructured({});
    workspace.say(fmt::format("{}: {}", isBack ? "Undone" : "Redone", name));
}

void Editor::handleKeys() {
    const Gui& gui = Gui::current();
    // Enter or Escape may just have ended the typing.
    const bool isTyping = std::exchange(wasTyping_, ImGui::GetIO().WantTextInput) || ImGui::GetIO().WantTextInput;
    if (workspace.dialogs.isOpen()) return;
    files_.handleKeys();
    if (isTyping || ImGui::IsAnyMouseDown()) return;
    if (gui.wasPressed('p', true)) opensPalette_ = true;
    if (gui.wasPressed('z', true)) stepHistory(true);
    if (gui.wasPressed('y', true) || gui.wasPressed('z', true, true)) stepHistory(false);
    if (gui.wasPressed(' ')) workspace.preview.setPaused(!workspace.preview.isPaused());
    if (gui.wasPressed(keyHome)) workspace.preview.seek(0);
    handleItemKeys(workspace, hierarchy_);
    viewport_.handleKeys(workspace);
}

void Editor::showMenus() {
    const auto menu = [](const char* label, const std::function<void()>& content) {
        if (!beginMenu(label)) return;
        content();
        endMenu();
    };
    menu("File", [this] { files_.showMenu(); });
    menu("Edit", [this] {
        const Document& document = workspace.document;
        if (menuItem(fmt::format("Undo {}", document.undoName()), "Ctrl+Z", false, !document.undoName().empty()))
            stepHistory(true);
        if (menuItem(fmt::format("Redo {}", document.redoName()), "Ctrl+Y", false, !document.redoName().empty()))
            stepHistory(false);
        ImGui::Separator();
        showItemMenu(workspace, hierarchy_);
        if (menuItem("Key at the playhead", "K", false, workspace.selected().kind == Item::Kind::Node))
            viewport_.keySelection(workspace);
    });
    menu("Add", [this] { showAddMenu(workspace); });
    menu("Window", [this] {
        Preferences& shown = workspace.preferences;
        for (const auto& [label, isShown] : {std::pair("Hierarchy", &shown.showsHierarchy),
                                             {"Inspector", &shown.showsInspector},
                                             {"Timeline", &shown.showsTimeline}}) {
            if (menuItem(label, nullptr, *isShown)) *isShown = !*isShown;
        }
        for (const auto& [label, drawer] : {std::pair("Curves", Drawer::Curves), {"Assets", Drawer::Assets}}) {
            if (!menuItem(label, nullptr, shown.showsTimeline && drawer_ == drawer)) continue;
            drawer_ = shown.showsTimeline && drawer_ == drawer ? Drawer::Timeline : drawer;
            shown.showsTimeline = true;
        }
        ImGui::Separator();
        if (!Gui::current().menuScan && menuItem("Commands…", "Ctrl+P")) opensPalette_ = true;
    });
}

void Editor::showMenuBar() {
    palette_.runChosen();
    if (std::exchange(opensPalette_, false)) palette_.open(workspace);
    if (!ImGui::BeginMainMenuBar()) return;
    showMenus();
    ImGui::SameLine(0, em(1.5F));
    files_.showTabs();
    ImGui::EndMainMenuBar();
}

void Editor::showStatus() {
    const bool isRecent = hasRecentMessage(workspace);
    const bool isBroken = !Status(workspace.preview.problems());
    const std::string text = isRecent
                                 ? workspace.message.message.substr(0, workspace.message.message.find('\n'))
                                 : (isBroken ? "It has errors, so the last version that worked is playing."
                                             : "Drag to orbit  ·  Shift-drag to pan  ·  Wheel to zoom  ·  Hold the "
                                               "right button to fly with W A S D  ·  F frames the selection");
    const ImU32 color = (isRecent ? workspace.message.severity == Severity::Error : isBroken)
                            ? theme::error
                            : (isRecent ? theme::text : theme::quiet);
    Gui::pushFont(Gui::Font::Small);
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(color), "%s", fitted(text, restOfLine()).c_str());
    ImGui::PopFont();
}

void Editor::showDrawer() {
    constexpr std::array labels{"Timeline", "Curves", "Assets"};
    float width = 0;
    for (const char* label : labels) width += ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x;
    showTransport(workspace);
    ImGui::SameLine();
    // In a narrow window, the tabs get a line of their own.
    if (restOfLine() < width) ImGui::NewLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(restOfLine() - width, 0.0F));
    for (std::size_t i = 0; i < labels.size(); i++) {
        if (i > 0) ImGui::SameLine(0, 0);
        if (toggle(labels[i], drawer_ == static_cast<Drawer>(i), labels[i], "")) drawer_ = static_cast<Drawer>(i);
    }
    if (drawer_ == Drawer::Timeline) timeline_.show(workspace);
    if (drawer_ == Drawer::Curves) curves_.show(workspace);
    if (drawer_ == Drawer::Assets && assets_.show(workspace, renderer_)) viewport_.invalidate();
}

void Editor::showPanels(glm::vec2 corner, glm::vec2 size) {
    Preferences& sizes = workspace.preferences;
    const auto within = [](float lines, float least, float most) {
        return std::round(std::min(em(std::max(lines, least)), most));
    };
    const float gap = std::max(std::round(em(0.27F)), ImGui::GetStyle().WindowMinSize.x);
    const glm::vec2 end = corner + size;
    const float left = sizes.showsHierarchy ? within(sizes.hierarchyWidth, 11, size.x * 0.3F) : 0;
    const float right = end.x - (sizes.showsInspector ? within(sizes.inspectorWidth, 19, size.x * 0.42F) : 0);
    float& drawerHeight = drawer_ == Drawer::Timeline ? sizes.timelineHeight : sizes.drawerHeight;
    const float timeline = end.y - (sizes.showsTimeline ? within(drawerHeight, 5, size.y * 0.5F) : 0);
    const float statistics = end.y - within(sizes.statisticsHeight, 3, size.y * 0.7F);
    const float toolbar = corner.y + std::round(ImGui::GetFrameHeight() + em(0.6F));

    // The inspector comes first, so that a field which loses the keyboard to a click elsewhere still knows its item.
    panel(
        "inspector", {right, corner.y}, end, [this] { showInspector(workspace); }, unscrolled);
    panel(
        "hierarchy", corner, {left, statistics - gap}, [this] { hierarchy_.show(workspace, statistics_); }, unscrolled);
    panel("figures", {0, statistics}, {left, end.y}, [this] { showStatistics(workspace, statistics_); });
    panel(
        "toolbar", {left + gap, corner.y}, {right - gap, toolbar}, [this] { viewport_.showToolbar(workspace); },
        unscrolled, ImVec2(em(0.5F), em(0.3F)));
    panel(
        "viewport", {left + gap, toolbar}, {right - gap, timeline - gap}, [this] { viewport_.show(workspace); },
        unscrolled | ImGuiWindowFlags_NoBackground, ImVec2());
    panel(
        "timeline", {left + gap, timeline}, {right - gap, end.y}, [this] { showDrawer(); }, unscrolled);
    splitter("split/hierarchy", {left, corner.y}, {left + gap, end.y}, {1, 0}, sizes.hierarchyWidth, left,
             &sizes.showsHierarchy);
    splitter("split/inspector", {right - gap, corner.y}, {right, end.y}, {-1, 0}, sizes.inspectorWidth, end.x - right,
             &sizes.showsInspector);
    splitter("split/timeline", {left + gap, timeline - gap}, {right - gap, timeline}, {0, -1}, drawerHeight,
             end.y - timeline, &sizes.showsTimeline);
    splitter("split/figures", {0, statistics - gap}, {left, statistics}, {0, -1}, sizes.statisticsHeight,
             end.y - statistics);
}

void Editor::update() {
    for (const std::function<void()>& task : std::exchange(workspace.later, {})) task();
    workspace.isBusy = false;
    files_.watch();
    workspace.refresh();
    workspace.preview.advance(ImGui::GetIO().DeltaTime);
    statistics_.update(workspace.preview, workspace.focusedEffect());

    const glm::vec2 screen = toGlm(ImGui::GetIO().DisplaySize);
    const float top = std::round(ImGui::GetFrameHeight());
    const float status = screen.y - std::round(em(1.5F));
    showMenuBar();
    showPanels({0, top}, {screen.x, status - top});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, theme::well);
    panel(
        "status", {0, status}, screen, [this] { showStatus(); }, unscrolled, ImVec2(em(0.7F), em(0.3F)));
    ImGui::PopStyleColor();
    handleKeys();
    workspace.dialogs.show();
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) workspace.document.endGesture();
    const std::tuple now(workspace.preview.revision(), workspace.messageTime, hasRecentMessage(workspace),
                         workspace.dialogs.isOpen());
    if (std::exchange(shown_, now) != now) lastChange_ = ImGui::GetTime();
}

bool Editor::isAtRest() const {
    // Long enough for a tooltip to come up.
    constexpr double settling = 0.7;
    return workspace.preview.isPaused() && !workspace.isBusy && !workspace.thumbnails.isLoading() &&
           workspace.later.empty() && !ImGui::IsAnyMouseDown() &&
           ImGui::GetTime() > std::max(lastChange_, Gui::current().lastInputTime()) + settling;
}

void Editor::draw(unsigned framebuffer) {
    const glm::ivec2 pixels = toGlm(ImGui::GetIO().DisplaySize) * toGlm(ImGui::GetIO().DisplayFramebufferScale);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glClearColor(0.08F, 0.086F, 0.106F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    try {
        viewport_.draw(workspace, renderer_, framebuffer);
    } catch (const Error& error) {
        workspace.say(error.what(), Severity::Error);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, pixels.x, pixels.y);
}

}  // namespace mote::editor
