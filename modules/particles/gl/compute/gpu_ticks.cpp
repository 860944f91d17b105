#include "gpu_ticks.h"

namespace mote::detail {
namespace {

constexpr std::uint32_t writes = 2;  // The bit of a stage that marks a kernel's second pass.
constexpr std::size_t mostGpuBatches = 524288;

}  // namespace

void TickRunner::run(const Command& command) {
    GpuPool& pool = pools.get(command.target);
    if (command.kind == Command::Kind::Upload || command.kind == Command::Kind::Edit) knowsChildren = false;
    switch (command.kind) {
        case Command::Kind::Upload: return pool.upload(*command.transfer);
        case Command::Kind::Edit: return edit(command, pool);
        case Command::Kind::Tick: return tick(command, pool);
        case Command::Kind::Compact: return compact(pool);
        case Command::Kind::Emit:
            if (!pool.kernels) return;
            launcher.bind(command.inputs);
            launcher.device.reserveLanes(pool.capacity());
            giveBirth(command, pool, false, command.birthCount);
            return pool.kernels.value().mayKillAtBirth ? compact(pool)
                                                       : pool.copyCounter(counter::Alive, counter::Slots);
    }
}

std::span<const UniformSetting> TickRunner::uniformsOf(const Command& command) const {
    return std::span(queue.uniforms.settings)
        .subspan(command.uniforms.begin, command.uniforms.end - command.uniforms.begin);
}

void TickRunner::edit(const Command& command, GpuPool& pool) const {
    const Edits& edits = command.edits;
    const RowLayout& layout = command.target.layout;
    if (edits.clears) pool.setCounter(counter::Alive, 0);
    if (edits.clearsSubInstances) pool.setCounter(counter::SubInstances, 0);
    if (edits.clears && edits.clearsSubInstances) return;
    const gl::Program& program = launcher.use(Kernel::Edit, pool);
    pool.subInstances.bind(SubInstancesBinding);
    program.set("moteParticles", matrixOf(edits.particles));
    program.set("moteTrails", matrixOf(edits.trails));
    program.set("moteTurn", glm::vec4(edits.turn.x, edits.turn.y, edits.turn.z, edits.turn.w));
    program.set("moteSizeFactor", edits.sizeFactor);
    program.set("moteSubInstanceShift", edits.sourceShift);
    program.set("moteCarrierShift", edits.carrierShift);
    program.set("moteTickRates", glm::uvec2(edits.tickRates));
    program.set("moteClearsTrails", edits.clearsTrails);
    program.set("moteTurnRow", layout.rowOf(TurnX));
    program.set("moteCarrierRow", narrowed(layout.carrierRow(0)));
    program.set("moteTrailRow", narrowed(layout.trailRow()));
    program.set("moteEvicts", narrowed(edits.evicts));
    pool.run(std::max(pool.capacity(), pool.subInstanceRoom()));
    if (edits.evicts == 0) return;
    launcher.device.reserveLanes(pool.capacity());
    compact(pool);
}

void TickRunner::tick(const Command& command, GpuPool& pool) {
    if (!pool.kernels) return;
    launcher.bind(command.inputs);
    launcher.device.reserveLanes(
        std::max({pool.capacity(), pool.subInstanceRoom(), pool.reserveTriggers(command.watched)}));
    const std::size_t room = std::min(command.target.room, pool.capacity());
    step(command, pool, false, room);
    const bool isPlanned = command.parents.end > command.parents.begin;
    if (isPlanned && !knowsChildren) countChildren();
    if (isPlanned) plan(command, pool);
    if (isPlanned || command.birthCount > 0) {
        const std::size_t most = isPlanned ? room : std::min<std::size_t>(command.birthCount, room);
        giveBirth(command, pool, isPlanned, most);
        step(command, pool, true, most);
    }
    if (command.reported != 0) reportEvents(command, pool);
}

void TickRunner::step(const Command& command, const GpuPool& pool, bool areNewborn, std::size_t most) const {
    const FusedKernel& kernel = command.watched != 0 ? pool.kernels.value().watchedStep : pool.kernels.value().step;
    const std::uint32_t stage = areNewborn ? 1 : 0;
    const gl::Program& program = launcher.use(kernel, pool, stage, uniformsOf(command));
    pool.triggers.bind(TriggersBinding);
    program.set("moteTriggerRoom", narrowed(pool.triggerRoom()));
    if (command.target.program->meetsDepth) depth.bind(program, command.origin.worldOrigin);
    pool.run(most);
    if (command.watched == 0) return;
    launcher.device.scan(most);
    launcher.device.use(program, stage | writes);
    pool.run(most);
}

void TickRunner::countChildren() {
    const std::size_t slots = pools.counts().size() / (counter::PerPool * sizeof(std::uint32_t));
    pools.counts().fill(counter::Children * sizeof(std::uint32_t), sizeof(std::uint32_t));
    launcher.device.use(Kernel::Tally).set("moteSlots", narrowed(slots));
    Device::run(slots);
    knowsChildren = true;
}

void TickRunner::plan(const Command& command, GpuPool& pool) const {
    Device& device = launcher.device;
    constexpr std::size_t batchBytes = wordsPerSpawnBatch * sizeof(Word);
    const std::size_t batchRoom = std::min({pool.capacity(), mostGpuBatches, device.largestBlock / batchBytes});
    device.spawnBatches.reserve(batchRoom * batchBytes, device.largestBlock);
    device.spawnBatches.bind(BatchesBinding);
    pool.subInstances.bind(SubInstancesBinding);
    pool.nextSubInstances.bind(NextSubInstancesBinding);

    std::uint32_t isFirst = 1;
    const auto answer = [&](const GpuPool& parent, std::uint32_t link, std::size_t most) {
        device.reserveLanes(most);
        for (const std::uint32_t stage : {isFirst, writes}) {
            const gl::Program& program = launcher.use(Kernel::Plan, parent, stage);
            program.set("moteOwn", narrowed(pool.slot() * counter::PerPool));
            program.set("moteParent", narrowed(parent.slot() * counter::PerPool));
            program.set("moteLink", link);
            program.set("moteBatchRoom", stage == writes ? narrowed(batchRoom) : 0U);
            program.set("moteSubInstanceRoom", narrowed(pool.subInstanceRoom()));
            parent.run(most);
            if (stage != writes) device.scan(most, 3);
        }
        isFirst = 0;
    };
    if (pool.hasHadSubInstances()) answer(pool, ~0U, pool.subInstanceRoom());
    for (std::size_t i = command.parents.begin; i < command.parents.end; i++) {
        const GpuPool* parent = pools.find(queue.parents[i]);
        // A parent without kernels has no triggers, and nor has the child's own pool yet.
        if (parent == nullptr || !parent->kernels) continue;
        parent->triggers.bind(TriggersBinding);
        answer(*parent, narrowed(i - command.parents.begin), parent->triggerRoom());
    }
    if (isFirst != 0) answer(pool, ~0U, pool.subInstanceRoom());
    std::swap(pool.subInstances, pool.nextSubInstances);
}

void TickRunner::giveBirth(const Command& command, GpuPool& pool, bool isPlanned, std::size_t most) const {
    launcher.use(pool.kernels.value().birth, pool, isPlanned ? 1 : 0, uniformsOf(command));
    pool.bindMesh(command.mesh);
    pool.run(most);
}

void TickRunner::reportEvents(const Command& command, const GpuPool& pool) {
    if (report.origins.empty()) {
        report.events.reserve(report.eventRoom * wordsPerTrigger * sizeof(Word), 0);
        pools.counts().fill(counter::Events * sizeof(std::uint32_t), sizeof(std::uint32_t));
    }
    report.events.bind(EventsBinding);
    pool.triggers.bind(TriggersBinding);
    for (const std::uint32_t stage : {0U, 1U}) {
        const gl::Program& program = launcher.use(Kernel::Events, pool, stage);
        program.set("moteReported", command.reported);
        program.set("moteOrigin", narrowed(report.origins.size()));
        program.set("moteEventRoom", narrowed(report.eventRoom));
        pool.run(pool.triggerRoom());
        if (stage == 0) launcher.device.scan(pool.triggerRoom());
    }
    report.origins.push_back(command.origin);
}

void TickRunner::compact(GpuPool& pool) const {
    if (!pool.kernels) return;
    const gl::Program& scan = launcher.use(Kernel::Scan, pool);
    scan.set("moteCountsDead", true);
    Device::runScan(scan, pool.capacity() / 32, 1);
    launcher.use(Kernel::Compact, pool);
    pool.spare.bind(SpareBinding);
    pool.run(pool.capacity());
    std::swap(pool.state, pool.spare);
}

}  // namespace mote::detail
