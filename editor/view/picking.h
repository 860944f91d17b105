#pragma once

#include "sketch.h"
#include "ui/workspace.h"

/// Finding what is under the mouse in the view.
namespace mote::editor {

/// Draws an icon to click on for each item that has no surface, such as a light or an emitter.
void drawMarks(const Sketch& sketch, const Workspace& workspace);
/// The item whose icon or surface is at this point of the screen. Null if there is none.
const Item* pick(const Sketch& sketch, const Workspace& workspace, glm::vec2 point);
/// The world position of the mesh or model at this point of the screen, or else that of the ground.
glm::vec3 surfacePointAt(const Sketch& sketch, const Workspace& workspace, glm::vec2 point);

}  // namespace mote::editor
