#include "canvas.h"
#include "noise_tile.h"
#include "painters.h"
#include "smoke_relief.h"
#include "stable_math.h"

namespace mote::detail::textures {
namespace {

constexpr float darkest = 0.45F;
/// The radius from which alpha is 0.
constexpr float rim = 0.98F;

/// The grey of transparent pixels: darker at the bottom, as the puff is, so that filtering leaves no fringe.
float clearGrey(glm::vec2 point) { return 0.76F + 0.18F * point.y; }

Paint paintPuff(const SmokeRelief& relief, const NoiseTile& noise, glm::vec2 drift, glm::vec2 point) {
    const float distance = glm::length(point);
    if (distance >= rim) return {.grey = clearGrey(point)};

    // Two layers that circle against each other churn in place, where one alone would be seen to slide.
    const glm::vec2 first = point * 0.5F + drift;
    const glm::vec2 second = point * 0.5F - drift + 0.37F;
    const glm::vec4 wisps = noise.at(first.x, first.y) + noise.at(second.x, second.y);
    const SmokeRelief::Sample smoke = relief.at(point + glm::vec2(wisps) * (0.018F + 0.06F * distance * distance));

    // A faint copy, larger and badly torn, makes the threads that trail off the lobes.
    const float veil = glm::min(relief.at(point * 0.88F + 0.1F * glm::vec2(wisps.w, wisps.x)).thickness, 0.4F);
    const float threads = 0.075F * veil / (0.16F + square(wisps.z - 0.2F));
    const float mass = 2.6F * smoke.thickness * glm::max(1 - 0.42F * wisps.z, 0.1F) + threads;
    const float cover = 1 - 1 / (1 + mass + mass * mass);
    const float lumps = 0.8F + 2.4F * smoke.bulge / (1 + 5 * glm::abs(smoke.bulge)) + 0.06F * wisps.w;
    const float alpha = cover * lumps * (1 - glm::smoothstep(0.8F, rim, distance));
    const float grey = glm::mix(darkest, 1.0F, glm::max(smoke.light + 0.025F * wisps.w, 0.0F));
    return {glm::mix(clearGrey(point), grey, glm::min(cover * 3, 1.0F)), alpha};
}

}  // namespace

Painting paintSmoke() {
    const NoiseTile noise(3, 5, 4, 0.62F);
    return paintFlipbook([&](float time) {
        const glm::vec2 drift = 0.035F * directionOfDegrees(360 * time);
        return [&noise, drift, relief = SmokeRelief(smokeLobes(time))](glm::vec2 point) {
            return paintPuff(relief, noise, drift, point);
        };
    });
}

}  // namespace mote::detail::textures
