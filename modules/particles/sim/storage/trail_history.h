#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <glm/glm.hpp>
#include <span>

namespace mote::detail {

/// What every tick reads of a particle's trail. The heads of a page lie side by side, so that a tick touches a ring
/// only to add a point.
struct TrailHead {
    glm::vec4 newest{0};      ///< A copy of the ring's newest point.
    std::uint32_t index = 0;  ///< Where the ring has that point.
    std::uint32_t size = 0;
};

/// Where one particle has been: a ring of trail points, each a position with the age that the particle had there.
class TrailHistory {
public:
    TrailHistory(TrailHead& head, std::span<glm::vec4> ring) : head_(head), ring_(ring) {}

    [[nodiscard]] TrailHead& head() const { return head_; }
    [[nodiscard]] std::size_t size() const { return head_.size; }

    /// The front of the ring, as far as it has been written to. The first point goes to index 1.
    [[nodiscard]] std::span<glm::vec4> ringInUse() const { return ring_.first(std::min(size() + 1, ring_.size())); }

    /// The trail point `back` places before the newest.
    [[nodiscard]] glm::vec4& operator[](std::size_t back) const {
        return ring_[back <= head_.index ? head_.index - back : head_.index + ring_.size() - back];
    }

    void clear() const { head_ = {}; }

    void add(glm::vec4 point) const {
        head_.index = head_.index + 1 < ring_.size() ? head_.index + 1 : 0;
        head_.size += size() < ring_.size() ? 1U : 0U;
        ring_[head_.index] = head_.newest = point;
    }

    /// `other` has a ring of the same length.
    void copyTo(const TrailHistory& other) const {
        std::memmove(other.ring_.data(), ring_.data(), ringInUse().size_bytes());
        other.head_ = head_;
    }

    /// Calls `visit(place)` back to where the particle was at the age `oldest`, or was born. `newer` is the point that
    /// the trail goes on from.
    template <class Place, class Visit>
    void trace(glm::vec4 newer, float oldest, Place toWorld, Visit visit) const {
        for (std::size_t back = 0, count = size(); back < count; back++) {
            const glm::vec4 stored = (*this)[back];
            const glm::vec4 point(toWorld(glm::vec3(stored)), stored.w);
            if (point.w < oldest)
                return visit(glm::vec3(glm::mix(newer, point, (newer.w - oldest) / (newer.w - point.w))));
            visit(glm::vec3(point));
            newer = point;
        }
    }

private:
    TrailHead& head_;
    std::span<glm::vec4> ring_;
};

}  // namespace mote::detail
