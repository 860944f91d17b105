#pragma once

#include <mote/fields.h>
#include <mote/image.h>

namespace mote {

/// The picture that a `render.texture` stands for: a file, or one that Mote makes by code.
Result<Image> loadTexture(const AssetPath& texture);

}  // namespace mote
