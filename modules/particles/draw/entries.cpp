#include "entries.h"

#include "light_gatherer.h"

namespace mote::detail {
namespace {

/// Capacity that is never used costs only address space, but that may be limited too.
constexpr std::size_t mostExpectedPoints = 1'000'000;
/// A chunk has about this much work, counted in particles.
constexpr std::size_t chunkWeight = 4096;
constexpr std::size_t entryWeight = chunkWeight / Entries::mostPerChunk;

/// Trails are sorted, and lights summed, over all of an emitter's particles. Other emitters get an entry for each page.
std::size_t pagesOf(const Emitter& emitter) {
    const EmitterDef& definition = *emitter.program->definition;
    if (emitter.storage.size() <= pageSize || emitter.onGpu || definition.trail || definition.render.light > 0)
        return 1;
    return (emitter.storage.size() + pageSize - 1) / pageSize;
}

}  // namespace

Batch::Pass passOf(const EmitterDef& emitter) {
    if (emitter.channel == DrawChannel::Overlay) return Batch::Pass::Overlay;
    if (emitter.render.distortion != 0) return Batch::Pass::Distortion;
    return emitter.render.blendMode() == Blend::Opaque ? Batch::Pass::Opaque : Batch::Pass::Transparent;
}

void Entries::reserve(std::size_t emitters, std::size_t entries) {
    keepRoom(pools, 2 * emitters);
    keepRoom(poolOrder_, emitters);
    keepRoom(layers, emitters);
    keepRoom(rows_, emitters);
    keepRoom(all, entries);
    keepRoom(byRank, entries);
    keepRoom(chunks, entries);
    views.reserve(entries);
}

void Entries::addPools(const Instance& instance, std::uint32_t firstStyle, const StyleTable& table) {
    pools.resize(table.styles.size());
    std::uint32_t style = firstStyle;
    for (const EmitterProgram& program : instance.program().emitters) {
        const RenderDef& render = program.definition->render;
        pools[style] = {.program = &program,
                        .style = style,
                        .pass = passOf(*program.definition),
                        .isHalfResolution = isDrawnAtHalfResolution(*program.definition),
                        .isBlock = render.sort != Sort::Depth || program.sortOrigin || standsApart(render),
                        .varies = program.render.varies || table.styles[style].frameCount() > 1};
        poolOrder_.push_back(style);
        style += program.definition->trail ? 2U : 1U;
    }
}

void Entries::expect(const Emitter& emitter, const DrawnPool& pool) {
    const std::size_t particles = emitter.storage.capacity();
    capacity.emitters++;
    capacity.billboards += particles;
    capacity.looks += pool.varies || emitter.storage.has(TextureIndex) ? (particles + 2) * pool.looksEach() : 2;
    capacity.previewBatches += 2;
    if (pool.program->isChild()) capacity.previewBatches += emitter.subInstances.size();
    if (pool.render().light > 0) capacity.lights += LightGatherer::mostLights;
    if (!pool.program->definition->trail) return;
    // An emitter of bursts may have no particles just now.
    const std::size_t trails = particles + blockSize;
    capacity.trailParticles = std::min(capacity.trailParticles + trails, mostExpectedPoints);
    capacity.trailPoints =
        std::min(capacity.trailPoints + trails * (pool.program->render.trailPoints + 1), mostExpectedPoints);
}

void Entries::formLayers() {
    const auto placeOf = [this](std::uint32_t pool) {
        return std::tuple(pools[pool].pass, pools[pool].render().layer, !pools[pool].isHalfResolution);
    };
    std::sort(poolOrder_.begin(), poolOrder_.end(),
              [&](std::uint32_t a, std::uint32_t b) { return std::pair(placeOf(a), a) < std::pair(placeOf(b), b); });
    layers.clear();
    std::size_t count = 0;
    const std::uint32_t* last = nullptr;
    for (const std::uint32_t& index : poolOrder_) {
        DrawnPool& pool = pools[index];
        if (pool.entries.end == 0) continue;
        if (last == nullptr || placeOf(*last) != placeOf(index)) layers.push_back({pool.plainBatch(), {count, count}});
        last = &index;
        pool.layer = static_cast<std::uint32_t>(layers.size() - 1);
        count += std::exchange(pool.entries, {count, count}).end;
    }
    all.resize(count);
    byRank.resize(count);
}

void Entries::formChunks() {
    chunks.clear();
    std::size_t weight = 0;
    for (std::size_t i = 0; i < all.size(); i++) {
        if (i == 0 || weight >= chunkWeight || all[i].pool != all[i - 1].pool) {
            chunks.push_back({i, i});
            weight = 0;
        }
        chunks.back().end++;
        weight += entryWeight +
                  (all[i].slots.end - all[i].slots.begin) * (1 + pools[all[i].pool].program->render.trailPoints / 8);
    }
}

void Entries::list(InstanceTable& instances, const Filter& filter, StyleTable& table) {
    pools.clear();
    poolOrder_.clear();
    rows_.clear();
    capacity = {.billboards = 2 * blockSize, .looks = blockSize, .previewBatches = blockSize};
    hasGpuEmitters = false;
    const bool hasLayerRange = filter.layers != Filter().layers;
    const bool hasHeightRange = filter.heights != Filter().heights;
    for (const std::uint32_t slot : instances.ticking) {
        Instance& instance = instances[slot];
        if (!instance.isLive() || (instance.mask & filter.mask) == 0) continue;
        if (const float& height = instance.track.target.origin.y;
            hasHeightRange && (height <= filter.heights.x || height > filter.heights.y))
            continue;
        std::uint32_t style = table.firstOf(instance.effect);
        if (style >= pools.size()) addPools(instance, style, table);
        for (Emitter& emitter : instance.emitters) {
            DrawnPool& pool = pools[style];
            style += pool.program->definition->trail ? 2U : 1U;
            if (filter.isOpaqueOnly && pool.pass != Batch::Pass::Opaque) continue;
            if (hasLayerRange && (pool.render().layer < filter.layers.x || pool.render().layer > filter.layers.y))
                continue;
            if (filter.keepsEffectsTogether) pool.isBlock = true;
            expect(emitter, pool);
            // The parents of an emitter on the GPU may have given it particles that haven't been reported yet.
            if (!emitter.onGpu && (emitter.isAsleep || !emitter.isActive())) continue;
            hasGpuEmitters = hasGpuEmitters || (emitter.onGpu && emitter.isActive());
            rows_.push_back({&instance, &emitter, pool.style, static_cast<std::uint32_t>(pagesOf(emitter))});
            pool.entries.end += rows_.back().pages;
        }
    }
    reserve(capacity.emitters, capacity.emitters + capacity.billboards / pageSize);
    formLayers();

    for (std::uint32_t rank = 0; const Row& row : rows_) {
        DrawnPool& pool = pools[row.pool];
        const std::size_t size = row.emitter->onGpu ? 0 : row.emitter->storage.size();
        for (std::size_t page = 0; page < row.pages; page++) {
            const bool isLast = page + 1 == row.pages;
            byRank[layers[pool.layer].byRank.end++] = static_cast<std::uint32_t>(pool.entries.end);
            all[pool.entries.end++] = {
                row.instance, row.emitter, row.pool, rank, {page * pageSize, isLast ? size : (page + 1) * pageSize},
                isLast};
        }
        rank += 2;
    }
    formChunks();
}

}  // namespace mote::detail
