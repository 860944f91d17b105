#include "pack.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pack.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

constexpr std::uint64_t allLanes = (std::uint64_t{1} << lanes) - 1;

HWY_INLINE Bits toByte(const float* values, std::size_t i, float tint) {
    // Adding 2^23 leaves the rounded number in the lowest bits.
    return hn::And(hn::BitCast(BitsTag(), saturate(load(values, i) * tint) * 255 + 0x1p23F), splatBits(255));
}

/// Writes the billboards of the lanes that are `kept`.
HWY_INLINE void keep(std::uint64_t kept, const std::array<F, 8>& fields, Billboard* target) {
    constexpr std::size_t half = sizeof(Billboard) / 2;
    std::array<float, 4 * lanes> fronts;
    std::array<float, 4 * lanes> backs;
    hn::StoreInterleaved4(fields[0], fields[1], fields[2], fields[3], FloatTag(), fronts.data());
    hn::StoreInterleaved4(fields[4], fields[5], fields[6], fields[7], FloatTag(), backs.data());
    const auto copy = [&](std::size_t lane, Billboard* to) {
        std::memcpy(static_cast<void*>(to), &fronts[4 * lane], half);
        std::memcpy(static_cast<void*>(&to->size), &backs[4 * lane], half);
    };
    if (kept == allLanes) {
        for (std::size_t lane = 0; lane < lanes; lane++) copy(lane, target + lane);
    } else {
        forEachBit(kept, 0, [&](std::size_t lane) { copy(lane % lanes, target++); });
    }
}

/// Whether the frustum holds all of the block's positions, as it does for most visible blocks.
HWY_INLINE bool holdsAll(const Frustum& frustum, const Vectors& positions, std::size_t count) {
    if (count != blockSize) return false;
    F3 low = load(positions, 0);
    F3 high = low;
    F sum = splat(0);  // `min` and `max` may drop what isn't a number.
    for (std::size_t i = 0; i < blockSize; i += lanes) {
        const F3 place = load(positions, i);
        low = {min(low.x, place.x), min(low.y, place.y), min(low.z, place.z)};
        high = {max(high.x, place.x), max(high.y, place.y), max(high.z, place.z)};
        sum = sum + (place.x + place.y + place.z);
    }
    const F3 middle = (low + high) * 0.5F;
    const F3 half = (high - low) * 0.51F;
    Mask isInside = abs(sum) < 1e30F;
    for (const glm::vec4& plane : frustum.planes)
        isInside =
            isInside & (dot(middle, splat(glm::vec3(plane))) + plane.w > dot(half, splat(glm::abs(glm::vec3(plane)))));
    return hn::AllTrue(FloatTag(), isInside);
}

BlockBits packKernel(const DrawnBlock block, const ViewCamera& camera, const EmitterProgram& emitter,
                     std::uint32_t look, Packed& packed) {
    const RenderDef& render = emitter.definition->render;
    const float reachFactor = -cullReachOf(emitter);
    const float bias = render.sortBias * block.scale;
    const Color tint = block.drawnTint;
    Billboard* const billboards = packed.billboards.data() + packed.count;
    std::uint32_t* const ids = packed.ids.data() + packed.count;
    std::uint32_t* const keys = packed.keyAt(packed.count);
    BlockBits added{};
    const Frustum& frustum = camera.frustum;
    const F3 eye = splat(frustum.eye);
    const bool isInside = holdsAll(frustum, block.position, block.count);
    const bool isOrthographic = camera.view.isOrthographic();
    std::size_t count = 0;
    for (std::size_t i = 0; i < block.count; i += lanes) {
        prefetch(billboards + count + 8 * lanes, lanes * sizeof(Billboard));
        const F3 position = load(block.position, i);
        const F width = load(block.size, i) * load(block.width, i);
        const F height = load(block.size, i) * load(block.height, i);
        const F reach = (abs(width) + abs(height)) * reachFactor;
        Mask isSeen = (load(block.life, i) <= 1) & (reach < 0) & hn::FirstN(FloatTag(), block.count - i);
        for (std::size_t side = 0; !isInside && side < frustum.planes.size(); side++) {
            const glm::vec4& plane = frustum.planes[side];
            isSeen = isSeen & (dot(position, splat(glm::vec3(plane))) + plane.w > reach);
        }
        const std::uint64_t seen = bitsOf(isSeen, i, block.count);
        if (seen == 0) continue;
        added[i / 64] |= seen << i % 64;

        const F3 offset = position - eye;
        const F depth = (isOrthographic ? dot(offset, splat(frustum.forward)) : length(offset)) - bias + 0;
        const Bits bits = hn::BitCast(BitsTag(), depth);
        const Bits key =
            hn::IfThenElse(hn::RebindMask(BitsTag(), depth < 0), bits, hn::Xor(bits, splatBits(0x7fffffff)));
        const Bits color =
            hn::Or(hn::Or(toByte(block.red, i, tint.r), hn::ShiftLeft<8>(toByte(block.green, i, tint.g))),
                   hn::Or(hn::ShiftLeft<16>(toByte(block.blue, i, tint.b)),
                          hn::ShiftLeft<24>(toByte(block.alpha, i, tint.a))));
        keep(seen,
             {position.x, position.y, position.z, load(block.rotation, i), width, height,
              hn::BitCast(FloatTag(), color), hn::BitCast(FloatTag(), splatBits(look))},
             billboards + count);
        const auto kept = hn::RebindMask(BitsTag(), isSeen);
        const Bits id = hn::LoadU(BitsTag(), block.id + i);
        if (seen == allLanes) {
            hn::StoreU(key, BitsTag(), keys + count);
            hn::StoreU(id, BitsTag(), ids + count);
            count += lanes;
        } else {
            hn::StoreU(hn::Compress(key, kept), BitsTag(), keys + count);
            hn::StoreU(hn::Compress(id, kept), BitsTag(), ids + count);
            count += hn::CountTrue(BitsTag(), kept);
        }
    }
    packed.count += count;
    return added;
}

/// Counter-clockwise from +Y, within 0.001 degrees.
HWY_INLINE F degreesFromUp(F x, F y) {
    const F slope = over(min(abs(x), abs(y)), max(abs(x), abs(y)));
    const F square = slope * slope;
    F sum = square * -0.0117212F + 0.05265332F;
    for (const float term : {-0.11643287F, 0.19354346F, -0.33262347F, 0.99997726F}) sum = sum * square + term;
    F angle = slope * sum * 57.29578F;
    angle = select(abs(x) > abs(y), 90 - angle, angle);
    return hn::CopySign(select(y < 0, 180 - angle, angle), -x);
}

/// Stretches each particle by its velocity. A quad uses the velocity on screen, and turns its top that way.
void stretchKernel(const DrawnBlock block, const View& view, float seconds, bool isQuad) {
    const Pose toCamera = Pose::of(view.view);
    const bool isOrthographic = view.isOrthographic();
    for (std::size_t i = 0; i < block.count; i += lanes) {
        const F3 velocity = toCamera.basis * load(block.motion, i);
        F speed = length(velocity);
        if (isQuad) {
            const F3 place = toCamera * load(block.position, i);
            const F nearing = isOrthographic ? splat(0) : select(place.z < 0, over(velocity.z, -place.z), splat(0));
            const F3 across{velocity.x + place.x * nearing, velocity.y + place.y * nearing, splat(0)};
            speed = min(length(across), speed);
            store(block.rotation, i, select(speed > 0, degreesFromUp(across.x, across.y), splat(0)));
        }
        const F size = load(block.size, i);
        const F height = load(block.height, i);
        store(block.height, i, select(size > 0, height + hn::CopySign(over(speed * seconds, size), height), height));
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(packKernel);
HWY_EXPORT(stretchKernel);

namespace detail {

BlockBits pack(const DrawnBlock& block, const ViewCamera& camera, const EmitterProgram& emitter, std::uint32_t look,
               Packed& packed) {
    const RenderDef& render = emitter.definition->render;
    if (render.facing == Facing::Stretched)
        MOTE_KERNEL(*block.context, stretchKernel)(block, camera.view, render.stretchBySpeed, render.mesh.isEmpty());
    packed.reserve(packed.count + block.count);
    return MOTE_KERNEL(*block.context, packKernel)(block, camera, emitter, look, packed);
}

}  // namespace detail

}  // namespace mote
#endif
