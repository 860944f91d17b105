#include "trail_builder.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>
#include <tuple>

#include "bounds.h"
#include "buffer.h"
#include "look_maker.h"

namespace mote::detail {
namespace {

/// Room that is never used costs only addresses, but those may be limited too.
constexpr std::size_t mostExpectedPoints = 1'000'000;

const TrailDef& trailOf(const Emitter& emitter) { return emitter.program->definition->trail.value(); }

}  // namespace

void TrailBuilder::clear() {
    points.clear();
    expected_ = 0;
}

void TrailBuilder::reserve(std::size_t pointCount) {
    points.reserve(pointCount);
    loose_.reserve(pointCount);
    vertices_.reserve(pointCount);
    paths_.reserve(pointCount);
}

void TrailBuilder::expect(const Emitter& emitter) {
    // One extra block is for the previews of the next tick's births.
    const std::size_t particles = std::min(emitter.storage.capacity() + blockSize, mostExpectedPoints);
    const std::size_t vertices =
        std::min(particles * std::max<std::size_t>(emitter.storage.rowLength(), 1), mostExpectedPoints);
    expected_ = std::min(expected_ + vertices, mostExpectedPoints);
    if (trailOf(emitter).mode == TrailMode::Ribbon) keepRoom(loose_, particles);
    keepRoom(paths_, particles);
    keepRoom(vertices_, vertices);
    keepRoom(points, expected_);
}

void TrailBuilder::gather(const DrawnBlock& block, const Emitter& emitter) {
    const TrailDef& trail = trailOf(emitter);
    const Color tint = block.drawnTint;
    frame_ = block.context->frame;
    phase_ = block.context->phase.all;
    for (std::size_t i = 0; i < block.count; i++) {
        if (!block.isAlive(i) || !isUsable(block.position[i])) continue;
        TrailVertex vertex{
            .position = block.position[i],
            .across = trail.across ? birthTurn(block, i) * unitOr(*trail.across, {0, 1, 0}) : glm::vec3(0),
            .color = {block.red[i] * tint.r, block.green[i] * tint.g, block.blue[i] * tint.b, block.alpha[i] * tint.a},
            .size = std::abs(block.size[i]),
            .age = block.age(i),
            .id = block.id[i]};
        if (trail.mode == TrailMode::Ribbon) {
            vertex.ribbon = block.context->channels[Ribbon][i];
            loose_.push_back(vertex);
            continue;
        }
        Path& path = paths_.emplace_back(Path{.vertices = {vertices_.size(), vertices_.size()}, .id = vertex.id});
        extend(path, vertex);
        traceTrail(block, emitter, i, [&](glm::vec3 place) {
            vertex.position = place;
            extend(path, vertex);
        });
    }
}

void TrailBuilder::extend(Path& path, const TrailVertex& vertex) {
    const float shortest = 1e-5F + 1e-6F * glm::length(vertex.position);
    if (path.vertices.end > path.vertices.begin &&
        !(glm::distance(vertices_.back().position, vertex.position) > shortest))
        return;
    vertices_.push_back(vertex);
    path.vertices.end++;
}

void TrailBuilder::threadRibbons(const Emitter& emitter) {
    std::sort(loose_.begin(), loose_.end(), [](const TrailVertex& a, const TrailVertex& b) {
        return std::tie(a.ribbon, a.age, b.id) < std::tie(b.ribbon, b.age, a.id);
    });
    const float lifetime = emitter.program->render.trailLifetime;
    const std::optional<glm::vec3>& across = trailOf(emitter).across;
    TrailVertex newer;
    for (const TrailVertex& vertex : loose_) {
        if (&vertex == loose_.data() || vertex.ribbon != newer.ribbon) {
            paths_.push_back(
                {.vertices = {vertices_.size(), vertices_.size()}, .id = static_cast<std::uint32_t>(vertex.ribbon)});
            newer = vertex;
            if (leadsRibbon(emitter) && vertex.ribbon == ribbonNumber(emitter.ribbon)) {
                newer.position = frame_.pose.origin;
                newer.age = 0;
                if (across) newer.across = rotationOf(frame_.turn) * unitOr(*across, {0, 1, 0});
                extend(paths_.back(), newer);
            }
        }
        TrailVertex next = vertex;
        if (vertex.age > lifetime)
            next.position =
                glm::mix(newer.position, vertex.position, (lifetime - newer.age) / (vertex.age - newer.age));
        if (newer.age < lifetime) extend(paths_.back(), next);
        newer = vertex;
    }
}

void TrailBuilder::addPoints(const Path& path, const Instance& instance, const Emitter& emitter, std::uint32_t look) {
    const TrailDef& trail = trailOf(emitter);
    const RenderProgram& render = emitter.program->render;
    const std::span<const TrailVertex> vertices(vertices_.data() + path.vertices.begin,
                                                vertices_.data() + path.vertices.end);
    const auto stepTo = [vertices](std::size_t i) {
        return i > 0 ? glm::distance(vertices[i - 1].position, vertices[i].position) : 0;
    };
    float length = 0;
    for (std::size_t i = 0; i < vertices.size(); i++) length += stepTo(i);

    float along = 0;
    for (std::size_t i = 0; i < vertices.size(); i++) {
        along += stepTo(i);
        const auto valueOf = [&](const Sampler& sampler) {
            return sampleOne(sampler, instance.samples(emitter), path.id, phase_, along / length);
        };
        points.push_back(
            {.position = vertices[i].position,
             .width = render.trailWidth ? valueOf(*render.trailWidth).x * frame_.scale : vertices[i].size,
             .across = vertices[i].across,
             .u = along / (trail.uv == TrailUv::Tile ? std::max(trail.tileLength * frame_.scale, 1e-6F) : length),
             .color = glm::packUnorm4x8(vertices[i].color * valueOf(render.trailColor)),
             .look = look,
             .startsTrail = i == 0 ? 1U : 0U});
    }
}

std::optional<Box> TrailBuilder::finish(const Instance& instance, const Emitter& emitter, const ViewCamera& camera,
                                        std::uint32_t look) {
    threadRibbons(emitter);
    std::erase_if(paths_, [](const Path& path) { return path.vertices.end - path.vertices.begin < 2; });
    for (Path& path : paths_) path.distance = camera.distanceTo(vertices_[path.vertices.begin].position);
    std::sort(paths_.begin(), paths_.end(),
              [](const Path& a, const Path& b) { return std::tie(b.distance, a.id) < std::tie(a.distance, b.id); });

    std::optional<Box> all;
    for (const Path& path : paths_) {
        const std::size_t first = points.size();
        addPoints(path, instance, emitter, look);
        std::optional<Box> box;
        float width = 0;
        for (const TrailPoint& point : std::span(points).subspan(first)) {
            include(box, point.position, point.position);
            width = std::max(width, point.width);
        }
        if (box && width > 0 && camera.frustum.touches(box->min - width, box->max + width)) {
            include(all, box->min, box->max);
        } else {
            points.resize(first);
        }
    }
    loose_.clear();
    vertices_.clear();
    paths_.clear();
    return all;
}

}  // namespace mote::detail
