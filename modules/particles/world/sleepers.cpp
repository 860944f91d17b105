#include "sleepers.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sleepers.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Adds the index of each sphere that reaches into the frustum.
void findSpheres(const Sleepers::Spheres* spheres, std::size_t count, const Frustum& frustum,
                 std::pmr::vector<std::uint32_t>& found) {
    const std::array<glm::vec4, 6> planes = frustum.planes;
    for (std::size_t i = 0; i < count; i += lanes) {
        const Sleepers::Spheres& some = spheres[i / widestVector];
        const std::size_t n = i % widestVector;
        const F3 center{load(some.x.data(), n), load(some.y.data(), n), load(some.z.data(), n)};
        const F least = -load(some.radius.data(), n);
        const auto height = [&](std::size_t plane)
                                HWY_ATTR { return dot(center, splat(glm::vec3(planes[plane]))) + planes[plane].w; };
        // Left and right rule out the most.
        const F sideways = min(height(0), height(1));
        if (!any(sideways > least)) continue;
        const F lowest = min(sideways, min(min(height(2), height(3)), min(height(4), height(5))));
        forEachBit(bitsOf(lowest > least, i, count), i,
                   [&found](std::size_t index) { found.push_back(static_cast<std::uint32_t>(index)); });
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(findSpheres);

namespace detail {

void Sleepers::add(Instance& instance, const Box& box, std::int64_t tick) {
    spheres_.resize((sleepers_.size() + 1) / widestVector + 1);
    sleepers_.push_back({instance.handle.slot, tick, box});
    instance.sleepIndex = static_cast<std::uint32_t>(sleepers_.size() - 1);
    instance.set = Instance::Set::Sleeping;
    setSphere(sleepers_.size() - 1);
}

void Sleepers::remove(Instance& instance, std::span<Instance> instances) {
    MOTE_ASSERT(instance.set == Instance::Set::Sleeping);
    const std::uint32_t index = instance.sleepIndex;
    sleepers_[index] = sleepers_.back();
    instances[sleepers_[index].slot].sleepIndex = index;
    setSphere(index);
    sleepers_.pop_back();
    instance.set = Instance::Set::None;
}

void Sleepers::setSphere(std::size_t index) {
    const Box& box = sleepers_[index].box;
    const glm::vec3 center = (box.min + box.max) / 2.0F;
    Spheres& some = spheres_[index / widestVector];
    some.x[index % widestVector] = center.x;
    some.y[index % widestVector] = center.y;
    some.z[index % widestVector] = center.z;
    some.radius[index % widestVector] = glm::distance(box.min, box.max) * 0.51F + glm::length(center) * 1e-5F + 1e-3F;
}

void Sleepers::findSeen(InstructionSet simd, std::span<const Frustum> viewers,
                        std::pmr::vector<std::uint32_t>& slots) const {
    slots.clear();
    for (std::size_t i = 0; viewers.empty() && i < sleepers_.size(); i++) slots.push_back(sleepers_[i].slot);
    for (const Frustum& viewer : viewers) {
        const auto first = static_cast<std::ptrdiff_t>(slots.size());
        simd.pick(HWY_DISPATCH_TABLE(findSpheres))(spheres_.data(), sleepers_.size(), viewer, slots);
        const auto isHidden = [&](std::uint32_t index) {
            return !viewer.touches(sleepers_[index].box.min, sleepers_[index].box.max);
        };
        slots.erase(std::remove_if(slots.begin() + first, slots.end(), isHidden), slots.end());
        for (auto found = slots.begin() + first; found != slots.end(); ++found) *found = sleepers_[*found].slot;
    }
}

}  // namespace detail
}  // namespace mote
#endif
