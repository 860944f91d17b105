#pragma once

#include <mote/asset.h>

namespace mote {

/// The image that a `render.texture` stands for: its `data`, or else a file, or one that Mote makes by code.
Result<Image> loadTexture(const Asset<Image>& texture, const Files& files = {});

}  // namespace mote
