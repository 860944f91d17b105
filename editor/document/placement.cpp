#include "placement.h"

#include <algorithm>

#include "scalar_text.h"
#include "stable_math.h"

namespace mote::editor {
namespace {

glm::vec3 unitOr(glm::vec3 vector, glm::vec3 otherwise) {
    return glm::length(vector) > 1e-9F ? glm::normalize(vector) : otherwise;
}

}  // namespace

glm::vec3 vectorIn(const Data* data, glm::vec3 otherwise) {
    for (int i = 0; data != nullptr && i < 3; i++) {
        const Data& number = data->items.size() == 3 ? data->items[static_cast<std::size_t>(i)] : *data;
        otherwise[i] = detail::parseFloat(number.text).value_or(otherwise[i]);
    }
    return otherwise;
}

Data dataOfVector(glm::dvec3 vector, double perUnit) {
    const glm::vec3 round = glm::round(vector * perUnit) / perUnit + 0.0;
    Data list = Data::list();
    for (int i = 0; i < 3; i++) list.items.push_back(Data::scalar(detail::formatNumber(round[i])));
    return list;
}

Placement Placement::of(const Data& keys, const glm::mat4& parent) {
    Placement placement{vectorIn(keys.find(keys.find("offset") != nullptr ? "offset" : "position"), glm::vec3(0)),
                        detail::rotationOfEuler(vectorIn(keys.find("rotation"), glm::vec3(0))),
                        vectorIn(keys.find("scale"), glm::vec3(1))};
    if (const Data* target = keys.find("look_at")) {
        const glm::vec3 way =
            unitOr(vectorIn(target, {}) - glm::vec3(parent * glm::vec4(placement.position, 1)), {0, 0, -1});
        const glm::vec3 up = std::abs(way.y) > 0.9999F ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0);
        placement.rotation = glm::inverse(of(parent).rotation) * glm::quatLookAt(way, up);
    }
    return placement;
}

Placement Placement::of(const glm::mat4& matrix) {
    const glm::mat3 axes(matrix);
    const glm::vec3 y = unitOr(axes[1], {0, 1, 0});
    const glm::vec3 z = unitOr(glm::cross(axes[0], y), unitOr(glm::cross({y.y, y.z, -y.x}, y), {0, 0, 1}));
    const float mirror = glm::determinant(axes) < 0 ? -1 : 1;
    return {matrix[3],
            glm::quat_cast(glm::mat3(glm::cross(y, z), y, z)),
            {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]) * mirror}};
}

glm::mat4 Placement::matrix() const { return detail::composeTransform(position, rotation, scale); }

void Placement::write(Data& keys, const Placement& before, bool isPart) const {
    if (glm::distance(position, before.position) > 1e-5F)
        put(keys, Path() / (isPart ? "offset" : "position"), dataOfVector(position, 1e3));
    if (glm::distance(scale, before.scale) > 1e-5F) put(keys, Path() / "scale", dataOfVector(scale, 1e3));
    if (std::min(glm::length(rotation + -before.rotation), glm::length(rotation + before.rotation)) < 1e-5F) return;
    erase(keys, Path() / "look_at");
    put(keys, Path() / "rotation", dataOfVector(detail::eulerOf(rotation), 10));
}

glm::mat4 parentTransformOf(const Data& tree, const Path& path) {
    if (path.steps.size() < 2) return glm::mat4(1);
    const Path holder = path.parent().parent();
    return worldTransformOf(tree, holder.last() == "effect" ? holder.parent() : holder);
}

glm::mat4 worldTransformOf(const Data& tree, const Path& path) {
    const Data* keys = path == onlyEmitter() ? &tree : find(tree, path);
    if (keys == nullptr || path.steps.empty()) return glm::mat4(1);
    const glm::mat4 parent = parentTransformOf(tree, path);
    return parent * Placement::of(*keys, parent).matrix();
}

}  // namespace mote::editor
