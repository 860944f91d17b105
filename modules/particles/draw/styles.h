#pragma once

#include <mote/draw_list.h>

#include "instance.h"

namespace mote::detail {

/// A style with only the texture set, and its grid of frames if the texture is built in.
Style styleOf(const RenderDef& render, const Asset<Image>& texture);
/// The style of an emitter's particles. `given` replaces the emitter's own texture, unless it is null.
Style particleStyle(const EmitterProgram& emitter, const TextureOverride* given = nullptr);
Style trailStyle(const EmitterProgram& emitter);

/// A draw list's styles and uniforms. The table keeps alive the effects and textures that they point to.
class StyleTable {
public:
    std::vector<Style> styles;
    UniformList uniforms;

    void clear();
    /// For effects with this many emitters in all.
    void reserve(std::size_t emitters) {
        styles.reserve(2 * emitters);
        effects_.reserve(emitters);
        uniforms.settings.reserve(4 * emitters);
    }
    /// The first of an effect's styles. Each of its emitters has one, and then another if it has a trail.
    std::uint32_t firstOf(const Effect& effect);
    /// Adds a style for each texture that the game has given the emitter. Returns the first.
    std::uint32_t addTextureOverrides(const Emitter& emitter);
    void addUniforms(const Instance& instance, const Emitter& emitter, float ticksAhead, Batch& batch);

private:
    struct StyledEffect {
        Effect effect;
        std::uint32_t firstStyle = 0;
    };

    std::vector<StyledEffect> effects_;  ///< Sorted by the address of the effect's program.
    std::vector<SharedTexture> textures_;
};

}  // namespace mote::detail
