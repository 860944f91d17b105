#pragma once

#include <span>
#include <string_view>

namespace mote::editor {

/// A starting point for a new emitter, which looks finished by itself and needs no file.
struct EmitterTemplate {
    const char* label;
    const char* help;
    std::string_view yaml;
    bool needsFloor = false;             ///< True if the emitter is invisible without a floor.
    std::string_view parameters = "{}";  ///< The parameters that `yaml` uses, with their defaults.
};

std::span<const EmitterTemplate> emitterTemplates();
/// The template with this label, or else the first template.
const EmitterTemplate& emitterTemplate(std::string_view label);

}  // namespace mote::editor
