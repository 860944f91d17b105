#include "outlines.h"

#include <mote/affectors.h>
#include <mote/shapes.h>

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>

#include "box.h"
#include "document/placement.h"
#include "document/selection.h"
#include "frustum.h"
#include "model_player.h"
#include "node_access.h"
#include "played_effect.h"
#include "pose.h"
#include "triangle_tree.h"
#include "ui/panels.h"
#include "widgets/widgets.h"

namespace mote::editor {
namespace {

constexpr glm::vec3 origin(0);
constexpr glm::vec3 up(0, 1, 0);

/// The values of one shape or affector, each at the most that it can be.
struct Sizes {
    const detail::ComponentProgram& component;
    detail::SampleInputs inputs;

    float operator()(const Value<float>& value) const { return sampleMax(component.samplerOf(&value), inputs); }
    template <class Vector>
    Vector operator()(const Value<Vector>& value) const {
        return Vector(sampleOne(component.samplerOf(&value), inputs, 0, 0));
    }
};

void drawTube(const Sketch& sketch, float bottom, float lowRadius, float top, float highRadius) {
    sketch.circle(up * bottom, lowRadius);
    sketch.circle(up * top, highRadius);
    for (const glm::vec3 side : {glm::vec3(1, 0, 0), glm::vec3(-1, 0, 0), glm::vec3(0, 0, 1), glm::vec3(0, 0, -1)})
        sketch.line(up * bottom + side * lowRadius, up * top + side * highRadius);
}

void drawShape(const Sketch& sketch, const Shape& shape, const Sizes& of) {
    if (const auto* sphere = shape.as<SphereShape>()) sketch.ball(origin, of(sphere->radius));
    if (const auto* box = shape.as<BoxShape>()) sketch.box(of(box->size) / -2.0F, of(box->size) / 2.0F);
    if (const auto* line = shape.as<LineShape>()) sketch.line(of(line->start), of(line->end), 2);
    if (const auto* tube = shape.as<CylinderShape>())
        drawTube(sketch, of(tube->height) / -2, of(tube->radius), of(tube->height) / 2, of(tube->radius));
    if (const auto* dome = shape.as<HemisphereShape>()) {
        const float radius = of(dome->radius);
        sketch.circle(origin, radius);
        for (const glm::vec3 side : {glm::vec3(1, 0, 0), glm::vec3(0, 0, 1)})
            sketch.ellipse(origin, side * radius, up * radius, 0.5F);
    }
    if (const auto* cone = shape.as<ConeShape>()) {
        const float angle = glm::radians(of(cone->angle));
        drawTube(sketch, 0, of(cone->radius), 0.6F * std::cos(angle), of(cone->radius) + 0.6F * std::sin(angle));
    }
    if (const auto* donut = shape.as<DonutShape>()) {
        for (const glm::vec2 way : {glm::vec2(1, 0), glm::vec2(-1, 0), glm::vec2(0, 1), glm::vec2(0, -1)})
            sketch.circle(up * way.y * of(donut->tubeRadius), of(donut->radius) + way.x * of(donut->tubeRadius));
    }
    if (const auto* ellipse = shape.as<EllipseShape>()) {
        for (const float fraction : {1.0F, of(ellipse->innerRadius)})
            sketch.ellipse(origin, {of(ellipse->radii).x * fraction, 0, 0}, {0, 0, -of(ellipse->radii).y * fraction},
                           of(shape.arc) / 360);
    }
}

void drawCollider(const Sketch& sketch, const Collider& collider) {
    const glm::mat3 axes = detail::turnYTo(
        detail::unitOr(collider.type == Collider::Type::Plane ? collider.normal : collider.end - collider.start, up));
    switch (collider.type) {
        case Collider::Type::Sphere: return sketch.ball(collider.center, collider.radius);
        case Collider::Type::Mesh:
            if (collider.triangles) sketch.box(collider.triangles->bounds().min, collider.triangles->bounds().max);
            return;
        case Collider::Type::Box:
            return sketch.box(collider.center - collider.size / 2.0F, collider.center + collider.size / 2.0F);
        case Collider::Type::Plane:
            sketch.line(collider.center, collider.center + axes[1] * 0.3F);
            for (const float radius : {0.5F, 1.0F}) sketch.ellipse(collider.center, axes[0] * radius, axes[2] * radius);
            return;
        case Collider::Type::Capsule:
            for (const glm::vec3 end : {collider.start, collider.end}) sketch.ball(end, collider.radius);
            for (const glm::vec3 side : {axes[0], -axes[0], axes[2], -axes[2]})
                sketch.line(collider.start + side * collider.radius, collider.end + side * collider.radius);
    }
}

void drawAffector(Sketch sketch, const detail::ComponentProgram& affector, const Sizes& of) {
    const glm::mat4 own = sketch.transform;
    const auto inSpace = [&]<class T>(const T* /*tag*/, auto draw) {
        if (affector.type != &detail::componentType<T>) return;
        const T& self = *static_cast<const T*>(affector.self);
        sketch.transform = self.space == Space::Local ? own : glm::mat4(1);
        draw(self);
    };
    const auto drawPoint = [&](const auto& self) {
        for (const float radius : {0.04F, of(self.radius), of(self.killRadius)}) {
            if (radius > 0 && radius < forever) sketch.ball(of(self.point), radius);
        }
    };
    const auto drawAxis = [&](const auto& self) {
        const glm::mat3 axes = detail::turnYTo(detail::unitOr(of(self.axis), up));
        sketch.line(of(self.center) - axes[1], of(self.center) + axes[1]);
        sketch.ellipse(of(self.center), axes[0] * 0.3F, axes[2] * -0.3F, 0.8F);
    };
    sketch.color = theme::faded(theme::axis(2), 0.7F);
    inSpace(static_cast<TowardsPoint*>(nullptr), drawPoint);
    inSpace(static_cast<AwayFromPoint*>(nullptr), drawPoint);
    inSpace(static_cast<Vortex*>(nullptr), drawAxis);
    inSpace(static_cast<Orbit*>(nullptr), drawAxis);
    sketch.color = theme::faded(theme::axis(1), 0.6F);
    inSpace(static_cast<Collision*>(nullptr), [&](const Collision& self) {
        for (const Collider& collider : self.colliders) drawCollider(sketch, collider);
    });
}

/// Calls `visit(node, played, emitter)` for the emitters that the item is or holds.
template <class Visit>
void forEachEmitter(const Workspace& workspace, const Item& item, Visit visit) {
    const auto* node = dynamic_cast<const EffectNode*>(workspace.preview.nodeAt(item.path));
    if (node == nullptr) return;
    const tools::PlayedEffect played(node->world(), node->handle());
    for (const detail::EmitterProgram& emitter : played.program().emitters) {
        if (!emitter.isOverlay() && (!item.isPart() || emitter.name.substr(0, emitter.name.find('/')) == item.label))
            visit(*node, played, emitter);
    }
}

void includeParticles(std::optional<Box>& box, const Workspace& workspace, const Item& item) {
    forEachEmitter(workspace, item, [&](const EffectNode& node, const auto&, const detail::EmitterProgram& emitter) {
        if (const std::optional<Box> own = node.world().bounds(node.handle(), emitter.name))
            detail::include(box, own->min, own->max);
    });
}

/// The triangles of a mesh node, or of a model as it is posed. Null for other nodes.
std::shared_ptr<const Mesh> surfaceOf(const Node* node) {
    if (const auto* mesh = dynamic_cast<const MeshNode*>(node)) return mesh->mesh.data;
    const auto* model = dynamic_cast<const ModelNode*>(node);
    if (model == nullptr) return nullptr;
    const auto posed = std::make_shared<Mesh>();
    detail::NodeAccess::playerOf(*model).pose.writeSurface(detail::ModelData::of(model->model()), posed->positions,
                                                           posed->indices);
    return posed;
}

glm::vec3 placeOf(const Workspace& workspace, const Item& item) {
    const std::optional<glm::mat4> parent = workspace.preview.parentTransformAt(item.path);
    if (!parent) return worldTransformOf(*workspace.tree, item.path)[3];
    if (!item.isPart()) return workspace.preview.nodeAt(item.path)->worldPosition();
    return *parent * glm::vec4(Placement::of(*find(*workspace.tree, item.keys()), *parent).position, 1);
}

bool isSolid(const Item& item) { return item.type == "mesh" || item.type == "model"; }

bool isVisible(const Node& node) {
    const auto* model = dynamic_cast<const ModelNode*>(&node);
    return model != nullptr ? model->visible : dynamic_cast<const MeshNode&>(node).visible;
}

Box boxOf(const Mesh& mesh) {
    std::optional<Box> box;
    for (const glm::vec3 position : mesh.positions) detail::include(box, position, position);
    return box.value_or(Box{});
}

/// Calmer than all of a box's edges, which would tremble with its particles.
void drawCorners(const Sketch& sketch, const Box& box) {
    const float length = glm::distance(box.min, box.max) / 30;
    for (const glm::vec3 corner : detail::cornersOf(box.min, box.max)) {
        for (int axis = 0; axis < 3; axis++) {
            glm::vec3 end = corner;
            end[axis] += std::clamp((box.min[axis] + box.max[axis]) / 2 - corner[axis], -length, length);
            sketch.line(corner, end);
        }
    }
}

/// Tighter than their bounds, which allow for every turn of a quad.
void includeSeen(std::optional<Box>& box, const Workspace& workspace, const Item& item) {
    const auto* node = dynamic_cast<const EffectNode*>(workspace.preview.nodeAt(item.path));
    const std::vector<Particle> particles = node != nullptr ? node->particles() : std::vector<Particle>();
    forEachEmitter(workspace, item, [&](const EffectNode&, const auto&, const detail::EmitterProgram& emitter) {
        for (const Particle& particle : particles) {
            if (particle.emitter == emitter.index && particle.color.a > 0.1F)
                detail::include(box, particle.position - particle.size / 4, particle.position + particle.size / 4);
        }
    });
    if (particles.empty()) includeParticles(box, workspace, item);
}

void drawSelected(Sketch sketch, const Workspace& workspace, const Item& item) {
    const Node* node = workspace.preview.nodeAt(item.path);
    if (node == nullptr || item.kind == Item::Kind::Top) return;
    sketch.color = theme::faded(theme::accent, 0.75F);
    sketch.transform = node->worldTransform();
    if (const std::shared_ptr<const Mesh> mesh = surfaceOf(node)) sketch.box(boxOf(*mesh).min, boxOf(*mesh).max);
    if (const auto* field = dynamic_cast<const ForceFieldNode*>(node)) {
        sketch.line(origin, field->get().direction, 2);
        if (field->get().radius < forever) sketch.ball(origin, field->get().radius);
    }
    if (item.type == "light" || item.type == "camera") sketch.line(origin, {0, 0, -1});
    forEachEmitter(workspace, item,
                   [&](const EffectNode& effect, const auto& played, const detail::EmitterProgram& program) {
                       if (!item.isPart()) return;
                       sketch.transform = emitterTransform(effect, played, program);
                       if (program.definition->bounds)
                           sketch.box(program.definition->bounds->min, program.definition->bounds->max);
                       for (const detail::ComponentProgram& affector : program.affectors)
                           drawAffector(sketch, affector, {affector, played.samples()});
                       drawShape(sketch, program.definition->shape, {program.shape, played.samples()});
                   });
    std::optional<Box> box;
    includeParticles(box, workspace, item);
    sketch.transform = glm::mat4(1);
    sketch.color = theme::faded(theme::white, 0.22F);
    if (box) drawCorners(sketch, *box);
}

/// Calls `visit(item, place)` for each that is shown as an icon.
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
            if (glm::intersectRayTriangle(ray.from, ray.way, corner(i), corner(i + 1), corner(i + 2), within,
                                          distance) &&
                distance > 0 && distance < least)
                nearest = &item, least = distance;
        }
    });
    return {nearest, least};
}

}  // namespace

glm::mat4 emitterTransform(const EffectNode& node, const tools::PlayedEffect& played,
                           const detail::EmitterProgram& emitter) {
    return node.worldTransform() * glm::mat4(emitter.placementUnder(played.samples().parameters).inEffect);
}

void drawOutlines(Sketch sketch, const Workspace& workspace) {
    for (const Item* item : selectedItems(workspace.document, workspace.outline))
        drawSelected(sketch, workspace, *item);
    if (workspace.document.kind() != FileKind::Scene) {
        const Carrier& carrier = workspace.showing.carrier;
        constexpr int steps = 64;
        sketch.color = theme::faded(theme::axis(2), 0.5F);
        for (int i = 0; carrier.followsPath() && i < steps; i++)
            sketch.line(carrier.pathAt(static_cast<double>(i) / steps), carrier.pathAt((i + 1.0) / steps));
        return;
    }
    sketch.color = theme::faded(theme::axis(1), 0.6F);
    workspace.preview.scene().root().forEach<ColliderNode>([&sketch](const ColliderNode& node) {
        sketch.transform = node.worldTransform();
        drawCollider(sketch, node.get());
    });
}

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
        if (glm::distance(mark, point) < least) nearest = &item, least = glm::distance(mark, point);
    });
    if (nearest != nullptr) return nearest;
    return solidAlong(sketch.rayThrough(point), workspace).first;
}

glm::vec3 surfacePointAt(const Sketch& sketch, const Workspace& workspace, glm::vec2 point) {
    const Ray ray = sketch.rayThrough(point);
    float distance = solidAlong(ray, workspace).second;
    if (std::isinf(distance)) distance = -ray.from.y / ray.way.y;
    // Above the horizon, it is as far away as the origin.
    return ray.from + ray.way * (distance > 0 && distance < 200 ? distance : glm::length(ray.from));
}

Box extentOf(const Workspace& workspace, const Item& item) {
    std::optional<Box> box;
    item.forEach([&](const Item& each) {
        includeSeen(box, workspace, each);
        const Node* node = isSolid(each) ? workspace.preview.nodeAt(each.path) : nullptr;
        const std::shared_ptr<const Mesh> surface = surfaceOf(node);
        // A whole scene is framed by its effects, since its ground may reach to the horizon.
        if (!surface || item.kind == Item::Kind::Top) return;
        const Box own = boxOf(*surface);
        for (const glm::vec3 corner : detail::cornersOf(own.min, own.max)) {
            const glm::vec3 place = detail::Pose::of(node->worldTransform()) * corner;
            detail::include(box, place, place);
        }
    });
    const glm::vec3 place = placeOf(workspace, item);
    return box.value_or(Box{place + glm::vec3(-1, -0.2F, -1), place + glm::vec3(1, 2, 1)});
}

}  // namespace mote::editor
