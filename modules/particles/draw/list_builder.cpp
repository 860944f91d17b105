#include "list_builder.h"

#include "culling.h"
#include "detail_maker.h"
#include "gpu_draw_source.h"
#include "look_maker.h"
#include "trail_writer.h"

namespace mote::detail {
namespace {

/// With fewer live particles than this, a list is built before a sleeping thread has woken.
constexpr std::size_t fewestToShare = 4096;

}  // namespace

void ListBuilder::reserve(const DrawCapacity& capacity) {
    reserved_ = {.emitters = capacity.emitters,
                 .billboards = capacity.billboards + blockSize,
                 .looks = 2 * capacity.billboards + 3 * capacity.emitters,
                 .lights = capacity.emitters * LightGatherer::mostLights,
                 .trailPoints = capacity.trailPoints,
                 .trailParticles = capacity.trailPoints,
                 .previewBatches = capacity.billboards};
    entries_.reserve(capacity.emitters, capacity.emitters + capacity.billboards / pageSize + 1);
    table.reserve(capacity.emitters);
    threads_.resize(std::max<std::size_t>(threads_.size(), 1));
    clear();
    makeRoom(*reserved_);
}

void ListBuilder::makeRoom(const Entries::Capacity& capacity) {
    // Each emitter has two parts: its particles, and its trails.
    arrangement.reserve(capacity.billboards, 2 * capacity.emitters + capacity.billboards / pageSize);
    looks.items.reserve(capacity.looks);
    keepRoom(lights, capacity.lights);
    keepRoom(hostLights, capacity.lights);
    keepRoom(trailEntries_, capacity.emitters);
    trailPoints.reserve(capacity.trailPoints);
    for (ThreadResults& results : threads_) {
        if (capacity.previewBatches > results.previews.capacity())
            results.previews.reserve(2 * capacity.previewBatches);
        results.trails.reserve(capacity.trailPoints, capacity.trailParticles);
        keepRoom(results.lights, capacity.lights);
        if (capacity.lights > 0) results.gatherers.reserve(Entries::mostPerChunk);
    }
}

void ListBuilder::clear() {
    lights.clear();
    hostLights.clear();
    looks.count = 0;
    table.clear();
    arrangement.clear({}, false);
    trailPointCount = 0;
    plan.clear();
    trailEntries_.clear();
    for (ThreadResults& results : threads_) {
        results.previews.clear();
        results.trails.clear();
        results.lights.clear();
    }
}

ViewCamera ListBuilder::cameraFor(const DrawnPool& pool) const {
    const ViewCamera& camera = pool.pass == Batch::Pass::Overlay ? overlayCamera_ : camera_;
    return pool.render().minPixels > 0 ? camera.widenedBy(pool.render().minPixels) : camera;
}

template <class Work>
void ListBuilder::forEachChunk(Work work) {
    Workers& workers = simulation_->workers;
    workers.forEach(
        entries_.chunks.size(),
        [&](Workspace& workspace, std::size_t i) {
            const Slice chunk = entries_.chunks[i];
            work(workspace, workers.indexOf(workspace), chunk, entries_.pools[entries_.all[chunk.begin].pool]);
        },
        isWorthSharing_);
}

std::uint32_t ListBuilder::addLook(const Look& look) {
    const std::size_t index = looks.count.load(std::memory_order_relaxed);
    looks.items.reserve(index + 1, index);
    looks.items.data()[index] = look;
    looks.count.store(index + 1, std::memory_order_relaxed);
    return static_cast<std::uint32_t>(index);
}

std::uint32_t ListBuilder::addTrailLook(const ViewedRow& row, std::uint32_t style) {
    const std::uint32_t index = addLook(LookMaker::ofTrails(row, style, table.styles[style]));
    if (table.styles[style].isDetailed) addLook(std::bit_cast<Look>(detailOfTrails(row, style)));
    return index;
}

void ListBuilder::placeEntries() {
    std::size_t ownLooks = 0;
    const Entry* last = nullptr;  // The last entry that got a shared look.
    for (std::size_t i = 0; i < entries_.all.size(); i++) {
        Entry& entry = entries_.all[i];
        if (!entry.isViewed) continue;
        const DrawnPool& pool = entries_.pools[entry.pool];
        const EntryView& viewed = entries_.views.data()[i];
        if (entry.trailSight != Sight::None) entry.trailLook = addTrailLook(viewed, pool.style + 1);
        if (entry.most == 0) continue;
        if (pool.varies || entry.emitter->storage.has(TextureIndex)) {
            entry.firstOverride = table.addTextureOverrides(*entry.emitter);
            ownLooks += std::size_t{entry.most} * pool.looksEach();
            continue;
        }
        const bool isLikeLast = last != nullptr && last->pool == entry.pool && !pool.program->render.readsParameters &&
                                looks.items.data()[last->look].scale == viewed.at.frame.scale;
        entry.look = isLikeLast ? last->look
                                : addLook(LookMaker::shared(*pool.program, entry.instance->samples(*entry.emitter),
                                                            viewed.at.frame.scale, pool.style));
        last = &entry;
    }
    looks.items.reserve(looks.count + ownLooks, looks.count);

    // Within a layer, the entries' ranges are in the order of their ranks, which the sort relies on.
    std::size_t next = 0;
    for (Entries::Layer& layer : entries_.layers) {
        layer.packed.begin = next;
        for (const std::uint32_t index : entries_.ranksOf(layer)) {
            Entry& entry = entries_.all[index];
            entry.packed = {next, next};
            next += entry.most;
        }
        layer.packed.end = next;
    }
    arrangement.reserve(next, 2 * entries_.all.size());
}

void ListBuilder::addLights() {
    for (const std::uint32_t index : entries_.byRank) {
        const Entry& entry = entries_.all[index];
        const DrawnPool& pool = entries_.pools[entry.pool];
        if (!pool.glows()) continue;
        if (const Boxed<GpuEmitter>& onGpu = entry.emitter->onGpu) {
            lights.insert(lights.end(), onGpu->lights.begin(), onGpu->lights.begin() + onGpu->lightCount);
        } else {
            const Light* own = threads_[entry.lights.thread].lights.data();
            lights.insert(lights.end(), own + entry.lights.begin, own + entry.lights.end);
        }
    }
}

Batch ListBuilder::batchOf(const Entry& entry, bool isTrail) {
    const DrawnPool& pool = entries_.pools[entry.pool];
    const RenderDef& render = pool.render();
    Batch batch = pool.plainBatch();
    const bool hasMaterial = render.material && (!isTrail || sharesSurface(*pool.program->definition));
    if (isTrail) {
        batch.geometry = Batch::Geometry::Trails;
        batch.count = entry.pointCount;
        batch.smoothing = pool.program->definition->trail.value().smoothing;
        if (hasMaterial || render.blendMode() == Blend::Subtract) batch.render = &render;
    } else {
        batch.geometry = batchGeometryOf(render);
        if (standsApart(render)) batch.render = &render;
    }
    if (!hasMaterial) return batch;
    const float ahead = ticksAhead(*entry.instance, *entry.emitter, simulation_->state.now());
    batch.user = {pool.program->name, entry.instance->handle, !entry.instance->effect.file().path.empty()};
    table.addUniforms(*entry.instance, *entry.emitter, ahead, batch);
    batch.time = static_cast<float>((static_cast<double>(entry.emitter->ticks) + ahead) / entry.emitter->tickRate);
    return batch;
}

/// A block is sorted by its emitter's position, which holds still while particles come and go, clamped to `bounds`.
std::uint32_t ListBuilder::keyOfBlock(const Entry& entry, const Bounds& bounds) const {
    const DrawnPool& pool = entries_.pools[entry.pool];
    const ViewCamera& camera = pool.pass == Batch::Pass::Overlay ? overlayCamera_ : camera_;
    if (filter_.keepsEffectsTogether && pool.pass != Batch::Pass::Overlay)
        return fallingKey(entry.instance->track.target.origin.y);
    // With one key for all of an instance's emitters, their ranks decide, which follow the file.
    if (const std::optional<glm::vec3>& shared = pool.program->sortOrigin)
        return fallingKey(camera.distanceTo(entry.emitter->frame.effectUnder(entry.instance->track.target) * *shared));
    const glm::vec3 origin = entry.emitter->poseUnder(entry.instance->track.target).origin;
    const glm::vec3 place = bounds.isEmpty() ? origin : glm::clamp(origin, bounds.min, bounds.max);
    return fallingKey(camera.distanceTo(place) - pool.render().sortBias * entry.emitter->frame.scale);
}

std::uint32_t ListBuilder::placeTrails(std::uint32_t index) {
    Entry& entry = entries_.all[index];
    entry.firstPoint = static_cast<std::uint32_t>(std::exchange(trailPointCount, trailPointCount + entry.pointCount));
    trailEntries_.push_back(index);
    return entry.firstPoint;
}

void ListBuilder::arrangeLayer(const Entries::Layer& layer) {
    arrangement.beginLayer(layer.plain, layer.packed);
    bool isOrderless = true;
    bool hasBlocks = false;
    for (const std::uint32_t index : entries_.ranksOf(layer)) {
        const Entry& entry = entries_.all[index];
        const DrawnPool& pool = entries_.pools[entry.pool];
        const bool shows = entry.packed.end > entry.packed.begin;
        isOrderless = isOrderless && ((!shows && entry.pointCount == 0) || pool.onlyAdds());
        hasBlocks = hasBlocks || entry.pointCount > 0 || (shows && pool.isBlock);
        if (pool.isBlock) continue;
        arrangement.addRange(entry.packed);
        if (entry.isLastPage) arrangement.endLoose(entry.rank + 1);
    }
    Bounds bounds;
    bool showsBlock = false;
    for (const std::uint32_t index : entries_.ranksOf(layer).first(hasBlocks ? entries_.ranksOf(layer).size() : 0)) {
        const Entry& entry = entries_.all[index];
        const DrawnPool& pool = entries_.pools[entry.pool];
        if (entry.pointCount > 0)
            arrangement.endBlock({batchOf(entry, true), Sort::None, keyOfBlock(entry, entry.trailBounds), entry.rank,
                                  pool.style, index});
        if (!pool.isBlock) continue;
        arrangement.addRange(entry.packed);
        bounds.add(entry.particleBounds);
        showsBlock = showsBlock || entry.packed.end > entry.packed.begin;
        if (!entry.isLastPage || !std::exchange(showsBlock, false)) continue;
        arrangement.endBlock({batchOf(entry, false), pool.render().sort, keyOfBlock(entry, std::exchange(bounds, {})),
                              entry.rank + 1, pool.style, index});
    }
    arrangement.endLayer(isOrderless);
}

void ListBuilder::addGpuEmitter(const Entry& entry, bool isTrail) {
    const DrawnPool& pool = entries_.pools[entry.pool];
    const ViewedRow row(*entry.instance, *entry.emitter, simulation_->state.now());
    const Emitter& emitter = *entry.emitter;
    const std::uint32_t style = pool.style + (isTrail ? 1 : 0);
    const GpuDrawStyle styled{style, table.addTextureOverrides(emitter),
                              isTrail ? addTrailLook(row, style)
                                      : addLook(LookMaker::shared(*pool.program, entry.instance->samples(emitter),
                                                                  row.at.frame.scale, style)),
                              isTrail};
    plan.sources.push_back(describeGpuEmitter(plan.inputs, simulation_->workspace(), *simulation_, *entry.instance,
                                              emitter, row.at, cameraFor(pool), styled, table));
    const std::optional<Box>& box = emitter.onGpu->bounds;
    const std::uint32_t key = keyOfBlock(entry, box ? Bounds{box->min, box->max} : Bounds{});
    plan.addGpuEmitter(entry.rank + (isTrail ? 0 : 1), isTrail || pool.isBlock ? std::optional(key) : std::nullopt,
                       batchOf(entry, isTrail));
}

void ListBuilder::planLayerForGpu(const Entries::Layer& layer) {
    arrangement.beginLayer(layer.plain, layer.packed);
    bool isOrderless = true;
    Bounds bounds;
    for (const std::uint32_t index : entries_.ranksOf(layer)) {
        const Entry& entry = entries_.all[index];
        const DrawnPool& pool = entries_.pools[entry.pool];
        if (entry.emitter->onGpu) {
            if (!mayShowOnGpu(*entry.instance, *entry.emitter) || isCulledByBounds(entry, cameraFor(pool))) continue;
            isOrderless = isOrderless && pool.onlyAdds();
            if (pool.program->definition->trail) addGpuEmitter(entry, true);
            addGpuEmitter(entry, false);
            continue;
        }
        isOrderless = isOrderless && (!entry.isViewed || pool.onlyAdds());
        if (entry.pointCount > 0) {
            Batch batch = batchOf(entry, true);
            batch.first = placeTrails(index);
            plan.addLocal(arrangement, Sort::None, entry.rank, keyOfBlock(entry, entry.trailBounds), batch);
        }
        arrangement.addRange(entry.packed);
        bounds.add(entry.particleBounds);
        if (!entry.isLastPage) continue;
        if (bounds.isEmpty()) {
            plan.addLocal(arrangement, Sort::Depth, entry.rank + 1);
        } else {
            plan.addLocal(arrangement, pool.render().sort, entry.rank + 1, keyOfBlock(entry, std::exchange(bounds, {})),
                          batchOf(entry, false));
        }
    }
    plan.endLayer(layer.plain, isOrderless, arrangement.batches);
}

void ListBuilder::sortAndWriteTrails(std::size_t groups) {
    trailPoints.reserve(trailPointCount);
    simulation_->workers.forEach(
        groups + trailEntries_.size(),
        [&](Workspace& workspace, std::size_t job) {
            if (job < groups) return arrangement.sort(job);
            const EntryView& viewed = entries_.views.data()[trailEntries_[job - groups]];
            writeTrails(workspace, simulation_->surroundings, viewed, threads_[viewed.entry.paths.thread].trails,
                        trailPoints.data() + viewed.entry.firstPoint);
        },
        isWorthSharing_);
}

void ListBuilder::runStages() {
    Simulation& simulation = *simulation_;
    WorldState& state = simulation.state;
    state.publish(simulation.surroundings);
    plan.world = simulation.identity;
    plan.worldOrigin = state.origin;
    entries_.list(state.instances, filter_, table);
    isWorthSharing_ = state.instances.live >= fewestToShare;
    makeRoom(reserved_.value_or(entries_.capacity));
    arrangement.clear(simulation.workspace().simd, entries_.hasGpuEmitters || simulation.workers.count() > 1);

    const Moment now = state.now();
    forEachChunk([&](const Workspace& workspace, std::size_t thread, Slice chunk, const DrawnPool& pool) {
        const ViewCamera camera = cameraFor(pool);
        const Culler culler(workspace.simd, pool, camera, now, threads_[thread].previews);
        culler.cull(std::span(entries_.all).subspan(chunk.begin, chunk.end - chunk.begin),
                    entries_.views.data() + chunk.begin);
    });
    placeEntries();
    const ChunkPacker::Target target{entries_, arrangement.packed, looks, table.styles};
    forEachChunk([&](Workspace& workspace, std::size_t thread, Slice chunk, const DrawnPool& pool) {
        const Entry* first = entries_.all.data();
        if (std::none_of(first + chunk.begin, first + chunk.end, [](const Entry& entry) { return entry.isViewed; }))
            return;
        const ViewCamera camera = cameraFor(pool);
        ChunkPacker(target, camera, chunk, threads_[thread], thread).pack(workspace, simulation.surroundings);
    });
    if (entries_.capacity.lights > 0) addLights();
    for (const Light& light : lights) hostLights.push_back(simulation.hostSpace.out(light));

    if (entries_.hasGpuEmitters) {
        for (const Entries::Layer& layer : entries_.layers) planLayerForGpu(layer);
        sortAndWriteTrails(0);
    } else {
        for (const Entries::Layer& layer : entries_.layers) arrangeLayer(layer);
        for (Arrangement::Block& block : arrangement.blocks()) {
            if (block.batch.geometry == Batch::Geometry::Trails) block.batch.first = placeTrails(block.entry);
        }
        sortAndWriteTrails(arrangement.groupCount());
        arrangement.cut();
    }
    arrangement.gather(simulation.workers);
}

void ListBuilder::build(Simulation& simulation, const View& newView, bool isOpaqueOnly) {
    // The threads' workspaces are in use while a hook runs.
    if (simulation.guard.refusesCall()) return;
    const OwnView own = simulation.ownViewOf(newView);
    const HostSpace& space = simulation.hostSpace;
    if (newView.lights.data() != viewLights_.data()) {
        viewLights_.assign(newView.lights.begin(), newView.lights.end());
        for (Light& light : viewLights_) light = space.in(light);
    }
    view = own.view;
    view.lights = viewLights_;
    host = {space.matrix(), own.depthScale, own.isFlat};
    filter_ = {view.mask, isOpaqueOnly, view.layers};
    if (own.isFlat) {
        // The simulation's y runs upwards.
        filter_.heights = {space.in(glm::vec3(view.yRange.y)).y, space.in(glm::vec3(view.yRange.x)).y};
        filter_.keepsEffectsTogether = view.sortsByY;
    }
    camera_ = {view};
    threads_.resize(std::max(threads_.size(), simulation.workers.count()));
    clear();
    if (!own.isUsable) return;
    const CallGuard::Busy busy(simulation.guard);
    simulation_ = &simulation;
    try {
        runStages();
    } catch (...) {
        clear();
        throw;
    }
}

}  // namespace mote::detail
