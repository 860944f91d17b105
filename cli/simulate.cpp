#include <iostream>

#include "graphics.h"
#include "json.h"
#include "playback.h"

namespace mote::cli {
namespace {

void addCounts(Json& json, const Counts& counts) {
    json["alive"] = counts.alive;
    json["spawned"] = counts.spawned;
    json["died"] = counts.died;
    json["dropped"] = counts.dropped;
}

Json describe(const Particle& particle, const Effect& effect) {
    const auto vector = [](glm::vec3 v) { return Json::array({toJson(v.x), toJson(v.y), toJson(v.z)}); };
    const Color color = particle.color;
    Json json;
    json["emitter"] = effect.emitterName(particle.emitter);
    json["id"] = particle.id;
    json["position"] = vector(particle.position);
    json["velocity"] = vector(particle.velocity);
    json["age"] = toJson(particle.age);
    json["lifetime"] = toJson(particle.lifetime);
    json["size"] = toJson(particle.size);
    json["rotation"] = toJson(particle.rotation);
    json["color"] = Json::array({toJson(color.r), toJson(color.g), toJson(color.b), toJson(color.a)});
    return json;
}

}  // namespace

bool simulate(const PlayOptions& play, bool listsParticles) {
    Playback playback(play);
    const Effect& effect = playback.effect();
    Messages messages;
    const std::unique_ptr<Graphics> graphics = Graphics::open(play, {.onWarning = messages.handler()});
    WorldSettings settings = worldSettingsFor(play, messages.handler());
    if (!graphics) settings.backend = Backend::Cpu;
    World world(settings);
    const EffectHandle handle = playback.spawn(world);
    if (graphics) {
        playback.afterUpdate = [&] { graphics->renderer.simulate(world); };
        playback.afterUpdate();
    }
    playback.play(world, play.time.value_or(2));
    if (graphics) graphics->renderer.capture(world);

    Json state;
    state["time"] = world.time();
    addCounts(state, world.counts(handle));
    state["finished"] = world.state(handle) == PlayState::Finished;
    state["hash"] = hashText(world.hash());
    state["emitters"] = Json::array();
    for (std::size_t i = 0; i < effect.emitterCount(); i++) {
        Json emitter;
        emitter["name"] = effect.emitterName(i);
        emitter["backend"] = world.backend(handle, effect.emitterName(i)).backend == Backend::Gpu ? "gpu" : "cpu";
        addCounts(emitter, world.counts(handle, effect.emitterName(i)));
        state["emitters"].push_back(emitter);
    }
    std::string text = dump(state);
    if (!listsParticles) {
        std::cout << text << '\n';
        return !messages.hadErrors();
    }

    // Particles are printed one at a time, since a JSON tree of a million would take gigabytes.
    text.pop_back();
    std::cout << text << R"(,"particles":[)";
    const char* separator = "\n";
    for (const Particle& particle : world.particles(handle))
        std::cout << std::exchange(separator, ",\n") << dump(describe(particle, effect));
    std::cout << "]}\n";
    return !messages.hadErrors();
}

}  // namespace mote::cli
