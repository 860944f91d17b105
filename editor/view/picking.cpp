#include "picking.h"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>

#include "item_geometry.h"
#include "ui/panels.h"
#include "widgets/widgets.h"

namespace mote::editor {
namespace {

bool isVisible(const Node& node) {
    const auto* model = dynamic_cast<const ModelNode*>(&node);
    return model != nullptr ? model->visible : dynamic_cast<const MeshNode&>(node).visible;
}

/// Calls `visit(item, point)` for each item that is shown as an icon, with the icon's position on the screen.
template <class Visit>
void forEachMark(const Sketch& sketch, const Workspace& workspace, Visit visit) {
    workspace.outline.forEach([&](const Item& item) {
        if (item.kind == Item::Kind::Top || isSolid(item) || item.type == "group") return;
        const bool isOtherEffects = item.isPart() && !workspace.selected().path.isWithin(item.node);
        const glm::vec3 place = placeOf(workspace, item);
        const std::optional<glm::vec2> point = sketch.project(place);
        if (point && !isOtherEffects && glm::distance(place, sketch.eye()) > 0.3F) visit(item, *point);
    });
}

/// The first mesh or model that the ray meets, and how far away that is.
std::pair<const Item*, float> solidAlong(const Ray& ray, const Workspace& workspace) {
    const Item* nearest = nullptr;
    float least = forever;
    workspace.outline.forEach([&](const Item& item) {
        const Node* node = isSolid(item) ? workspace.preview.nodeAt(item.path) : nullptr;
        const std::shared_ptr<const Mesh> surface = surfaceOf(node);
        if (!surface || !isVisible(*node)) return;
        const Mesh& mesh = *surface;
        const auto corner = [&](std::size_t i) {
            return glm::vec3(node->worldTransform() * glm::vec4(mesh.positions[mesh.indices[i]], 1));
        };
        for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
            glm::vec2 within(0);
            float distance = 0;
            if (glm::intersectRayTriangle(ray.origin, ray.direction, corner(i), corner(i + 1), corner(i + 2), within,
                                          distance) &&
                distance > 0 && distance < least) {
                nearest = &item;
                least = distance;
            }
        }
    });
    return {nearest, least};
}

}  // namespace

void drawMarks(const Sketch& sketch, const Workspace& workspace) {
    forEachMark(sketch, workspace, [&workspace](const Item& item, glm::vec2 point) {
        if (&item == &workspace.selected()) return;
        ImGui::GetWindowDrawList()->AddCircleFilled(toIm(point), em(0.65F), IM_COL32(0, 0, 0, 70));
        drawIcon(iconOf(item), point, theme::faded(theme::white, 0.6F));
    });
}

const Item* pick(const Sketch& sketch, const Workspace& workspace, glm::vec2 point) {
    const Item* nearest = nullptr;
    float least = em(0.9F);
    forEachMark(sketch, workspace, [&](const Item& item, glm::vec2 mark) {
        if (glm::distance(mark, point) < least) {
            nearest = &item;
            least = glm::distance(mark, point);
        }
    });
    if (nearest != nullptr) return nearest;
    return solidAlong(sketch.rayThrough(point), workspace).first;
}

glm::vec3 surfacePointAt(const Sketch& sketch, const Workspace& workspace, glm::vec2 point) {
    const Ray ray = sketch.rayThrough(point);
    float distance = solidAlong(ray, workspace).second;
    if (std::isinf(distance)) distance = -ray.origin.y / ray.direction.y;
    // Above the horizon, it is as far away as the origin.
    return ray.origin + ray.direction * (distance > 0 && distance < 200 ? distance : glm::length(ray.origin));
}

}  // namespace mote::editor
