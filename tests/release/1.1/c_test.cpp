// <mote/mote_c.h>: each call's type, each constant's value and each member's place, since bindings in other languages
// have copied them.
#include <mote/mote_c.h>

#include <cstddef>

#include "release.h"

namespace release11::c {

#if UINTPTR_MAX == UINT64_MAX
static_assert(sizeof(MoteMessages) == 4096 && offsetof(MoteMessages, text) == 0);
static_assert(sizeof(MoteLoadOptions) >= 32 && offsetof(MoteLoadOptions, struct_size) == 0 &&
              offsetof(MoteLoadOptions, read) == 8 && offsetof(MoteLoadOptions, user) == 16 &&
              offsetof(MoteLoadOptions, within) == 24);
static_assert(sizeof(MoteWorldSettings) >= 64 && offsetof(MoteWorldSettings, struct_size) == 0 &&
              offsetof(MoteWorldSettings, tick_rate) == 4 && offsetof(MoteWorldSettings, seed) == 8 &&
              offsetof(MoteWorldSettings, threads) == 12 && offsetof(MoteWorldSettings, budget) == 16 &&
              offsetof(MoteWorldSettings, backend) == 24 && offsetof(MoteWorldSettings, is_z_up) == 28 &&
              offsetof(MoteWorldSettings, is_left_handed) == 32 && offsetof(MoteWorldSettings, units_per_metre) == 36 &&
              offsetof(MoteWorldSettings, pixels_per_metre) == 40 && offsetof(MoteWorldSettings, on_message) == 48 &&
              offsetof(MoteWorldSettings, user) == 56);
static_assert(sizeof(MoteLight) == 52 && offsetof(MoteLight, position) == 0 && offsetof(MoteLight, color) == 12 &&
              offsetof(MoteLight, radius) == 24 && offsetof(MoteLight, is_directional) == 28 &&
              offsetof(MoteLight, spot_direction) == 32 && offsetof(MoteLight, spot_angle) == 44 &&
              offsetof(MoteLight, spot_softness) == 48);
static_assert(sizeof(MoteView) >= 232 && offsetof(MoteView, struct_size) == 0 && offsetof(MoteView, view) == 4 &&
              offsetof(MoteView, projection) == 68 && offsetof(MoteView, mask) == 132 &&
              offsetof(MoteView, has_layers) == 136 && offsetof(MoteView, layers) == 140 &&
              offsetof(MoteView, has_ambient) == 148 && offsetof(MoteView, ambient) == 152 &&
              offsetof(MoteView, lights) == 168 && offsetof(MoteView, light_count) == 176 &&
              offsetof(MoteView, fog_color) == 180 && offsetof(MoteView, fog_distance) == 192 &&
              offsetof(MoteView, depth_texture) == 196 && offsetof(MoteView, color_texture) == 200 &&
              offsetof(MoteView, has_tilt) == 204 && offsetof(MoteView, tilt) == 208 &&
              offsetof(MoteView, sorts_by_y) == 212 && offsetof(MoteView, has_y_range) == 216 &&
              offsetof(MoteView, y_range) == 220);
static_assert(sizeof(MoteSpawnOptions) >= 40 && offsetof(MoteSpawnOptions, struct_size) == 0 &&
              offsetof(MoteSpawnOptions, starts_stopped) == 4 &&
              offsetof(MoteSpawnOptions, destroy_when_finished) == 8 && offsetof(MoteSpawnOptions, has_seed) == 12 &&
              offsetof(MoteSpawnOptions, seed) == 16 && offsetof(MoteSpawnOptions, reports_deaths) == 20 &&
              offsetof(MoteSpawnOptions, reports_collisions) == 24 && offsetof(MoteSpawnOptions, tag) == 32);
static_assert(sizeof(MoteEvent) >= 96 && offsetof(MoteEvent, struct_size) == 0 && offsetof(MoteEvent, type) == 4 &&
              offsetof(MoteEvent, instance) == 8 && offsetof(MoteEvent, tag) == 16 && offsetof(MoteEvent, time) == 24 &&
              offsetof(MoteEvent, emitter) == 32 && offsetof(MoteEvent, position) == 36 &&
              offsetof(MoteEvent, velocity) == 48 && offsetof(MoteEvent, normal) == 60 &&
              offsetof(MoteEvent, color) == 72 && offsetof(MoteEvent, size) == 88);
static_assert(sizeof(MoteColliderDef) >= 96 && offsetof(MoteColliderDef, struct_size) == 0 &&
              offsetof(MoteColliderDef, type) == 4 && offsetof(MoteColliderDef, center) == 8 &&
              offsetof(MoteColliderDef, normal) == 20 && offsetof(MoteColliderDef, size) == 32 &&
              offsetof(MoteColliderDef, start) == 44 && offsetof(MoteColliderDef, end) == 56 &&
              offsetof(MoteColliderDef, radius) == 68 && offsetof(MoteColliderDef, positions) == 72 &&
              offsetof(MoteColliderDef, indices) == 80 && offsetof(MoteColliderDef, vertex_count) == 88 &&
              offsetof(MoteColliderDef, index_count) == 92);
static_assert(sizeof(MoteForceFieldDef) >= 28 && offsetof(MoteForceFieldDef, struct_size) == 0 &&
              offsetof(MoteForceFieldDef, type) == 4 && offsetof(MoteForceFieldDef, direction) == 8 &&
              offsetof(MoteForceFieldDef, strength) == 20 && offsetof(MoteForceFieldDef, radius) == 24);
static_assert(sizeof(MoteRay) == 28 && offsetof(MoteRay, from) == 0 && offsetof(MoteRay, to) == 12 &&
              offsetof(MoteRay, radius) == 24);
static_assert(sizeof(MoteRayHit) == 16 && offsetof(MoteRayHit, fraction) == 0 && offsetof(MoteRayHit, normal) == 4);
static_assert(sizeof(MoteRendererSettings) >= 24 && offsetof(MoteRendererSettings, struct_size) == 0 &&
              offsetof(MoteRendererSettings, on_message) == 8 && offsetof(MoteRendererSettings, user) == 16);
static_assert(sizeof(MoteDrawOptions) >= 32 && offsetof(MoteDrawOptions, struct_size) == 0 &&
              offsetof(MoteDrawOptions, is_linear) == 4 && offsetof(MoteDrawOptions, skips_world) == 8 &&
              offsetof(MoteDrawOptions, skips_overlay) == 12 && offsetof(MoteDrawOptions, ignores_depth) == 16 &&
              offsetof(MoteDrawOptions, eases_bright_colors) == 20 && offsetof(MoteDrawOptions, pixel_snap) == 24 &&
              offsetof(MoteDrawOptions, opaque_only) == 28);
static_assert(sizeof(MoteBillboard) == 32 && offsetof(MoteBillboard, position) == 0 &&
              offsetof(MoteBillboard, rotation) == 12 && offsetof(MoteBillboard, size) == 16 &&
              offsetof(MoteBillboard, color) == 24 && offsetof(MoteBillboard, look) == 28);
static_assert(sizeof(MoteLook) == 96 && offsetof(MoteLook, style) == 0 && offsetof(MoteLook, scale) == 4 &&
              offsetof(MoteLook, uv_offset) == 8 && offsetof(MoteLook, frame) == 16 &&
              offsetof(MoteLook, dissolve) == 20 && offsetof(MoteLook, age) == 24 && offsetof(MoteLook, life) == 28 &&
              offsetof(MoteLook, remaps) == 32 && offsetof(MoteLook, orientation) == 48 &&
              offsetof(MoteLook, velocity) == 64 && offsetof(MoteLook, id) == 76 && offsetof(MoteLook, custom) == 80);
static_assert(sizeof(MoteTrailPoint) == 48 && offsetof(MoteTrailPoint, position) == 0 &&
              offsetof(MoteTrailPoint, width) == 12 && offsetof(MoteTrailPoint, across) == 16 &&
              offsetof(MoteTrailPoint, u) == 28 && offsetof(MoteTrailPoint, color) == 32 &&
              offsetof(MoteTrailPoint, look) == 36 && offsetof(MoteTrailPoint, starts_trail) == 40 &&
              offsetof(MoteTrailPoint, dissolve) == 44);
static_assert(sizeof(MoteLookDetail) == 96 && offsetof(MoteLookDetail, style) == 0 &&
              offsetof(MoteLookDetail, intensity) == 4 && offsetof(MoteLookDetail, depth) == 8 &&
              offsetof(MoteLookDetail, arc) == 12 && offsetof(MoteLookDetail, ring) == 16 &&
              offsetof(MoteLookDetail, to) == 32 && offsetof(MoteLookDetail, jitter) == 44 &&
              offsetof(MoteLookDetail, amounts) == 48 && offsetof(MoteLookDetail, bow) == 60 &&
              offsetof(MoteLookDetail, uv_tiling) == 64 && offsetof(MoteLookDetail, layer_offsets) == 72);
static_assert(sizeof(MoteBatch) >= 24 && offsetof(MoteBatch, struct_size) == 0 && offsetof(MoteBatch, pass) == 4 &&
              offsetof(MoteBatch, geometry) == 8 && offsetof(MoteBatch, first) == 12 &&
              offsetof(MoteBatch, count) == 16 && offsetof(MoteBatch, is_on_gpu) == 20);
static_assert(sizeof(MoteStyle) >= 136 && offsetof(MoteStyle, struct_size) == 0 && offsetof(MoteStyle, blend) == 4 &&
              offsetof(MoteStyle, intensity) == 8 && offsetof(MoteStyle, alpha_cutoff) == 12 &&
              offsetof(MoteStyle, soft) == 16 && offsetof(MoteStyle, pivot) == 20 &&
              offsetof(MoteStyle, is_lit) == 28 && offsetof(MoteStyle, is_nearest) == 32 &&
              offsetof(MoteStyle, is_detailed) == 36 && offsetof(MoteStyle, texture) == 40 &&
              offsetof(MoteStyle, grid) == 48 && offsetof(MoteStyle, rects) == 56 &&
              offsetof(MoteStyle, rect_count) == 64 && offsetof(MoteStyle, ramp) == 72 &&
              offsetof(MoteStyle, ramp_count) == 80 && offsetof(MoteStyle, ring_colors) == 88 &&
              offsetof(MoteStyle, ring_color_count) == 96 && offsetof(MoteStyle, segments) == 100 &&
              offsetof(MoteStyle, mesh_positions) == 104 && offsetof(MoteStyle, mesh_uvs) == 112 &&
              offsetof(MoteStyle, mesh_indices) == 120 && offsetof(MoteStyle, mesh_vertex_count) == 128 &&
              offsetof(MoteStyle, mesh_index_count) == 132);
#endif

static_assert(MOTE_BACKEND_AUTO == 0 && MOTE_BACKEND_CPU == 1 && MOTE_BACKEND_GPU == 2);
static_assert(MOTE_STATE_STOPPED == 0 && MOTE_STATE_PLAYING == 1 && MOTE_STATE_PAUSED == 2 && MOTE_STATE_FINISHED == 3);
static_assert(MOTE_EVENT_COLLISION == 0 && MOTE_EVENT_DEATH == 1 && MOTE_EVENT_FINISHED == 2);
static_assert(MOTE_COLLIDER_PLANE == 0 && MOTE_COLLIDER_SPHERE == 1 && MOTE_COLLIDER_BOX == 2 &&
              MOTE_COLLIDER_CAPSULE == 3 && MOTE_COLLIDER_MESH == 4);
static_assert(MOTE_FORCE_WIND == 0 && MOTE_FORCE_PUSH == 1 && MOTE_FORCE_ATTRACTOR == 2 && MOTE_FORCE_VORTEX == 3);
static_assert(MOTE_PASS_OPAQUE == 0 && MOTE_PASS_TRANSPARENT == 1 && MOTE_PASS_DISTORTION == 2 &&
              MOTE_PASS_OVERLAY == 3);
static_assert(MOTE_GEOMETRY_QUADS == 0 && MOTE_GEOMETRY_MESHES == 1 && MOTE_GEOMETRY_TRAILS == 2 &&
              MOTE_GEOMETRY_RINGS == 3 && MOTE_GEOMETRY_BEAMS == 4 && MOTE_GEOMETRY_DECALS == 5);
static_assert(MOTE_BLEND_ALPHA == 0 && MOTE_BLEND_ADDITIVE == 1 && MOTE_BLEND_ONE_ONE == 2 &&
              MOTE_BLEND_MULTIPLY == 3 && MOTE_BLEND_MULTIPLY_ADD == 4 && MOTE_BLEND_PREMULTIPLIED == 5 &&
              MOTE_BLEND_OPAQUE == 6 && MOTE_BLEND_SUBTRACT == 7);

static_assert(std::is_same_v<MoteInstance, uint64_t>);
static_assert(std::is_same_v<MoteCollider, uint64_t>);
static_assert(std::is_same_v<MoteForceField, uint64_t>);
static_assert(std::is_same_v<MoteMessageHandler, void (*)(void*, int, const char*)>);
static_assert(std::is_same_v<MoteRayCaster, void (*)(void*, const MoteRay*, MoteRayHit*, uint32_t)>);

/// Compiles only for a function of that type, and links only if the library exports it.
template <class Signature>
void exported(Signature* function) {
    Signature* const volatile kept = function;
    CHECK(kept != nullptr);
}

TEST_CASE("1.1: the C library's calls") {
    exported<const char*()>(mote_version);
    exported<MoteEffect*(const char*, const MoteLoadOptions*, MoteMessages*)>(mote_effect_load);
    exported<MoteEffect*(const char*, const MoteLoadOptions*, MoteMessages*)>(mote_effect_parse);
    exported<void(MoteEffect*)>(mote_effect_destroy);
    exported<uint32_t(const MoteEffect*)>(mote_effect_emitter_count);
    exported<const char*(const MoteEffect*, uint32_t)>(mote_effect_emitter_name);
    exported<MoteWorld*(const MoteWorldSettings*)>(mote_world_create);
    exported<void(MoteWorld*)>(mote_world_destroy);
    exported<void(MoteWorld*, double)>(mote_world_update);
    exported<void(MoteWorld*, int32_t)>(mote_world_step);
    exported<double(const MoteWorld*)>(mote_world_time);
    exported<uint64_t(const MoteWorld*)>(mote_world_live_particles);
    exported<uint64_t(const MoteWorld*)>(mote_world_hash);
    exported<void(MoteWorld*, float)>(mote_world_set_time_scale);
    exported<void(MoteWorld*, float)>(mote_world_set_quality);
    exported<void(MoteWorld*, const MoteView* const*, uint32_t)>(mote_world_set_viewers);
    exported<void(MoteWorld*, const float*)>(mote_world_shift_origin);
    exported<const void*(MoteWorld*, size_t*, MoteMessages*)>(mote_world_save);
    exported<int32_t(MoteWorld*, const void*, size_t, const MoteEffect* const*, uint32_t, MoteMessages*)>(
        mote_world_load);
    exported<MoteInstance(MoteWorld*, const MoteEffect*, const float*, const MoteSpawnOptions*)>(mote_spawn);
    exported<void(MoteWorld*, MoteInstance)>(mote_destroy);
    exported<void(MoteWorld*, MoteInstance)>(mote_release);
    exported<int32_t(const MoteWorld*, MoteInstance)>(mote_exists);
    exported<void(MoteWorld*, MoteInstance)>(mote_play);
    exported<void(MoteWorld*, MoteInstance)>(mote_pause);
    exported<void(MoteWorld*, MoteInstance, float)>(mote_stop);
    exported<void(MoteWorld*, MoteInstance)>(mote_restart);
    exported<void(MoteWorld*, MoteInstance, double)>(mote_seek);
    exported<int32_t(const MoteWorld*, MoteInstance)>(mote_state);
    exported<uint64_t(const MoteWorld*, MoteInstance, const char*)>(mote_live_particles);
    exported<uint64_t(MoteWorld*, MoteInstance, int32_t, const char*)>(mote_burst);
    exported<uint64_t(MoteWorld*, MoteInstance, const char*)>(mote_fire);
    exported<void(MoteWorld*, MoteInstance, const float*)>(mote_set_transform);
    exported<void(MoteWorld*, MoteInstance, const float*)>(mote_teleport);
    exported<int32_t(MoteWorld*, MoteInstance, const char*, const float*, uint32_t)>(mote_set_parameter);
    exported<int32_t(MoteWorld*, MoteInstance, const char*, const float*)>(mote_set_point);
    exported<void(MoteWorld*, MoteInstance, const float*)>(mote_set_tint);
    exported<void(MoteWorld*, MoteInstance, float)>(mote_set_time_scale);
    exported<void(MoteWorld*, MoteInstance, float)>(mote_set_rate_scale);
    exported<void(MoteWorld*, MoteInstance, uint32_t)>(mote_set_mask);
    exported<uint32_t(const MoteWorld*)>(mote_world_event_count);
    exported<int32_t(const MoteWorld*, uint32_t, MoteEvent*)>(mote_world_event);
    exported<MoteCollider(MoteWorld*, const MoteColliderDef*, const float*)>(mote_collider_add);
    exported<void(MoteWorld*, MoteCollider, const float*)>(mote_collider_set_transform);
    exported<void(MoteWorld*, MoteCollider)>(mote_collider_destroy);
    exported<MoteForceField(MoteWorld*, const MoteForceFieldDef*, const float*)>(mote_force_field_add);
    exported<void(MoteWorld*, MoteForceField, const float*)>(mote_force_field_set_transform);
    exported<void(MoteWorld*, MoteForceField)>(mote_force_field_destroy);
    exported<void(MoteWorld*, MoteRayCaster, void*)>(mote_world_set_ray_caster);
    exported<MoteRenderer*(const MoteRendererSettings*, MoteMessages*)>(mote_renderer_create);
    exported<void(MoteRenderer*)>(mote_renderer_destroy);
    exported<void(MoteRenderer*, const MoteEffect*)>(mote_renderer_preload);
    exported<uint64_t(MoteRenderer*, const MoteWorld*, const MoteView*, const MoteDrawOptions*)>(mote_renderer_draw);
    exported<void(MoteRenderer*, const MoteWorld*)>(mote_renderer_capture);
    exported<void(MoteRenderer*)>(mote_renderer_context_lost);
    exported<MoteDrawList*()>(mote_draw_list_create);
    exported<void(MoteDrawList*)>(mote_draw_list_destroy);
    exported<void(MoteDrawList*, const MoteWorld*, const MoteView*)>(mote_draw_list_build);
    exported<void(const MoteDrawList*, float*, float*)>(mote_draw_list_view);
    exported<const MoteBillboard*(const MoteDrawList*, uint32_t*)>(mote_draw_list_billboards);
    exported<const MoteLook*(const MoteDrawList*, uint32_t*)>(mote_draw_list_looks);
    exported<const MoteTrailPoint*(const MoteDrawList*, uint32_t*)>(mote_draw_list_trail_points);
    exported<int32_t(const MoteDrawList*, uint32_t, MoteBatch*)>(mote_draw_list_batch);
    exported<int32_t(const MoteDrawList*, uint32_t, MoteStyle*)>(mote_draw_list_style);
    exported<int32_t(const MoteDrawList*, uint32_t, MoteLight*)>(mote_draw_list_light);
    exported<const uint8_t*(MoteDrawList*, uint32_t, int32_t*, int32_t*, MoteMessages*)>(mote_draw_list_texture);
}

TEST_CASE("1.1: a C program plays an effect") {
    MoteEffect* effect = mote_effect_load(pathOf("thrown.effect.yaml").c_str(), nullptr, nullptr);
    MoteWorld* world = mote_world_create(nullptr);
    const MoteInstance instance = mote_spawn(world, effect, nullptr, nullptr);
    mote_world_step(world, 15);
    MoteDrawList* list = mote_draw_list_create();
    MoteView view{};
    view.struct_size = offsetof(MoteView, mask);
    mote_draw_list_build(list, world, &view);
    uint32_t count = 0;
    const MoteBillboard* quads = mote_draw_list_billboards(list, &count);
    REQUIRE_EQ(count, 1);
    CHECK(isNear({quads->position[0], quads->position[1], quads->position[2]}, {1, -0.25F, 0}));
    CHECK_EQ(mote_live_particles(world, instance, nullptr), 1);
    mote_draw_list_destroy(list);
    mote_world_destroy(world);
    mote_effect_destroy(effect);
}

}  // namespace release11::c
