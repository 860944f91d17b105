#pragma once

#include <mote/components.h>
#include <mote/host_macros.h>
#include <mote/value.h>

#include <memory>

/// The built-in shapes, besides `PointShape`. Their axes run along +Y. Members match the keys of the file;
/// docs/reference.md explains each. Their functions are for the simulation to call.
namespace mote {

namespace detail {
class MeshSampler;
}

struct SphereShape {
    static constexpr std::string_view type = "sphere";
    static constexpr std::string_view help =
        "A ball. It has no edge, so `from: edge` is its surface. Flat, it is a disc.";

    Value<float> radius = 1;

    void describe(Fields& fields);
    void place(ShapeBlock& block) const;
    [[nodiscard]] Glsl glsl() const;
};

struct HemisphereShape {
    static constexpr std::string_view type = "hemisphere";
    static constexpr std::string_view help = "The upper half of a ball. Its surface is the dome, and its edge the rim.";

    Value<float> radius = 1;

    void describe(Fields& fields);
    void place(ShapeBlock& block) const;
    [[nodiscard]] Glsl glsl() const;
};

struct BoxShape {
    static constexpr std::string_view type = "box";
    static constexpr std::string_view help = "A box around the emitter. Flat, it is a rectangle.";

    Value<glm::vec3> size = glm::vec3(1);

    void describe(Fields& fields);
    void place(ShapeBlock& block) const;
    [[nodiscard]] Glsl glsl() const;
};

struct ConeShape {
    static constexpr std::string_view type = "cone";
    static constexpr std::string_view help =
        "Particles start on its base and fan out evenly: straight from the middle, and at `angle` from the rim, which "
        "is its edge.";

    Value<float> radius = 0;
    Value<float> angle = 25;

    void describe(Fields& fields);
    void place(ShapeBlock& block) const;
    [[nodiscard]] Glsl glsl() const;
};

struct DonutShape {
    static constexpr std::string_view type = "donut";
    static constexpr std::string_view help =
        "A ring-shaped tube. Outward is away from the tube's middle line, which is its edge. Flat, it is a ring.";

    Value<float> radius = 1;
    Value<float> tubeRadius = 0.2F;

    void describe(Fields& fields);
    void place(ShapeBlock& block) const;
    [[nodiscard]] Glsl glsl() const;
};

struct EllipseShape {
    static constexpr std::string_view type = "ellipse";
    static constexpr std::string_view help = "A level disc or ring. Its edge is the outer rim.";

    Value<glm::vec2> radii = glm::vec2(1);
    Value<float> innerRadius = 0;

    void describe(Fields& fields);
    void place(ShapeBlock& block) const;
    [[nodiscard]] Glsl glsl() const;
};

struct CylinderShape {
    static constexpr std::string_view type = "cylinder";
    static constexpr std::string_view help =
        "An upright cylinder around the emitter. Its surface includes both lids, and its edge is their rims.";

    Value<float> radius = 1;
    Value<float> height = 1;

    void describe(Fields& fields);
    void place(ShapeBlock& block) const;
    [[nodiscard]] Glsl glsl() const;
};

struct LineShape {
    static constexpr std::string_view type = "line";
    static constexpr std::string_view help = "A straight line. Outward is any way across it.";

    Value<glm::vec3> start = glm::vec3(0, -0.5F, 0);
    Value<glm::vec3> end = glm::vec3(0, 0.5F, 0);

    void describe(Fields& fields);
    void place(ShapeBlock& block) const;
    [[nodiscard]] Glsl glsl() const;
};

struct PathShape {
    static constexpr std::string_view type = "path";
    static constexpr std::string_view help =
        "A smooth curve. Births are even by length, and go along it. Outward is any way across it.";

    std::vector<Value<glm::vec3>> points{glm::vec3(0), glm::vec3(0, 1, 0)};
    bool closed = false;

    void describe(Fields& fields);
    void place(ShapeBlock& block) const;
    [[nodiscard]] Glsl glsl() const;
    void constants(const ParticleBlock& particles, std::vector<glm::vec4>& list) const;
};

struct MeshShape {
    static constexpr std::string_view type = "mesh";
    static constexpr std::string_view help =
        "Triangles from a file, or from the game (`World::setMesh`). Outward is along their normals. The game's "
        "meshes, and ones that enclose nothing, use their surface as their volume.";

    AssetPath file{};
    std::shared_ptr<const detail::MeshSampler> sampler{};  ///< Made by `prepare`.

    void describe(Fields& fields);
    Status prepare(const Files& files);
    void place(ShapeBlock& block) const;
    [[nodiscard]] Glsl glsl() const;
};

}  // namespace mote
