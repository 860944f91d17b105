#pragma once

#include "played_effect.h"
#include "ui/workspace.h"

/// Where the document's items are in the preview, and how far they reach.
namespace mote::editor {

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

/// The transform from an emitter's space to the world, under the instance's parameters.
glm::mat4 emitterTransform(const EffectNode& node, const tools::PlayedEffect& played,
                           const detail::EmitterProgram& emitter);
/// The item's position in the world, after keyframes and bones.
glm::vec3 placeOf(const Workspace& workspace, const Item& item);

/// Whether the item is a mesh or a model.
bool isSolid(const Item& item);
/// The triangles of a mesh node, or of a model as it is posed. Null for other nodes.
std::shared_ptr<const Mesh> surfaceOf(const Node* node);

Box boxOf(const Mesh& mesh);
/// Grows `box` to hold the bounds of the item's emitters.
void includeParticles(std::optional<Box>& box, const Workspace& workspace, const Item& item);
/// A box around what the item draws, or else around its position.
Box extentOf(const Workspace& workspace, const Item& item);

}  // namespace mote::editor
