#pragma once

#include "sketch.h"
#include "ui/workspace.h"

namespace mote::editor {

/// Draws the stage's path, all colliders, and the selection's shape, attractors and bounds.
void drawOutlines(Sketch sketch, const Workspace& workspace);

}  // namespace mote::editor
