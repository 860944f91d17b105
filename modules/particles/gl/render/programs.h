#pragma once

#include <mote/draw_list.h>

#include "gl_program.h"

namespace mote::detail {

/// The texture units of the particle programs.
enum Unit : GLuint {
    AtlasUnit,
    LooksUnit,
    TrailPointsUnit,
    BillboardsUnit,
    OrderUnit,
    SceneDepthUnit,
    SceneColorUnit,
    FirstMaterialUnit
};

inline constexpr GLuint materialTextures = 8;
inline constexpr GLuint shadowMapUnit = FirstMaterialUnit + materialTextures;

/// The most batches of the CPU's that one draw call joins.
inline constexpr std::size_t mostJoinedBatches = 64;

/// What sets one particle program apart from another, apart from a material.
struct Variant {
    Batch::Geometry geometry = Batch::Geometry::Quads;  ///< The program for trails draws all that is made of strips.
    bool distorts = false;
    bool isDualSource = true;
    bool hasSurfaces = false;  ///< With layers, rings and so on, which a view that has none doesn't pay for.
    bool hasShadows = false;

    auto operator<=>(const Variant&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm.
};

/// Leaves the new program in use. Throws `Error` if the material doesn't compile.
gl::Program makeProgram(const gl::Context& context, Variant variant, const Material* material = nullptr);

/// The vertex stage for `DrawCalls::coverViewport`.
gl::Source coverShader();

/// The uniform `moteDepthRows`, for a projection that `gl::depthProjection` has given.
inline glm::vec4 depthRowsOf(const glm::mat4& projection) {
    return {projection[2][2], projection[3][2], projection[2][3], projection[3][3]};
}

}  // namespace mote::detail
