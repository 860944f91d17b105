#pragma once

#include <mote/draw_list.h>

#include "gl_program.h"

namespace mote::detail {

/// The texture units of the particle programs.
enum Unit : GLuint {
    AtlasUnit,
    StylesUnit,
    LooksUnit,
    TrailPointsUnit,
    BillboardsUnit,
    SceneDepthUnit,
    SceneColorUnit,
    FirstMaterialUnit
};

inline constexpr GLuint materialTextures = 8;

/// What sets one particle program apart from another, but for a material.
struct Variant {
    Batch::Geometry geometry = Batch::Geometry::Quads;  ///< The program for trails draws plain quads too.
    bool distorts = false;

    static Variant of(const Batch& batch) { return {batch.geometry, batch.pass == Batch::Pass::Distortion}; }
    bool operator==(const Variant&) const = default;
    bool operator<(const Variant& other) const {
        return std::pair(geometry, distorts) < std::pair(other.geometry, other.distorts);
    }
};

/// Leaves the new program in use. Throws `Error` if the material doesn't compile.
gl::Program makeProgram(const gl::Context& context, Variant variant, const Material* material = nullptr);

inline void activate(GLuint unit) { glActiveTexture(GL_TEXTURE0 + unit); }

}  // namespace mote::detail
