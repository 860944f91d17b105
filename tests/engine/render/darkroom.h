#pragma once

#include <mote/particle_nodes.h>

#include "support/gltf_builder.h"
#include "support/gpu.h"

namespace test {

/// A dark scene, seen along -Z from -1 to 1 each way. Light below 0.6 passes tone mapping unchanged.
struct Darkroom {
    Darkroom() {
        scene.ambient = scene.background = {0, 0, 0};
        renderer.settings = {.bloom = 0, .samples = 1};
    }

    /// Shines along -Z until it is turned.
    LightNode& addSun(float intensity = 0.5F) {
        return scene.root().add<LightNode>(LightNode::Type::Directional, Color{}, intensity);
    }

    Darkroom& render(const View& view = frontView()) {
        const DebugOutput debugOutput;
        stats = renderer.render(scene, view, {pixels, pixels});
        picture = renderer.capture();
        return *this;
    }

    /// In linear light.
    [[nodiscard]] glm::vec3 lightAt(glm::vec2 point = glm::vec2(0)) const {
        const glm::ivec2 pixel = (glm::vec2(point.x, -point.y) + 1.0F) * (pixels / 2.0F);
        const glm::vec3 color = glm::vec3(picture.at(pixel.x, pixel.y)) / 255.0F;
        return Color{color.r, color.g, color.b}.linear();
    }

    static constexpr int pixels = 201;

    const bool hasContext = (needContext(), true);
    Scene scene;
    SceneRenderer renderer;
    RenderStats stats;
    Image picture;
};

}  // namespace test
