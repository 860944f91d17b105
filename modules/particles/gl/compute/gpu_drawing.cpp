#include "gpu_drawing.h"

#include <fmt/format.h>

#include <algorithm>

namespace mote::detail {
namespace {

/// Sub-emitters have far more slots than they use. So a round gets room for all that its rows can hold only up to this
/// many items, and beyond that for a multiple of their likely count.
constexpr std::size_t generousRoom = 2'000'000;
constexpr std::size_t roomPerLikely = 4;

bool isWanted(bool isOverlay, const DrawOptions& options) { return isOverlay ? options.overlay : options.world; }

}  // namespace

void GpuDrawing::Round::clear() {
    parts.clear();
    shown.clear();
    segments.clear();
}

GpuDrawing::GpuDrawing(Launcher& launcher)
    : billboards(launcher.device.context),
      looks(launcher.device.context),
      points(launcher.device.context),
      launcher_(launcher),
      device_(launcher.device),
      sorter_(device_),
      keys_(device_.context) {}

void GpuDrawing::findRows(const DrawOptions& options, GpuRows* rows) {
    shown_.clear();
    for (const Source& source : plan_->sources) {
        GpuRow* row = rows != nullptr ? rows->find(source.row.id) : nullptr;
        // The world may have changed since the list was built.
        const bool isDrawn = row != nullptr && row->isFor(source.row) &&
                             isWanted(source.row.program->isOverlay(), options) &&
                             2 * shown_.size() < GpuSorter::mostSegments;
        shown_.push_back({&source, isDrawn ? &rows->fit(source.row) : nullptr});
        if (isDrawn && !source.isTrail && row->mayHaveDead() && !row->hasRoomFor(source.preview) && source.preview > 0)
            compacted_.push_back(row);
    }
    if (rows != nullptr) rows->compact(compacted_);
    // A row's trails come before its particles, and share their previews.
    for (std::size_t i = shown_.size(); i-- > 0;) {
        auto& [source, row, job] = shown_[i];
        if (row == nullptr) continue;
        job = row->job();
        job.inputs = source->inputs;
        job.look = source->look;
        job.leads = source->isTrail ? shown_[i + 1].job.leads : device_.takeScratch(source->preview);
        job.most = job.drawn.most = narrowed(std::min(job.most + source->preview, row->capacity()));
        job.drawn.shownSide = source->row.program->isChild() ? job.row.side : 1 - job.row.side;
    }
    device_.commitScratch();
    device_.keepScratch();
}

void GpuDrawing::addLayer(std::size_t index) {
    const GpuDrawPlan::Layer& layer = plan_->layers[index];
    const std::uint32_t segment = segmentOfLayer_[index] = sorter_.takeSegment();
    for (std::size_t i = layer.parts.begin; i < layer.parts.end; i++) {
        const GpuDrawPlan::Part& part = plan_->parts[i];
        Shown shown = part.source && !part.isApart ? shown_[*part.source] : Shown{};
        glsl::DrawnPart& drawn = shown.job.drawn;
        drawn.part = placeOfPart_[i] = sorter_.takePart();
        drawn.segment = segment;
        drawn.isOrderless = layer.isOrderless;
        drawn.blockKey = part.blockKey.value_or(0);
        if (shown.row != nullptr) {
            drawn.extraEach = shown.source->row.program->render.isDetailed ? 2 : (shown.source->varies ? 1 : 0);
            quads_.shown.push_back(shown);
        } else {
            drawn.firstLocal = narrowed(part.billboards.begin);
            shown.job.likely = shown.job.most = drawn.most = narrowed(part.billboards.end - part.billboards.begin);
        }
        quads_.parts.push_back(shown.job);
    }
    quads_.segments.push_back(
        {segment, placeOfPart_[layer.parts.begin], placeOfPart_[layer.parts.end - 1], layer.isOrderless});
}

void GpuDrawing::addCut(std::size_t index, QuadShape shape) {
    const GpuDrawPlan::Cut& cut = plan_->cuts[index];
    if (segmentOfLayer_[cut.layer] == 0) addLayer(cut.layer);
    const auto placeOf = [this](std::optional<std::size_t> part) { return part ? placeOfPart_[*part] : 0; };
    const auto keyOf = [this](std::optional<std::size_t> part) {
        return part ? plan_->parts[*part].blockKey.value_or(0) : 0;
    };
    const bool isMesh = cut.geometry != nullptr && cut.geometry->mesh.data;
    if (cut.geometry != nullptr) shape = {.instances = piecesOf(*cut.geometry)};
    if (isMesh) shape.vertices = narrowed(cut.geometry->mesh.data->indices.size() / 3 * 3);
    cuts_.push_back({segmentOfLayer_[cut.layer], narrowed(index), placeOf(cut.from), keyOf(cut.from), placeOf(cut.to),
                     keyOf(cut.to), shape.vertices, shape.instances, isMesh});
}

void GpuDrawing::addTrails(std::size_t cut, const Shown& shown) {
    if (shown.row == nullptr) return;
    const std::size_t remembered = shown.source->row.program->render.trailPoints;
    Round& round = remembered > 0 ? trails_ : ribbons_;
    glsl::DrawnPart& drawn = round.shown.emplace_back(shown).job.drawn;
    drawn.part = sorter_.takePart();
    drawn.command = narrowed(cut);
    // A particle's own trail also has its head, the corner of a bounce and its end. A ribbon may start at its emitter.
    drawn.extraEach = narrowed(remembered > 0 ? remembered + 3 : 1);
    drawn.extraMore = remembered > 0 ? 0 : 1;
    round.parts.push_back(round.shown.back().job);
}

void GpuDrawing::limit(Round& round, std::size_t itemBytes, std::size_t extraBytes, std::size_t extraBytesUsed) const {
    const std::size_t table = std::min(device_.largestBlock, device_.context.limits.bufferTexels * sizeof(Word));
    const std::size_t itemRoom = std::min(GpuSorter::mostItems, table / itemBytes);
    const std::size_t extraRoom = (table - std::min(extraBytesUsed, table)) / extraBytes;
    glm::u64vec2 most(0);
    glm::u64vec2 likely(0);
    for (const glsl::Job& job : round.parts) {
        const glm::u64vec2 each(1, job.drawn.extraEach);
        most += each * std::uint64_t{job.most} + glm::u64vec2(0, job.drawn.extraMore);
        likely += each * std::uint64_t{std::min(job.likely, job.most)};
    }
    most = glm::min(most, glm::max(likely * std::uint64_t{roomPerLikely}, std::uint64_t{generousRoom}));
    round.items = std::min<std::size_t>(most.x, itemRoom);
    round.extras = std::min<std::size_t>(most.y, extraRoom);

    glm::u64vec2 reported(0);
    for (const glsl::Job& job : round.parts) reported.x += job.counters == 0 ? job.most : 0;
    for (const auto& [source, row, job] : round.shown) {
        reported += glm::u64vec2(1, job.drawn.extraEach) * std::uint64_t{source->reported};
        if (reported.x <= itemRoom && reported.y <= extraRoom) continue;
        return device_.refuse(
            {.file = source->row.effect.file().path,
             .message = fmt::format("not all of '{}' is drawn, since a view's particles need more than this OpenGL's "
                                    "buffers of {} MiB; lower max_particles",
                                    source->row.program->name, table >> 20U)});
    }
}

void GpuDrawing::listCuts(const DrawList& list, const DrawOptions& options, std::span<const QuadShape> shapes) {
    for (Round* round : {&quads_, &trails_, &ribbons_}) round->clear();
    cuts_.clear();
    segmentOfLayer_.assign(plan_->layers.size(), 0);
    placeOfPart_.assign(plan_->parts.size(), 0);
    sorter_.layOut(plan_->cuts.size(), plan_->parts.size() + plan_->sources.size(),
                   plan_->layers.size() + 2 * plan_->sources.size());
    for (const Batch& batch : list.batches()) {
        if (!batch.isOnGpu || !isWanted(batch.pass == Batch::Pass::Overlay, options)) continue;
        for (std::size_t i = batch.first; i < batch.first + batch.count; i++) {
            if (const std::optional<std::size_t> source = plan_->cuts[i].trails) {
                addTrails(i, shown_[*source]);
            } else {
                addCut(i, shapes[i]);
            }
        }
    }
}

void GpuDrawing::makeRoom(const DrawList& list, const Uploaded& uploaded) {
    const auto startExtras = [](Round& round, std::size_t first) {
        for (glsl::Job& job : round.parts) job.drawn.firstExtra = narrowed(first);
    };
    const std::size_t lookBytes = uploaded.wordsBeforeLooks * sizeof(Word) + list.looks().size_bytes();
    const std::size_t pointCount = list.trailPoints().size();
    limit(quads_, sizeof(Billboard), sizeof(Look), lookBytes);
    limit(ribbons_, sizeof(glsl::TrailVertex), sizeof(TrailPoint), pointCount * sizeof(TrailPoint));
    limit(trails_, sizeof(glsl::TrailVertex), sizeof(TrailPoint), (pointCount + ribbons_.extras) * sizeof(TrailPoint));
    startExtras(quads_, list.looks().size());
    startExtras(ribbons_, pointCount);
    startExtras(trails_, pointCount + ribbons_.extras);

    // The trails' vertices borrow the billboards' buffer, before the billboards are made.
    const std::size_t vertices = std::max(trails_.items, ribbons_.items);
    const std::size_t block = device_.largestBlock;
    billboards.reserveAsTexture(std::max(quads_.items * sizeof(Billboard), vertices * sizeof(glsl::TrailVertex)),
                                block);
    looks.reserveAsTexture(lookBytes + quads_.extras * sizeof(Look), block);
    points.reserveAsTexture((pointCount + ribbons_.extras + trails_.extras) * sizeof(TrailPoint), block);
    looks.copy(0, uploaded.looks, 0, lookBytes);
    points.copy(0, uploaded.points, 0, list.trailPoints().size_bytes());
    sorter_.begin(std::max(quads_.items, vertices));
}

void GpuDrawing::preview(const DrawList& list) {
    previewed_.clear();
    for (Shown& shown : shown_) {
        if (shown.row != nullptr && !shown.source->isTrail && !shown.source->row.program->isChild())
            previewed_.push_back(&shown);
    }
    const auto uniformsOf = [&list](const Shown* shown) {
        const Slice own = shown->source->uniforms;
        return list.uniforms().subspan(own.begin, own.end - own.begin);
    };
    const auto canJoin = [&](const Shown* a, const Shown* b) {
        return a->row->canShareDispatchWith(*b->row) && a->source->mesh == b->source->mesh &&
               areSame(uniformsOf(a), uniformsOf(b));
    };
    forEachBatch(std::span(previewed_), canJoin, [&](std::span<Shown*> batch) {
        jobs_.clear();
        for (const Shown* shown : batch) jobs_.emplace_back(shown->job).most = narrowed(shown->source->preview);
        GpuRow& row = *batch.front()->row;
        const gl::Program& program = launcher_.use(row.pool().kernels.value().tick, row, uniformsOf(batch.front()));
        TickPass{.spawns = true}.apply(program);
        row.bindMesh(batch.front()->source->mesh);
        device_.run(program, jobs_);
    });
}

void GpuDrawing::runOwn(Round& round, FusedKernel EmitterKernels::*kernel, const GpuWorld* world) {
    const auto canJoin = [](const Shown& a, const Shown& b) { return a.row->canShareDispatchWith(*b.row); };
    forEachBatch(std::span(round.shown), canJoin, [&](std::span<const Shown> batch) {
        jobs_.clear();
        for (const Shown& shown : batch) jobs_.push_back(shown.job);
        const GpuPool& pool = batch.front().row->pool();
        const gl::Program& program = launcher_.use(pool.kernels.value().*kernel, *batch.front().row);
        if (pool.program->meetsDepth) world->depth.bind(program, plan_->worldOrigin);
        device_.run(program, jobs_);
    });
}

void GpuDrawing::runCommon(Round& round, const gl::Program& program) {
    const auto canJoin = [](const Shown& a, const Shown& b) { return a.row->state.store() == b.row->state.store(); };
    forEachBatch(std::span(round.shown), canJoin, [&](std::span<const Shown> batch) {
        jobs_.clear();
        for (const Shown& shown : batch) {
            if (shown.job.drawn.extraEach > 0) jobs_.push_back(shown.job);
        }
        batch.front().row->state.bind(StateBinding);
        if (!jobs_.empty()) device_.run(program, jobs_);
    });
}

void GpuDrawing::giveSegments(Round& round, std::uint32_t glsl::DrawnPart::*member) {
    round.segments.clear();
    for (Shown& shown : round.shown) {
        glsl::DrawnPart& drawn = shown.job.drawn;
        round.segments.push_back({drawn.*member = sorter_.takeSegment(), drawn.part, drawn.part});
    }
}

void GpuDrawing::sortVertices(Round& round, const GpuWorld* world) {
    giveSegments(round, &glsl::DrawnPart::segment);
    sorter_.place(round.parts, round.items, round.extras);
    runOwn(round, &EmitterKernels::trailVertices, world);
    sorter_.sort(round.segments, round.items);
    points.bind(OutputBinding);
}

void GpuDrawing::prepareRibbons(const GpuWorld* world) {
    sortVertices(ribbons_, world);
    giveSegments(ribbons_, &glsl::DrawnPart::nextSegment);
    jobs_.clear();
    for (const Shown& shown : ribbons_.shown) jobs_.push_back(shown.job);
    const auto run = [this](RibbonStage stage) {
        const gl::Program& program = device_.use(Kernel::Ribbons);
        program.set("moteStage", static_cast<std::uint32_t>(stage));
        device_.run(program, jobs_);
    };
    run(RibbonStage::Key);
    sorter_.sort(ribbons_.segments, ribbons_.items);
    device_.takeLanes(jobs_, 2);
    run(RibbonStage::Count);
    device_.scan(jobs_, 2, true);
    run(RibbonStage::Write);
}

void GpuDrawing::prepareBillboards(const Uploaded& uploaded, const GpuWorld* world) {
    sorter_.place(quads_.parts, quads_.items, quads_.extras);
    jobs_.clear();
    std::size_t sorted = 0;
    for (const glsl::Job& job : quads_.parts) {
        if (job.counters == 0 && job.most > 0) jobs_.push_back(job);
        if (!job.drawn.isOrderless) sorted += job.most;
    }
    if (!jobs_.empty()) {
        keys_.replace<std::uint32_t>(plan_->keys);
        keys_.bind(LocalKeysBinding);
        device_.context.state().bindStorage(OutputBinding, uploaded.billboards);
        device_.run(device_.use(Kernel::Local), jobs_);
    }
    runOwn(quads_, &EmitterKernels::billboards, world);
    looks.bind(OutputBinding);
    const gl::Program& lookMaker = device_.use(Kernel::Looks);
    lookMaker.set("moteLooksAt", narrowed(uploaded.wordsBeforeLooks));
    runCommon(quads_, lookMaker);
    sorter_.sort(quads_.segments, std::min(sorted, quads_.items));
    device_.runOver<glsl::CutJob>(device_.use(Kernel::Cut), cuts_, (cuts_.size() + groupSize - 1) / groupSize);
}

void GpuDrawing::prepare(const DrawList& list, const DrawOptions& options, const Uploaded& uploaded, GpuWorld* world) {
    plan_ = &GpuDrawPlan::of(list);
    // The last draw must have read what is about to be written.
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    device_.begin();
    findRows(options, world != nullptr ? &world->rows : nullptr);
    listCuts(list, options, uploaded.shapes);
    makeRoom(list, uploaded);
    device_.setInputs(plan_->inputs);
    if (world != nullptr && world->rows.counts().size() > 0) world->rows.counts().bind(CountsBinding);
    billboards.bind(ItemsBinding);
    preview(list);
    if (!ribbons_.parts.empty()) prepareRibbons(world);
    if (!trails_.parts.empty()) {
        sortVertices(trails_, world);
        runCommon(trails_, device_.use(Kernel::Trails));
    }
    if (!cuts_.empty()) prepareBillboards(uploaded, world);
    glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
}

}  // namespace mote::detail
