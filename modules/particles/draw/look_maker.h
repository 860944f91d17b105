#pragma once

#include "pack.h"

namespace mote::detail {

/// The axes that a particle's emitter had at its birth, in the world.
glm::quat birthTurn(const DrawnBlock& block, std::size_t i);

/// Works out the `Look` of the particles of one block.
class LookMaker {
public:
    /// `firstOverride` is the style of the first texture that the game has given the emitter.
    LookMaker(const DrawnBlock& block, const EmitterProgram& emitter, const ViewCamera& camera,
              std::span<const Style> styles, std::uint32_t ownStyle, std::uint32_t firstOverride);

    [[nodiscard]] Look operator()(std::size_t i) const;

    /// Whether each of an emitter's particles needs its own `Look`.
    static bool varies(const Emitter& emitter, const Style& style) {
        return emitter.program->render.varies || style.frameCount() > 1 || !emitter.textureOverrides.textures.empty();
    }
    /// The `Look` that all particles share if `varies` is false.
    static Look shared(const EmitterProgram& emitter, const SampleInputs& inputs, float scale, std::uint32_t style);

private:
    [[nodiscard]] float frameOf(std::size_t i, int frameCount) const;
    [[nodiscard]] glm::quat orientationOf(std::size_t i) const;

    const DrawnBlock& block_;
    const EmitterProgram& emitter_;
    const RenderDef& render_;
    const ViewCamera& camera_;
    std::span<const Style> styles_;
    std::uint32_t ownStyle_;
    std::uint32_t firstOverride_;

    Numbers frame_;
    Numbers dissolve_;
    std::array<Numbers, 4> scroll_;
    std::array<Numbers, 4> remaps_;
};

}  // namespace mote::detail
