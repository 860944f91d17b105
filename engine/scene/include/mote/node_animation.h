#pragma once

#include <mote/value.h>

namespace mote {

/// Keyframes for a node's transform. Each member is a constant or a curve whose keys run from 0 to 1 over `duration`.
/// What is left out stays free for the game to set.
struct NodeAnimation {
    float duration = 1;
    bool loop = false;
    float delay = 0;
    std::optional<Value<glm::vec3>> position{};
    std::optional<Value<glm::vec3>> rotation{};  ///< Euler angles, so from 0 to 720 is two turns.
    std::optional<Value<PerAxis>> scale{};

    void describe(Fields& fields);
    bool operator==(const NodeAnimation&) const = default;
};

}  // namespace mote
