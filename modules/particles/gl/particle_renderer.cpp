#include <mote/particle_renderer.h>

#include <algorithm>

#include "draw_passes.h"
#include "gl_state_guard.h"
#include "program.h"
#include "warn.h"

namespace mote {

namespace {

/// With more targets than this, the cached facts about all of them are dropped.
constexpr std::size_t mostTargets = 64;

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
    explicit Data(const RendererSettings& given) : settings(given) {
        const gl::StateGuard saved = guard();
        passes = std::make_unique<detail::DrawPasses>(context, settings);
        if (settings.measuresTime) simulateTimer.emplace(context);
    }

    const RendererSettings& settings;
    gl::Context context;
    /// Worlds keep a weak pointer to this, to learn that their GPU particles have gone with the context.
    std::shared_ptr<const GpuInfo> info = std::make_shared<GpuInfo>(detail::GpuBackEnd::describe(context));
    std::unique_ptr<detail::DrawPasses> passes;
    std::optional<detail::GpuBackEnd> backEnd;
    bool isBackEndRefused = false;
    std::optional<gl::Timer> simulateTimer;
    std::map<std::uint64_t, gl::TargetFacts> targets;
    DrawList list;

    /// `gpu`, `run` and `draw` need a guard around them.
    [[nodiscard]] gl::StateGuard guard() const { return gl::StateGuard(context, settings.restoresState); }

    gl::TargetFacts& factsOf(std::uint64_t target) {
        if (targets.size() > mostTargets) targets.clear();
        gl::TargetFacts& facts = targets[target];
        if (target == 0) facts.forget();
        return facts;
    }

    /// Null if the driver can't run the GPU back end.
    detail::GpuBackEnd* gpu() {
        if (backEnd || isBackEndRefused || !info->isAvailable) return backEnd ? &*backEnd : nullptr;
        try {
            return &backEnd.emplace(context, settings.onWarning, passes->userTextures());
        } catch (const Error& error) {
            isBackEndRefused = true;
            detail::report(settings.onWarning, detail::refusalOf(error, "all emitters run"));
            return nullptr;
        }
    }

    /// Returns whether this renderer has ticks to run for the world.
    bool attach(const World& world) {
        if (backEnd) backEnd->dropUnused();
        return detail::Simulation::of(world).backends.attach(info);
    }

    void run(const World& world, detail::Sync sync) {
        detail::Simulation& simulation = detail::Simulation::of(world);
        detail::GpuBackEnd* compute = gpu();
        if (compute == nullptr) {
            simulation.backends.refuseAll();
            return simulation.replayRefused();
        }
        if (simulateTimer) simulateTimer->begin();
        compute->simulate(simulation, sync);
        if (simulateTimer) simulateTimer->end();
    }

    DrawStats draw(const DrawList& drawn, const DrawOptions& options) {
        const auto isWanted = [&options](const Batch& batch) {
            if (options.opaqueOnly && batch.pass != Batch::Pass::Opaque) return false;
            return batch.pass == Batch::Pass::Overlay ? options.overlay : options.world;
        };
        if (std::none_of(drawn.batches().begin(), drawn.batches().end(), isWanted)) return {};
        const bool computes = !detail::GpuDrawPlan::of(drawn).cuts.empty();
        return passes->draw(drawn, options, factsOf(options.target), computes ? gpu() : nullptr);
    }

    /// Makes its own state guard, and only if the GPU has something to do.
    void simulate(const World& world, detail::Sync sync) {
        if (!attach(world)) return;
        const gl::StateGuard saved = guard();
        run(world, sync);
    }
};

ParticleRenderer::ParticleRenderer(RendererSettings settings) : settings_(std::move(settings)) { data(); }

Result<std::unique_ptr<ParticleRenderer>> ParticleRenderer::create(RendererSettings settings) {
    try {
        return std::make_unique<ParticleRenderer>(std::move(settings));
    } catch (const Error& error) {
        return error.diagnostics();
    }
}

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
    const gl::StateGuard saved = own.guard();
    own.passes->preload(program.emitters, own.factsOf(0), expectsShadows_);
    for (const detail::EmitterProgram& emitter : program.emitters) {
        if (mayRunOnGpu(program, program.groups[emitter.group], backend, *own.info) && own.gpu() != nullptr)
            own.gpu()->preload(effect, emitter);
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
    Data& own = data();
    const gl::StateGuard saved = own.guard();
    if (own.attach(world)) own.run(world, detail::Sync::Never);
    if (options.opaqueOnly) {
        own.list.buildOpaque(world, view);
    } else {
        own.list.build(world, view);
    }
    return own.draw(own.list, options);
}

DrawStats ParticleRenderer::draw(const DrawList& list, const DrawOptions& options) {
    const gl::StateGuard saved = data().guard();
    return data().draw(list, options);
}

}  // namespace mote
