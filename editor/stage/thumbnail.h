#pragma once

#include <mote/scene_renderer.h>

#include "document/document.h"
#include "preview.h"

namespace mote::editor {

/// A small picture of the document, at whichever of a few early moments has the most particles. Nothing if the document
/// has errors, or so many particles that drawing them would stall the editor.
std::optional<Image> thumbnailOf(const Document& document, const Registry& registry, Stage stage,
                                 SceneRenderer& renderer);

}  // namespace mote::editor
