#include <mote/draw_list.h>
#include <mote/mote_c.h>

#include <glm/gtc/type_ptr.hpp>

#include "support/support.h"

namespace test {
namespace {

template <class Struct>
Struct sized() {
    Struct blank{};
    blank.struct_size = sizeof(blank);
    return blank;
}

struct ThroughC {
    ThroughC() = default;
    ThroughC(const ThroughC&) = delete;
    ThroughC& operator=(const ThroughC&) = delete;
    ~ThroughC() {
        mote_draw_list_destroy(list);
        mote_effect_destroy(effect);
        mote_world_destroy(world);
    }

    MoteMessages messages{};
    MoteWorld* world = mote_world_create(nullptr);
    MoteDrawList* list = mote_draw_list_create();
    MoteEffect* effect = mote_effect_parse(R"(
parameters: {tone: "#ffffff", aim: [0, 0, 0]}
emitters:
  - name: drop
    offset: $aim
    emission: {bursts: [{count: 1}, {name: more, count: 3}]}
    start: {lifetime: 5, size: 0.5, color: $tone}
    affectors: [{type: world_forces}, {type: collision, scene: true, kill: true}]
    render: {texture: "builtin:star", blend: additive, intensity: 3, light: 1}
)",
                                           nullptr, &messages);
};

TEST_CASE_FIXTURE(ThroughC, "C: an instance takes parameters, falls onto a collider, and tells of that") {
    auto options = sized<MoteSpawnOptions>();
    options.reports_collisions = 1;
    options.tag = 77;
    const MoteInstance drop = mote_spawn(world, effect, glm::value_ptr(at({0, 4, 0})), &options);
    const glm::vec4 red(1, 0, 0, 1);
    CHECK_EQ(mote_set_parameter(world, drop, "tone", glm::value_ptr(red), 4), 1);
    CHECK_EQ(mote_set_parameter(world, drop, "tone", glm::value_ptr(red), 2), 0);
    CHECK_EQ(mote_set_point(world, drop, "aim", glm::value_ptr(glm::vec3(2, 0, 0))), 1);
    auto floor = sized<MoteColliderDef>();
    floor.normal[1] = 1;
    mote_collider_add(world, &floor, nullptr);
    auto push = sized<MoteForceFieldDef>();
    push.type = MOTE_FORCE_PUSH;
    push.direction[1] = -1;
    push.strength = 8;
    mote_force_field_add(world, &push, nullptr);
    mote_world_step(world, 70);

    auto event = sized<MoteEvent>();
    REQUIRE_EQ(mote_world_event(world, 0, &event), 1);
    CHECK((event.type == MOTE_EVENT_COLLISION && event.instance == drop && event.tag == 77));
    CHECK_NEAR(event.time, 1, 0.02);
    CHECK_NEAR(glm::make_vec3(event.position), glm::vec3(2, 0, 0), 1e-3);
    CHECK_NEAR(glm::make_vec4(event.color), red, 1e-6);
    CHECK_EQ(mote_fire(world, drop, "more") + mote_burst(world, drop, 2, nullptr), 5);
    CHECK_EQ(mote_live_particles(world, drop, "drop"), 5);
    mote_pause(world, drop);
    CHECK_EQ(mote_state(world, drop), MOTE_STATE_PAUSED);
}

TEST_CASE_FIXTURE(ThroughC, "C: the draw list has the billboards, styles, textures and lights") {
    mote_spawn(world, effect, glm::value_ptr(at({0.25F, 0, 0})), nullptr);
    mote_world_update(world, 0.1);
    const auto view = sized<MoteView>();
    mote_draw_list_build(list, world, &view);
    uint32_t count = 0;
    const MoteBillboard* quads = mote_draw_list_billboards(list, &count);
    REQUIRE_EQ(count, 1);
    CHECK((quads->position[0] == 0.25F && quads->size[1] == 0.5F && quads->color == 0xffffffff));
    auto batch = sized<MoteBatch>();
    CHECK((mote_draw_list_batch(list, 0, &batch) == 1 && batch.count == 1 && batch.pass == MOTE_PASS_TRANSPARENT));
    CHECK_EQ(mote_draw_list_batch(list, 1, &batch), 0);
    const uint32_t index = mote_draw_list_looks(list, nullptr)[quads->look].style;
    auto style = sized<MoteStyle>();
    REQUIRE_EQ(mote_draw_list_style(list, index, &style), 1);
    CHECK((style.blend == MOTE_BLEND_ADDITIVE && style.intensity == 3 && std::string(style.texture) == "builtin:star"));
    glm::ivec2 size(0);
    const uint8_t* pixels = mote_draw_list_texture(list, index, &size.x, &size.y, &messages);
    REQUIRE((pixels != nullptr && size.x > 8));
    CHECK((pixels[3] == 0 && pixels[(size.y / 2 * size.x + size.x / 2) * 4 + 3] > 200));
    MoteLight light;
    CHECK((mote_draw_list_light(list, 0, &light) == 1 && light.position[0] == 0.25F));
}

TEST_CASE_FIXTURE(ThroughC,
                  "C: a struct of an older or a newer program is read and written only as far as both know it") {
    struct Longer {
        MoteSpawnOptions known;
        uint64_t unknown;
    } longer{sized<MoteSpawnOptions>(), ~uint64_t{0}};
    longer.known.starts_stopped = 1;
    longer.known.struct_size = sizeof(longer);
    CHECK_EQ(mote_state(world, mote_spawn(world, effect, nullptr, &longer.known)), MOTE_STATE_STOPPED);
    longer.known.struct_size = sizeof(uint32_t);
    const MoteInstance playing = mote_spawn(world, effect, nullptr, &longer.known);
    CHECK_EQ(mote_state(world, playing), MOTE_STATE_PLAYING);

    mote_stop(world, playing, 0);
    mote_world_step(world, 1);
    MoteEvent shorter{};
    shorter.struct_size = offsetof(MoteEvent, tag);
    shorter.tag = 5;
    REQUIRE_EQ(mote_world_event(world, 0, &shorter), 1);
    CHECK((shorter.instance == playing && shorter.tag == 5));
}

TEST_CASE_FIXTURE(ThroughC,
                  "C: errors come as messages, files come through a callback, and a save goes to another world") {
    CHECK_EQ(mote_effect_parse("emission: {rate: many}", nullptr, &messages), nullptr);
    checkContains(messages.text, "text:1:18: error");
    auto options = sized<MoteLoadOptions>();
    options.read = [](void*, const char* path, size_t* size) -> const void* {
        if (std::string_view(path) != "pack/a.emitter.yaml") throw std::runtime_error("the pack is on fire");
        constexpr std::string_view text = "version: 1\nname: packed";
        *size = text.size();
        return text.data();
    };
    MoteEffect* packed = mote_effect_load("pack/a.emitter.yaml", &options, &messages);
    CHECK_EQ(std::string(mote_effect_emitter_name(packed, 0)), "packed");
    mote_effect_destroy(packed);
    CHECK_EQ(mote_effect_load("pack/b.emitter.yaml", &options, &messages), nullptr);
    checkContains(messages.text, "on fire");

    const MoteInstance drop = mote_spawn(world, effect, nullptr, nullptr);
    mote_world_update(world, 0.1);
    size_t size = 0;
    const void* bytes = mote_world_save(world, &size, &messages);
    ThroughC other;
    CHECK_EQ(mote_world_load(other.world, bytes, size - 1, &other.effect, 1, &messages), 0);
    checkContains(messages.text, "damaged");
    CHECK_EQ(mote_world_load(other.world, bytes, size, &other.effect, 1, &messages), 1);
    CHECK((mote_live_particles(other.world, drop, nullptr) == 1 &&
           mote_world_hash(other.world) == mote_world_hash(world)));
}

/// Calls `function` with each pointer null and each number 1, and again with the world as its first argument.
template <class Result, class First, class... Rest>
void callWithNulls(Result (*function)(First, Rest...), MoteWorld* world) {
    const auto blank = []<class T>(std::type_identity<T>) -> T {
        if constexpr (std::is_pointer_v<T>) {
            return nullptr;
        } else {
            return 1;
        }
    };
    if constexpr (std::is_void_v<Result>) {
        function(nullptr, blank(std::type_identity<Rest>())...);
    } else {
        CHECK_EQ(function(nullptr, blank(std::type_identity<Rest>())...), Result());
    }
    if constexpr (std::is_convertible_v<MoteWorld*, First>) function(world, blank(std::type_identity<Rest>())...);
}

TEST_CASE_FIXTURE(ThroughC, "C: null pointers and stale handles are harmless") {
    const MoteInstance stale = mote_spawn(world, effect, nullptr, nullptr);
    mote_destroy(world, stale);
    const MoteInstance live = mote_spawn(world, effect, nullptr, nullptr);
    const auto each = [this](auto... functions) { (callWithNulls(functions, world), ...); };
    each(mote_effect_load, mote_effect_parse, mote_effect_destroy, mote_effect_emitter_count, mote_effect_emitter_name,
         mote_world_update, mote_world_step, mote_world_time, mote_world_live_particles, mote_world_hash,
         mote_world_set_time_scale, mote_world_set_quality, mote_world_set_viewers, mote_world_shift_origin,
         mote_world_save, mote_world_load, mote_spawn, mote_destroy, mote_release, mote_exists, mote_play, mote_pause,
         mote_stop, mote_restart, mote_seek, mote_state, mote_live_particles, mote_burst, mote_fire, mote_set_transform,
         mote_teleport, mote_set_parameter, mote_set_point, mote_set_tint, mote_set_time_scale, mote_set_rate_scale,
         mote_set_mask, mote_world_event_count, mote_world_event, mote_collider_add, mote_collider_set_transform,
         mote_collider_destroy, mote_force_field_add, mote_force_field_set_transform, mote_force_field_destroy,
         mote_world_set_ray_caster, mote_renderer_destroy, mote_renderer_preload, mote_renderer_draw,
         mote_renderer_capture, mote_renderer_context_lost, mote_draw_list_destroy, mote_draw_list_build,
         mote_draw_list_view, mote_draw_list_billboards, mote_draw_list_looks, mote_draw_list_trail_points,
         mote_draw_list_batch, mote_draw_list_style, mote_draw_list_light, mote_draw_list_texture);
    mote_world_destroy(nullptr);
    for (const MoteInstance handle : {stale, MoteInstance{0}, ~MoteInstance{0}}) {
        mote_stop(world, handle, 0);
        mote_destroy(world, handle);
        mote_collider_destroy(world, handle);
        CHECK_EQ(static_cast<uint64_t>(mote_exists(world, handle)) + mote_burst(world, handle, 1, nullptr), 0);
    }
    CHECK((mote_state(world, live) == MOTE_STATE_PLAYING && mote_live_particles(world, live, nullptr) == 1));
}

}  // namespace
}  // namespace test
