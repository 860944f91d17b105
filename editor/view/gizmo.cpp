#include "gizmo.h"

#include <fmt/format.h>

#include <array>
#include <glm/gtc/constants.hpp>

#include "document/selection.h"
#include "widgets/widgets.h"

namespace mote::editor {
namespace {

float distanceToLine(glm::vec2 point, std::optional<glm::vec2> from, std::optional<glm::vec2> to) {
    if (!from || !to) return forever;
    const glm::vec2 way = *to - *from;
    return glm::distance(
        point,
        *from + way * std::clamp(glm::dot(point - *from, way) / std::max(glm::dot(way, way), 1e-6F), 0.0F, 1.0F));
}

/// Where the ray meets the plane through `origin`.
glm::vec3 intersectPlane(const Ray& ray, glm::vec3 origin, glm::vec3 normal) {
    const float slope = glm::dot(ray.direction, normal);
    return std::abs(slope) < 1e-4F ? origin
                                   : ray.origin + ray.direction * (glm::dot(origin - ray.origin, normal) / slope);
}

/// Rounds `amount` to a multiple of `step` while Ctrl is held.
float snapped(float amount, float step) { return ImGui::GetIO().KeyCtrl ? std::round(amount / step) * step : amount; }

}  // namespace

std::optional<int> Gizmo::handleAt(const Sketch& sketch, const Frame& frame, glm::vec2 mouse) const {
    const std::optional<glm::vec2> center = sketch.project(frame.origin);
    if (tool != Tool::Turn && distanceToLine(mouse, center, center) < em(0.6F)) return middle;
    std::optional<int> nearest;
    float least = em(0.55F);
    for (int axis = 0; axis < 3; axis++) {
        const auto onRing = [&](int step) {
            const float angle = glm::two_pi<float>() * static_cast<float>(step) / 32;
            return sketch.project(frame.origin + (frame.axes[(axis + 1) % 3] * std::cos(angle) +
                                                  frame.axes[(axis + 2) % 3] * std::sin(angle)) *
                                                     frame.size);
        };
        float distance =
            tool == Tool::Turn
                ? forever
                : distanceToLine(mouse, center, sketch.project(frame.origin + frame.axes[axis] * frame.size));
        for (int step = 0; tool == Tool::Turn && step < 32; step++)
            distance = std::min(distance, distanceToLine(mouse, onRing(step), onRing(step + 1)));
        if (distance < least) {
            nearest = axis;
            least = distance;
        }
    }
    return nearest;
}

void Gizmo::draw(Sketch& sketch, const Frame& frame, std::optional<int> lit) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::optional<glm::vec2> center = sketch.project(frame.origin);
    if (!center) return;
    for (int axis = 0; axis < 3; axis++) {
        sketch.color = lit == axis ? theme::white : theme::axis(axis);
        const glm::vec3 next = frame.axes[(axis + 1) % 3] * frame.size;
        const glm::vec3 last = frame.axes[(axis + 2) % 3] * frame.size;
        const glm::vec3 tip =
            frame.origin + (tool == Tool::Turn ? (next + last) * 0.7071F : frame.axes[axis] * frame.size);
        const glm::vec2 end = sketch.project(tip).value_or(*center);
        landmark(fmt::format("handle/{}", axis), end);
        if (tool == Tool::Turn) {
            sketch.ellipse(frame.origin, next, last, 1, 2);
            continue;
        }
        sketch.line(frame.origin, tip, 2);
        const glm::vec2 way = (end - *center) / std::max(glm::distance(end, *center), 1.0F) * em(0.33F);
        const glm::vec2 side(-way.y, way.x);
        if (tool == Tool::Move)
            list.AddTriangleFilled(toIm(end + way * 1.6F), toIm(end - way + side), toIm(end - way - side),
                                   sketch.color);
        if (tool == Tool::Scale) list.AddRectFilled(toIm(end - em(0.3F)), toIm(end + em(0.3F)), sketch.color);
    }
    if (tool != Tool::Turn) list.AddCircleFilled(toIm(*center), em(0.3F), lit == middle ? theme::white : theme::accent);
}

Placement Gizmo::dragged(const Sketch& sketch, const Drag& drag, const Target& target) const {
    const glm::mat4& parent = target.parent;
    const Frame& frame = drag.frame;
    const glm::vec2 mouse = toGlm(ImGui::GetMousePos());
    const glm::vec3 back = glm::normalize(sketch.eye() - frame.origin);
    const glm::vec3 axis = drag.handle == middle ? back : frame.axes[drag.handle];
    const glm::vec3 across = back - axis * glm::dot(back, axis);
    const glm::vec3 normal = drag.handle == middle || glm::length(across) < 1e-3F ? back : glm::normalize(across);
    const glm::vec3 way = intersectPlane(sketch.rayThrough(mouse), frame.origin, normal) -
                          intersectPlane(sketch.rayThrough(drag.mouse), frame.origin, normal);
    Placement placement = target.placement;
    if (tool == Tool::Move) {
        const glm::vec3 shift = drag.handle == middle ? way : axis * snapped(glm::dot(way, axis), 0.25F);
        placement.position += glm::inverse(glm::mat3(parent)) * shift;
    } else if (tool == Tool::Scale) {
        const float fraction = drag.handle == middle ? (mouse.x - drag.mouse.x + drag.mouse.y - mouse.y) / em(8)
                                                     : glm::dot(way, axis) / frame.size;
        for (int i = 0; i < 3; i++)
            placement.scale[i] *=
                drag.handle == middle || drag.handle == i ? std::max(1 + snapped(fraction, 0.25F), 0.01F) : 1;
    } else {
        const glm::vec2 center = sketch.project(frame.origin).value_or(mouse);
        const auto angleOf = [center](glm::vec2 point) {
            return glm::degrees(std::atan2(center.y - point.y, point.x - center.x));
        };
        const float degrees =
            snapped(angleOf(mouse) - angleOf(drag.mouse), 15) * (glm::dot(axis, back) < 0 ? -1.0F : 1.0F);
        placement.rotation =
            glm::angleAxis(glm::radians(degrees), glm::inverse(Placement::of(parent).rotation) * axis) *
            placement.rotation;
    }
    return placement;
}

std::optional<Gizmo::Target> Gizmo::targetOf(const Workspace& workspace, const Item& item) const {
    if (item.kind == Item::Kind::Top) return std::nullopt;
    const glm::mat4 parent =
        workspace.preview.parentTransformAt(item.path).value_or(parentTransformOf(*workspace.tree, item.path));
    const Data& keys = *find(*workspace.tree, item.keys());
    // An offset that is a parameter is moved by its `ValueHandle`, which edits the parameter instead of replacing it.
    if ((tool == Tool::Move && textAt(keys, Path() / "offset").starts_with('$')) ||
        textAt(keys, Path() / "channel") == "overlay" || !(std::abs(glm::determinant(parent)) > 1e-18F))
        return std::nullopt;
    const Node* node = item.isPart() ? nullptr : workspace.preview.nodeAt(item.path);
    const bool isAnimated = node != nullptr && node->animation() != nullptr;
    return Target{
        item.keys(), item.isPart(), keys, parent,
        isAnimated ? Placement{node->position(), node->rotation(), node->scale()} : Placement::of(keys, parent)};
}

std::vector<Gizmo::Target> Gizmo::selectedTargets(const Workspace& workspace) const {
    std::vector<Target> targets;
    for (const Item* item : outermostSelected(workspace.document, workspace.outline)) {
        if (std::optional<Target> target = targetOf(workspace, *item)) targets.push_back(std::move(*target));
    }
    return targets;
}

void Gizmo::keySelection(Workspace& workspace) const {
    workspace.preview.setPaused(true);
    std::vector<Target> targets = selectedTargets(workspace);
    std::erase_if(targets, [](const Target& target) { return target.isPart; });
    if (targets.empty()) return workspace.say("Select a node of a scene to key it.", Severity::Error);
    workspace.document.endGesture();
    workspace.document.edit("Key", [&](Data& tree) {
        for (const Target& target : targets)
            putKeyframe(*find(tree, target.path), channel(), workspace.preview.time(), target.placement, target.parent);
    });
    workspace.say("Keyed. Go to another time and drag the handles to set the next key.");
}

bool Gizmo::run(Sketch sketch, Workspace& workspace, bool mayGrab) {
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) drag_.reset();
    const std::optional<Target> active = targetOf(workspace, workspace.selected());
    if (!active) return false;
    const Placement inWorld = Placement::of(active->parent * active->placement.matrix());
    const float distance = glm::distance(sketch.eye(), inWorld.position);
    if (!(distance > 0.05F)) return false;
    const bool hasPerspective = sketch.view.projection[3][3] == 0;
    const Frame frame{inWorld.position, tool == Tool::Scale ? glm::mat3_cast(inWorld.rotation) : glm::mat3(1),
                      (hasPerspective ? distance : 1) * em(9) / (sketch.size.y * sketch.view.projection[1][1])};
    const glm::vec2 mouse = toGlm(ImGui::GetMousePos());
    const std::optional<int> lit = drag_ ? drag_->handle : (mayGrab ? handleAt(sketch, frame, mouse) : std::nullopt);
    draw(sketch, frame, lit);
    if (lit && !drag_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        if (isKeyed(active->keys, channel())) workspace.preview.setPaused(true);
        drag_ = {*lit, mouse, frame, selectedTargets(workspace)};
    }
    if (!drag_ || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) return lit.has_value();

    constexpr std::array names{"Move", "Turn", "Scale"};
    const Drag& drag = *drag_;
    workspace.document.edit(names.at(static_cast<std::size_t>(tool)), [&](Data& tree) {
        for (const Target& target : drag.targets) {
            Data& keys = put(tree, target.path, target.keys);
            const Placement moved = dragged(sketch, drag, target);
            if (isKeyed(keys, channel())) {
                putKeyframe(keys, channel(), workspace.preview.time(), moved, target.parent);
            } else {
                moved.write(keys, target.placement, target.isPart);
            }
        }
    });
    return true;
}

}  // namespace mote::editor
