#include "round_steps.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "round_steps.cpp"
#include <hwy/foreach_target.h>

#include "shape_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

HWY_INLINE F3 sideOfStep(const ShapeBlock& block, std::size_t i) {
    const F arc = load(block.arc, i);
    return around(select(arc < 0.999999F, load(block.step, i) * arc, stepOnLoop(block, i)), block.flat);
}

void rimStepsKernel(const ShapeBlock& block, Numbers radiusX, Numbers radiusZ) {
    for (std::size_t i = 0; i < block.count; i += lanes) {
        const F3 side = sideOfStep(block, i);
        const F3 rim = side * F3{load(radiusX, i), load(radiusZ, i), load(radiusZ, i)};
        store(block.position, i, rim);
        store(block.direction, i, unitOr(rim, side));
    }
}

void sphereStepsKernel(const ShapeBlock& block, Numbers radius) {
    const auto steps = static_cast<float>(block.steps);
    for (std::size_t i = 0; i < block.count; i += lanes) {
        const F number = round(load(block.step, i) * (steps - 1));
        // The golden angle, in turns.
        const F turns = number * 0.381966F;
        const F3 way =
            tilt(around((turns - hn::Floor(turns)) * load(block.arc, i), false), (number * 2 + 1) * (1 / steps));
        store(block.position, i, way * load(radius, i));
        store(block.direction, i, way);
    }
}

void fanStepsKernel(const ShapeBlock& block, Numbers radius, Numbers degrees) {
    for (std::size_t i = 0; i < block.count; i += lanes) {
        // A flat cone is a fan, whose steps go from one side to the other.
        const F3 side = block.flat ? splat(glm::vec3(1, 0, 0)) : sideOfStep(block, i);
        const F lean = block.flat ? (block.steps > 1 ? 1 - load(block.step, i) * 2 : splat(0)) : splat(1);
        const F turns = load(degrees, i) * lean * (1.0F / 360);
        store(block.position, i, side * (load(radius, i) * lean));
        store(block.direction, i, side * sinTurns(turns) + F3{splat(0), cosTurns(turns), splat(0)});
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(rimStepsKernel);
HWY_EXPORT(sphereStepsKernel);
HWY_EXPORT(fanStepsKernel);

void detail::placeStepsOnRim(const ShapeBlock& block, Numbers radiusX, Numbers radiusZ) {
    MOTE_KERNEL(*block.context, rimStepsKernel)(block, radiusX, radiusZ);
}

void detail::placeStepsOnSphere(const ShapeBlock& block, Numbers radius) {
    if (block.flat) return placeStepsOnRim(block, radius, radius);
    MOTE_KERNEL(*block.context, sphereStepsKernel)(block, radius);
}

void detail::fanSteps(const ShapeBlock& block, Numbers radius, Numbers degrees) {
    MOTE_KERNEL(*block.context, fanStepsKernel)(block, radius, degrees);
}

}  // namespace mote
#endif
