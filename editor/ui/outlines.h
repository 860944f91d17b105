#pragma once

#include "sketch.h"
#include "workspace.h"

namespace mote::editor {

/// All colliders, and the selection's shape, attractors and bounds.
void drawOutlines(Sketch sketch, const Workspace& workspace);
/// An icon for each item that has no look of its own.
void drawMarks(const Sketch& sketch, const Workspace& workspace);

/// The nearest mark or mesh at this point of the screen. Null if there is none.
const Item* pick(const Sketch& sketch, const Workspace& workspace, glm::vec2 point);

/// A box around what the item draws, or else around its position.
Box extentOf(const Workspace& workspace, const Item& item);

}  // namespace mote::editor
