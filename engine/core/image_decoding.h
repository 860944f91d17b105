#pragma once

#include <mote/image.h>

namespace mote::detail {

/// As `loadImage`, from the bytes of a file. `file` is for messages.
Result<Image> decodeImage(std::string_view bytes, const std::string& file);

}  // namespace mote::detail
