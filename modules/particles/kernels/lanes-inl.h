// The SIMD types and operations that kernels are written in. Highway includes this file once for each instruction set.
//
// Every operation gives the same bits on all instruction sets: no fused multiply-add, approximate reciprocal or libm.
// A kernel runs over whole vectors, so lanes past the block's count hold leftovers; `bitsOf` leaves them out.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "block_context.h"
#include "hash.h"

#if defined(MOTE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_LANES_INL_H
#undef MOTE_LANES_INL_H
#else
#define MOTE_LANES_INL_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using namespace detail;

using FloatTag = hn::CappedTag<float, widestVector>;
using BitsTag = hn::RebindToUnsigned<FloatTag>;
using WholeTag = hn::RebindToSigned<FloatTag>;
using F = hn::Vec<FloatTag>;
using Bits = hn::Vec<BitsTag>;
using Mask = hn::Mask<FloatTag>;

inline constexpr std::size_t lanes = hn::MaxLanes(FloatTag());

HWY_INLINE F splat(float number) { return hn::Set(FloatTag(), number); }
HWY_INLINE Bits splatBits(std::uint32_t bits) { return hn::Set(BitsTag(), bits); }
HWY_INLINE F load(const float* array, std::size_t i) { return hn::LoadU(FloatTag(), array + i); }
HWY_INLINE F load(const Numbers& numbers, std::size_t i) {
    return numbers.each != nullptr ? load(numbers.each, i) : splat(numbers.all);
}
HWY_INLINE void store(float* array, std::size_t i, F value) { hn::StoreU(value, FloatTag(), array + i); }

HWY_INLINE F operator+(F a, float b) { return a + splat(b); }
HWY_INLINE F operator-(F a, float b) { return a - splat(b); }
HWY_INLINE F operator-(float a, F b) { return splat(a) - b; }
HWY_INLINE F operator*(F a, float b) { return a * splat(b); }
HWY_INLINE F operator-(F a) { return hn::Neg(a); }
HWY_INLINE Mask operator<(F a, float b) { return a < splat(b); }
HWY_INLINE Mask operator>(F a, float b) { return a > splat(b); }
HWY_INLINE Mask operator<=(F a, float b) { return a <= splat(b); }
HWY_INLINE Mask operator&(Mask a, Mask b) { return hn::And(a, b); }
HWY_INLINE Mask operator|(Mask a, Mask b) { return hn::Or(a, b); }
HWY_INLINE Mask operator!(Mask mask) { return hn::Not(mask); }

HWY_INLINE F select(Mask mask, F yes, F no) { return hn::IfThenElse(mask, yes, no); }
HWY_INLINE F select(Mask mask, float yes, float no) { return select(mask, splat(yes), splat(no)); }
// The result is `b` if either is NaN or both are zeros, as on x86. Highway leaves that to the instruction set.
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_INLINE F min(F a, F b) { return hn::Min(a, b); }
HWY_INLINE F max(F a, F b) { return hn::Max(a, b); }
#else
HWY_INLINE F min(F a, F b) { return select(a < b, a, b); }
HWY_INLINE F max(F a, F b) { return select(a > b, a, b); }
#endif
HWY_INLINE F max(F a, float b) { return max(a, splat(b)); }
HWY_INLINE F saturate(F x) { return min(max(x, 0), splat(1)); }
HWY_INLINE F abs(F x) { return hn::Abs(x); }
/// A negative `x` counts as 0.
HWY_INLINE F sqrt(F x) { return hn::Sqrt(max(x, 0)); }
HWY_INLINE F mix(F a, F b, F t) { return a + (b - a) * t; }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(FloatTag(), mask); }

/// To the nearest whole number, for `|x| < 2^22`.
HWY_INLINE F round(F x) { return (x + 0x1.8p23F) - 0x1.8p23F; }

/// The mask of the vector at particle `i` as bits, without the lanes from particle `count` on.
HWY_INLINE std::uint64_t bitsOf(Mask mask, std::size_t i, std::size_t count) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(FloatTag(), mask, bytes.data());
    const std::uint64_t bits = bytes[0] | std::uint64_t{bytes[1]} << 8U;
    return count - i < lanes ? bits & ((std::uint64_t{1} << (count - i)) - 1) : bits;
}

/// The lanes as an array, for scalar code.
HWY_INLINE std::array<float, lanes> spill(F value) {
    std::array<float, lanes> items{};
    store(items.data(), 0, value);
    return items;
}

HWY_INLINE Bits scrambled(Bits x) {
    x = hn::Mul(hn::Xor(x, hn::ShiftRight<16>(x)), splatBits(scrambleFirst));
    x = hn::Mul(hn::Xor(x, hn::ShiftRight<15>(x)), splatBits(scrambleSecond));
    return hn::Xor(x, hn::ShiftRight<16>(x));
}

/// The SIMD version of `combine(seed, salt)`, for the particles from `i` on.
HWY_INLINE Bits keyAt(const BlockContext& context, std::size_t i, std::uint32_t salt) {
    if (context.seeds == nullptr) return splatBits(combine(context.inputs.seed, salt));
    return scrambled(hn::Add(hn::LoadU(BitsTag(), context.seeds + i), splatBits(salt)));
}

/// Reads tables that have an item for each instance of a block, for the vector of particles from `i` on. Instances
/// follow each other and none is empty, so a vector's items lie within one vector of the table: a shuffle, not a
/// gather.
class InstanceLookup {
public:
    HWY_INLINE InstanceLookup(const std::uint32_t* instanceOfLane, std::size_t i)
        : first_(instanceOfLane[i]),
          indices_(hn::IndicesFromVec(
              FloatTag(),
              hn::BitCast(WholeTag(), hn::Sub(hn::LoadU(BitsTag(), instanceOfLane + i), splatBits(first_))))) {}

    HWY_INLINE F operator()(const float* table) const { return hn::TableLookupLanes(load(table, first_), indices_); }

private:
    std::uint32_t first_;
    decltype(hn::IndicesFromVec(FloatTag(), hn::Zero(WholeTag()))) indices_;
};

/// The lanes of the vector at `i` that stand for particles before `end`.
HWY_INLINE Mask lanesBefore(std::size_t end, std::size_t i) { return hn::FirstN(FloatTag(), std::min(end - i, lanes)); }

/// The SIMD version of `random01`.
HWY_INLINE F random(const std::uint32_t* ids, std::size_t i, Bits key) {
    const Bits x = hn::ShiftRight<8>(scrambled(hn::Xor(hn::LoadU(BitsTag(), ids + i), key)));
    return hn::ConvertTo(FloatTag(), hn::BitCast(WholeTag(), x)) * 0x1p-24F;
}

/// The sine of an angle in turns, within 3e-7.
HWY_INLINE F sinTurns(F turns) {
    const F wrapped = turns - round(turns);
    const F x = hn::CopySign(min(abs(wrapped), 0.5F - abs(wrapped)), wrapped) * (2 * std::numbers::pi_v<float>);
    const F xx = x * x;
    F sum = xx * (-1.0F / 39916800) + 1.0F / 362880;
    sum = sum * xx - 1.0F / 5040;
    sum = sum * xx + 1.0F / 120;
    sum = sum * xx - 1.0F / 6;
    return x + x * xx * sum;
}

HWY_INLINE F cosTurns(F turns) { return sinTurns(0.25F - abs(turns - round(turns))); }

/// `1 - cos`, without the cancellation near 0.
HWY_INLINE F versineTurns(F turns) {
    const F half = sinTurns(turns * 0.5F);
    return half * half * 2;
}

/// e to the power of `-x`, for `x >= 0`, within a few units in the last place.
HWY_INLINE F decay(F x) {
    x = min(x, splat(80));
    const F halvings = round(x * std::numbers::log2e_v<float>);
    const F rest = (halvings * 0.693359375F - x) - halvings * 2.12194440e-4F;  // ln 2, in two parts.
    F sum = rest * (1.0F / 720) + 1.0F / 120;
    sum = sum * rest + 1.0F / 24;
    sum = sum * rest + 1.0F / 6;
    sum = sum * rest + 0.5F;
    const F power = hn::BitCast(FloatTag(), hn::ShiftLeft<23>(hn::ConvertTo(WholeTag(), 127 - halvings)));
    return (sum * rest * rest + rest + 1) * power;
}

/// Flushes tiny numbers to 0. Decaying speeds would otherwise end as denormal numbers, which are very slow.
HWY_INLINE F settle(F x) { return (x + 1e-10F) - 1e-10F; }

struct F3 {
    F x, y, z;
};

HWY_INLINE F3 splat(glm::vec3 v) { return {splat(v.x), splat(v.y), splat(v.z)}; }
HWY_INLINE F3 load(const VectorArray& v, std::size_t i) { return {load(v.x, i), load(v.y, i), load(v.z, i)}; }
HWY_INLINE F3 load(const Vectors& v, std::size_t i) { return {load(v.x, i), load(v.y, i), load(v.z, i)}; }
HWY_INLINE void store(const VectorArray& array, std::size_t i, F3 v) {
    store(array.x, i, v.x);
    store(array.y, i, v.y);
    store(array.z, i, v.z);
}
HWY_INLINE void add(const VectorArray& array, std::size_t i, F3 v) {
    store(array, i, {load(array.x, i) + v.x, load(array.y, i) + v.y, load(array.z, i) + v.z});
}

/// A `Numbers` and a `Vectors` that are the same for all particles.
struct SameNumber {
    F value;
};
struct SameVector {
    F3 value;
};

HWY_INLINE F load(const SameNumber& same, std::size_t /*i*/) { return same.value; }
HWY_INLINE F3 load(const SameVector& same, std::size_t /*i*/) { return same.value; }
HWY_INLINE bool isSame(const Numbers& numbers) { return numbers.each == nullptr; }
HWY_INLINE bool isSame(const Vectors& vectors) { return isSame(vectors.x) && isSame(vectors.y) && isSame(vectors.z); }
HWY_INLINE SameNumber sameOf(const Numbers& numbers) { return {splat(numbers.all)}; }
HWY_INLINE SameVector sameOf(const Vectors& v) { return {{splat(v.x.all), splat(v.y.all), splat(v.z.all)}}; }

/// Calls `loop(inputs...)`. If each input is the same for the whole block, as most are, the loop gets them as
/// `SameNumber` and `SameVector`, whose `load` costs nothing.
template <class Loop, class... Inputs>
HWY_INLINE void withInputs(Loop loop, Inputs... inputs) {
    if ((isSame(inputs) && ...)) return loop(sameOf(inputs)...);
    loop(inputs...);
}

HWY_INLINE F3 operator+(F3 a, F3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE F3 operator-(F3 a, F3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE F3 operator*(F3 a, F3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HWY_INLINE F3 operator*(F3 v, F k) { return {v.x * k, v.y * k, v.z * k}; }
HWY_INLINE F3 operator*(F3 v, float k) { return v * splat(k); }
HWY_INLINE F3 operator*(const glm::mat3& m, F3 v) { return splat(m[0]) * v.x + splat(m[1]) * v.y + splat(m[2]) * v.z; }
HWY_INLINE F3 operator*(const Pose& pose, F3 point) { return pose.basis * point + splat(pose.origin); }

HWY_INLINE F dot(F3 a, F3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE F3 cross(F3 a, F3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
HWY_INLINE F length(F3 v) { return hn::Sqrt(dot(v, v)); }
HWY_INLINE F3 mix(F3 a, F3 b, F t) { return a + (b - a) * t; }
/// Rotates `v` by the unit quaternion with the parts `xyz` and `w`.
HWY_INLINE F3 turned(F3 xyz, F w, F3 v) { return v + cross(xyz, cross(xyz, v) + v * w) * 2; }
HWY_INLINE F3 settle(F3 v) { return {settle(v.x), settle(v.y), settle(v.z)}; }
HWY_INLINE F3 select(Mask mask, F3 yes, F3 no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}

HWY_INLINE float lowestOf(F values) { return hn::GetLane(hn::MinOfLanes(FloatTag(), values)); }
HWY_INLINE float highestOf(F values) { return hn::GetLane(hn::MaxOfLanes(FloatTag(), values)); }

/// Four fractions as bytes, with red the lowest.
HWY_INLINE Bits packColor(F red, F green, F blue, F alpha) {
    // Adding 2^23 leaves the rounded number in the lowest bits.
    const auto byteOf = [](F part) HWY_ATTR {
        return hn::And(hn::BitCast(BitsTag(), saturate(part) * 255 + 0x1p23F), splatBits(255));
    };
    return hn::Or(hn::Or(byteOf(red), hn::ShiftLeft<8>(byteOf(green))),
                  hn::Or(hn::ShiftLeft<16>(byteOf(blue)), hn::ShiftLeft<24>(byteOf(alpha))));
}

/// The SIMD version of `Bounds`, with a box in each lane.
struct LaneBounds {
    HWY_INLINE LaneBounds() : low(splat(glm::vec3(forever))), high(splat(glm::vec3(-forever))) {}

    F3 low;
    F3 high;

    HWY_INLINE void add(F3 point) {
        low = {min(point.x, low.x), min(point.y, low.y), min(point.z, low.z)};
        high = {max(point.x, high.x), max(point.y, high.y), max(point.z, high.z)};
    }

    /// Only the lanes of `mask` count.
    HWY_INLINE void add(F3 point, Mask mask) { add(select(mask, point, splat(glm::vec3(NAN)))); }

    [[nodiscard]] HWY_INLINE Bounds all() const {
        return {{lowestOf(low.x), lowestOf(low.y), lowestOf(low.z)},
                {highestOf(high.x), highestOf(high.y), highestOf(high.z)}};
    }
};

/// The smallest divisor. A length or a time below this counts as zero.
inline constexpr float tiny = 1e-12F;

/// `a / b` for `b >= 0`, safe against division by zero.
HWY_INLINE F over(F a, F b) { return a / max(b, tiny); }
/// Normalizes `v`. A zero vector stays zero.
HWY_INLINE F3 unit(F3 v) { return v * over(splat(1), length(v)); }
HWY_INLINE F3 unitOr(F3 v, F3 otherwise) { return select(dot(v, v) > tiny * tiny, unit(v), otherwise); }

/// 1 at the centre, falling evenly to 0 at `radius`, which may be infinite.
HWY_INLINE F falloff(F distance, F radius) { return max(1 - over(distance, radius), 0); }

/// The fraction of `step` after which a point at `offset` from a sphere's centre enters the sphere, or 2 for a miss.
HWY_INLINE F enterBall(F3 offset, F3 step, F radius) {
    const F outside = dot(offset, offset) - radius * radius;
    const F closing = -dot(offset, step);
    const F discriminant = closing * closing - dot(step, step) * outside;
    const Mask enters = (closing > 0) & (discriminant > 0) & (outside > 0);
    if (!any(enters)) return splat(2);
    return select(enters, over(outside, closing + sqrt(discriminant)), splat(2));
}

/// Ends the lives of the lanes of `mask` at `fraction` of their sweep.
HWY_INLINE void killOnSweep(BlockContext& context, std::size_t i, Mask mask, F fraction) {
    const std::array<float, lanes> fractions = spill(fraction);
    for (std::uint64_t bits = bitsOf(mask, i, context.count); bits != 0; bits &= bits - 1) {
        const auto lane = static_cast<std::size_t>(std::countr_zero(bits));
        context.killOnSweep(i + lane, fractions[lane % lanes]);
    }
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
