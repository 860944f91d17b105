#pragma once

#include <mote/emitter_def.h>

#include <glm/gtc/quaternion.hpp>
#include <memory_resource>
#include <span>
#include <vector>

namespace mote::detail {

/// A particle's birth, death or collision, or the step of one that has a child attached, for sub-emitters to read. All
/// vectors are in world space.
struct Trigger {
    When when = When::Death;
    bool isNewborn = false;  ///< For `Attached`, which is triggered in every tick.
    bool isDead = false;
    std::uint32_t id = 0;
    std::uint32_t occurrence = 0;  ///< For a collision: how many the particle had before.
    float moment = 0;              ///< As a fraction of the tick. For `Attached`, when the particle is at `position`.
    float bornMoment = 0;
    glm::vec3 bornAt{0};
    glm::vec3 position{0};
    glm::vec3 velocity{0};   ///< The visible motion, with what affectors and a moving local emitter add.
    glm::vec3 direction{0};  ///< The particle's own velocity, or for a collision the surface's normal.
    glm::vec3 color{1};
    float size = 1;
    float life = 0;
    // Only set if a child inherits the particle's frame.
    glm::quat turn{1, 0, 0, 0};
    glm::vec3 end{0};  ///< Where the particle is at the end of the tick, or at its death.
};

/// Triggers that follow each other in a list that lasts for one tick.
class TriggerRange {
public:
    /// Extends the range by the items of `list` from `first` to its end, which must directly follow the range's own.
    void extend(const std::pmr::vector<Trigger>& list, std::size_t first) {
        if (count_ == 0) first_ = first;
        list_ = &list;
        count_ += list.size() - first;
    }

    [[nodiscard]] std::span<const Trigger> items() const {
        return count_ > 0 ? std::span(*list_).subspan(first_, count_) : std::span<const Trigger>();
    }

private:
    const std::pmr::vector<Trigger>* list_ = nullptr;
    std::size_t first_ = 0;
    std::size_t count_ = 0;
};

}  // namespace mote::detail
