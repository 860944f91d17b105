#include "gpu.h"

#include <map>

#include "program.h"

namespace test {
namespace {

void GLAPIENTRY hear(GLenum /*source*/, GLenum /*type*/, GLuint /*id*/, GLenum severity, GLsizei /*length*/,
                     const GLchar* message, const void* listener) {
    if (severity != GL_DEBUG_SEVERITY_NOTIFICATION)
        static_cast<DebugOutput*>(const_cast<void*>(listener))->messages.emplace_back(message);
}

std::vector<DebugOutput*> listeners;

}  // namespace

DebugOutput::DebugOutput() {
    listeners.push_back(this);
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
    glDebugMessageCallback(hear, this);
}

DebugOutput::~DebugOutput() {
    std::erase(listeners, this);
    glDebugMessageCallback(listeners.empty() ? nullptr : hear, listeners.empty() ? nullptr : listeners.back());
    if (listeners.empty()) glDisable(GL_DEBUG_OUTPUT);
    CHECK_EQ(messages.empty() ? "" : messages.front(), "");
}

Canvas& sharedCanvas() {
    needContext().makeCurrent();
    static Canvas canvas;
    REQUIRE(canvas.renderer.gpu().isAvailable);
    canvas.warnings.clear();
    canvas.background = backdrop;
    return canvas;
}

GpuRig::GpuRig(const Effect& played, const glm::mat4& transform, WorldSettings settings, const SpawnOptions& options)
    : Rig(played, transform, std::move(settings), options) {
    canvas.renderer.simulate(world);
}

GpuRig& GpuRig::run(double seconds, double fps, const std::function<void(double)>& before) {
    const std::int64_t frames = std::llround(seconds * fps);
    for (std::int64_t frame = 1; frame <= frames; frame++) {
        if (before) before(static_cast<double>(frame) / fps);
        Rig::play(1 / fps, fps);
        canvas.renderer.simulate(world);
    }
    return *this;
}

GpuRig& GpuRig::play(double seconds, double fps, const std::function<void(double)>& before) {
    run(seconds, fps, before);
    canvas.renderer.capture(world);
    return *this;
}

Difference differenceOf(const Rig& cpu, const Rig& gpu) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, Particle> known;
    for (const Particle& particle : cpu.particles()) known[{particle.emitter, particle.id}] = particle;
    const std::vector<detail::EmitterProgram>& emitters = detail::EffectProgram::of(cpu.effect).emitters;
    Difference difference;
    for (const Particle& own : gpu.particles()) {
        const auto found = known.find({own.emitter, own.id});
        if (found == known.end()) {
            difference.unmatched++;
            continue;
        }
        const Particle other = known.extract(found).mapped();
        const double distance = glm::distance(own.position, other.position);
        difference.compared++;
        difference.farthest = std::max(difference.farthest, distance);
        if (!(distance <= (emitters[own.emitter].isOverlay() ? 0.01 : 1e-3))) {
            difference.strays++;
            continue;
        }
        const float lifetimes = own.lifetime == other.lifetime ? 0 : own.lifetime - other.lifetime;
        const double velocity = glm::distance(own.velocity, other.velocity) / std::max(glm::length(own.velocity), 1.0F);
        if (!(velocity <= difference.velocity)) difference.velocity = velocity;
        const glm::vec4 numbers(own.age - other.age, lifetimes, own.size - other.size,
                                (own.rotation - other.rotation) / 360);
        const double looks = glm::length(numbers) + glm::distance(widen(own.color), widen(other.color));
        if (!(looks <= difference.looks)) difference.looks = looks;
    }
    difference.unmatched += known.size();
    return difference;
}

void checkSame(const Rig& cpu, const Rig& gpu) {
    for (std::size_t i = 0; i < cpu.effect.emitterCount(); i++) {
        const std::string_view name = cpu.effect.emitterName(i);
        INFO(name);
        CHECK_EQ(gpu.counts(name).alive, cpu.counts(name).alive);
        CHECK_EQ(gpu.counts(name).spawned, cpu.counts(name).spawned);
        CHECK_EQ(gpu.counts(name).dropped, cpu.counts(name).dropped);
    }
    const Difference difference = differenceOf(cpu, gpu);
    INFO("of ", difference.compared, ", the farthest is ", difference.farthest);
    CHECK_EQ(difference.unmatched, 0);
    CHECK_EQ(difference.strays, 0);
    CHECK_LT(difference.looks, 1e-3);
    CHECK_LT(difference.velocity, 1e-3);
    CHECK_GT(difference.compared, 0);
}

void checkBothBackEnds(const Effect& effect,
                       const std::function<void(Rig&, const std::function<void(double)>&)>& script) {
    Rig cpu(effect);
    GpuRig gpu(effect);
    script(cpu, [&cpu](double seconds) { cpu.play(seconds); });
    script(gpu, [&gpu](double seconds) { gpu.run(seconds); });
    gpu.play(0);
    CHECK(gpu.world.backend(gpu.handle).backend == Backend::Gpu);
    CHECK_GT(cpu.counts().alive, 0);
    checkSame(cpu, gpu);
}

}  // namespace test
