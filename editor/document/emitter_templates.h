#pragma once

#include <span>
#include <string_view>

namespace mote::editor {

/// A starting point for a new emitter, which looks finished by itself and needs no file.
struct EmitterTemplate {
    const char* label;
    const char* help;
    std::string_view yaml;
    bool needsFloor = false;  ///< To be seen at all.
};

std::span<const EmitterTemplate> emitterTemplates();

}  // namespace mote::editor
