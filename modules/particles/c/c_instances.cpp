#include "c_support.h"

using namespace mote;

MoteInstance mote_spawn(MoteWorld* world, const MoteEffect* effect, const float* transform,
                        const MoteSpawnOptions* options) {
    return c::inWorld(world, [&, given = c::read(options)](World& own) -> MoteInstance {
        if (effect == nullptr) return 0;
        const EffectHandle handle = own.spawn(effect->effect, c::matrixOf(transform),
                                              {.play = given.starts_stopped == 0,
                                               .destroyWhenFinished = given.destroy_when_finished != 0,
                                               .seed = given.has_seed != 0 ? std::optional(given.seed) : std::nullopt,
                                               .tag = given.tag,
                                               .events = {given.reports_deaths != 0, given.reports_collisions != 0}});
        if (c::unpacked(c::packed(handle)) == handle) return c::packed(handle);
        own.destroy(handle);
        throw Error({{.message = "the world has run out of handles"}});
    });
}

void mote_destroy(MoteWorld* world, MoteInstance instance) {
    c::inWorld(world, [&](World& own) { own.destroy(c::unpacked(instance)); });
}

void mote_release(MoteWorld* world, MoteInstance instance) {
    c::inWorld(world, [&](World& own) { own.release(c::unpacked(instance)); });
}

void mote_play(MoteWorld* world, MoteInstance instance) {
    c::inWorld(world, [&](World& own) { own.play(c::unpacked(instance)); });
}

void mote_pause(MoteWorld* world, MoteInstance instance) {
    c::inWorld(world, [&](World& own) { own.pause(c::unpacked(instance)); });
}

void mote_restart(MoteWorld* world, MoteInstance instance) {
    c::inWorld(world, [&](World& own) { own.restart(c::unpacked(instance)); });
}

int32_t mote_exists(const MoteWorld* world, MoteInstance instance) {
    return c::inWorld(world, [&](const World& own) { return own.contains(c::unpacked(instance)) ? 1 : 0; });
}

void mote_stop(MoteWorld* world, MoteInstance instance, float fade) {
    c::inWorld(world, [&](World& own) { own.stop(c::unpacked(instance), {.fade = fade}); });
}

void mote_seek(MoteWorld* world, MoteInstance instance, double seconds) {
    c::inWorld(world, [&](World& own) { own.seek(c::unpacked(instance), seconds); });
}

int32_t mote_state(const MoteWorld* world, MoteInstance instance) {
    return c::inWorld(world, [&](const World& own) { return static_cast<int32_t>(own.state(c::unpacked(instance))); });
}

uint64_t mote_live_particles(const MoteWorld* world, MoteInstance instance, const char* emitter) {
    return c::inWorld(world,
                      [&](const World& own) { return own.counts(c::unpacked(instance), c::textOf(emitter)).alive; });
}

uint64_t mote_burst(MoteWorld* world, MoteInstance instance, int32_t count, const char* emitter) {
    return c::inWorld(world, [&](World& own) { return own.burst(c::unpacked(instance), count, c::textOf(emitter)); });
}

uint64_t mote_fire(MoteWorld* world, MoteInstance instance, const char* burst) {
    return c::inWorld(world, [&](World& own) { return own.fire(c::unpacked(instance), c::textOf(burst)); });
}

void mote_set_transform(MoteWorld* world, MoteInstance instance, const float* transform) {
    c::inWorld(world, [&](World& own) { own.setTransform(c::unpacked(instance), c::matrixOf(transform)); });
}

void mote_teleport(MoteWorld* world, MoteInstance instance, const float* transform) {
    c::inWorld(world, [&](World& own) { own.teleport(c::unpacked(instance), c::matrixOf(transform)); });
}

int32_t mote_set_parameter(MoteWorld* world, MoteInstance instance, const char* name, const float* numbers,
                           uint32_t count) {
    return c::inWorld(world, [&](World& own) {
        if (numbers == nullptr || count < 1 || count > 4) return 0;
        glm::vec4 all(0);
        std::copy_n(numbers, count, glm::value_ptr(all));
        const std::array<ParameterValue, 4> byCount{all.x, glm::vec2(all), glm::vec3(all),
                                                    Color{all.r, all.g, all.b, all.a}};
        return own.setParameter(c::unpacked(instance), c::textOf(name), byCount.at(count - 1)) ? 1 : 0;
    });
}

int32_t mote_set_point(MoteWorld* world, MoteInstance instance, const char* name, const float* point) {
    return c::inWorld(world, [&](World& own) {
        return point != nullptr && own.setPoint(c::unpacked(instance), c::textOf(name), glm::make_vec3(point)) ? 1 : 0;
    });
}

void mote_set_tint(MoteWorld* world, MoteInstance instance, const float* rgba) {
    c::inWorld(world, [&](World& own) {
        if (rgba != nullptr) own.setTint(c::unpacked(instance), {rgba[0], rgba[1], rgba[2], rgba[3]});
    });
}

void mote_set_time_scale(MoteWorld* world, MoteInstance instance, float scale) {
    c::inWorld(world, [&](World& own) { own.setTimeScale(c::unpacked(instance), scale); });
}

void mote_set_rate_scale(MoteWorld* world, MoteInstance instance, float scale) {
    c::inWorld(world, [&](World& own) { own.setRateScale(c::unpacked(instance), scale); });
}

void mote_set_mask(MoteWorld* world, MoteInstance instance, uint32_t mask) {
    c::inWorld(world, [&](World& own) { own.setMask(c::unpacked(instance), mask); });
}
