// What the shapes' kernels share. Highway includes this file once for each instruction set.

#if defined(MOTE_SHAPE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_SHAPE_LANES_INL_H
#undef MOTE_SHAPE_LANES_INL_H
#else
#define MOTE_SHAPE_LANES_INL_H
#endif

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// Random numbers for the vector of particles from `i` on. Each call gives new, unrelated ones.
class RandomStream {
public:
    HWY_INLINE RandomStream(const Block& block, std::size_t i, std::uint32_t salt = 0)
        : ids_(block.id), i_(i), key_(keyAt(*block.context, i, block.context->component->salt + salt)) {}

    /// In [0, 1).
    HWY_INLINE F next() { return random(ids_, i_, key_ = scrambled(hn::Add(key_, splatBits(1)))); }
    /// In [-1, 1).
    HWY_INLINE F centered() { return next() * 2 - 1; }
    HWY_INLINE F sign() { return select(next() < 0.5F, -1, 1); }

private:
    const std::uint32_t* ids_;
    std::size_t i_;
    Bits key_;
};

/// The unit vector `turns` counter-clockwise from +X: about +Y, or in the xy plane.
HWY_INLINE F3 around(F turns, bool flat) {
    const F sine = sinTurns(turns);
    return {cosTurns(turns), flat ? sine : splat(0), flat ? splat(0) : -sine};
}

/// The unit vector with a height of `1 - drop`, leaning towards the horizontal unit vector `side`.
HWY_INLINE F3 tilt(F3 side, F drop) {
    const F out = sqrt(drop * (2 - drop));
    return {side.x * out, 1 - drop, side.z * out};
}

/// A random vector at right angles to `way`.
HWY_INLINE F3 anyWayAcross(F3 way, bool flat, RandomStream& randomStream) {
    const F3 side = around(randomStream.next(), false);
    return cross(unit(way), flat ? F3{splat(0), splat(0), randomStream.sign()} : tilt(side, randomStream.next() * 2));
}

/// A step's fraction of a closed curve, where the last step stops one short of the first.
HWY_INLINE F stepOnLoop(const ShapeBlock& block, std::size_t i) {
    return load(block.step, i) * (static_cast<float>(block.steps - 1) / static_cast<float>(block.steps));
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
