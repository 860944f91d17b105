#pragma once

#include <mote/emitter_def.h>

#include <glm/common.hpp>

namespace mote::detail {

/// Widens `box` to hold the one from `min` to `max`.
inline void include(std::optional<Box>& box, glm::vec3 min, glm::vec3 max) {
    box = box ? Box{glm::min(box->min, min), glm::max(box->max, max)} : Box{min, max};
}

}  // namespace mote::detail
