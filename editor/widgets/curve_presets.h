#pragma once

#include "any_value.h"

namespace mote::editor {

struct Preset {
    std::string name;
    AnyValue value;
};

/// The presets that suit `like`: gradients for a colour, or else curves scaled to the largest value of `like`.
std::vector<Preset> presetsFor(const AnyValue& like);

}  // namespace mote::editor
