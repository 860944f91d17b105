#include "culling.h"

#include "bounds.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "culling.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Widens `bounds` to the particles' positions. Raises `most.x` to their greatest squared speed, and `most.y` to their
/// greatest sum of width and height.
void measureKernel(const ChannelTable& channels, std::size_t count, glm::vec2 stretch, Bounds& bounds,
                   glm::vec2& most) {
    const VectorArray positions = vectorsAt(channels, PositionX);
    const VectorArray velocities = vectorsAt(channels, VelocityX);
    const VectorArray drifts = vectorsAt(channels, DriftX);
    const float* sizes = channels[Size];
    const Numbers widths = channels.has(StretchX) ? Numbers(channels[StretchX]) : Numbers(stretch.x);
    const Numbers heights = channels.has(StretchY) ? Numbers(channels[StretchY]) : Numbers(stretch.y);
    LaneBounds places;
    F speeds = splat(most.x);
    F extents = splat(most.y);
    for (std::size_t i = 0; i < count; i += lanes) {
        const F3 motion = drifts.x != nullptr ? load(velocities, i) + load(drifts, i) : load(velocities, i);
        F speed = dot(motion, motion);
        F extent = abs(load(sizes, i)) * (abs(load(widths, i)) + abs(load(heights, i)));
        if (i + lanes <= count) {
            places.add(load(positions, i));
        } else {
            const Mask isUsed = lanesBefore(count, i);
            places.add(load(positions, i), isUsed);
            speed = select(isUsed, speed, splat(0));
            extent = select(isUsed, extent, splat(0));
        }
        speeds = max(speed, speeds);
        extents = max(extent, extents);
    }
    bounds.add(places.all());
    most = {highestOf(speeds), highestOf(extents)};
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(measureKernel);

namespace detail {

bool isCulledByBounds(const Entry& entry, const ViewCamera& camera) {
    const std::optional<Box>& fixed = entry.emitter->program->definition->bounds;
    if (!fixed) return false;
    const Pose pose = entry.emitter->poseUnder(entry.instance->track.target);
    return camera.sightOf(transformed(pose, {fixed->min, fixed->max})) == Sight::None;
}

Culler::Culler(InstructionSet simd, const DrawnPool& pool, const ViewCamera& camera, const Moment& moment,
               std::pmr::vector<SpawnBatch>& previews)
    : simd_(simd), pool_(pool), camera_(camera), moment_(moment), previews_(previews) {
    for (const ComponentProgram& affector : pool.program->affectors) {
        for (const Sampler& sampler : affector.samplers) {
            if (affector.type->resizing == Resizing::ByItsValues && sampler.form == Sampler::Form::Parameter) return;
        }
    }
    growth_ = growthFor({});
}

float Culler::growthFor(const SampleInputs& inputs) const {
    float growth = 1;
    for (const ComponentProgram& affector : pool_.program->affectors) {
        if (affector.type->shade == nullptr || affector.type->resizing == Resizing::Never) continue;
        if (affector.type->resizing == Resizing::Unknown) return forever;
        for (const Sampler& sampler : affector.samplers) growth *= std::max(sampleMagnitude(sampler, inputs), 1.0F);
    }
    return growth;
}

float Culler::measure(Entry& entry, const Pose& simToWorld, float scale) const {
    const Emitter& emitter = *entry.emitter;
    const EmitterProgram& program = *pool_.program;
    const RenderDef& render = pool_.render();
    Bounds places;
    glm::vec2 most(0);
    for (std::size_t first = entry.slots.begin; first < entry.slots.end; first += pageSize) {
        simd_.pick(HWY_DISPATCH_TABLE(measureKernel))(
            emitter.storage.from(first), std::min(pageSize, entry.slots.end - first),
            {program.constants[StretchX], program.constants[StretchY]}, places, most);
    }
    const bool isLocal = emitter.frame.isLocal;
    const Bounds inSim = places;
    if (isLocal) places = transformed(simToWorld, inSim);
    // A bounce may double a speed.
    const float speed =
        std::sqrt(most.x) * (isLocal ? largestScale(simToWorld.basis) : 1) * (program.constrains ? 2 : 1);
    const float way = speed * ticksAhead(*entry.instance, emitter, moment_) * emitter.tickSeconds;
    const SampleInputs inputs = entry.instance->samples(emitter);
    const float growth = (growth_ ? *growth_ : growthFor(inputs)) * (isLocal ? scale : 1);
    const float stretch = render.facing == Facing::Stretched ? speed * std::abs(render.stretchBySpeed) : 0;
    const float reach = cullReachOf(program) * (most.y * growth + stretch) + way;
    entry.particleSight = camera_.sightOf(places.grownBy(reach));
    if (!program.definition->trail) return reach;

    if (program.render.trailPoints > 0) {
        Bounds points = emitter.trailBounds.newer;
        points.add(emitter.trailBounds.older);
        if (isLocal && !hasLocalTrails(emitter)) points.add(transformed(emitter.frame.simToWorld(), inSim));
        places.add(hasLocalTrails(emitter) ? transformed(simToWorld, points) : points);
    }
    if (leadsRibbon(emitter)) places.add(emitter.poseUnder(entry.instance->track.target).origin);
    // A trail without a width takes its particle's size, whatever the stretch.
    const float least = std::abs(program.constants[StretchX]) + std::abs(program.constants[StretchY]);
    const bool isStretchKnown = !emitter.storage.has(StretchX) && !emitter.storage.has(StretchY) && least > 0;
    const float width = program.render.trailWidth ? sampleMagnitude(*program.render.trailWidth, inputs) * scale
                                                  : (isStretchKnown ? most.y / least * growth : forever);
    // A trail's newest point may be older than the boxes, if its particle has stayed near it since.
    const float near =
        program.definition->trail->minDistance * emitter.frame.scale * (isLocal ? largestScale(simToWorld.basis) : 1);
    entry.trailSight = camera_.sightOf(places.grownBy(width + way + near));
    return reach;
}

void Culler::cull(Entry& entry, EntryView* view) const {
    const Emitter& emitter = *entry.emitter;
    if (emitter.onGpu) return;
    const auto open = [&] {
        if (!std::exchange(entry.isViewed, true)) new (view) EntryView(entry, moment_);
    };
    const bool hasTrail = pool_.program->definition->trail.has_value();
    const bool glows = pool_.glows();
    const bool isCulled = isCulledByBounds(entry, camera_);
    if (isCulled && !glows) return;

    if (!isCulled) {
        // A world-space emitter at rest can be culled without an `EntryView`.
        if (emitter.frame.isLocal || entry.instance->track.moves || emitter.isDisplaced) open();
        const Frame& frame = entry.isViewed ? view->at.frame : emitter.frame;
        const Pose toWorld = entry.isViewed ? view->at.toWorld : Pose{};
        // If the first particle is in sight, so is the entry, which spares a pass over all particles.
        const auto isFirstSeen = [&] {
            const glm::vec3 place = toWorld * vectorsAt(emitter.storage.from(entry.slots.begin), PositionX)[0];
            return camera_.sees(place.x, place.y, place.z);
        };
        if (entry.slots.begin == entry.slots.end || isFirstSeen()) {
            entry.particleSight = Sight::Part;
            entry.trailSight = hasTrail ? Sight::Part : Sight::None;
        } else {
            const Bounds origin =
                Bounds{frame.pose.origin, frame.pose.origin}.grownBy(measure(entry, toWorld, frame.scale));
            const bool showsBirths = glows || entry.particleSight != Sight::None || entry.trailSight != Sight::None ||
                                     (entry.isLastPage && camera_.sightOf(origin) != Sight::None);
            if (!showsBirths) return;
        }
    }
    open();
    if (entry.isLastPage) view->unborn = view->at.unborn(previews_, *entry.instance, emitter, moment_.worldRoom);
    const std::size_t live = entry.particleSight != Sight::None ? entry.slots.end - entry.slots.begin : 0;
    entry.most = isCulled ? 0 : static_cast<std::uint32_t>(live + view->unborn.granted);
}

void Culler::cull(std::span<Entry> entries, EntryView* views) const {
    constexpr std::size_t rowsAhead = 6;
    constexpr std::size_t pagesAhead = 3;
    for (std::size_t i = 0; i < entries.size(); i++) {
        if (i + rowsAhead < entries.size()) prefetch(entries[i + rowsAhead].emitter, 6 * cacheLineBytes);
        if (i + pagesAhead < entries.size()) entries[i + pagesAhead].emitter->storage.prefetchFirstLines();
        cull(entries[i], views + i);
    }
}

}  // namespace detail
}  // namespace mote
#endif
