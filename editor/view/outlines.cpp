#include "outlines.h"

#include <mote/affectors.h>
#include <mote/shapes.h>

#include "document/selection.h"
#include "frustum.h"
#include "item_geometry.h"
#include "pose.h"
#include "triangle_tree.h"
#include "widgets/widgets.h"

namespace mote::editor {
namespace {

constexpr glm::vec3 origin(0);
constexpr glm::vec3 up(0, 1, 0);

/// Evaluates the values of one shape or affector. A number gives its maximum, and a vector one sample.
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

/// Draws only a box's corners. Whole edges would be distracting, since bounds jitter with their particles.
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

}  // namespace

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

}  // namespace mote::editor
