#pragma once

#include "any_value.h"

namespace mote::editor {

struct Preset {
    std::string name;
    AnyValue value;
};

/// Gradients for a colour; otherwise shapes from 0 up to the largest that `like` has.
std::vector<Preset> presetsFor(const AnyValue& like);

}  // namespace mote::editor
