#pragma once

#include <mote/fields.h>
#include <mote/host_macros.h>
#include <mote/mesh.h>
#include <mote/value.h>

#include <functional>
#include <span>

/// What particles meet in a world: solids, forces, and the host's own physics.
namespace mote {

namespace detail {
class TriangleTree;
}

/// A solid. Each type uses only the members that its function here sets.
struct Collider {
    enum class Type { Plane, Sphere, Box, Capsule, Mesh };

    Type type = Type::Plane;
    glm::vec3 center{0};  ///< For a plane, any point on the plane.
    glm::vec3 normal{0, 1, 0};
    glm::vec3 size{1};
    glm::vec3 start{0, -0.5F, 0};
    glm::vec3 end{0, 0.5F, 0};
    float radius = 0.5F;
    AssetPath file{};  ///< A mesh collider's file, which `prepare` reads.
    std::shared_ptr<const detail::TriangleTree> triangles{};

    /// Solid on the side that `normal` points away from.
    static Collider plane(glm::vec3 point, glm::vec3 normal) { return {.center = point, .normal = normal}; }
    static Collider sphere(glm::vec3 center, float radius) {
        return {.type = Type::Sphere, .center = center, .radius = radius};
    }
    /// `size` is the full extents.
    static Collider box(glm::vec3 center, glm::vec3 size) {
        return {.type = Type::Box, .center = center, .size = size};
    }
    static Collider capsule(glm::vec3 start, glm::vec3 end, float radius) {
        return {.type = Type::Capsule, .start = start, .end = end, .radius = radius};
    }
    /// A copy of the triangles, as a surface that stops particles from both sides. Copies of the collider share it.
    static Collider mesh(const Mesh& shape);

    void describe(Fields& fields);
    /// Reads the `file` of a mesh. Loading an effect or a scene does this for theirs.
    Status prepare(const Files& files = {});
};

/// Acts on every emitter that has the `world_forces` affector, around the place that its transform gives it.
struct ForceField {
    enum class Type {
        Wind,       ///< Air that moves along `direction` at `strength` m/s, and carries particles with it.
        Push,       ///< `strength` m/s² along `direction`.
        Attractor,  ///< `strength` m/s² towards the field's position; negative for a blast.
        Vortex,     ///< `strength` m/s² around the axis `direction`, counter-clockwise.
    };

    Type type = Type::Wind;
    glm::vec3 direction{1, 0, 0};
    float strength = 1;
    float radius = forever;  ///< The field fades evenly to nothing at this distance.

    void describe(Fields& fields);
};
constexpr std::array<std::string_view, 4> choiceNames(ForceField::Type /*tag*/) {
    return {"wind", "push", "attractor", "vortex"};
}

/// The path of one particle in one tick, in world space.
struct Ray {
    glm::vec3 from{0};
    glm::vec3 to{0};
    float radius = 0;
};

struct RayHit {
    float fraction = forever;  ///< Of the way from `from` to `to`. Anything outside 0..1 is a miss.
    glm::vec3 normal{0, 1, 0};
};

/// Fills in the first hit of each ray that has one. In a world with threads, it is called from several at once.
using RayCaster = std::function<void(std::span<const Ray> rays, std::span<RayHit> hits)>;

namespace detail {
const FieldType& fieldType(Tag<Collider>);
}

}  // namespace mote
