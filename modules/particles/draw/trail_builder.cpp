#include "trail_builder.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>
#include <tuple>

#include "buffer.h"
#include "bounds.h"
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

void TrailBuilder::expect(const Emitter& emitter) {
    // With a block of those that are drawn ahead of their tick.
    const std::size_t particles = std::min(emitter.storage.capacity() + blockSize, mostExpectedPoints);
    const std::size_t beads =
        std::min(particles * std::max<std::size_t>(emitter.storage.rowLength(), 1), mostExpectedPoints);
    expected_ = std::min(expected_ + beads, mostExpectedPoints);
    if (trailOf(emitter).mode == TrailMode::Ribbon) keepRoom(loose_, particles);
    keepRoom(paths_, particles);
    keepRoom(beads_, beads);
    keepRoom(points, expected_);
}

void TrailBuilder::gather(const DrawnBlock& block, const Emitter& emitter) {
    const TrailDef& trail = trailOf(emitter);
    const Color tint = block.drawnTint;
    frame_ = block.context->frame;
    phase_ = block.context->phase.all;
    for (std::size_t i = 0; i < block.count; i++) {
        if (!block.isAlive(i) || !isUsable(block.position[i])) continue;
        Bead bead{
            .position = block.position[i],
            .across = trail.across ? birthTurn(block, i) * unitOr(*trail.across, {0, 1, 0}) : glm::vec3(0),
            .color = {block.red[i] * tint.r, block.green[i] * tint.g, block.blue[i] * tint.b, block.alpha[i] * tint.a},
            .size = std::abs(block.size[i]),
            .age = block.age(i),
            .id = block.id[i]};
        if (trail.mode == TrailMode::Ribbon) {
            bead.strand = block.context->channels[Strand][i];
            loose_.push_back(bead);
            continue;
        }
        Path& path = paths_.emplace_back(Path{.beads = {beads_.size(), beads_.size()}, .id = bead.id});
        extend(path, bead);
        traceTrail(block, emitter, i, [&](glm::vec3 place) {
            bead.position = place;
            extend(path, bead);
        });
    }
}

void TrailBuilder::extend(Path& path, const Bead& bead) {
    const float shortest = 1e-5F + 1e-6F * glm::length(bead.position);
    if (path.beads.end > path.beads.begin && !(glm::distance(beads_.back().position, bead.position) > shortest)) return;
    beads_.push_back(bead);
    path.beads.end++;
}

void TrailBuilder::threadRibbons(const Emitter& emitter) {
    std::sort(loose_.begin(), loose_.end(), [](const Bead& a, const Bead& b) {
        return std::tie(a.strand, a.age, b.id) < std::tie(b.strand, b.age, a.id);
    });
    const float lifetime = emitter.program->render.trailLifetime;
    const std::optional<glm::vec3>& across = trailOf(emitter).across;
    Bead newer;
    for (const Bead& bead : loose_) {
        if (&bead == loose_.data() || bead.strand != newer.strand) {
            paths_.push_back({.beads = {beads_.size(), beads_.size()}, .id = static_cast<std::uint32_t>(bead.strand)});
            newer = bead;
            if (leadsRibbon(emitter) && bead.strand == strandNumber(emitter.strand)) {
                newer.position = frame_.pose.origin;
                newer.age = 0;
                if (across) newer.across = rotationOf(frame_.turn) * unitOr(*across, {0, 1, 0});
                extend(paths_.back(), newer);
            }
        }
        Bead next = bead;
        if (bead.age > lifetime)
            next.position = glm::mix(newer.position, bead.position, (lifetime - newer.age) / (bead.age - newer.age));
        if (newer.age < lifetime) extend(paths_.back(), next);
        newer = bead;
    }
}

void TrailBuilder::addPoints(const Path& path, const Instance& instance, const Emitter& emitter, std::uint32_t look) {
    const TrailDef& trail = trailOf(emitter);
    const RenderProgram& render = emitter.program->render;
    const std::span<const Bead> beads(beads_.data() + path.beads.begin, beads_.data() + path.beads.end);
    const auto stepTo = [beads](std::size_t i) {
        return i > 0 ? glm::distance(beads[i - 1].position, beads[i].position) : 0;
    };
    float length = 0;
    for (std::size_t i = 0; i < beads.size(); i++) length += stepTo(i);

    float along = 0;
    for (std::size_t i = 0; i < beads.size(); i++) {
        along += stepTo(i);
        const auto valueOf = [&](const Sampler& sampler) {
            return sampleOne(sampler, instance.samples(emitter), path.id, phase_, along / length);
        };
        points.push_back(
            {.position = beads[i].position,
             .width = render.trailWidth ? valueOf(*render.trailWidth).x * frame_.scale : beads[i].size,
             .across = beads[i].across,
             .u = along / (trail.uv == TrailUv::Tile ? std::max(trail.tileLength * frame_.scale, 1e-6F) : length),
             .color = glm::packUnorm4x8(beads[i].color * valueOf(render.trailColor)),
             .look = look,
             .startsTrail = i == 0 ? 1U : 0U});
    }
}

std::optional<Box> TrailBuilder::finish(const Instance& instance, const Emitter& emitter, const Lens& camera,
                                        std::uint32_t look) {
    threadRibbons(emitter);
    std::erase_if(paths_, [](const Path& path) { return path.beads.end - path.beads.begin < 2; });
    for (Path& path : paths_) path.distance = camera.distanceTo(beads_[path.beads.begin].position);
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
    beads_.clear();
    paths_.clear();
    return all;
}

}  // namespace mote::detail
