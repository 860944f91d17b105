#pragma once

#include <mote/components.h>
#include <mote/value.h>

/// What a particle can be drawn as, besides a quad or a mesh. Members match the keys of the file; docs/recipes.md shows
/// each.
namespace mote {

/// A band about the quad's z axis: a disc, a slash, a tube or a cone. Lengths are metres at a size of 1.
struct Ring {
    Value<float> inner = 0.25F;
    Value<float> outer = 0.5F;
    Value<float> innerHeight = 0;
    Value<float> outerHeight = 0;
    Value<float> arc = 360;
    int segments = 48;
    Value<Color> color = Color{};  ///< A plain gradient, from the inner edge to the outer.
    glm::vec2 fade{0};
    float start = 0;
    float middle = 0.5F;

    void describe(Fields& fields);
};

/// What a beam's far end is measured in. `Effect` is the space of the emitter's own `offset`.
enum class BeamSpace { Local, Effect, World };
constexpr std::array<std::string_view, 3> choiceNames(BeamSpace /*tag*/) { return {"local", "effect", "world"}; }

/// A band from the particle to another point, which faces the camera.
struct Beam {
    Value<glm::vec3> to = glm::vec3(0, 1, 0);
    BeamSpace space = BeamSpace::Local;
    int segments = 16;
    Value<float> jitter = 0;
    float jitterRate = 20;
    Value<float> bow = 0;
    float taper = 0;
    int branches = 0;

    void describe(Fields& fields);
};

/// The quad, projected along its z axis onto what is solid.
struct Decal {
    Value<float> depth = 0.5F;

    void describe(Fields& fields);
};

}  // namespace mote
