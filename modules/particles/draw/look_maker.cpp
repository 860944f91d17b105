#include "look_maker.h"

#include <cmath>

#include "hash.h"
#include "orienter.h"
#include "stable_math.h"

namespace mote::detail {
namespace {

/// `std::floor` is a call into a library where the build can't assume the instruction.
float roundedDown(float number) {
    if (!(std::abs(number) < 0x1p23F)) return number;
    const auto truncated = static_cast<float>(static_cast<int>(number));
    return truncated > number ? truncated - 1 : truncated;
}

/// `chosen` is a number from 0 to 1 for a random frame, and otherwise the value of `frames.frame`.
float frameAt(const RenderDef& render, int frameCount, float chosen, float added, float life, float age) {
    const auto count = static_cast<float>(frameCount);
    float frame = chosen;
    switch (render.frames ? render.frames->mode : FrameMode::OverLife) {
        case FrameMode::OverLife: frame += std::min(life * count, count - 1); break;
        case FrameMode::Random: frame = roundedDown(frame * count); break;
        case FrameMode::Fixed: break;
        case FrameMode::Fps: frame += age * render.frames->fps; break;
    }
    frame += added;
    frame -= count * roundedDown(frame / count);
    if (!(frame >= 0 && frame < count)) return 0;
    // A built-in flipbook that plays by itself is blended.
    return !render.frames || render.frames->blend ? frame : roundedDown(frame);
}

}  // namespace

template <class Visit>
void LookMaker::forEachSeen(const DrawnPart& part, const BlockBits& seen, Look* looks, Visit visit) const {
    const BlockBits own = seenOf(part, seen);
    const std::size_t step = pool_.looksEach();
    for (std::size_t word = 0; word < own.size(); word++)
        forEachBit(own[word], part.begin + word * 64,
                   [&](std::size_t i) { visit(i, *std::exchange(looks, looks + step)); });
}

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
      offset_(block.context->sample(pool.program->render.uvOffset)),
      scroll_(block.context->sample(pool.program->render.uvScroll)) {
    BlockContext& context = *block.context;
    const RenderProgram& compiled = pool.program->render;
    for (std::size_t i = 0; i < remaps_.size(); i++) remaps_[i] = context.sample(compiled.remaps[i])[0];
    addedFrames_ = valuesOf(context, pool.program->frameChannel);
    if (compiled.isDetailed) details_.emplace(block, *pool.program);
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

Look LookMaker::ofTrails(const ViewedRow& row, std::uint32_t styleIndex, const Style& style) {
    const Emitter& emitter = *row.emitter;
    const RenderProgram& compiled = emitter.program->render;
    Look look{.style = styleIndex, .scale = emitter.frame.scale};
    if (!style.hasSurface && !compiled.movesTexture()) return look;
    const SampleInputs inputs = row.instance->samples(emitter);
    const double seconds = emitter.time() + row.at.ticksAhead * emitter.tickSeconds;
    const glm::dvec2 speed(sampleOne(compiled.uvScroll, inputs, 0, row.at.phase));
    const glm::dvec2 offset(sampleOne(compiled.uvOffset, inputs, 0, row.at.phase));
    const glm::dvec2 scrolled = (offset + speed * seconds) * glm::dvec2(-1, 1);
    const double period = style.hasSurface ? scrollPeriodOf(*style.render) : 1;
    look.uvOffset = period > 0 ? glm::fract(scrolled / period) * period : scrolled;
    if (!style.hasSurface) return look;

    const auto valueOf = [&](const Sampler& sampler) {
        return sampleOne(sampler, inputs, 0, row.at.phase, row.at.phase).x;
    };
    look.age = static_cast<float>(seconds);
    look.life = row.at.phase;
    look.remaps = {valueOf(compiled.remaps[0]), valueOf(compiled.remaps[1]), valueOf(compiled.remaps[2]),
                   valueOf(compiled.remaps[3])};
    if (style.frameCount() > 1)
        look.frame = frameAt(*style.render, style.frameCount(), style.render->frames ? valueOf(compiled.frame) : 0, 0,
                             look.life, look.age);
    return look;
}

void LookMaker::write(const DrawnPart& part, const BlockBits& seen, Look* looks) const {
    const BlockContext& context = *block_.context;
    const EmitterProgram& program = *pool_.program;
    const Numbers textures = valuesOf(context, program, TextureIndex);
    const std::uint32_t firstOverride = entryOf(part).firstOverride;
    const float scale = part.row->at.frame.scale;
    const bool scrolls = program.render.movesTexture();
    const float period = scrollPeriodOf(render_);
    const auto wrapped = [period](float way) { return period > 0 ? way - roundedDown(way / period) * period : way; };
    const int ownFrames = styles_[pool_.style].frameCount();
    forEachSeen(part, seen, looks, [&](std::size_t i, Look& look) {
        prefetch(&look + 8, sizeof(Look));
        const auto texture = static_cast<std::uint32_t>(textures[i]);
        const std::uint32_t style = texture > 0 ? firstOverride + texture - 1 : pool_.style;
        const int frames = texture > 0 ? styles_[style].frameCount() : ownFrames;
        const glm::vec2 scrolled = scrolls ? glm::vec2(-offset_[0][i], offset_[1][i]) +
                                                 glm::vec2(-scroll_[0][i], scroll_[1][i]) * block_.age(i)
                                           : glm::vec2(0);
        look = {.style = style,
                .scale = scale,
                .uvOffset = scrolls ? glm::vec2(wrapped(scrolled.x), wrapped(scrolled.y)) : scrolled,
                .frame = frames > 1
                             ? frameAt(render_, frames, frame_[i], addedFrames_[i], block_.life[i], block_.age(i))
                             : 0,
                .dissolve = dissolve_[i],
                .remaps = {remaps_[0][i], remaps_[1][i], remaps_[2][i], remaps_[3][i]}};
    });
    if (!render_.mesh.isEmpty() || render_.beam ||
        (render_.facing != Facing::Camera && render_.facing != Facing::Stretched))
        orient(part, seen, looks);
    if (!render_.material && !details_) return;
    forEachSeen(part, seen, looks, [&](std::size_t i, Look& look) {
        look.age = block_.age(i);
        look.life = block_.life[i];
        look.velocity = block_.motion[i];
        look.id = block_.id[i];
        for (int n = 0; n < 4; n++) look.custom[n] = valuesOf(context, program, CustomX + static_cast<unsigned>(n))[i];
    });
    if (details_) addDetails(part, seen, looks);
}

void LookMaker::addDetails(const DrawnPart& part, const BlockBits& seen, Look* looks) const {
    const Pose beamSpace = render_.beam ? beamSpaceOf(*render_.beam, *part.row->instance, *part.row->emitter,
                                                      part.row->at.frame, block_.context->surroundings)
                                        : Pose{};
    forEachSeen(part, seen, looks, [&](std::size_t i, Look& look) {
        *(&look + 1) = std::bit_cast<Look>(details_.value().detailOf(i, look, beamSpace));
    });
}

void LookMaker::orient(const DrawnPart& part, const BlockBits& seen, Look* looks) const {
    const Orienter orienter(*pool_.program, part.row->at.frame);
    const glm::vec3 up = orienter.up;
    const VectorArray storedXyz = vectorsAt(block_.context->channels, TurnX);
    const float* storedW = block_.context->channels[TurnW];
    const auto turnOf = [&](std::size_t i) {
        if (render_.beam) return glm::quat_cast(turnYTo(up));
        if (render_.facing != Facing::YAxis)
            return orienter.turnOf(storedW != nullptr ? glm::quat(storedW[i], storedXyz[i]) : glm::quat(1, 0, 0, 0),
                                   block_.motion[i]);
        const glm::vec3 right = glm::cross(up, camera_.towardsEye(block_.position[i]));
        return facingTowards(unitOr(glm::cross(right, up), turnYTo(up)[2]), up);
    };
    const bool tilts = pool_.program->render.tilts && !render_.beam;
    forEachSeen(part, seen, looks, [&](std::size_t i, Look& look) {
        glm::quat turn = turnOf(i);
        if (tilts) turn = turn * rotationOfEuler({tiltOf(*block_.context, i, block_.age(i)), 0});
        if (swivels(render_)) turn = swivelled(turn, block_.rotation[i], camera_.towardsEye(block_.position[i]));
        look.orientation = partsOfTurn(turn);
    });
}

}  // namespace mote::detail
