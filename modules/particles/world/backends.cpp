#include "backends.h"

#include <fmt/format.h>

#include <algorithm>

#include "warn.h"

namespace mote::detail {
namespace {

/// The memory limit for commands that no renderer has run yet.
constexpr std::size_t mostQueuedBytes = std::size_t{256} << 20U;

constexpr std::string_view refused = "the driver has refused a compute shader";

template <class Holds>
bool anyMember(const Instance& instance, const GroupProgram& group, Holds holds) {
    return std::any_of(group.members.begin(), group.members.end(),
                       [&](std::size_t member) { return holds(instance.emitters[member]); });
}

bool isOnGpu(const Emitter& emitter) { return static_cast<bool>(emitter.onGpu); }

bool meetsScene(const Emitter& emitter) { return emitter.program->meetsScene; }

}  // namespace

Backend Backends::askedOf(const Instance& instance, const GroupProgram& group) const {
    if (settings_.backend == Backend::Cpu) return Backend::Cpu;
    return instance.emitters[group.members.front()].asked.value_or(settings_.backend == Backend::Gpu ? Backend::Gpu
                                                                                                     : group.backend);
}

BackendChoice Backends::choose(const Instance& instance, const GroupProgram& group) const {
    const auto cpu = [](std::string_view reason) { return BackendChoice{Backend::Cpu, reason}; };
    const auto gpu = [](std::string_view reason) { return BackendChoice{Backend::Gpu, reason}; };
    const Backend asked = askedOf(instance, group);
    const std::shared_ptr<const GpuInfo> info = device_.lock();
    if (asked == Backend::Cpu) return cpu("the CPU was asked for");
    if (group.needsCpu) return cpu("an affector, a shape or a child's spawner has no GLSL");
    if (info && !info->isAvailable) return cpu("the GPU back end needs OpenGL 4.3");
    if (isRefused(group)) return cpu(refused);
    if (group.needsGpu) return gpu("it has a shader");
    if (!info) return cpu("no renderer has drawn or simulated this world yet");
    if (asked == Backend::Gpu) return gpu("the GPU was asked for");
    if (hasSeveralRenderers_) return cpu("several renderers draw this world, and only one could see it on the GPU");
    if (surroundings_.rayCaster && anyMember(instance, group, meetsScene))
        return cpu("it collides with the host's physics");
    if (anyMember(instance, group, [](const Emitter& member) { return member.program->meetsDepth; }))
        return gpu("it collides with the depth buffer");
    const auto isMesh = [](const Collider& collider) { return collider.type == Collider::Type::Mesh; };
    // A mesh that is added later doesn't bring an emitter back, since that would stall the GPU.
    if (anyMember(instance, group, meetsScene) && !anyMember(instance, group, isOnGpu) &&
        state_.colliders.hasAny(isMesh))
        return cpu("it collides with a mesh, which the GPU would be sent in each tick");
    if (!info->isHardware) return cpu("this OpenGL runs in software");
    if (anyMember(instance, group,
                  [&instance](const Emitter& member) { return instance.expectedAlive(member) >= largeEmitter; }))
        return gpu("it is large");
    return anyMember(instance, group, isOnGpu) ? gpu("it has been large") : cpu("it is small");
}

void Backends::place(Instance& instance) {
    if (!std::exchange(instance.needsBackendChoice, false)) return;
    for (const GroupProgram& group : instance.program().groups) {
        const BackendChoice choice = choose(instance, group);
        // A refused shader needs no warning here, since the renderer has reported it.
        const bool isDenied = choice.backend == Backend::Cpu && choice.reason != refused &&
                              (group.needsGpu || (askedOf(instance, group) == Backend::Gpu && !device_.expired()));
        if (isDenied && !std::exchange(hasWarnedOfDenial_, true)) {
            report(settings_.onWarning,
                   {.file = instance.effect.file().path,
                    .message = fmt::format("'{}' can't run on the GPU, since {}; it runs on the CPU{}",
                                           instance.emitters[group.members.front()].program->name, choice.reason,
                                           group.needsGpu ? ", without its shader" : "")});
        }
        if (choice.backend == Backend::Gpu && surroundings_.rayCaster && anyMember(instance, group, meetsScene) &&
            !std::exchange(hasWarnedOfRayCaster_, true)) {
            warn(settings_.onWarning,
                 {.file = instance.effect.file().path,
                  .message =
                      fmt::format("'{}' runs on the GPU, where it meets the world's colliders but not the ray caster",
                                  instance.emitters[group.members.front()].program->name)});
        }
        if (choice.backend == Backend::Cpu && !anyMember(instance, group, isOnGpu)) continue;
        // Linked emitters leave the GPU together, so until then all of the group must be there.
        for (const std::size_t member : group.members) {
            Emitter& emitter = instance.emitters[member];
            if (!emitter.onGpu) queue.upload(instance, emitter);
            emitter.onGpu->leaves = choice.backend == Backend::Cpu;
        }
        usesGpu_ = true;
    }
}

void Backends::refuse(const Effect& effect, const GroupProgram& group) {
    std::erase_if(refusals_, [](const Refusal& refusal) { return refusal.effect.expired(); });
    if (!isRefused(group)) refusals_.push_back({EffectProgram::shared(effect), &group});
}

bool Backends::isRefused(const GroupProgram& group) const {
    return refusesAll_ || std::any_of(refusals_.begin(), refusals_.end(), [&group](const Refusal& refusal) {
               return refusal.group == &group && !refusal.effect.expired();
           });
}

bool Backends::dropRefused(Instance& instance) {
    bool hasDropped = false;
    for (Emitter& emitter : instance.emitters) {
        if (!emitter.onGpu || !isRefused(instance.program().groups[emitter.program->group])) continue;
        state_.instances.live -= emitter.load();
        emitter.onGpu.reset();
        state_.instances.live += emitter.load();
        hasDropped = true;
    }
    return hasDropped;
}

void Backends::placeAgain() {
    for (Instance& instance : state_.instances.all()) instance.needsBackendChoice = true;
}

void Backends::forgetGpu() {
    queue.clear();
    for (Instance& instance : state_.instances.all()) {
        for (Emitter& emitter : instance.emitters) emitter.onGpu.reset();
    }
    placeAgain();
    state_.instances.live = state_.instances.countLive();
}

void Backends::checkDevice() {
    if (!hadDevice_ || !device_.expired()) return;
    hadDevice_ = hasSeveralRenderers_ = refusesAll_ = false;
    refusals_.clear();
    forgetGpu();
}

void Backends::prepareQueue() {
    if (!usesGpu_) return;
    if (queue.bytes() > mostQueuedBytes) {
        forgetGpu();
        warn(settings_.onWarning,
             {.message = "more ticks have piled up for the GPU than a world holds, so its particles are lost; "
                         "call ParticleRenderer::simulate after each update, or seek less far"});
    }
    queue.childLoad = 0;
    for (const std::uint32_t slot : state_.instances.ticking) {
        for (const Emitter& emitter : state_.instances[slot].emitters) {
            queue.childLoad += emitter.onGpu && emitter.program->isChild() ? emitter.load() : 0;
        }
    }
}

bool Backends::attach(const std::shared_ptr<const GpuInfo>& renderer) {
    checkDevice();
    if (device_.expired()) {
        device_ = renderer;
        hadDevice_ = true;
        if (!renderer->isAvailable) forgetGpu();
        placeAgain();
    }
    const bool isOwn = device_.lock() == renderer;
    if (!isOwn && !std::exchange(hasSeveralRenderers_, true)) placeAgain();
    for (const std::uint32_t slot : state_.instances.ticking) {
        if (state_.instances[slot].isLive()) place(state_.instances[slot]);
    }
    return isOwn && usesGpu_;
}

void Backends::receive(const RowTicket& ticket, const RowReport& news) {
    Instance* instance = state_.instances.find(ticket.handle);
    if (instance == nullptr) return;
    for (Emitter& emitter : instance->emitters) {
        if (!emitter.onGpu || emitter.onGpu->id != ticket.id) continue;
        GpuEmitter& onGpu = *emitter.onGpu;
        emitter.spawned += news.spawned - std::exchange(onGpu.spawned, news.spawned);
        emitter.dropped += news.dropped - std::exchange(onGpu.dropped, news.dropped);
        const auto sayOnce = [&](std::uint32_t& known, std::uint32_t now, std::string_view problem) {
            if (std::exchange(known, now) == 0 && now != 0)
                warn(settings_.onWarning, {.file = instance->effect.file().path,
                                           .message = fmt::format("'{}' {}", emitter.program->name, problem)});
        };
        events_.countLost(news.lostTriggers - onGpu.lostTriggers);
        sayOnce(onGpu.lostTriggers, news.lostTriggers,
                "set off more in one tick than the GPU had room to note; some children and events are lost");
        sayOnce(onGpu.overflow, news.overflow, "had more births than its room on the GPU, and dropped them");
        onGpu.answered = ticket.awaited;
        if (ticket.clears != onGpu.clears) return;
        state_.instances.live -= emitter.load();
        onGpu.confirmed = ticket.granted;
        onGpu.alive = news.alive;
        onGpu.subInstances = news.subInstances;
        state_.instances.live += emitter.load();
        if (news.hasBounds) onGpu.bounds = news.bounds;
        if (!news.hasLights) {
            if (emitter.program->definition->render.light <= 0) onGpu.lightCount = 0;
            return;
        }
        onGpu.lightCount = std::min(news.lights.size(), onGpu.lights.size());
        std::copy_n(news.lights.begin(), onGpu.lightCount, onGpu.lights.begin());
    }
}

}  // namespace mote::detail
