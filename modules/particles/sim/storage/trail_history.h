#pragma once

#include <cstring>
#include <glm/glm.hpp>
#include <span>

namespace mote::detail {

/// Where one particle has been, kept in its row of the storage: a ring of places, each with the age that it had there.
/// The row's first item says where the ring's newest is (x), and how many it holds (y).
class TrailHistory {
public:
    explicit TrailHistory(std::span<glm::vec4> row) : row_(row) {}
    static std::size_t rowLengthFor(std::size_t points) { return points > 0 ? points + 1 : 0; }

    [[nodiscard]] std::size_t size() const { return row_.empty() ? 0 : static_cast<std::size_t>(row_[0].y); }
    /// The trail point `back` places before the newest.
    [[nodiscard]] glm::vec4& operator[](std::size_t back) const {
        return row_[1 + (static_cast<std::size_t>(row_[0].x) + capacity() - back) % capacity()];
    }

    void clear() const { row_[0] = glm::vec4(0); }

    /// Until the ring has wrapped around, only the front of the row is in use, and the rest holds leftovers.
    [[nodiscard]] std::size_t itemsInUse() const { return std::min(size() + 2, row_.size()); }
    void copyTo(std::span<glm::vec4> other) const {
        std::memmove(other.data(), row_.data(), itemsInUse() * sizeof(glm::vec4));
    }

    /// Passes over a place that is too near the last, or too soon after it for the ring to span `lifetime`.
    void record(glm::vec3 place, float age, float lifetime, float minDistance) const {
        if (size() > 0) {
            const glm::vec4 last = (*this)[0];
            const bool isSoon = (age - last.w) * static_cast<float>(capacity() - 2) < lifetime;
            if (isSoon || !(glm::distance(glm::vec3(last), place) > minDistance)) return;
        }
        row_[0] = {(static_cast<std::size_t>(row_[0].x) + 1) % capacity(), std::min(size() + 1, capacity()), 0, 0};
        (*this)[0] = {place, age};
    }

    /// Calls `visit(place)` back to where the particle was `lifetime` ago, or was born. The particle is at `head` now,
    /// aged `age`.
    template <class Place, class Visit>
    void trace(glm::vec3 head, float age, float lifetime, Place toWorld, Visit visit) const {
        glm::vec4 newer(head, age);
        const float oldest = age - lifetime;
        for (std::size_t back = 0; back < size(); back++) {
            const glm::vec4 point(toWorld(glm::vec3((*this)[back])), (*this)[back].w);
            if (point.w < oldest)
                return visit(glm::vec3(glm::mix(newer, point, (newer.w - oldest) / (newer.w - point.w))));
            visit(glm::vec3(point));
            newer = point;
        }
    }

private:
    [[nodiscard]] std::size_t capacity() const { return row_.size() - 1; }

    std::span<glm::vec4> row_;
};

}  // namespace mote::detail
