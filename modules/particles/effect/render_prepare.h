#pragma once

#include <mote/render_def.h>

#include "records.h"

namespace mote::detail {

/// Reads the mesh and the shaders that it names into it. Textures wait for a renderer.
void prepareRender(RenderDef& render, const Site& site);

}  // namespace mote::detail
