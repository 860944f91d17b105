#include "viewport.h"

#include <array>

#include "framing.h"
#include "outlines.h"
#include "stage/ground_grid.h"
#include "widgets.h"

namespace mote::editor {
namespace {

constexpr std::array<std::pair<const char*, std::uint32_t>, 5> backgrounds{
    {{"Its own", 0}, {"Black", 0x000000}, {"Grey", 0x585c64}, {"Daylight", 0x86aede}, {"White", 0xffffff}}};

}  // namespace

void Viewport::showToolbar(Workspace& workspace) {
    constexpr std::array<std::pair<const char*, const char*>, 3> tools{
        {{"Move", "W. Ctrl snaps."}, {"Turn", "E. Ctrl snaps."}, {"Scale", "R. Ctrl snaps."}}};
    for (std::size_t i = 0; i < tools.size(); i++) {
        if (toggle(tools[i].first, gizmo_.tool == static_cast<Gizmo::Tool>(i), tools[i].first, tools[i].second))
            gizmo_.tool = static_cast<Gizmo::Tool>(i);
        ImGui::SameLine(0, em(i + 1 < tools.size() ? 0.13F : 0.9F));
    }
    const auto option = [](const char* label, bool& isOn, const char* help) {
        if (toggle(label, isOn, label, help)) isOn = !isOn;
        ImGui::SameLine(0, em(0.13F));
    };
    if (toggle("Focus", false, "Focus", "Frames the selection (F)")) focus(extentOf(workspace, workspace.selected()));
    ImGui::SameLine(0, em(0.13F));
    option("Grid", workspace.preferences.showsGrid, "On the ground");
    option("Outlines", workspace.preferences.showsOutlines, "Shapes, colliders, attractors and bounds");
    option("Overdraw", workspace.showing.overdraw, "How many quads cover each pixel: red is 8, yellow 32, white 128");
    if (workspace.document.kind() != FileKind::Scene)
        option("Swing", workspace.preview.swings, "Carries the effect around, to judge its trail");
    if (toggle("Sky", background_ != 0, "Sky", "The background. It isn't saved.")) ImGui::OpenPopup("sky");
    if (!ImGui::BeginPopup("sky")) return;
    for (std::size_t i = 0; i < backgrounds.size(); i++) {
        if (menuItem(backgrounds[i].first, nullptr, i == background_)) background_ = i, isStale_ = true;
    }
    ImGui::EndPopup();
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
    if (workspace.preferences.showsOutlines) drawOutlines(sketch, workspace);
    if (workspace.preferences.showsOutlines && isHovered) drawMarks(sketch, workspace);
    const bool isOnHandle = gizmo_.run(sketch, workspace, isHovered && (isPressed || !ImGui::IsAnyMouseDown()));
    if (isPressed) isGrabbed_ = isOnHandle && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const bool isClick = isReleased && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                         glm::length(toGlm(ImGui::GetMouseDragDelta())) == 0;
    if (isClick && !isGrabbed_) {
        const Item* item = pick(sketch, workspace, toGlm(ImGui::GetMousePos()));
        workspace.document.select(item != nullptr ? item->path : Path());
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
    input.leftButton = isDragged && !io.KeyShift;
    input.middleButton = (isActive && ImGui::IsMouseDown(ImGuiMouseButton_Middle)) || (isDragged && io.KeyShift);
    if (input.leftButton || input.middleButton || input.wheel != 0) orbit_.update(camera_, input);
}

void Viewport::obeyKeys(Workspace& workspace) {
    const Gui& gui = Gui::current();
    if (gui.wasPressed('w')) gizmo_.tool = Gizmo::Tool::Move;
    if (gui.wasPressed('e')) gizmo_.tool = Gizmo::Tool::Turn;
    if (gui.wasPressed('r')) gizmo_.tool = Gizmo::Tool::Scale;
    if (gui.wasPressed('f')) focus(extentOf(workspace, workspace.selected()));
}

void Viewport::focus(const Box& box) {
    orbit_.target = tools::middleOf(box);
    const glm::vec3 margin(0.05F);
    camera_.setPosition(tools::eyeToSee({box.min - margin, box.max + margin}, camera_, orbit_.target,
                                        camera_.rotation() * glm::vec3(0, 0, 1)));
}

void Viewport::setPose(const Pose& pose) {
    camera_.fieldOfView = pose.fieldOfView;
    camera_.setPosition(pose.position);
    camera_.lookAt(orbit_.target = pose.target);
    isStale_ = true;
}

void Viewport::frame(Workspace& workspace) {
    isStale_ = true;
    Preview& preview = workspace.preview;
    if (const Camera* own = preview.scene().camera) {
        const Placement placement = Placement::of(own->worldTransform());
        camera_.fieldOfView = own->fieldOfView;
        camera_.setPosition(placement.position);
        orbit_.target =
            placement.position + placement.rotation * glm::vec3(0, 0, -std::max(glm::length(placement.position), 2.0F));
        return camera_.lookAt(orbit_.target);
    }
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
    const bool isNewTake = std::exchange(take_, preview.take()) != preview.take();
    const bool showsGrid = workspace.preferences.showsGrid;
    if (std::exchange(preview.scene().system<GroundGrid>().isShown, showsGrid) != showsGrid) isStale_ = true;
    if (std::exchange(isStale_, false) || hasMoved || isNewTake || !preview.isPaused()) {
        Scene& scene = preview.scene();
        const Color own = std::exchange(scene.background, background(workspace));
        renderer.settings.plain = workspace.showing.overdraw;
        renderer.render(scene, seen, {pixels_.z, pixels_.w});
        scene.background = own;
    }
    renderer.showIn(framebuffer, pixels_);
}

}  // namespace mote::editor
