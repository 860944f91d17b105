#pragma once

#include <mote/effect.h>

namespace mote::editor {

/// The same particles, drawn otherwise: without the parts whose place in `isHidden` is set, or with `showsOverdraw` so
/// that each layer adds the same faint light.
Effect debugViewOf(const Effect& effect, const std::vector<bool>& isHidden, bool showsOverdraw);

}  // namespace mote::editor
