#pragma once

#include <mote/asset.h>

#include "program.h"

/// What the game has changed about how one instance looks. Textures are shared with the draw lists that show them.
namespace mote::detail {

using SharedTexture = std::shared_ptr<const Asset<Image>>;

/// A value from `World::setUniform`.
struct SetUniform {
    std::string name{};
    glm::dvec4 numbers{0};
    SharedTexture texture{};
};

/// The values of uniforms at one moment. The list keeps their textures alive.
class UniformList {
public:
    std::vector<UniformSetting> settings;

    /// Adds a setting for each of `listed`. `phase` is how far the emitter is through its duration.
    void add(std::span<const UniformProgram> listed, std::span<const glm::vec4> parameters,
             std::span<const SetUniform> set, float phase);
    void clear() {
        settings.clear();
        textures_.clear();
    }

private:
    std::vector<SharedTexture> textures_;
};

/// A texture from the game. Without a `layout`, it is cut into frames as the emitter's own texture is.
struct TextureOverride : Asset<Image> {
    std::optional<FrameLayout> layout{};
};

/// The textures that the game has given an emitter. A particle's `TextureIndex` is 0 for the effect's own texture, and
/// otherwise counts among `textures` from 1.
struct TextureOverrides {
    std::vector<std::shared_ptr<const TextureOverride>> textures{};
    std::size_t current = 0;  ///< The `TextureIndex` that new particles get.
};

}  // namespace mote::detail
