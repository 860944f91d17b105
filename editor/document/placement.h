#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include "outline.h"

namespace mote::editor {

/// Reads a vector that is written as three numbers, or as one for all three. `data` may be null.
glm::vec3 vectorIn(const Data* data, glm::vec3 otherwise);
/// The vector as a list, rounded to multiples of 1 / `perUnit`.
Data dataOfVector(glm::dvec3 vector, double perUnit);

/// Where a node or a part of an effect is, relative to what holds it.
struct Placement {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};

    /// Reads a placement from an item's keys. `parent` is the parent's transform, which a `look_at` depends on.
    static Placement of(const Data& keys, const glm::mat4& parent);
    /// Decomposes a transform. Any shear is lost.
    static Placement of(const glm::mat4& matrix);
    [[nodiscard]] glm::mat4 matrix() const;

    /// Writes only the keys that differ from `before`, in round numbers.
    void write(Data& keys, const Placement& before, bool isPart) const;
};

/// The world transform of the item at `path`, or of what holds that item.
glm::mat4 worldTransformOf(const Data& tree, const Path& path);
glm::mat4 parentTransformOf(const Data& tree, const Path& path);

}  // namespace mote::editor
