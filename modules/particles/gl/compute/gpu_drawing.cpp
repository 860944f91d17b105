#include "gpu_drawing.h"

#include <fmt/format.h>

#include <algorithm>

namespace mote::detail {
namespace {

constexpr std::size_t itemsPerCommand = GpuDrawing::commandBytes / sizeof(std::uint32_t);

/// A ribbon has one point for each particle, besides the two spare points that every trail emitter gets.
std::size_t pointsPerParticle(const EmitterProgram& emitter) {
    return emitter.render.trailPoints > 0 ? emitter.render.trailPoints + 3 : 1;
}

}  // namespace

GpuDrawing::GpuDrawing(Launcher& launcher)
    : billboards(launcher.device.context),
      looks(launcher.device.context),
      points(launcher.device.context),
      launcher_(launcher),
      device_(launcher.device),
      keys_(device_.context) {}

void GpuDrawing::makeRoom(const DrawList& list, const Uploaded& uploaded, GpuPools* pools) {
    const std::size_t block = device_.largestBlock;
    // Looks and points are read through buffer textures.
    const std::size_t table = std::min(block, std::size_t{gl::nameOf(GL_MAX_TEXTURE_BUFFER_SIZE)} * sizeof(Word));
    std::size_t billboardBytes = list.billboards().size_bytes();
    std::size_t lookBytes = list.looks().size_bytes();
    std::size_t pointBytes = list.trailPoints().size_bytes();
    ready_.clear();
    for (const Source& source : plan_->sources) {
        Ready& ready = ready_.emplace_back(Ready{pools != nullptr ? pools->find(source.pool.pool) : nullptr});
        // The world may have gone on since the list was built.
        if (ready.pool == nullptr || !ready.pool->isFor(source.pool)) continue;
        ready.pool->fit(source.pool);
        const std::size_t wanted = ready.most = std::min(source.most, ready.pool->capacity());
        const auto keepWithin = [&ready](std::size_t used, std::size_t limit, std::size_t each) {
            if (each > 0) ready.most = std::min(ready.most, (limit - std::min(used, limit)) / each);
        };
        const std::size_t perBillboard = source.isTrail ? 0 : sizeof(Billboard);
        const std::size_t perLook = source.varies ? sizeof(Look) : 0;
        const std::size_t perPoint = source.isTrail ? pointsPerParticle(*source.pool.program) * sizeof(TrailPoint) : 0;
        if (source.isTrail) pointBytes += 2 * sizeof(TrailPoint);
        keepWithin(billboardBytes, block, perBillboard);
        keepWithin(lookBytes, table, perLook);
        keepWithin(pointBytes, table, perPoint);
        keepWithin(0, block, source.isTrail ? trailVertexBytes : 0);
        billboardBytes += ready.most * perBillboard;
        lookBytes += ready.most * perLook;
        pointBytes += ready.most * perPoint;
        if (ready.most >= std::min(wanted, source.reported)) continue;
        device_.refuse({.file = source.pool.effect.file().path,
                        .message = fmt::format("not all of '{}' is drawn, since a view's particles need more than this "
                                               "OpenGL's buffers of {} MiB; lower max_particles",
                                               source.pool.program->name, table >> 20U)});
    }
    billboards.reserve(billboardBytes, block);
    looks.reserve(lookBytes, table);
    points.reserve(pointBytes, table);
    looks.copy(0, uploaded.looks, 0, list.looks().size_bytes());
    points.copy(0, uploaded.points, 0, list.trailPoints().size_bytes());
    nextBillboard_ = 0;
    nextLook_ = list.looks().size();
    nextPoint_ = list.trailPoints().size();
}

void GpuDrawing::prepare(const DrawList& list, const DrawOptions& options, const Uploaded& uploaded, GpuWorld* world) {
    plan_ = &GpuDrawPlan::of(list);
    depth_ = world != nullptr ? &world->depth : nullptr;
    uniforms_ = list.uniforms();
    localBillboards_ = uploaded.billboards;
    // The last draw must have read what is about to be written.
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    device_.begin();
    makeRoom(list, uploaded, world != nullptr ? &world->pools : nullptr);
    launcher_.upload(plan_->inputs);
    keys_.replace(plan_->keys);
    nextStart_ = plan_->cuts.size() * itemsPerCommand;
    const std::size_t starts = plan_->parts.size() + plan_->layers.size() + 2 * plan_->cuts.size();
    device_.plan.reserve((nextStart_ + starts) * sizeof(std::uint32_t), device_.largestBlock);
    device_.plan.fill(0, device_.plan.size());
    device_.plan.bind(PlanBinding);
    partStarts_.assign(plan_->parts.size(), 0);
    firstPoints_.assign(plan_->cuts.size(), 0);
    isLayerDone_.assign(plan_->layers.size(), false);

    for (const Batch& batch : list.batches()) {
        if (!batch.isOnGpu || !(batch.pass == Batch::Pass::Overlay ? options.overlay : options.world)) continue;
        for (std::size_t i = batch.first; i < batch.first + batch.count; i++) {
            const GpuDrawPlan::Cut& cut = plan_->cuts[i];
            if (cut.trails) {
                prepareTrails(i, *cut.trails);
            } else if (!isLayerDone_[cut.layer]) {
                prepareLayer(cut.layer);
            }
        }
    }
    glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
}

std::size_t GpuDrawing::sizeOf(const GpuDrawPlan::Part& part) const {
    if (part.isApart) return 0;
    return part.source ? ready_[*part.source].most : part.billboards.end - part.billboards.begin;
}

void GpuDrawing::prepareLayer(std::size_t index) {
    const GpuDrawPlan::Layer& layer = plan_->layers[index];
    isLayerDone_[index] = true;
    std::size_t most = 0;
    for (std::size_t i = layer.parts.begin; i < layer.parts.end; i++) most += sizeOf(plan_->parts[i]);
    if (most == 0) return;

    // What needs no sorting goes straight to its place.
    device_.reservePairs(most);
    if (!layer.isOrderless) device_.items.reserve(most * sizeof(Billboard), device_.largestBlock);
    (layer.isOrderless ? billboards : device_.items).bind(ItemsBinding);
    const std::size_t firstStart = nextStart_;
    for (std::size_t i = layer.parts.begin; i < layer.parts.end; i++) {
        const GpuDrawPlan::Part& part = plan_->parts[i];
        partStarts_[i] = nextStart_;
        if (sizeOf(part) == 0) continue;
        const std::size_t firstItem = layer.isOrderless ? nextBillboard_ : 0;
        part.source ? addGpuEmitter(part, firstItem) : addLocal(part, firstItem);
        nextStart_++;
    }
    if (!layer.isOrderless) {
        device_.sort(most, nextStart_);
        device_.items.bind(ItemsBinding);
        billboards.bind(OutputBinding);
        const gl::Program& gather = device_.use(Kernel::Gather);
        gather.set("moteStart", narrowed(nextStart_));
        gather.set("moteFirstItem", narrowed(nextBillboard_));
        Device::run(most);
    }
    for (std::size_t i = 0; i < plan_->cuts.size(); i++) {
        if (!plan_->cuts[i].trails && plan_->cuts[i].layer == index) writeCut(i, nextBillboard_, firstStart);
    }
    nextStart_++;
    nextBillboard_ += most;
}

void GpuDrawing::addLocal(const GpuDrawPlan::Part& part, std::size_t firstItem) {
    keys_.bind(KeysBinding);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, OutputBinding, localBillboards_);
    const gl::Program& program = device_.use(Kernel::Local);
    program.set("moteStart", narrowed(nextStart_));
    program.set("moteFirstItem", narrowed(firstItem));
    program.set("moteFirst", narrowed(part.billboards.begin));
    program.set("moteCount", narrowed(sizeOf(part)));
    Device::run(sizeOf(part));
}

void GpuDrawing::preview(const Source& source, GpuPool& pool) const {
    launcher_.bind(source.inputs, source.look);
    if (source.preview == 0) return;
    device_.reserveLanes(pool.capacity());
    launcher_.use(pool.kernels.value().birth, pool, 0,
                  uniforms_.subspan(source.uniforms.begin, source.uniforms.end - source.uniforms.begin));
    pool.bindMesh(source.mesh);
    Device::run(source.preview);
}

void GpuDrawing::addGpuEmitter(const GpuDrawPlan::Part& part, std::size_t firstItem) {
    const Source& source = plan_->sources[part.source.value()];
    const auto [pool, most] = ready_[part.source.value()];
    preview(source, *pool);
    const gl::Program& program = launcher_.use(pool->kernels.value().billboards, *pool);
    program.set("moteStart", narrowed(nextStart_));
    program.set("moteFirstItem", narrowed(firstItem));
    program.set("moteMost", narrowed(most));
    program.set("moteFirstLook", narrowed(nextLook_));
    if (source.pool.program->meetsDepth) depth_->bind(program, plan_->worldOrigin);
    program.set("moteBlockKey", part.blockKey.value_or(0));
    pool->run(most);
    if (!source.varies) return;
    looks.bind(OutputBinding);
    const gl::Program& lookMaker = launcher_.use(Kernel::Looks, *pool);
    lookMaker.set("moteMost", narrowed(most));
    lookMaker.set("moteFirstLook", narrowed(std::exchange(nextLook_, nextLook_ + most)));
    pool->run(most);
}

void GpuDrawing::writeCut(std::size_t index, std::size_t firstBillboard, std::size_t firstStart) const {
    const GpuDrawPlan::Cut& cut = plan_->cuts[index];
    const auto placeOf = [&](std::optional<std::size_t> part, std::uint32_t otherwise) {
        return part ? glm::uvec2(plan_->parts[*part].blockKey.value_or(0), partStarts_[*part])
                    : glm::uvec2(otherwise, firstStart);
    };
    const gl::Program& program = device_.use(Kernel::Cut, plan_->layers[cut.layer].isOrderless ? 0 : 1);
    program.set("moteStart", narrowed(nextStart_));
    program.set("moteFirstItem", narrowed(firstBillboard));
    program.set("moteCommand", narrowed(index * itemsPerCommand));
    program.set("moteFrom", placeOf(cut.from, 0));
    program.set("moteTo", placeOf(cut.to, ~0U));
    program.set("moteIndices", cut.mesh != nullptr ? narrowed(cut.mesh->mesh.data->indices.size()) : 0U);
    Device::dispatch(1);
}

void GpuDrawing::prepareTrails(std::size_t cut, std::size_t sourceIndex) {
    const Source& source = plan_->sources[sourceIndex];
    const Ready ready = ready_[sourceIndex];
    if (ready.most == 0) return;
    GpuPool& pool = *ready.pool;
    preview(source, pool);
    device_.reservePairs(ready.most);
    device_.items.reserve(ready.most * trailVertexBytes, device_.largestBlock);
    device_.items.bind(ItemsBinding);
    const gl::Program& trailVertices = launcher_.use(pool.kernels.value().trailVertices, pool);
    trailVertices.set("moteStart", narrowed(nextStart_++));
    trailVertices.set("moteMost", narrowed(ready.most));
    trailVertices.set("moteWantsVertices", true);
    if (source.pool.program->meetsDepth) depth_->bind(trailVertices, plan_->worldOrigin);
    pool.run(ready.most);

    firstPoints_[cut] = nextPoint_;
    const auto thread = [&](Kernel kernel, std::uint32_t stage) {
        device_.items.bind(ItemsBinding);
        points.bind(OutputBinding);
        const gl::Program& program = launcher_.use(kernel, pool, stage);
        program.set("moteStart", narrowed(nextStart_));
        program.set("moteFirstPoint", narrowed(nextPoint_));
        program.set("moteCommand", narrowed(cut * itemsPerCommand));
        pool.run(ready.most);
    };
    device_.sort(ready.most, nextStart_);
    if (source.pool.program->render.trailPoints > 0) {
        thread(Kernel::Trails, 0);
    } else {
        thread(Kernel::Ribbons, 0);
        device_.sort(ready.most, nextStart_);
        device_.reserveLanes(ready.most);
        thread(Kernel::Ribbons, 1);
        device_.scan(ready.most, 2, true);
        thread(Kernel::Ribbons, 2);
    }
    nextStart_++;
    nextPoint_ += ready.most * pointsPerParticle(*source.pool.program) + 2;
}

}  // namespace mote::detail
