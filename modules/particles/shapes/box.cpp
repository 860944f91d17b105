#include <mote/shapes.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "box.cpp"
#include <hwy/foreach_target.h>

#include "shape_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Picks one axis for each lane, with a chance in proportion to its weight, and returns it as a unit vector.
HWY_INLINE F3 chooseAxis(F3 weights, F draw) {
    const F place = draw * (weights.x + weights.y + weights.z);
    const F x = select(place < weights.x, 1, 0);
    const F z = select(place > weights.x + weights.y, 1, 0);
    return {x, 1 - x - z, z};
}

void placeInBox(const ShapeBlock& block, Vectors sizes) {
    for (std::size_t i = 0; i < block.count; i += lanes) {
        RandomStream randomStream(block, i);
        const F3 size = load(sizes, i);
        const F3 inside{randomStream.centered(), randomStream.centered(), randomStream.centered()};
        if (block.from == From::Volume) {
            store(block.position, i, inside * size * 0.5F);
            continue;
        }
        F3 pinned{};  // 1 for each axis along which the point is on a face.
        if (block.flat) {
            pinned = chooseAxis({size.y, size.x, splat(0)}, randomStream.next());
        } else if (block.from == From::Surface) {
            pinned = chooseAxis({size.y * size.z, size.z * size.x, size.x * size.y}, randomStream.next());
        } else {
            pinned = splat(glm::vec3(1)) - chooseAxis(size, randomStream.next());
        }
        const F3 normal = pinned * F3{randomStream.sign(), randomStream.sign(), randomStream.sign()};
        store(block.position, i, (inside - inside * pinned + normal) * size * 0.5F);
        if (block.wantsOutward) store(block.direction, i, normal);
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(placeInBox);

void BoxShape::describe(Fields& fields) {
    fields.add("size", size)
        .role(detail::FieldRole::Extents)
        .unit("m")
        .atLeast(0)
        .help("The box's full width, height and depth.");
}

void BoxShape::place(ShapeBlock& block) const { MOTE_KERNEL(*block.context, placeInBox)(block, block.read(size)); }

Glsl BoxShape::glsl() const {
    return {.functions = R"(
        vec3 chooseAxis(vec3 weights, float draw) {
            float at = draw * (weights.x + weights.y + weights.z);
            float x = float(at < weights.x), z = float(at > weights.x + weights.y);
            return vec3(x, 1.0 - x - z, z);
        }
    )",
            .place = R"(
        vec3 size = self.size;
        vec3 inside = vec3(rollCentered(), rollCentered(), rollCentered());
        birth.position = inside * size * 0.5;
        if (birth.from == fromVolume) return;
        bool onFace = birth.isFlat || birth.from == fromSurface;
        vec3 pinned = chooseAxis(birth.isFlat ? vec3(size.yx, 0) : (onFace ? size.yzx * size.zxy : size), roll());
        if (!onFace) pinned = 1.0 - pinned;
        vec3 normal = pinned * vec3(rollSign(), rollSign(), rollSign());
        birth.position = (inside - inside * pinned + normal) * size * 0.5;
        if (birth.wantsOutward) birth.direction = normal;
    )",
            .writes = Writes::Nothing};
}

}  // namespace mote
#endif
