#include "overrides.h"

namespace mote::detail {

void UniformList::add(std::span<const UniformProgram> listed, std::span<const glm::vec4> parameters,
                      std::span<const SetUniform> set, float phase) {
    for (const UniformProgram& uniform : listed) {
        UniformSetting setting{uniform.name, uniform.numbers, uniform.texture};
        if (uniform.parameter) setting.numbers *= parameters[*uniform.parameter];
        if (uniform.curve) setting.numbers = sampleOne(*uniform.curve, {parameters}, 0, phase);
        for (const SetUniform& own : set) {
            if (own.name != uniform.name || (own.texture != nullptr) != (uniform.texture != nullptr)) continue;
            setting.numbers = own.numbers;
            if (own.texture) setting.texture = textures_.emplace_back(own.texture).get();
        }
        settings.push_back(setting);
    }
}

}  // namespace mote::detail
