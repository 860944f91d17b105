#include <mote/shapes.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "line.cpp"
#include <hwy/foreach_target.h>

#include "shape_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void placeOnLine(const ShapeBlock& block, Vectors starts, Vectors ends) {
    for (std::size_t i = 0; i < block.count; i += lanes) {
        RandomStream randomStream(block, i);
        const F3 start = load(starts, i);
        const F3 end = load(ends, i);
        store(block.position, i, mix(start, end, block.steps > 0 ? load(block.step, i) : randomStream.next()));
        if (block.wantsOutward) store(block.direction, i, anyWayAcross(end - start, block.flat, randomStream));
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(placeOnLine);

void LineShape::describe(Fields& fields) {
    fields.add("start", start).point().unit("m").help("One end of the line.");
    fields.add("end", end).point().unit("m").help("The other end of the line.");
}

void LineShape::place(ShapeBlock& block) const {
    MOTE_KERNEL(*block.context, placeOnLine)(block, block.read(start), block.read(end));
}

Glsl LineShape::glsl() const {
    return {.place = R"(
        vec3 first = self.start, last = self.end;
        birth.position = mix(first, last, moteEmitter.steps > 0u ? moteStepPlace : roll());
        if (birth.wantsOutward) birth.direction = moteAnyWayAcross(last - first);
    )",
            .writes = Writes::Nothing};
}

}  // namespace mote
#endif
