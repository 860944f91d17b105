#pragma once

#include <mote/draw_list.h>

#include "gpu_records.h"

/// What the drawing shaders read.
namespace mote::detail {

// clang-format off
#define MOTE_BILLBOARD(X) X(, position) X(, rotation) X(, size) X(, color) X(, look)
MOTE_DESCRIBE_RECORD(Billboard, Billboard, MOTE_BILLBOARD);

#define MOTE_LOOK(X) \
    X(, style) X(, scale) X(, uvOffset) X(, frame) X(, dissolve) X(, age) X(, life) X(, remaps) X(, orientation) \
    X(, velocity) X(, id) X(, custom)
MOTE_DESCRIBE_RECORD(Look, Look, MOTE_LOOK);

#define MOTE_TRAIL_POINT(X) X(, position) X(, width) X(, across) X(, u) X(, color) X(, look) X(, startsTrail) X(, unused)
MOTE_DESCRIBE_RECORD(TrailPoint, TrailPoint, MOTE_TRAIL_POINT);

/// A `Style`. Its frames and its ramp's colours follow the styles. `rampAt` is 0 without a ramp.
#define MOTE_STYLE(X) \
    X(uint, framesAt) X(uint, frameCount) X(uint, rampAt) X(Blend, blend) \
    X(float, intensity) X(float, alphaCutoff) X(float, distortion) X(float, soft) \
    X(glm::vec2, pivot) X(float, minPixels) X(float, nearFade) \
    X(Flag, isLit) X(Flag, wrapsU) \
    /* The most that a unit of alpha changes a pixel by, or 0 if quads mustn't be trimmed. */ \
    X(float, gain) /* 0 without one: */ X(uint, surfaceAt)
MOTE_RECORD(Style, MOTE_STYLE);

/// A style's settings for the layered surface, and for the geometry that the shader makes. The layers follow the
/// record.
#define MOTE_SURFACE(X) \
    X(uint, layerCount) X(Flag, isNearest) /* Negative if it is left out: */ X(int, wrap) X(Flag, isDetailed) \
    X(glm::vec4, edgeColor) X(float, edgeWidth) X(float, edgeIntensity) X(float, fresnelPower) X(Flag, isTube) \
    X(glm::vec4, fresnelCenter) X(glm::vec4, fresnelEdge) \
    X(GeometryKind, geometry) X(uint, ringColorsAt) X(glm::vec2, ringFade) X(float, ringStart) X(float, ringMiddle) \
    X(uint, pieces) X(uint, segments) X(Flag, ignoresDepth) X(Flag, isSmooth) X(float, jitterRate) X(float, taper) \
    /* Whether it goes by the `uvTiling` of its details. */ \
    X(Flag, tiles)
MOTE_RECORD(Surface, MOTE_SURFACE);

#define MOTE_LAYER(X) X(uint, frameAt) X(LayerUse, use) X(glm::vec2, tiling) X(int, wrap)
MOTE_RECORD(Layer, MOTE_LAYER);

/// A frame in the atlas: its corner and size in texels. Its `Outlines` follow.
#define MOTE_FRAME(X) X(glm::vec4, rect) X(float, page) X(float, coarsestLevel) X(Flag, hasFineAlpha)
MOTE_RECORD(Frame, MOTE_FRAME);

/// An indirect draw. Its first five members suit both arrays and elements. `start` is the first trail point, or the
/// index of the first of the sorted billboard indices.
#define MOTE_COMMAND(X) \
    X(uint, vertices) X(uint, instances) X(uint, firstVertex) X(uint, baseVertex) X(uint, baseInstance) \
    X(uint, start) X(uint, isTrail)
MOTE_RECORD(Command, MOTE_COMMAND);

/// The start of the buffer that has the commands. The last three members are each the arguments of a dispatch.
#define MOTE_SORT_HEADER(X) \
    X(uint, arrays) X(uint, itemRoom) X(uint, passCount) X(glm::uvec4, tiles) X(glm::uvec4, fourthTiles) \
    X(glm::uvec4, fourthScan)
MOTE_RECORD(SortHeader, MOTE_SORT_HEADER);
// clang-format on

/// How much of each quad is drawn: all, or the rectangle or the octagon around what its frame shows.
#define MOTE_TRIMS(X) X(None) X(Rectangle) X(Octagon)
MOTE_GLSL_ENUM(Trim, MOTE_TRIMS)

/// A quad that is trimmed to an octagon is a strip of this many vertices. No command has more.
inline constexpr std::uint32_t octagonVertices = 8;
/// Among trails, each instance has four vertices, so an octagon takes this many.
inline constexpr std::uint32_t instancesPerOctagon = 3;

/// What both the compute shaders and the drawing ones know of commands.
inline void addCommandLayout(GlslWriter& glsl) {
    glsl.addPlaces<glsl::Command>("moteCommand");
    glsl.addConstant("moteFirstCommand", scalarsOf<glsl::SortHeader>);
    glsl.addConstant("moteVerticesPerCommand", std::size_t{octagonVertices});
}

}  // namespace mote::detail
