#include "pack.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pack.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

HWY_INLINE Bits toByte(const float* values, std::size_t i, float tint) {
    // Adding 2^23 leaves the rounded number in the lowest bits.
    return hn::And(hn::BitCast(BitsTag(), saturate(load(values, i) * tint) * 255 + 0x1p23F), splatBits(255));
}

BlockBits packKernel(const DrawnBlock& block, const Lens& camera, const EmitterProgram& emitter, std::uint32_t look,
                     Packed& packed) {
    const RenderDef& render = emitter.definition->render;
    const float reachFactor = -cullReachOf(emitter);
    const float bias = render.sortBias * block.scale;
    const Color tint = block.drawnTint;
    Billboard* const billboards = packed.billboards.data();
    std::uint32_t* const ids = packed.ids.data();
    SortItem* const order = packed.order.data();
    BlockBits added{};
    const Frustum& frustum = camera.frustum;
    const bool isOrthographic = camera.view.isOrthographic();
    std::size_t count = packed.count;
    for (std::size_t i = 0; i < block.count; i += lanes) {
        const F3 position = load(block.position, i);
        const F width = load(block.size, i) * load(block.width, i);
        const F height = load(block.size, i) * load(block.height, i);
        const F reach = (abs(width) + abs(height)) * reachFactor;
        Mask isSeen = (load(block.life, i) <= 1) & (reach < 0);
        for (const glm::vec4& plane : frustum.planes)
            isSeen = isSeen & (dot(position, splat(glm::vec3(plane))) + plane.w > reach);
        const std::uint64_t seen = bitsOf(isSeen, i, block.count);
        if (seen == 0) continue;
        added[i / 64] |= seen << i % 64;

        const F3 offset = position - splat(frustum.eye);
        const F depth = (isOrthographic ? dot(offset, splat(frustum.forward)) : length(offset)) - bias + 0;
        const Bits bits = hn::BitCast(BitsTag(), depth);
        const Bits key =
            hn::IfThenElse(hn::RebindMask(BitsTag(), depth < 0), bits, hn::Xor(bits, splatBits(0x7fffffff)));
        const Bits color =
            hn::Or(hn::Or(toByte(block.red, i, tint.r), hn::ShiftLeft<8>(toByte(block.green, i, tint.g))),
                   hn::Or(hn::ShiftLeft<16>(toByte(block.blue, i, tint.b)),
                          hn::ShiftLeft<24>(toByte(block.alpha, i, tint.a))));
        std::array<std::uint32_t, lanes> keys{};
        std::array<std::uint32_t, lanes> colors{};
        hn::StoreU(key, BitsTag(), keys.data());
        hn::StoreU(color, BitsTag(), colors.data());
        const std::array parts{spill(position.x), spill(position.y), spill(position.z), spill(width), spill(height)};
        for (std::uint64_t left = seen; left != 0; left &= left - 1, count++) {
            const std::size_t n = static_cast<std::size_t>(std::countr_zero(left)) % lanes;
            billboards[count] = {{parts[0][n], parts[1][n], parts[2][n]},
                                 block.rotation[i + n],
                                 {parts[3][n], parts[4][n]},
                                 colors[n],
                                 look};
            ids[count] = block.id[i + n];
            order[count] = SortItem{keys[n]} << 32U | count;
        }
    }
    packed.count = count;
    return added;
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(packKernel);

namespace detail {
namespace {

void lengthen(const DrawnBlock& block, std::size_t i, float by) {
    if (block.size[i] > 0) block.height[i] += std::copysign(by / block.size[i], block.height[i]);
}

/// Turns each quad's top the way that it moves on the screen, and lengthens it by that movement.
void stretch(const DrawnBlock& block, const View& view, float seconds) {
    for (std::size_t i = 0; i < block.count; i++) {
        const glm::vec3 place = view.view * glm::vec4(block.position[i], 1);
        const glm::vec3 velocity = glm::mat3(view.view) * block.motion[i];
        glm::vec2 across(velocity);
        if (!view.isOrthographic() && place.z < 0) across -= glm::vec2(place) * (velocity.z / place.z);
        const float speed = std::min(glm::length(across), glm::length(velocity));
        block.rotation[i] = speed > 0 ? glm::degrees(std::atan2(-across.x, across.y)) : 0;
        lengthen(block, i, speed * seconds);
    }
}

}  // namespace

BlockBits pack(const DrawnBlock& block, const Lens& camera, const EmitterProgram& emitter, std::uint32_t look,
               Packed& packed) {
    const RenderDef& render = emitter.definition->render;
    if (render.facing == Facing::Stretched && render.mesh.isEmpty()) {
        stretch(block, camera.view, render.stretchBySpeed);
    } else if (render.facing == Facing::Stretched) {
        for (std::size_t i = 0; i < block.count; i++)
            lengthen(block, i, glm::length(block.motion[i]) * render.stretchBySpeed);
    }
    packed.reserve(packed.count + block.count);
    return MOTE_KERNEL(*block.context, packKernel)(block, camera, emitter, look, packed);
}

}  // namespace detail

}  // namespace mote
#endif
