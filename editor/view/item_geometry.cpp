#include "item_geometry.h"

#include "box.h"
#include "document/placement.h"
#include "frustum.h"
#include "model_player.h"
#include "node_access.h"
#include "pose.h"

namespace mote::editor {
namespace {

/// Grows `box` to hold the item's visible particles. That is tighter than the emitters' bounds, which allow for every
/// rotation of a quad.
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

}  // namespace

glm::mat4 emitterTransform(const EffectNode& node, const tools::PlayedEffect& played,
                           const detail::EmitterProgram& emitter) {
    return node.worldTransform() * glm::mat4(emitter.placementUnder(played.samples().parameters).inEffect);
}

void includeParticles(std::optional<Box>& box, const Workspace& workspace, const Item& item) {
    forEachEmitter(workspace, item, [&](const EffectNode& node, const auto&, const detail::EmitterProgram& emitter) {
        if (const std::optional<Box> own = node.world().bounds(node.handle(), emitter.name))
            detail::include(box, own->min, own->max);
    });
}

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

Box boxOf(const Mesh& mesh) {
    std::optional<Box> box;
    for (const glm::vec3 position : mesh.positions) detail::include(box, position, position);
    return box.value_or(Box{});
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
