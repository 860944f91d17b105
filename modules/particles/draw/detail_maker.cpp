#include "detail_maker.h"

namespace mote::detail {

DetailMaker::DetailMaker(const DrawnBlock& block, const EmitterProgram& program) : block_(block), program_(program) {
    for (const DetailProgram& detail : program.render.details) {
        const std::array<Numbers, 4> parts = block.context->sample(detail.sampler);
        for (std::size_t c = 0; c < static_cast<std::size_t>(detail.sampler.components()); c++)
            varying_.at(count_++) = {parts[c], detail.place + c, detail.isPerSecond};
    }
}

LookDetail DetailMaker::detailOf(std::size_t i, const Look& look, const Pose& beamSpace) const {
    auto floats = std::bit_cast<DetailFloats>(program_.render.detail);
    for (const Varying& own : std::span(varying_).first(count_))
        floats[own.place] += own.values[i] * (own.isPerSecond ? look.age : 1);
    auto detail = std::bit_cast<LookDetail>(floats);
    detail.style = look.style;
    detail.to = beamSpace * detail.to;
    const float* depths = block_.depth != nullptr ? block_.depth : block_.width;
    detail.depth = program_.definition->render.decal ? detail.depth * look.scale : block_.size[i] * depths[i];
    return detail;
}

LookDetail detailOfTrails(const ViewedRow& row, std::uint32_t style) {
    const Emitter& emitter = *row.emitter;
    auto floats = std::bit_cast<DetailFloats>(emitter.program->render.detail);
    const double seconds = emitter.time() + row.at.ticksAhead * emitter.tickSeconds;
    for (const DetailProgram& detail : emitter.program->render.details) {
        glm::dvec4 value = sampleOne(detail.sampler, row.instance->samples(emitter), 0, row.at.phase, row.at.phase);
        // Repeated or mirrored, a layer looks the same after 64 of its widths, and floats stay exact enough that far.
        if (detail.isPerSecond) value = value * seconds - glm::trunc(value * seconds / 64.0) * 64.0;
        for (int c = 0; c < detail.sampler.components(); c++)
            floats.at(detail.place + static_cast<std::size_t>(c)) += static_cast<float>(value[c]);
    }
    auto detail = std::bit_cast<LookDetail>(floats);
    detail.style = style;
    return detail;
}

}  // namespace mote::detail
