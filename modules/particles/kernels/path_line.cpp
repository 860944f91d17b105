#include "path_line.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "path_line.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Writes whole vectors, which may run past `end`. So the instances of a block must be done in order.
void pathKernel(std::span<const glm::vec4> nodes, bool isClosed, Numbers progress, std::size_t begin, std::size_t end,
                const PlacesOnPath& places) {
    const auto lastPiece = static_cast<float>(nodes.size() - 2);
    const auto partOf = [first = &nodes.front().x](F node, int part) HWY_ATTR {
        return hn::GatherIndex(FloatTag(), first + part, hn::ConvertTo(WholeTag(), node * 4));
    };
    for (std::size_t i = begin; i < end; i += lanes) {
        const F wanted = load(progress, i);
        const F along = saturate(isClosed ? wanted - hn::Floor(wanted) : wanted) * nodes.back().w;
        F node = splat(0);
        for (std::size_t step = std::bit_floor(nodes.size()); step > 0; step /= 2) {
            const F next = min(node + static_cast<float>(step), splat(lastPiece));
            node = select(along < partOf(next, 3), node, next);
        }
        const F3 from{partOf(node, 0), partOf(node, 1), partOf(node, 2)};
        const F3 way = F3{partOf(node + 1, 0), partOf(node + 1, 1), partOf(node + 1, 2)} - from;
        const F start = partOf(node, 3);
        store(places.position, i, from + way * over(along - start, partOf(node + 1, 3) - start));
        store(places.direction, i, way);
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(pathKernel);

namespace detail {

void describePath(Fields& fields, PathPoints& points, bool& isClosed) {
    fields.add("points", points)
        .point()
        .unit("m")
        .help("The points that the path goes through. Each may be a parameter.");
    fields.add("closed", isClosed).help("Joins the last point to the first.");
    fields.require(points.size() >= 2 && points.size() <= limits::pathPoints, "points", "a path has 2 to 64 'points'");
    fields.require(std::all_of(points.begin(), points.end(), isFixed<glm::vec3>), "points",
                   "each of 'points' needs three numbers or a parameter");
}

PathLine::PathLine(const BlockContext& context, const SampleInputs& inputs, const PathPoints& points, bool isClosed) {
    const std::size_t count = points.size();
    // The given points start at 1. Beyond each end of an open path lies its neighbour's mirror image.
    std::array<glm::vec3, limits::pathPoints + 3> given;
    for (std::size_t i = 0; i < count; i++)
        given[i + 1] = sampleOne(context.component->samplerOf(&points[i]), inputs, 0, 0);
    given[0] = isClosed ? given[count] : 2.0F * given[1] - given[2];
    given[count + 1] = isClosed ? given[1] : 2.0F * given[count] - given[count - 1];
    given[count + 2] = given[2];

    nodes_[count_++] = {given[1], 0};
    for (std::size_t span = 1; span < (isClosed ? count + 1 : count); span++) {
        const glm::vec3 way = given[span + 1] - given[span];
        // A tangent is no longer than its span, or the curve would loop where a short span meets a long one.
        const auto tangentAt = [&](std::size_t point) {
            const glm::vec3 tangent = (given[point + 1] - given[point - 1]) / 2.0F;
            return glm::length(tangent) > glm::length(way) ? tangent * (glm::length(way) / glm::length(tangent))
                                                           : tangent;
        };
        const glm::vec3 start = tangentAt(span);
        const glm::vec3 end = tangentAt(span + 1);
        for (std::size_t piece = 1; piece <= piecesPerSpan; piece++, count_++) {
            const float t = static_cast<float>(piece) / piecesPerSpan;
            const glm::vec3 place = given[span + 1] + (t - 1) * (way + t * ((t - 1) * (start - way) + t * (end - way)));
            const glm::vec4 last = nodes_[count_ - 1];
            nodes_[count_] = {place, last.w + glm::distance(glm::vec3(last), place)};
        }
    }
}

PlacesOnPath placesOnPath(const BlockContext& context, const PathPoints& points, bool isClosed, Numbers progress) {
    const PlacesOnPath places{context.scratch.takeVectors(), context.scratch.takeVectors()};
    const auto place = [&](const SampleInputs& inputs, std::size_t begin, std::size_t end) {
        MOTE_KERNEL(context, pathKernel)
        (PathLine(context, inputs, points, isClosed).nodes(), isClosed, progress, begin, end, places);
    };
    const auto hasOtherParameters = [&context](const BlockInstance& instance) {
        return !std::ranges::equal(instance.inputs.parameters, context.inputs.parameters);
    };
    if (std::ranges::none_of(context.instances, hasOtherParameters)) {
        place(context.inputs, 0, context.count);
    } else {
        for (const BlockInstance& instance : context.instances) place(instance.inputs, instance.begin, instance.end);
    }
    return places;
}

}  // namespace detail
}  // namespace mote
#endif
