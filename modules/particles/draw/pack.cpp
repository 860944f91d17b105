#include "pack.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pack.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// The planes of the frustum that some of the block's positions may lie outside of. Mostly there is none, or one.
struct Cuts {
    std::array<glm::vec4, 6> planes;
    std::size_t count = 0;
};

HWY_INLINE Cuts cutsOf(const Frustum& frustum, const VectorArray& positions, std::size_t count) {
    LaneBounds bounds;
    F sum = splat(0);  // Detects NaNs, which the bounds ignore.
    const auto add = [&](F3 place) HWY_ATTR {
        bounds.add(place);
        sum = sum + (place.x + place.y + place.z);
    };
    std::size_t i = 0;
    for (; i + lanes <= count; i += lanes) add(load(positions, i));
    if (i < count) add(select(lanesBefore(count, i), load(positions, i), splat(positions[0])));
    const F3 middle = (bounds.low + bounds.high) * 0.5F;
    const F3 half = (bounds.high - bounds.low) * 0.51F;
    Cuts cuts;
    for (const glm::vec4& plane : frustum.planes) {
        const Mask isInside =
            dot(middle, splat(glm::vec3(plane))) + plane.w > dot(half, splat(glm::abs(glm::vec3(plane))));
        cuts.planes[cuts.count] = plane;
        cuts.count += hn::AllTrue(FloatTag(), isInside & (abs(sum) < 1e30F)) ? 0U : 1U;
    }
    return cuts;
}

/// The SIMD version of `fallingKey`.
HWY_INLINE Bits fallingKeys(F numbers) {
    const Bits bits = hn::BitCast(BitsTag(), numbers + 0);
    return hn::IfThenElse(hn::RebindMask(BitsTag(), numbers < 0), bits, hn::Xor(bits, splatBits(0x7fffffff)));
}

void packKernel(const DrawnBlock& drawn, const ViewCamera& camera, const EmitterProgram& emitter, const Colors& tints,
                BlockBillboards& made) {
    const DrawnBlock block = drawn;
    const RenderDef& render = emitter.definition->render;
    const float reachFactor = -cullReachOf(emitter);
    const Frustum& frustum = camera.frustum;
    const VectorArray positions{const_cast<float*>(block.position.x.each), const_cast<float*>(block.position.y.each),
                                const_cast<float*>(block.position.z.each)};
    const Cuts cuts = cutsOf(frustum, positions, block.count);
    made.seen = {};
    for (std::size_t i = 0; i < block.count; i += lanes) {
        const F size = load(block.size, i);
        const F reach = (abs(size * load(block.width, i)) + abs(size * load(block.height, i))) * reachFactor;
        Mask isSeen = (load(block.life, i) <= 1) & (reach < 0);
        for (std::size_t side = 0; side < cuts.count; side++)
            isSeen =
                isSeen & (dot(load(positions, i), splat(glm::vec3(cuts.planes[side]))) + cuts.planes[side].w > reach);
        made.seen[i / 64] |= bitsOf(isSeen, i, block.count) << i % 64;
    }
    if (!isAnySet(made.seen)) return;

    const auto makeFronts = [&, eye = splat(frustum.eye), forward = splat(frustum.forward), bias = render.sortBias,
                             isOrthographic = camera.view.isOrthographic()](auto scale) HWY_ATTR {
        for (std::size_t i = 0; i < block.count; i += lanes) {
            const F3 position = load(positions, i);
            const F depth =
                (isOrthographic ? dot(position - eye, forward) : length(position - eye)) - load(scale, i) * bias;
            hn::StoreU(fallingKeys(depth), BitsTag(), made.keys.data() + i);
            hn::StoreInterleaved4(position.x, position.y, position.z, load(block.rotation, i), FloatTag(),
                                  &made.fronts[i].x);
        }
    };
    withInputs(makeFronts, block.context->scale);
    const auto makeBacks = [&](auto red, auto green, auto blue, auto alpha) HWY_ATTR {
        for (std::size_t i = 0; i < block.count; i += lanes) {
            const F size = load(block.size, i);
            const Bits color = packColor(load(block.red, i) * load(red, i), load(block.green, i) * load(green, i),
                                         load(block.blue, i) * load(blue, i), load(block.alpha, i) * load(alpha, i));
            hn::StoreInterleaved4(size * load(block.width, i), size * load(block.height, i),
                                  hn::BitCast(FloatTag(), color), splat(0), FloatTag(), &made.backs[i].x);
        }
    };
    withInputs(makeBacks, tints.r, tints.g, tints.b, tints.a);
}

void ageKeysKernel(const BlockContext& context, float sign, BlockBillboards& made) {
    for (std::size_t i = 0; i < context.count; i += lanes) {
        const F age = load(context.channels[Age], i) + load(context.lead, i);
        hn::StoreU(fallingKeys(age * sign), BitsTag(), made.keys.data() + i);
    }
}

/// The angle of (x, y), counter-clockwise from +Y, within 0.001 degrees.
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
HWY_EXPORT(ageKeysKernel);
HWY_EXPORT(stretchKernel);

namespace detail {

Colors tintsOf(const DrawnBlock& block, const RenderDef* forBlending) {
    const DrawnPart* next = block.parts.data();
    const auto [red, green, blue, alpha] = block.context->perInstance<4>([&](const BlockInstance&) {
        const Viewpoint& at = next++->row->at;
        const Color tint = forBlending != nullptr ? at.tintFor(*forBlending) : at.tint;
        return std::array{tint.r, tint.g, tint.b, tint.a};
    });
    return {red, green, blue, alpha};
}

void makeBillboards(const DrawnBlock& block, const EmitterProgram& emitter, const ViewCamera& camera,
                    BlockBillboards& made) {
    const BlockContext& context = *block.context;
    const RenderDef& render = emitter.definition->render;
    if (render.facing == Facing::Stretched)
        MOTE_KERNEL(context, stretchKernel)(block, camera.view, render.stretchBySpeed, render.mesh.isEmpty());
    MOTE_KERNEL(context, packKernel)(block, camera, emitter, tintsOf(block, &render), made);
    if (render.sort == Sort::OldestFirst || render.sort == Sort::NewestFirst)
        MOTE_KERNEL(context, ageKeysKernel)(context, render.sort == Sort::OldestFirst ? 1.0F : -1.0F, made);
}

void keepBillboards(const DrawnBlock& block, const DrawnPart& part, const BlockBillboards& made, std::uint32_t look,
                    std::uint32_t lookStep, Slice layer, const Packed& packed) {
    Slice& range = entryOf(part).packed;
    Billboard* const billboards = packed.billboards.data() + range.end;
    std::uint32_t* const ids = packed.ids.data() + range.end;
    std::uint32_t* const keys = packed.keysOf(layer) + (range.end - layer.begin);
    const std::uint32_t* const ownIds = block.id;
    std::size_t count = 0;
    const auto copy = [&](std::size_t from, std::size_t to) {
        std::memcpy(static_cast<void*>(billboards + to), &made.fronts[from], sizeof(glm::vec4));
        std::memcpy(static_cast<void*>(&billboards[to].size), &made.backs[from], sizeof(glm::vec4));
        billboards[to].look = std::exchange(look, look + lookStep);
    };
    for (std::size_t word = part.begin / 64; word * 64 < part.end; word++) {
        std::uint64_t seen = made.seen[word];
        if (word == part.begin / 64) seen &= ~std::uint64_t{0} << part.begin % 64;
        if (word == part.end / 64) seen &= ~(~std::uint64_t{0} << part.end % 64);
        if (seen == ~std::uint64_t{0}) {
            std::memcpy(keys + count, &made.keys[word * 64], 64 * sizeof(std::uint32_t));
            std::memcpy(ids + count, ownIds + word * 64, 64 * sizeof(std::uint32_t));
            for (std::size_t n = 0; n < 64; n += 2) {
                prefetch(billboards + count + n + 32);
                copy(word * 64 + n, count + n);
                copy(word * 64 + n + 1, count + n + 1);
            }
            count += 64;
            continue;
        }
        forEachBit(seen, word * 64, [&](std::size_t i) {
            prefetch(billboards + count + 32);
            copy(i, count);
            keys[count] = made.keys[i];
            ids[count++] = ownIds[i];
        });
    }
    range.end += count;
}

}  // namespace detail
}  // namespace mote
#endif
