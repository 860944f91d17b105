#include "look_maker.h"

#include <cmath>

#include "hash.h"
#include "stable_math.h"

namespace mote::detail {
namespace {

/// Takes +Z to the unit vector `normal`, and +Y as near to `up` as it can.
glm::quat facing(glm::vec3 normal, glm::vec3 up) {
    glm::vec3 right = glm::cross(unitOr(up, {0, 1, 0}), normal);
    // What lies flat has its top towards -Z, as a map has north.
    if (glm::length(right) < 1e-4F)
        right = glm::cross(std::abs(normal.z) < 0.9F ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0), normal);
    right = glm::normalize(right);
    return glm::quat_cast(glm::mat3(right, glm::cross(normal, right), normal));
}

}  // namespace

glm::quat birthTurn(const DrawnBlock& block, std::size_t i) {
    const Frame& frame = block.context->frame;
    const glm::quat turn = turnAt(block.context->channels, i);
    return frame.isLocal ? rotationOf(frame.turn) * turn : turn;
}

LookMaker::LookMaker(const DrawnBlock& block, const EmitterProgram& emitter, const ViewCamera& camera,
                     std::span<const Style> styles, std::uint32_t ownStyle, std::uint32_t firstOverride)
    : block_(block),
      emitter_(emitter),
      render_(emitter.definition->render),
      camera_(camera),
      styles_(styles),
      ownStyle_(ownStyle),
      firstOverride_(firstOverride),
      dissolve_(block.context->sample(emitter.render.dissolve)[0]),
      scroll_(block.context->sample(emitter.render.uvScroll)) {
    BlockContext& context = *block.context;
    for (std::size_t i = 0; i < remaps_.size(); i++) remaps_[i] = context.sample(emitter.render.remaps[i])[0];
    if (!render_.frames) return;
    frame_ = render_.frames->mode == FrameMode::Random ? context.random(hashText("frames"))
                                                       : context.sample(emitter.render.frame)[0];
}

Look LookMaker::shared(const EmitterProgram& emitter, const SampleInputs& inputs, float scale, std::uint32_t style) {
    const auto valueOf = [&inputs](const Sampler& sampler) { return sampleOne(sampler, inputs, 0, 0).x; };
    const std::array<Sampler, 4>& remaps = emitter.render.remaps;
    return {.style = style,
            .scale = scale,
            .dissolve = valueOf(emitter.render.dissolve),
            .remaps = {valueOf(remaps[0]), valueOf(remaps[1]), valueOf(remaps[2]), valueOf(remaps[3])}};
}

Look LookMaker::operator()(std::size_t i) const {
    const BlockContext& context = *block_.context;
    const auto textureIndex = static_cast<std::uint32_t>(valuesOf(context, emitter_, TextureIndex)[i]);
    Look look{.style = textureIndex > 0 ? firstOverride_ + textureIndex - 1 : ownStyle_,
              .scale = block_.scale,
              .uvOffset = glm::fract(glm::vec2(-scroll_[0][i], scroll_[1][i]) * block_.age(i)),
              .dissolve = dissolve_[i],
              .remaps = {remaps_[0][i], remaps_[1][i], remaps_[2][i], remaps_[3][i]}};
    if (const int frames = styles_[look.style].frameCount(); frames > 1) look.frame = frameOf(i, frames);
    if (!render_.mesh.isEmpty() || (render_.facing != Facing::Camera && render_.facing != Facing::Stretched)) {
        const glm::quat turn = orientationOf(i);
        look.orientation = {turn.x, turn.y, turn.z, turn.w};
    }
    if (!render_.material) return look;
    look.age = block_.age(i);
    look.life = block_.life[i];
    look.velocity = block_.motion[i];
    look.id = block_.id[i];
    for (int n = 0; n < 4; n++) look.custom[n] = valuesOf(context, emitter_, CustomX + static_cast<unsigned>(n))[i];
    return look;
}

float LookMaker::frameOf(std::size_t i, int frameCount) const {
    const auto count = static_cast<float>(frameCount);
    float frame = frame_[i];
    switch (render_.frames ? render_.frames->mode : FrameMode::OverLife) {
        case FrameMode::OverLife: frame += std::min(block_.life[i] * count, count - 1); break;
        case FrameMode::Random: frame = std::floor(frame * count); break;
        case FrameMode::Fixed: break;
        case FrameMode::Fps: frame += block_.age(i) * render_.frames->fps; break;
    }
    frame = glm::mod(frame, count);
    if (!(frame >= 0 && frame < count)) return 0;
    // A built-in flipbook that plays by itself is blended.
    return !render_.frames || render_.frames->blend ? frame : std::floor(frame);
}

glm::quat LookMaker::orientationOf(std::size_t i) const {
    glm::quat turn(1, 0, 0, 0);
    const glm::vec3 up = upOf(render_, block_.context->frame);
    switch (render_.facing) {
        case Facing::Camera: turn = birthTurn(block_, i); break;
        case Facing::Stretched: turn = rotationOf(turnYTo(unitOr(block_.motion[i], up))); break;
        case Facing::Direction: turn = facing(unitOr(block_.motion[i], {0, 0, 1}), up); break;
        case Facing::Fixed: turn = birthTurn(block_, i) * facing(unitOr(render_.normal, {0, 1, 0}), up); break;
        case Facing::YAxis: {
            const glm::vec3 right = glm::cross(up, camera_.towardsEye(block_.position[i]));
            turn = facing(unitOr(glm::cross(right, up), turnYTo(up)[2]), up);
            break;
        }
    }
    if (render_.mesh.isEmpty()) return turn;
    const auto angle = [&](unsigned axis) {
        return valuesOf(*block_.context, emitter_, RotationX + axis)[i] +
               valuesOf(*block_.context, emitter_, SpinX + axis)[i] * block_.age(i);
    };
    return turn * rotationOfEuler({angle(0), angle(1), 0});
}

}  // namespace mote::detail
