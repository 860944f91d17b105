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

/// `std::floor` is a call into a library where the build can't assume the instruction.
float roundedDown(float number) {
    if (!(std::abs(number) < 0x1p23F)) return number;
    const auto truncated = static_cast<float>(static_cast<int>(number));
    return truncated > number ? truncated - 1 : truncated;
}

template <class Visit>
void forEachSeen(const DrawnPart& part, const BlockBits& seen, Look* looks, Visit visit) {
    const BlockBits own = seenOf(part, seen);
    for (std::size_t word = 0; word < own.size(); word++)
        forEachBit(own[word], part.begin + word * 64, [&](std::size_t i) { visit(i, *looks++); });
}

}  // namespace

BirthTurns::BirthTurns(const DrawnBlock& block, const DrawnPart& part)
    : xyz_(vectorsAt(block.context->channels, TurnX)), w_(block.context->channels[TurnW]) {
    if (part.row->at.frame.isLocal && w_ != nullptr) frameTurn_ = rotationOf(part.row->at.frame.turn);
}

LookMaker::LookMaker(const DrawnBlock& block, const DrawnPool& pool, const ViewCamera& camera,
                     std::span<const Style> styles)
    : block_(block),
      pool_(pool),
      render_(pool.render()),
      camera_(camera),
      styles_(styles),
      dissolve_(block.context->sample(pool.program->render.dissolve)[0]),
      scroll_(block.context->sample(pool.program->render.uvScroll)) {
    BlockContext& context = *block.context;
    const RenderProgram& compiled = pool.program->render;
    for (std::size_t i = 0; i < remaps_.size(); i++) remaps_[i] = context.sample(compiled.remaps[i])[0];
    if (!render_.frames) return;
    frame_ = render_.frames->mode == FrameMode::Random ? context.random(hashText("frames"))
                                                       : context.sample(compiled.frame)[0];
}

Look LookMaker::shared(const EmitterProgram& emitter, const SampleInputs& inputs, float scale, std::uint32_t style) {
    const auto valueOf = [&inputs](const Sampler& sampler) { return sampleOne(sampler, inputs, 0, 0).x; };
    const std::array<Sampler, 4>& remaps = emitter.render.remaps;
    return {.style = style,
            .scale = scale,
            .dissolve = valueOf(emitter.render.dissolve),
            .remaps = {valueOf(remaps[0]), valueOf(remaps[1]), valueOf(remaps[2]), valueOf(remaps[3])}};
}

Look LookMaker::ofTrails(const ViewedRow& row, std::uint32_t style) {
    const Emitter& emitter = *row.emitter;
    Look look{.style = style, .scale = emitter.frame.scale};
    const Sampler& scroll = emitter.program->render.uvScroll;
    if (scroll.isConstant(0)) return look;
    const glm::dvec2 speed(sampleOne(scroll, row.instance->samples(emitter), 0, row.at.phase));
    const double seconds = emitter.time() + row.at.ticksAhead * emitter.tickSeconds;
    look.uvOffset = glm::fract(glm::dvec2(-speed.x, speed.y) * seconds);
    return look;
}

void LookMaker::write(const DrawnPart& part, const BlockBits& seen, Look* looks) const {
    const BlockContext& context = *block_.context;
    const EmitterProgram& program = *pool_.program;
    const Numbers textures = valuesOf(context, program, TextureIndex);
    const std::uint32_t firstOverride = entryOf(part).firstOverride;
    const float scale = part.row->at.frame.scale;
    const bool scrolls = !program.render.uvScroll.isConstant(0);
    const int ownFrames = styles_[pool_.style].frameCount();
    forEachSeen(part, seen, looks, [&](std::size_t i, Look& look) {
        prefetch(&look + 8, sizeof(Look));
        const auto texture = static_cast<std::uint32_t>(textures[i]);
        const std::uint32_t style = texture > 0 ? firstOverride + texture - 1 : pool_.style;
        const int frames = texture > 0 ? styles_[style].frameCount() : ownFrames;
        const glm::vec2 scrolled = scrolls ? glm::vec2(-scroll_[0][i], scroll_[1][i]) * block_.age(i) : glm::vec2(0);
        look = {.style = style,
                .scale = scale,
                .uvOffset = scrolls ? scrolled - glm::vec2(roundedDown(scrolled.x), roundedDown(scrolled.y)) : scrolled,
                .frame = frames > 1 ? frameOf(i, frames) : 0,
                .dissolve = dissolve_[i],
                .remaps = {remaps_[0][i], remaps_[1][i], remaps_[2][i], remaps_[3][i]}};
    });
    if (!render_.mesh.isEmpty() || (render_.facing != Facing::Camera && render_.facing != Facing::Stretched))
        orient(part, seen, looks);
    if (!render_.material) return;
    forEachSeen(part, seen, looks, [&](std::size_t i, Look& look) {
        look.age = block_.age(i);
        look.life = block_.life[i];
        look.velocity = block_.motion[i];
        look.id = block_.id[i];
        for (int n = 0; n < 4; n++) look.custom[n] = valuesOf(context, program, CustomX + static_cast<unsigned>(n))[i];
    });
}

float LookMaker::frameOf(std::size_t i, int frameCount) const {
    const auto count = static_cast<float>(frameCount);
    float frame = frame_[i];
    switch (render_.frames ? render_.frames->mode : FrameMode::OverLife) {
        case FrameMode::OverLife: frame += std::min(block_.life[i] * count, count - 1); break;
        case FrameMode::Random: frame = roundedDown(frame * count); break;
        case FrameMode::Fixed: break;
        case FrameMode::Fps: frame += block_.age(i) * render_.frames->fps; break;
    }
    frame -= count * roundedDown(frame / count);
    if (!(frame >= 0 && frame < count)) return 0;
    // A built-in flipbook that plays by itself is blended.
    return !render_.frames || render_.frames->blend ? frame : roundedDown(frame);
}

void LookMaker::orient(const DrawnPart& part, const BlockBits& seen, Look* looks) const {
    const glm::vec3 up = upOf(render_, part.row->at.frame);
    const BirthTurns birthTurns(block_, part);
    const glm::quat fixed =
        render_.facing == Facing::Fixed ? facing(unitOr(render_.normal, {0, 1, 0}), up) : glm::quat(1, 0, 0, 0);
    const auto turnOf = [&](std::size_t i) {
        switch (render_.facing) {
            case Facing::Camera: return birthTurns[i];
            case Facing::Stretched: return rotationOf(turnYTo(unitOr(block_.motion[i], up)));
            case Facing::Direction: return facing(unitOr(block_.motion[i], {0, 0, 1}), up);
            case Facing::Fixed: return birthTurns[i] * fixed;
            case Facing::YAxis: break;
        }
        const glm::vec3 right = glm::cross(up, camera_.towardsEye(block_.position[i]));
        return facing(unitOr(glm::cross(right, up), turnYTo(up)[2]), up);
    };
    const bool isMesh = !render_.mesh.isEmpty();
    forEachSeen(part, seen, looks, [&](std::size_t i, Look& look) {
        const auto angle = [&](unsigned axis) {
            return valuesOf(*block_.context, *pool_.program, RotationX + axis)[i] +
                   valuesOf(*block_.context, *pool_.program, SpinX + axis)[i] * block_.age(i);
        };
        const glm::quat turn = isMesh ? turnOf(i) * rotationOfEuler({angle(0), angle(1), 0}) : turnOf(i);
        look.orientation = {turn.x, turn.y, turn.z, turn.w};
    });
}

}  // namespace mote::detail
