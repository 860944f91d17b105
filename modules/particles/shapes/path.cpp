#include <mote/shapes.h>

#include "path_line.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "path.cpp"
#include <hwy/foreach_target.h>

#include "shape_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void placeOnPath(const ShapeBlock& block, const PathShape& shape) {
    float* progress = block.context->scratch.take();
    for (std::size_t i = 0; i < block.count; i += lanes) {
        const F stepped = block.steps == 0 ? splat(0) : (shape.closed ? stepOnLoop(block, i) : load(block.step, i));
        store(progress, i, block.steps > 0 ? stepped : RandomStream(block, i).next());
    }
    const PlacesOnPath places = placesOnPath(*block.context, shape.points, shape.closed, progress);
    for (std::size_t i = 0; i < block.count; i += lanes) {
        RandomStream randomStream(block, i);
        randomStream.next();
        const F3 way = load(places.direction, i);
        store(block.position, i, load(places.position, i));
        store(block.direction, i, block.wantsOutward ? anyWayAcross(way, block.flat, randomStream) : way);
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(placeOnPath);

void PathShape::describe(Fields& fields) { detail::describePath(fields, points, closed); }

void PathShape::place(ShapeBlock& block) const { MOTE_KERNEL(*block.context, placeOnPath)(block, *this); }

Glsl PathShape::glsl() const {
    return {.functions = detail::pathGlsl,
            .place = R"(
        bool isClosed = self.closed;
        float progress = roll();
        if (moteEmitter.steps > 0u) progress = isClosed ? moteStepOnLoop() : moteStepPlace;
        birth.position = moteOnPath(progress, isClosed, birth.direction);
        if (birth.wantsOutward) birth.direction = moteAnyWayAcross(birth.direction);
    )",
            .writes = Writes::Nothing};
}

void PathShape::constants(const ParticleBlock& particles, std::vector<glm::vec4>& list) const {
    const detail::PathLine line(*particles.context, particles.context->inputs, points, closed);
    list.insert(list.end(), line.nodes().begin(), line.nodes().end());
}

}  // namespace mote
#endif
