#include "affector_fields.h"
#include "block_context.h"

// The affectors that only multiply or add a value, and so need no kernel of their own.
namespace mote {

void FadeOverLife::describe(Fields& fields) {
    fields.add("value", value).atLeast(0).help("Multiplies the alpha, usually as a curve.");
}

void FadeOverLife::shade(AppearanceBlock& looks) const {
    detail::multiply(*looks.context, looks.alpha, looks.read(value));
}

void ScaleOverLife::describe(Fields& fields) {
    fields.add("value", value).startsAs("[[0, 1], [1, 2]]").atLeast(0).help("Multiplies the size, usually as a curve.");
    fields.add("x", x).help("A factor for the width alone.");
    fields.add("y", y).help("A factor for the height alone.");
    fields.add("z", z).help("A factor for the depth of a mesh or a ring. Left out, it is `x`.");
}

void ScaleOverLife::shade(AppearanceBlock& looks) const {
    detail::multiply(*looks.context, looks.size, looks.read(value));
    detail::multiply(*looks.context, looks.width, looks.read(x));
    detail::multiply(*looks.context, looks.height, looks.read(y));
    if (looks.depth != nullptr) detail::multiply(*looks.context, looks.depth, looks.read(z ? *z : x));
}

void ColorOverLife::describe(Fields& fields) {
    fields.add("value", value)
        .startsAs("[[0, '#ffe0a0'], [0.35, '#ff8028'], [1, '#b02008']]")
        .between(0, 1)
        .help("Multiplies the colour, usually as a curve.");
}

void ColorOverLife::shade(AppearanceBlock& looks) const { detail::multiply(looks, looks.read(value)); }

void RotateOverLife::describe(Fields& fields) {
    fields.add("value", value)
        .unit("degrees/s")
        .help("The angular velocity, counter-clockwise. A mesh, or `facing: fixed`, takes three angles.");
}

std::vector<std::string> RotateOverLife::channels() const { return {"rotation"}; }

void RotateOverLife::apply(ParticleBlock& particles) const {
    const Vectors speeds = particles.read(value);
    const VectorArray angles = detail::vectorsAt(particles.context->channels, detail::RotationX);
    detail::addProduct(*particles.context, angles.z, speeds.z, particles.dt);
    if (angles.x != nullptr) detail::addProduct(*particles.context, angles.x, speeds.x, particles.dt);
    if (angles.y != nullptr) detail::addProduct(*particles.context, angles.y, speeds.y, particles.dt);
}

Glsl FadeOverLife::glsl() const { return {.shade = "look.color.a *= self.value;", .writes = Writes::Nothing}; }

Glsl ScaleOverLife::glsl() const {
    return {.shade =
                z ? "look.size *= self.value; look.stretch *= vec2(self.x, self.y); moteDepthFactor *= self.z;"
                  : "look.size *= self.value; float x = self.x; look.stretch *= vec2(x, self.y); moteDepthFactor *= x;",
            .writes = Writes::Nothing};
}

Glsl ColorOverLife::glsl() const { return {.shade = "look.color *= self.value;", .writes = Writes::Nothing}; }

Glsl RotateOverLife::glsl() const { return {.apply = "p.rotation += self.value * dt;", .writes = Writes::Rotation}; }

}  // namespace mote
