#pragma once

#include <mote/effect.h>

namespace mote::editor {

/// A debug view of `effect`, with the same particles. Emitters whose index in `isHidden` is set aren't drawn, and with
/// `showsOverdraw` each layer adds the same faint light.
Effect debugViewOf(const Effect& effect, const std::vector<bool>& isHidden, bool showsOverdraw);

}  // namespace mote::editor
