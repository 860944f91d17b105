#include "c_support.h"

using namespace mote;

static_assert(sizeof(MoteRay) == sizeof(Ray) && sizeof(MoteRayHit) == sizeof(RayHit));

MoteWorld* mote_world_create(const MoteWorldSettings* settings) {
    return c::guarded(nullptr, [given = c::read(settings)] {
        WorldSettings own{.seed = given.seed,
                          .threads = given.threads,
                          .backend = c::choiceOf(given.backend, Backend::Gpu),
                          .up = given.is_z_up != 0 ? Up::Z : Up::Y,
                          .onWarning = c::handlerOf(given.on_message, given.user),
                          .isLeftHanded = given.is_left_handed != 0,
                          .pixelsPerMetre = given.pixels_per_metre};
        if (given.tick_rate != 0) own.tickRate = given.tick_rate;
        if (given.budget != 0) own.budget = static_cast<std::size_t>(std::min<uint64_t>(given.budget, noBudget));
        if (given.units_per_metre != 0) own.unitsPerMetre = given.units_per_metre;
        return std::make_unique<MoteWorld>(own).release();
    });
}

void mote_world_destroy(MoteWorld* world) { delete world; }

void mote_world_update(MoteWorld* world, double seconds) {
    c::inWorld(world, [&](World& own) { own.update(seconds); });
}

void mote_world_step(MoteWorld* world, int32_t ticks) {
    c::inWorld(world, [&](World& own) { own.step(ticks); });
}

double mote_world_time(const MoteWorld* world) {
    return c::inWorld(world, [&](const World& own) { return own.time(); });
}

uint64_t mote_world_live_particles(const MoteWorld* world) {
    return c::inWorld(world, [&](const World& own) { return own.liveParticles(); });
}

uint64_t mote_world_hash(const MoteWorld* world) {
    return c::inWorld(world, [&](const World& own) { return own.hash(); });
}

void mote_world_set_time_scale(MoteWorld* world, float scale) {
    c::inWorld(world, [&](World& own) { own.setTimeScale(scale); });
}

void mote_world_set_quality(MoteWorld* world, float quality) {
    c::inWorld(world, [&](World& own) { own.setQuality(quality); });
}

void mote_world_shift_origin(MoteWorld* world, const float* point) {
    c::inWorld(world, [&](World& own) {
        if (point != nullptr) own.shiftOrigin(glm::make_vec3(point));
    });
}

void mote_world_set_viewers(MoteWorld* world, const MoteView* const* views, uint32_t count) {
    c::with(world, [&](MoteWorld& own) {
        std::vector<Light> none;
        own.viewers.clear();
        for (const MoteView* given : std::span(views, views != nullptr ? count : 0)) {
            MoteView unlit = c::read(given);
            unlit.lights = nullptr;
            if (given != nullptr) own.viewers.push_back(c::viewOf(&unlit, none));
        }
        own.world.setViewers(own.viewers);
    });
}

const void* mote_world_save(MoteWorld* world, size_t* size, MoteMessages* messages) {
    return c::guarded(messages, [&]() -> const void* {
        if (size != nullptr) *size = 0;
        if (world == nullptr || size == nullptr) return nullptr;
        world->saved = world->world.save().value();
        *size = world->saved.size();
        return world->saved.data();
    });
}

int32_t mote_world_load(MoteWorld* world, const void* bytes, size_t size, const MoteEffect* const* effects,
                        uint32_t effectCount, MoteMessages* messages) {
    return c::guarded(messages, [&] {
        if (world == nullptr) return 0;
        std::vector<Effect> own;
        for (const MoteEffect* effect : std::span(effects, effects != nullptr ? effectCount : 0)) {
            if (effect != nullptr) own.push_back(effect->effect);
        }
        world->world.load({static_cast<const std::byte*>(bytes), bytes != nullptr ? size : 0}, own).check();
        return 1;
    });
}

uint32_t mote_world_event_count(const MoteWorld* world) {
    return c::inWorld(world, [&](const World& own) { return static_cast<uint32_t>(own.events().size()); });
}

int32_t mote_world_event(const MoteWorld* world, uint32_t index, MoteEvent* event) {
    if (index >= mote_world_event_count(world)) return 0;
    const Event& from = world->world.events()[index];
    MoteEvent own{};
    own.type = static_cast<int32_t>(from.type);
    own.instance = c::packed(from.effect);
    own.tag = from.tag;
    own.time = from.time;
    own.emitter = from.particle.emitter;
    own.size = from.particle.size;
    c::store(from.particle.position, own.position);
    c::store(from.particle.velocity, own.velocity);
    c::store(from.normal, own.normal);
    c::store(from.particle.color, own.color);
    return c::write(own, event);
}

MoteCollider mote_collider_add(MoteWorld* world, const MoteColliderDef* shape, const float* transform) {
    return c::inWorld(world, [&, given = c::read(shape)](World& own) -> MoteCollider {
        if (shape == nullptr) return 0;
        Collider collider{c::choiceOf(given.type, Collider::Type::Mesh),
                          glm::make_vec3(given.center),
                          glm::make_vec3(given.normal),
                          glm::make_vec3(given.size),
                          glm::make_vec3(given.start),
                          glm::make_vec3(given.end),
                          given.radius};
        if (collider.type == Collider::Type::Mesh) {
            if (given.positions == nullptr || given.indices == nullptr) return 0;
            Mesh mesh{.indices = {given.indices, given.indices + given.index_count}};
            for (std::size_t i = 0; i < given.vertex_count; i++)
                mesh.positions.push_back(glm::make_vec3(given.positions + 3 * i));
            collider = Collider::mesh(mesh);
        }
        return c::packed(own.add(collider, c::matrixOf(transform)));
    });
}

void mote_collider_set_transform(MoteWorld* world, MoteCollider collider, const float* transform) {
    c::inWorld(world, [&](World& own) { own.setTransform(c::unpacked<Collider>(collider), c::matrixOf(transform)); });
}

void mote_collider_destroy(MoteWorld* world, MoteCollider collider) {
    c::inWorld(world, [&](World& own) { own.destroy(c::unpacked<Collider>(collider)); });
}

MoteForceField mote_force_field_add(MoteWorld* world, const MoteForceFieldDef* force, const float* transform) {
    return c::inWorld(world, [&, given = c::read(force)](World& own) -> MoteForceField {
        const ForceField field{c::choiceOf(given.type, ForceField::Type::Vortex), glm::make_vec3(given.direction),
                               given.strength, given.radius != 0 ? given.radius : forever};
        return force != nullptr ? c::packed(own.add(field, c::matrixOf(transform))) : 0;
    });
}

void mote_force_field_set_transform(MoteWorld* world, MoteForceField field, const float* transform) {
    c::inWorld(world, [&](World& own) { own.setTransform(c::unpacked<ForceField>(field), c::matrixOf(transform)); });
}

void mote_force_field_destroy(MoteWorld* world, MoteForceField field) {
    c::inWorld(world, [&](World& own) { own.destroy(c::unpacked<ForceField>(field)); });
}

void mote_world_set_ray_caster(MoteWorld* world, MoteRayCaster caster, void* user) {
    const auto cast = [caster, user](std::span<const Ray> rays, std::span<RayHit> hits) {
        caster(user, reinterpret_cast<const MoteRay*>(rays.data()), reinterpret_cast<MoteRayHit*>(hits.data()),
               static_cast<uint32_t>(rays.size()));
    };
    c::inWorld(world, [&](World& own) { own.setRayCaster(caster != nullptr ? RayCaster(cast) : RayCaster()); });
}
