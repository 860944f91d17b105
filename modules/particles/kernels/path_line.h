#pragma once

#include "block_context.h"
#include "effect_limits.h"

/// What the shape `path` and the affector `follow_path` share.
namespace mote::detail {

using PathPoints = std::vector<Value<glm::vec3>>;

void describePath(Fields& fields, PathPoints& points, bool& isClosed);

/// A Catmull-Rom spline through one instance's points, as a polyline. Each node has its position in xyz, and the
/// distance along the path in w.
class PathLine {
public:
    /// The points belong to the context's component.
    PathLine(const BlockContext& context, const SampleInputs& inputs, const PathPoints& points, bool isClosed);

    [[nodiscard]] std::span<const glm::vec4> nodes() const { return std::span(nodes_).first(count_); }

private:
    static constexpr std::size_t piecesPerSpan = 16;

    std::array<glm::vec4, limits::pathPoints * piecesPerSpan + 1> nodes_;
    std::size_t count_ = 0;
};

struct PlacesOnPath {
    VectorArray position;
    VectorArray direction;  ///< Of any length.
};

/// Where each particle is at its `progress`, a fraction of the path's length. A closed path goes round again.
PlacesOnPath placesOnPath(const BlockContext& context, const PathPoints& points, bool isClosed, Numbers progress);

/// The GLSL twin of `placesOnPath`. The component's constants are the nodes of its `PathLine`.
inline constexpr std::string_view pathGlsl = R"(
    vec3 moteOnPath(float progress, bool isClosed, out vec3 way) {
        int low = 0, high = constantCount() - 1;
        float along = (isClosed ? fract(progress) : clamp(progress, 0.0, 1.0)) * constant(high).w;
        while (high - low > 1) {
            int middle = (low + high) / 2;
            bool isEarlier = along < constant(middle).w;
            high = isEarlier ? middle : high;
            low = isEarlier ? low : middle;
        }
        vec4 from = constant(low), piece = constant(high) - from;
        way = piece.xyz;
        return from.xyz + piece.xyz * over(along - from.w, piece.w);
    }
)";

}  // namespace mote::detail
