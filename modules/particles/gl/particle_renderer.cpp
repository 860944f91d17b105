#include <mote/particle_renderer.h>

#include <algorithm>

#include "draw_passes.h"
#include "gl_state_guard.h"
#include "program.h"

namespace mote {

namespace {

constexpr GLuint allUnits = detail::FirstMaterialUnit + detail::materialTextures;

bool mayRunOnGpu(const detail::EffectProgram& effect, const detail::GroupProgram& group, Backend backend,
                 const GpuInfo& gpu) {
    if (!gpu.isAvailable || group.needsCpu || backend == Backend::Cpu) return false;
    if (backend == Backend::Gpu || group.backend != Backend::Auto)
        return backend == Backend::Gpu || group.backend == Backend::Gpu;
    return group.needsGpu || std::any_of(group.members.begin(), group.members.end(), [&](std::size_t member) {
               const detail::EmitterProgram& emitter = effect.emitters[member];
               return emitter.meetsDepth ||
                      (gpu.isHardware && emitter.definition->maxParticles >= detail::largeEmitter);
           });
}

}  // namespace

struct ParticleRenderer::Data {
    explicit Data(const RendererSettings& settings) : onWarning(settings.onWarning) {
        const gl::StateGuard guard(1);
        passes = std::make_unique<detail::DrawPasses>(context, settings);
        if (settings.measuresTime) simulateTimer.emplace(context);
    }

    const WarningHandler& onWarning;
    gl::Context context;
    /// Worlds watch this pointer, to learn that their particles have gone with the context.
    std::shared_ptr<const GpuInfo> info = std::make_shared<GpuInfo>(detail::GpuBackEnd::describeContext());
    std::unique_ptr<detail::DrawPasses> passes;
    std::optional<detail::GpuBackEnd> backEnd;
    std::optional<gl::Timer> simulateTimer;
    DrawList list;

    /// Needs a `ComputeGuard`.
    detail::GpuBackEnd& gpu() {
        return backEnd ? *backEnd : backEnd.emplace(context, onWarning, passes->userTextures());
    }

    void simulate(const World& world, detail::Sync sync) {
        detail::Simulation& simulation = detail::Simulation::of(world);
        if (backEnd) backEnd->dropUnused();
        if (!simulation.backends.attach(info)) return;
        const gl::StateGuard guard(allUnits);
        const gl::ComputeGuard computeGuard;
        if (simulateTimer) simulateTimer->begin();
        gpu().simulate(simulation, sync);
        if (simulateTimer) simulateTimer->end();
    }
};

ParticleRenderer::ParticleRenderer(RendererSettings settings) : settings_(std::move(settings)) { data(); }

ParticleRenderer::~ParticleRenderer() = default;

ParticleRenderer::Data& ParticleRenderer::data() {
    if (!data_) data_ = std::make_unique<Data>(settings_);
    return *data_;
}

void ParticleRenderer::contextLost() {
    if (data_) data_->context.isLost = true;
    data_.reset();
}

void ParticleRenderer::preload(const Effect& effect, Backend backend) {
    Data& own = data();
    const detail::EffectProgram& program = detail::EffectProgram::of(effect);
    const gl::StateGuard guard(allUnits);
    const gl::OneDrawBuffer oneBuffer;
    for (const detail::EmitterProgram& emitter : program.emitters) {
        own.passes->preload(emitter);
        if (!mayRunOnGpu(program, program.groups[emitter.group], backend, *own.info)) continue;
        const gl::ComputeGuard computeGuard;
        own.gpu().preload(effect, emitter);
    }
}

const GpuInfo& ParticleRenderer::gpu() { return *data().info; }

void ParticleRenderer::simulate(const World& world) { data().simulate(world, detail::Sync::Never); }

void ParticleRenderer::finish(const World& world) { data().simulate(world, detail::Sync::Reports); }

void ParticleRenderer::capture(const World& world) { data().simulate(world, detail::Sync::Particles); }

GpuTimes ParticleRenderer::times() {
    Data& own = data();
    GpuTimes times = own.passes->times();
    if (own.simulateTimer) times.simulate = own.simulateTimer->seconds();
    return times;
}

DrawStats ParticleRenderer::draw(const World& world, const View& view, const DrawOptions& options) {
    simulate(world);
    data().list.build(world, view);
    return draw(data().list, options);
}

DrawStats ParticleRenderer::draw(const DrawList& list, const DrawOptions& options) {
    const std::span<const Batch> batches = list.batches();
    const auto isWanted = [&options](const Batch& batch) {
        return batch.pass == Batch::Pass::Overlay ? options.overlay : options.world;
    };
    if (std::none_of(batches.begin(), batches.end(), isWanted)) return {};
    const bool hasMaterials = std::any_of(batches.begin(), batches.end(), [](const Batch& batch) {
        return batch.render != nullptr && batch.render->material;
    });
    Data& own = data();
    const bool computes = own.info->isAvailable && !detail::GpuDrawPlan::of(list).cuts.empty();
    const gl::StateGuard guard(hasMaterials || computes ? allUnits : GLuint{detail::FirstMaterialUnit});
    const gl::OneDrawBuffer oneBuffer;
    std::optional<gl::ComputeGuard> computeGuard;
    if (computes) computeGuard.emplace();
    return own.passes->draw(list, options, computes ? &own.gpu() : nullptr);
}

}  // namespace mote
