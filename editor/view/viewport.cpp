#include "viewport.h"

#include <array>

#include "browser/asset_use.h"
#include "disk.h"
#include "document/selection.h"
#include "framing.h"
#include "item_geometry.h"
#include "outlines.h"
#include "picking.h"
#include "stage/ground_grid.h"
#include "widgets/widgets.h"

namespace mote::editor {
namespace {

constexpr std::array<std::pair<const char*, std::uint32_t>, 5> backgrounds{
    {{"Its own", 0}, {"Black", 0x000000}, {"Grey", 0x585c64}, {"Daylight", 0x86aede}, {"White", 0xffffff}}};

struct SideView {
    const char* label;
    const char* axis;  ///< The one that points at the eye.
    float pitch;
    float yaw;
};

constexpr std::array<SideView, 3> sideViews{{{"Side", "X", 0, 90}, {"Top", "Y", -89, 0}, {"Front", "Z", 0, 0}}};

}  // namespace

void Viewport::showToolbar(Workspace& workspace) {
    constexpr std::array<std::tuple<Icon, const char*, const char*>, 3> tools{
        {{Icon::Move, "Move", "Move (W). Ctrl snaps."},
         {Icon::Turn, "Turn", "Turn (E). Ctrl snaps."},
         {Icon::Scale, "Scale", "Scale (R). Ctrl snaps."}}};
    for (std::size_t i = 0; i < tools.size(); i++) {
        const auto& [icon, name, help] = tools[i];
        if (iconToggle(icon, gizmo_.tool == static_cast<Gizmo::Tool>(i), name, help))
            gizmo_.tool = static_cast<Gizmo::Tool>(i);
        ImGui::SameLine(0, em(0.13F));
    }
    if (workspace.document.kind() == FileKind::Scene) {
        if (iconButton(Icon::Key, "Key", "Keys the selected nodes at the playhead, for the tool in use (K)"))
            keySelection(workspace);
        ImGui::SameLine(0, em(0.13F));
    }
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(0.8F));
    const auto option = [](const char* label, bool& isOn, const char* help) {
        if (toggle(label, isOn, label, help)) isOn = !isOn;
        ImGui::SameLine(0, em(0.13F));
    };
    if (iconButton(Icon::Focus, "Focus", "Frames the selection (F)")) focus(extentOf(workspace, workspace.selected()));
    ImGui::SameLine(0, em(0.13F));
    bool& showsGrid = workspace.preferences.showsGrid;
    if (iconToggle(Icon::Grid, showsGrid, "Grid", "The grid on the ground")) showsGrid = !showsGrid;
    ImGui::SameLine(0, em(0.13F));
    option("Outlines", workspace.preferences.showsOutlines, "Shapes, colliders, attractors and bounds");
    option("Overdraw", workspace.showing.overdraw, "How many quads cover each pixel: red is 8, yellow 32, white 128");
    const auto menu = [&](const char* label, bool isOn, const char* help, void (Viewport::*content)(Workspace&)) {
        if (toggle(label, isOn, label, help)) ImGui::OpenPopup(label);
        if (ImGui::IsPopupOpen(label)) ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y});
        if (ImGui::BeginPopup(label)) {
            (this->*content)(workspace);
            ImGui::EndPopup();
        }
        ImGui::SameLine(0, em(0.13F));
    };
    const Showing& showing = workspace.showing;
    menu("Stage",
         background_ != 0 || showing.stage != Stage::Empty || !showing.stageScene.empty() ||
             showing.carrier.motion != Motion::Still,
         "The floor, motion and background of the preview. None of them is saved.", &Viewport::showStageMenu);
    menu("View", is2d_, "Side views and cameras", &Viewport::showCameraMenu);
}

void Viewport::showStageMenu(Workspace& workspace) {
    Showing& showing = workspace.showing;
    if (workspace.document.kind() != FileKind::Scene) {
        for (const auto& [label, stage] :
             {std::pair("No floor", Stage::Empty), {"Floor by day", Stage::Day}, {"Floor by night", Stage::Night}}) {
            if (!menuItem(label, nullptr, showing.stage == stage && showing.stageScene.empty())) continue;
            showing.stage = stage;
            showing.stageScene.clear();
            showing.carrier.place *= glm::vec3(0, 1, 0);
        }
        if (menuItem("In a scene…", nullptr, !showing.stageScene.empty()))
            workspace.dialogs.askForFile(
                {"Show the effect in", workspace.folder(), endingsOf(AssetKind::Scene),
                 [&showing](const std::filesystem::path& file) { showing.stageScene = file; }});
        ImGui::Separator();
        for (const auto& [label, motion] : {std::pair("Still", Motion::Still),
                                            {"Swing", Motion::Swing},
                                            {"Along a path", Motion::Path},
                                            {"At a walking figure's feet", Motion::Feet},
                                            {"In a walking figure's hand", Motion::Hand}}) {
            if (menuItem(label, nullptr, showing.carrier.motion == motion)) showing.carrier.motion = motion;
        }
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted("Height");
        ImGui::SameLine();
        numbers("stage/height", {&showing.carrier.place.y, 1}, {.unit = "m", .low = -1000, .high = 1000}, em(6));
        ImGui::Separator();
    }
    ImGui::TextDisabled("Background");
    for (std::size_t i = 0; i < backgrounds.size(); i++) {
        if (!menuItem(backgrounds[i].first, nullptr, i == background_)) continue;
        background_ = i;
        isStale_ = true;
    }
}

void Viewport::showCameraMenu(Workspace& workspace) {
    for (const SideView& side : sideViews) {
        if (menuItem(side.label)) lookFrom(side.pitch, side.yaw);
    }
    if (menuItem("2D", nullptr, is2d_)) {
        is2d_ = !is2d_;
        lookFrom(is2d_ ? 0 : -12, is2d_ ? 0 : 25);
    }
    ImGui::Separator();
    const Item& item = workspace.selected();
    const auto* selected = dynamic_cast<const Camera*>(workspace.preview.nodeAt(item.path));
    const Camera* own = selected != nullptr ? selected : workspace.preview.scene().camera;
    if (menuItem("Look through the camera", nullptr, false, own != nullptr) && own != nullptr) lookThrough(*own);
    if (!menuItem("Align the selected camera to the view", nullptr, false, selected != nullptr)) return;
    const glm::mat4 parent = workspace.preview.parentTransformAt(item.path).value_or(glm::mat4(1));
    if (!(std::abs(glm::determinant(parent)) > 1e-18F)) return;
    Data keys = *find(*workspace.tree, item.path);
    const Placement before = Placement::of(keys, parent);
    Placement aligned = Placement::of(glm::inverse(parent) * camera_.worldTransform());
    aligned.scale = before.scale;
    aligned.write(keys, before, false);
    workspace.document.edit("Align the camera", [&](Data& tree) { put(tree, item.path, keys); });
}

void Viewport::lookFrom(float pitch, float yaw) {
    const float distance = glm::distance(camera_.position(), orbit_.target);
    camera_.setEulerAngles({pitch, yaw, 0});
    camera_.setPosition(orbit_.target + camera_.rotation() * glm::vec3(0, 0, distance));
    isStale_ = true;
}

void Viewport::lookThrough(const Camera& camera) {
    const Placement placement = Placement::of(camera.worldTransform());
    const float distance = std::max(glm::length(placement.position), 2.0F);
    setPose(
        {placement.position, placement.position + placement.rotation * glm::vec3(0, 0, -distance), camera.fieldOfView});
}

bool Viewport::showAxes(const Sketch& sketch, bool isHovered) {
    const glm::vec2 center = sketch.corner + glm::vec2(sketch.size.x - em(2.6F), em(2.6F));
    const auto seen = [&sketch](int axis) { return glm::vec3(sketch.view.view[axis]); };
    std::array order{0, 1, 2};
    std::ranges::sort(order, {}, [&seen](int axis) { return seen(axis).z; });
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const SideView* hovered = nullptr;
    Gui::pushFont(Gui::Font::Small);
    for (const int axis : order) {
        const SideView& side = sideViews.at(static_cast<std::size_t>(axis));
        const glm::vec2 tip = center + glm::vec2(seen(axis).x, -seen(axis).y) * em(1.9F);
        const bool isLit = isHovered && glm::distance(tip, toGlm(ImGui::GetMousePos())) < em(0.7F);
        list.AddLine(toIm(center), toIm(tip), theme::axis(axis), em(0.13F));
        list.AddCircleFilled(toIm(tip), em(0.62F), isLit ? theme::white : theme::axis(axis));
        list.AddText(toIm(tip - toGlm(ImGui::CalcTextSize(side.axis)) / 2.0F), theme::well, side.axis);
        landmark(std::string("axis/").append(side.axis), tip);
        if (isLit) hovered = &side;
    }
    ImGui::PopFont();
    if (hovered != nullptr && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) lookFrom(hovered->pitch, hovered->yaw);
    return hovered != nullptr;
}

void Viewport::show(Workspace& workspace) {
    const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
    const glm::vec2 size = glm::max(toGlm(ImGui::GetContentRegionAvail()), 1.0F);
    const glm::vec2 density = toGlm(ImGui::GetIO().DisplayFramebufferScale);
    const glm::ivec4 pixels(glm::vec2(corner.x, ImGui::GetIO().DisplaySize.y - corner.y - size.y) * density,
                            glm::max(size * density, 1.0F));
    isStale_ = std::exchange(pixels_, pixels) != pixels || isStale_;
    ImGui::InvisibleButton(
        "view", toIm(size),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    landmark("view");
    const bool isHovered = ImGui::IsItemHovered();
    const bool isPressed = ImGui::IsItemActivated();
    const bool isReleased = ImGui::IsItemDeactivated();
    steer(isHovered, ImGui::IsItemActive() && !isGrabbed_ && !isPressed);

    const Sketch sketch{view(size.x / size.y), corner, size};
    const glm::vec2 mouse = toGlm(ImGui::GetMousePos());
    if (isAssetDropped())
        useAssetAt(workspace, workspace.draggedAsset, surfacePointAt(sketch, workspace, mouse),
                   pick(sketch, workspace, mouse));
    if (workspace.preferences.showsOutlines) drawOutlines(sketch, workspace);
    if (workspace.preferences.showsOutlines && isHovered) drawMarks(sketch, workspace);
    const bool mayGrab = isHovered && (isPressed || !ImGui::IsAnyMouseDown());
    bool isOnHandle = showAxes(sketch, mayGrab);
    if (workspace.preferences.showsOutlines)
        isOnHandle = handles_.run(sketch, workspace, mayGrab && !isOnHandle) || isOnHandle;
    isOnHandle = gizmo_.run(sketch, workspace, mayGrab && !isOnHandle) || isOnHandle;
    if (isPressed) isGrabbed_ = isOnHandle && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const bool isClick = isReleased && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                         glm::length(toGlm(ImGui::GetMouseDragDelta())) == 0;
    if (isClick && !isGrabbed_) {
        const Item* item = pick(sketch, workspace, mouse);
        if (!ImGui::GetIO().KeyCtrl) workspace.document.select(item != nullptr ? item->path : Path());
        if (ImGui::GetIO().KeyCtrl && item != nullptr) toggleSelected(workspace.document, item->path);
    }
}

void Viewport::steer(bool isHovered, bool isActive) {
    const ImGuiIO& io = ImGui::GetIO();
    Input input{.seconds = std::min(io.DeltaTime, 0.1F),
                .mouseMotion = toGlm(io.MouseDelta) / io.DisplaySize.y,
                .wheel = isHovered ? io.MouseWheel : 0,
                .shift = io.KeyShift};
    if (isActive && ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
        input.rightButton = true;
        for (const char key : std::string_view("wasdqe"))
            input.keysHeld[static_cast<std::size_t>(key)] = Gui::current().isHeld(key);
        const float distance = glm::distance(camera_.position(), orbit_.target);
        fly_.update(camera_, input);
        orbit_.target = camera_.position() + camera_.rotation() * glm::vec3(0, 0, -distance);
        return;
    }
    const bool isDragged = isActive && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    input.leftButton = isDragged && !io.KeyShift && !is2d_;
    input.middleButton = (isActive && ImGui::IsMouseDown(ImGuiMouseButton_Middle)) || (isDragged && !input.leftButton);
    if (input.leftButton || input.middleButton || input.wheel != 0) orbit_.update(camera_, input);
}

void Viewport::handleKeys(Workspace& workspace) {
    const Gui& gui = Gui::current();
    if (gui.wasPressed('w')) gizmo_.tool = Gizmo::Tool::Move;
    if (gui.wasPressed('e')) gizmo_.tool = Gizmo::Tool::Turn;
    if (gui.wasPressed('r')) gizmo_.tool = Gizmo::Tool::Scale;
    if (gui.wasPressed('k')) keySelection(workspace);
    if (gui.wasPressed('f')) focus(extentOf(workspace, workspace.selected()));
}

void Viewport::focus(const Box& box) {
    orbit_.target = tools::middleOf(box);
    const glm::vec3 margin(0.05F);
    camera_.setPosition(tools::eyeToSee({box.min - margin, box.max + margin}, camera_, orbit_.target,
                                        camera_.rotation() * glm::vec3(0, 0, 1)));
}

void Viewport::setPose(const Pose& pose) {
    is2d_ = pose.is2d;
    camera_.fieldOfView = pose.fieldOfView;
    camera_.setPosition(pose.position);
    camera_.lookAt(orbit_.target = pose.target);
    isStale_ = true;
}

void Viewport::frame(Workspace& workspace) {
    isStale_ = true;
    Preview& preview = workspace.preview;
    if (const Camera* own = preview.scene().camera) return lookThrough(*own);
    is2d_ = false;
    Box box{{-0.6F, 0, -0.6F}, {0.6F, 1.8F, 0.6F}};
    for (const double seconds : {0.5, 2.0}) {
        preview.seek(seconds);
        const Box later = extentOf(workspace, workspace.outline);
        box = {glm::min(box.min, later.min), glm::max(box.max, later.max)};
    }
    preview.seek(0);
    camera_.fieldOfView = 40;
    camera_.setEulerAngles({-12, 25, 0});
    focus(box);
}

View Viewport::view(float aspect) {
    camera_.aspect = aspect;
    camera_.projection = is2d_ ? Camera::Projection::Orthographic : Camera::Projection::Perspective;
    camera_.height =
        2 * glm::distance(camera_.position(), orbit_.target) * std::tan(glm::radians(camera_.fieldOfView) / 2);
    camera_.farPlane = std::max(1000.0F, 10 * glm::distance(camera_.position(), orbit_.target));
    return camera_.view();
}

Color Viewport::background(const Workspace& workspace) const {
    if (workspace.showing.overdraw) return {0, 0, 0};
    return background_ == 0 ? workspace.preview.scene().background : Color::hex(backgrounds.at(background_).second);
}

void Viewport::draw(Workspace& workspace, SceneRenderer& renderer, unsigned framebuffer) {
    Preview& preview = workspace.preview;
    const View seen = view(static_cast<float>(pixels_.z) / static_cast<float>(pixels_.w));
    const bool hasMoved = std::exchange(drawnFrom_, seen.view) != seen.view;
    const bool isNewRevision = std::exchange(revision_, preview.revision()) != preview.revision();
    const bool showsGrid = workspace.preferences.showsGrid;
    if (std::exchange(preview.scene().system<GroundGrid>().isShown, showsGrid) != showsGrid) isStale_ = true;
    if (std::exchange(isStale_, false) || hasMoved || isNewRevision || !preview.isPaused()) {
        Scene& scene = preview.scene();
        const Color own = std::exchange(scene.background, background(workspace));
        renderer.settings.plain = workspace.showing.overdraw;
        renderer.render(scene, seen, {pixels_.z, pixels_.w});
        scene.background = own;
    }
    renderer.showIn(framebuffer, pixels_);
}

}  // namespace mote::editor
