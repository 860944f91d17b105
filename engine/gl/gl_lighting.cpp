#include "gl_lighting.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace mote::gl {
namespace {

float brightnessOf(const Light& light) {
    const glm::vec3 color = glm::abs(light.color);
    return (color.r + color.g + color.b) / (light.isDirectional ? 1 : 1 + glm::dot(light.position, light.position));
}

}  // namespace

Source Lighting::source() {
    return {
        "lighting.glsl",
#include "lighting.glsl.inc"
    };
}

void Lighting::choose(const View& view, std::span<const Light> more) {
    ambient_ = view.ambient;
    fog_ = view.fog;
    lights_.clear();
    for (const std::span<const Light> some : {view.lights, more}) {
        for (Light light : some) {
            light.position = view.view * (light.isDirectional ? glm::vec4(glm::normalize(light.position), 0)
                                                              : glm::vec4(light.position, 1));
            light.radius = light.isDirectional ? 0 : light.radius;
            if (std::isfinite(brightnessOf(light) + light.position.x + light.radius)) lights_.push_back(light);
        }
    }
    if (lights_.size() <= maxLights) return;
    std::nth_element(lights_.begin(), lights_.begin() + maxLights, lights_.end(),
                     [](const Light& a, const Light& b) { return brightnessOf(a) > brightnessOf(b); });
    lights_.resize(maxLights);
}

void Lighting::apply(const Program& program) const {
    std::array<glm::vec4, maxLights> places{};
    std::array<glm::vec4, maxLights> colors{};
    for (std::size_t i = 0; i < lights_.size(); i++) {
        places[i] = {lights_[i].position, lights_[i].isDirectional ? 0 : 1};
        colors[i] = {lights_[i].color, lights_[i].radius};
    }
    program.set("moteLightCount", static_cast<int>(lights_.size()));
    program.set("moteLightPlaces", places);
    program.set("moteLightColors", colors);
    program.set("moteAmbient", ambient_);
    program.set("moteFog", glm::vec4(fog_.color, fog_.distance));
}

}  // namespace mote::gl
