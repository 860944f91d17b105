#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <glm/glm.hpp>
#include <span>
#include <utility>

#include "pose.h"
#include "simd.h"

namespace mote::detail {

/// A trail point: where a particle has been, and its age there. The members are plain floats, which compilers keep in
/// registers, while they pass glm's unions through memory.
struct TrailPlace {
    float x;
    float y;
    float z;
    float age;

    static TrailPlace at(glm::vec3 position, float age) { return {position.x, position.y, position.z, age}; }
    [[nodiscard]] glm::vec3 position() const { return {x, y, z}; }
};

/// What every tick reads of a particle's trail. The heads of a page lie side by side, so that a tick touches a ring
/// only to add a point.
struct TrailHead {
    TrailPlace newest{};      ///< A copy of the ring's newest point.
    std::uint32_t index = 0;  ///< The ring's index of that point.
    std::uint32_t size = 0;
};

/// One particle's trail: a view of a ring buffer of trail points.
class TrailHistory {
public:
    TrailHistory(TrailHead& head, std::span<TrailPlace> ring) : head_(head), ring_(ring) {}

    [[nodiscard]] TrailHead& head() const { return head_; }
    [[nodiscard]] std::size_t size() const { return head_.size; }

    /// The front of the ring, as far as it has been written to. The first point goes to index 1.
    [[nodiscard]] std::span<TrailPlace> ringInUse() const { return ring_.first(std::min(size() + 1, ring_.size())); }

    /// The trail point `back` places before the newest.
    [[nodiscard]] TrailPlace& operator[](std::size_t back) const {
        return ring_[back <= head_.index ? head_.index - back : head_.index + ring_.size() - back];
    }

    /// Prefetches the memory that `add` will write to.
    void prefetchNext() const { prefetch(ring_.data() + head_.index + 1); }

    void clear() const { head_ = {}; }

    void add(TrailPlace point) const {
        head_.index = head_.index + 1 < ring_.size() ? head_.index + 1 : 0;
        head_.size += size() < ring_.size() ? 1U : 0U;
        head_.newest = point;
        ring_[head_.index] = point;
    }

    /// Whether adding `count` more points could overwrite one that the trail still needs to reach the age `oldest`.
    [[nodiscard]] bool lacksRoomFor(std::size_t count, float oldest) const {
        return size() + count > ring_.size() &&
               (count >= ring_.size() || (*this)[ring_.size() - count - 1].age >= oldest);
    }

    /// `other` must have a ring that is at least as long.
    void copyTo(const TrailHistory& other) const {
        if (other.ring_.size() == ring_.size()) {
            std::memmove(other.ring_.data(), ring_.data(), ringInUse().size_bytes());
            other.head_ = head_;
            return;
        }
        other.clear();
        for (std::size_t back = size(); back-- > 0;) other.add((*this)[back]);
    }

    /// Calls `visit(point)` from the newest point to the oldest, until it returns false. Returns that point, or null.
    template <class Visit>
    const TrailPlace* visitWhile(Visit visit) const {
        const TrailPlace* const ring = ring_.data();
        const std::size_t unwrapped = std::min<std::size_t>(size(), head_.index + 1);
        const TrailPlace* point = ring + head_.index + 1;
        const TrailPlace* end = point - unwrapped;
        for (std::size_t wrapped = size() - unwrapped;;) {
            while (point != end) {
                if (!visit(*--point)) return point;
            }
            if (wrapped == 0) return nullptr;
            point = ring + ring_.size();
            end = point - std::exchange(wrapped, 0);
        }
    }

    /// Calls `visit(x, y, z)` for each point, back to where the particle was at the age `oldest`, or was born. `newer`
    /// is the point before the ring's newest, in world space. Give `toWorld` if the ring's points are in a local space.
    template <class Visit>
    void trace(const TrailPlace& newer, float oldest, const Pose* toWorld, Visit visit) const {
        const auto inWorld = [toWorld](TrailPlace place) {
            if (toWorld != nullptr) transformInPlace(*toWorld, place.x, place.y, place.z);
            return place;
        };
        const TrailPlace* last = nullptr;
        const TrailPlace* beyond = visitWhile([&](const TrailPlace& point) {
            if (point.age < oldest) return false;
            const TrailPlace place = inWorld(*(last = &point));
            visit(place.x, place.y, place.z);
            return true;
        });
        if (beyond == nullptr) return;
        const TrailPlace from = last != nullptr ? inWorld(*last) : newer;
        const TrailPlace to = inWorld(*beyond);
        const float fraction = (from.age - oldest) / (from.age - to.age);
        visit(from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction,
              from.z + (to.z - from.z) * fraction);
    }

private:
    TrailHead& head_;
    std::span<TrailPlace> ring_;
};

}  // namespace mote::detail
