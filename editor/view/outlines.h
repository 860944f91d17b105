#pragma once

#include "played_effect.h"
#include "sketch.h"
#include "ui/workspace.h"

namespace mote::editor {

/// From an emitter to the world, under the instance's parameters.
glm::mat4 emitterTransform(const EffectNode& node, const tools::PlayedEffect& played,
                           const detail::EmitterProgram& emitter);

/// The stage's path, all colliders, and the selection's shape, attractors and bounds.
void drawOutlines(Sketch sketch, const Workspace& workspace);
/// An icon for each item that has no look of its own.
void drawMarks(const Sketch& sketch, const Workspace& workspace);

/// The nearest mark or mesh at this point of the screen. Null if there is none.
const Item* pick(const Sketch& sketch, const Workspace& workspace, glm::vec2 point);

/// The point of a mesh or a model at this point of the screen, or else that of the ground.
glm::vec3 surfacePointAt(const Sketch& sketch, const Workspace& workspace, glm::vec2 point);

/// A box around what the item draws, or else around its position.
Box extentOf(const Workspace& workspace, const Item& item);

}  // namespace mote::editor
