#include "gl_lighting.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "gl_state_guard.h"

namespace mote::gl {
namespace {

float brightnessOf(const Light& light) {
    const glm::vec3 color = glm::abs(light.color);
    return (color.r + color.g + color.b) / (light.isDirectional ? 1 : 1 + glm::dot(light.position, light.position));
}

/// The light's element of the uniform `moteLightCones`.
glm::vec4 coneOf(const Light& light) {
    const float length = glm::length(light.spotDirection);
    if (light.isDirectional || !(length > 0 && length < 1e30F && light.spotAngle < 360)) return {0, 0, 0, 1};
    const float half = glm::radians(std::max(light.spotAngle, 0.0F)) / 2;
    const float outer = std::cos(half);
    const float inner = std::cos(half * (light.spotSoftness > 0 ? std::max(1 - light.spotSoftness, 0.0F) : 1));
    return glm::vec4(-light.spotDirection / length, -outer) / std::max(inner - outer, 1e-6F);
}

}  // namespace

Lighting::Lighting(const Context& context) : shadowSampler_(context) {
    glSamplerParameteri(shadowSampler_, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(shadowSampler_, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(shadowSampler_, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(shadowSampler_, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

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
            light.spotDirection = glm::mat3(view.view) * light.spotDirection;
            if (std::isfinite(brightnessOf(light) + light.position.x + light.radius)) lights_.push_back(light);
        }
    }
    const auto shadowed =
        std::find_if(lights_.begin(), lights_.end(), [](const Light& light) { return light.castsShadows; });
    shadowMap_ = {};
    if (shadowed != lights_.end() && view.shadowMap.texture != 0) {
        std::iter_swap(lights_.begin(), shadowed);
        shadowMap_ = {view.shadowMap.texture, view.shadowMap.transform * glm::inverse(view.view)};
    }
    if (lights_.size() <= maxLights) return;
    std::nth_element(lights_.begin() + (hasShadows() ? 1 : 0), lights_.begin() + maxLights, lights_.end(),
                     [](const Light& a, const Light& b) { return brightnessOf(a) > brightnessOf(b); });
    lights_.resize(maxLights);
}

void Lighting::apply(const Program& program) const {
    std::array<glm::vec4, maxLights> places{};
    std::array<glm::vec4, maxLights> colors{};
    std::array<glm::vec4, maxLights> cones{};
    for (std::size_t i = 0; i < lights_.size(); i++) {
        places[i] = {lights_[i].position, lights_[i].isDirectional ? 0 : 1};
        colors[i] = {lights_[i].color, lights_[i].radius};
        cones[i] = coneOf(lights_[i]);
    }
    program.set("moteLightCount", static_cast<int>(lights_.size()));
    program.set("moteLightPlaces", places);
    program.set("moteLightColors", colors);
    program.set("moteAmbient", ambient_);
    program.set("moteFog", glm::vec4(fog_.color, fog_.distance));
    program.set("moteLightCones", cones);
    if (!hasShadows()) return;
    program.set("moteShadowTransform", shadowMap_.transform);
    program.set("moteShadowWidth", 2 / glm::length(glm::vec3(glm::transpose(shadowMap_.transform)[0])));
}

void Lighting::bindShadowMap(GLuint unit) const {
    shadowSampler_.context().state().activate(unit, GL_TEXTURE_2D, shadowSampler_);
    glBindTexture(GL_TEXTURE_2D, shadowMap_.texture);
}

}  // namespace mote::gl
