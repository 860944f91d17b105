#include "gpu_measurer.h"

#include "light_gatherer.h"

namespace mote::detail {
namespace {

/// Six numbers, and two more that keep what follows aligned.
constexpr std::size_t boundsSize = 8;
constexpr std::size_t mostGlows = 65536;

}  // namespace

void GpuMeasurer::clear() {
    measured_.clear();
    size_ = 0;
}

void GpuMeasurer::add(Simulation& simulation, const Instance& instance, const Emitter& emitter, bool findsBounds,
                      Report::Entry& entry) {
    const Viewpoint viewpoint(instance, emitter, emitter.isAsleep ? Moment{} : simulation.state.now());
    const BlockContext context =
        contextFor(simulation.workspace(), simulation.surroundings, instance, emitter, viewpoint.frame);
    const auto take = [this](std::size_t size) { return narrowed(std::exchange(size_, size_ + size)); };
    if (findsBounds) entry.bounds = take(boundsSize);
    if (emitter.program->definition->render.light > 0)
        entry.lights = take(LightGatherer::mostLights * scalarsOf<glsl::LightSum>);
    entry.origin = viewpoint.frame.pose.origin;
    InputList& inputs = simulation.backends.queue.inputs;
    const Pose toWorld = viewpoint.frame.simToWorld();
    const glsl::Tick tick{
        .simToWorld = toWorld, .simToWorldBefore = toWorld, .phase = viewpoint.phase, .birthMode = BirthMode::Preview};
    measured_.push_back({emitter.onGpu->id, inputs.addTick(tick, context, instance, emitter, {}),
                         inputs.add(lookInputsOf(instance, emitter, viewpoint)), entry.bounds, entry.lights});
}

void GpuMeasurer::run(GpuRows& rows) {
    if (measured_.empty()) return;
    results.reserve(bytes(), launcher_.device.largestBlock);
    results.fill(0, bytes());
    results.bind(MeasurementsBinding);
    rows.counts().bind(CountsBinding);
    for (Measured& measured : measured_) measured.row = &rows.get(measured.id);
    const auto canJoin = [](const Measured& a, const Measured& b) { return a.row->canShareDispatchWith(*b.row); };
    forEachBatch(std::span(measured_), canJoin, [this](std::span<const Measured> batch) { run(batch); });
}

void GpuMeasurer::run(std::span<const Measured> batch) {
    Device& device = launcher_.device;
    const GpuRow& first = *batch.front().row;
    std::size_t glows = 0;
    jobs_.clear();
    for (const Measured& measured : batch) {
        glsl::Job& job = jobs_.emplace_back(measured.row->job());
        job.inputs = measured.inputs;
        job.look = measured.look;
        job.bounds = measured.bounds;
        job.lights = measured.lights;
        job.glows = narrowed(glows * wordsOf<glsl::Glow>);
        job.glowRoom = measured.lights != noPlace ? narrowed(std::min<std::size_t>(job.most, mostGlows)) : 0;
        glows += job.glowRoom;
        if (measured.bounds == noPlace) job.most = job.glowRoom;
    }
    glows_.reserve(glows * sizeof(glsl::Glow), device.largestBlock);
    glows_.bind(ItemsBinding);
    const gl::Program& program = launcher_.use(first.pool().kernels.value().measure, first);
    program.set("moteDepthViewport", glm::vec4(0));
    device.run(program, jobs_);
    if (batch.front().lights == noPlace) return;
    for (glsl::Job& job : jobs_) job.groups = LightGatherer::mostLights;
    device.runAsGrouped(device.use(Kernel::Lights), jobs_);
}

}  // namespace mote::detail
