#pragma once

#include <span>
#include <string_view>

namespace mote::editor {

/// A starting point for a new emitter, which looks finished by itself and needs no file.
struct EmitterTemplate {
    const char* label;
    const char* help;
    std::string_view yaml;
    bool needsFloor = false;             ///< To be seen at all.
    std::string_view parameters = "{}";  ///< Those that `yaml` uses, with their defaults.
};

std::span<const EmitterTemplate> emitterTemplates();
/// The first one, if none has this label.
const EmitterTemplate& emitterTemplate(std::string_view label);

}  // namespace mote::editor
