/* Mote's C interface, in the shared library libmote. docs/c.md has an example, and the C++ headers say more of each
 * call.
 *
 * - A struct that begins with `struct_size` may grow in a later release. Fill it with zeros, which stand for the
 *   defaults, and set that member to its `sizeof`. The other structs never change.
 * - A null pointer or a stale handle is harmless: the call does nothing, and returns 0 or NULL.
 * - Text is UTF-8. A matrix is 16 floats in columns, as OpenGL has them, and NULL stands for the identity.
 * - Use a world from one thread at a time, and destroy nothing from within a callback.
 */
#ifndef MOTE_MOTE_C_H
#define MOTE_MOTE_C_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C. */
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(MOTE_BUILDS_C)
#define MOTE_API __declspec(dllexport)
#else
#define MOTE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MoteEffect MoteEffect;
typedef struct MoteWorld MoteWorld;
typedef struct MoteRenderer MoteRenderer;
typedef struct MoteDrawList MoteDrawList;

/* Handles. 0 names nothing. */
typedef uint64_t MoteInstance;
typedef uint64_t MoteCollider;
typedef uint64_t MoteForceField;

/* The errors and warnings of one call, a line for each, cut short if they don't fit. Empty if there are none. */
typedef struct MoteMessages {
    char text[4096];
} MoteMessages;

/* Receives the problems that Mote works around at run time. Without a handler, they go to standard error. */
typedef void (*MoteMessageHandler)(void* user, int is_error, const char* text);

/* Such as "1.1.0". */
MOTE_API const char* mote_version(void);

/* Effects */

typedef struct MoteLoadOptions {
    uint32_t struct_size;
    /* Reads in place of the disk: returns all of the file and sets `size`, or returns NULL. Mote copies the bytes. */
    const void* (*read)(void* user, const char* path, size_t* size);
    void* user;
    const char* within; /* A folder outside which every file is refused, for effects that you don't trust. */
} MoteLoadOptions;

/* NULL if the file has errors. */
MOTE_API MoteEffect* mote_effect_load(const char* path, const MoteLoadOptions* options, MoteMessages* messages);
MOTE_API MoteEffect* mote_effect_parse(const char* text, const MoteLoadOptions* options, MoteMessages* messages);
/* Instances of the effect play on. */
MOTE_API void mote_effect_destroy(MoteEffect* effect);
MOTE_API uint32_t mote_effect_emitter_count(const MoteEffect* effect);
/* The text lasts as long as the effect. */
MOTE_API const char* mote_effect_emitter_name(const MoteEffect* effect, uint32_t index);

/* Worlds */

enum { MOTE_BACKEND_AUTO, MOTE_BACKEND_CPU, MOTE_BACKEND_GPU };

typedef struct MoteWorldSettings {
    uint32_t struct_size;
    int32_t tick_rate; /* 0 is 60. */
    uint32_t seed;
    int32_t threads;
    uint64_t budget; /* Live particles in all. 0 is 65,536. */
    int32_t backend;
    int32_t is_z_up;
    int32_t is_left_handed;
    float units_per_metre;  /* 0 is 1. */
    float pixels_per_metre; /* Above 0, the world is a 2D one in pixels, with +Y down. */
    MoteMessageHandler on_message;
    void* user;
} MoteWorldSettings;

/* A point, spot or directional light. */
typedef struct MoteLight {
    float position[3]; /* For a directional light, the direction towards the light. */
    float color[3];    /* Linear, times the intensity. */
    float radius;      /* Light falls off as 1 / (distance^2 + radius^2). */
    int32_t is_directional;
    float spot_direction[3]; /* A point light with a direction here is a spot light. */
    float spot_angle;        /* Degrees across the whole cone. */
    float spot_softness;     /* The fraction of that angle over which the cone's edge fades. */
} MoteLight;

typedef struct MoteView {
    uint32_t struct_size;
    float view[16]; /* All zeros is the identity. */
    float projection[16];
    uint32_t mask; /* Culling mask. 0 sees everything. */
    int32_t has_layers;
    int32_t layers[2]; /* The first and the last `render.layer` to draw. */
    /* For `lit` particles. */
    int32_t has_ambient; /* Otherwise the ambient light is white. */
    float ambient[3];
    const MoteLight* lights;
    uint32_t light_count;
    float fog_color[3];
    float fog_distance;
    /* OpenGL textures with the depth and the colour drawn so far. With 0, the renderer copies them when it has to. */
    uint32_t depth_texture;
    uint32_t color_texture;
    /* For a world in pixels. */
    int32_t has_tilt; /* Otherwise the tilt is 0.4. */
    float tilt;
    int32_t sorts_by_y;
    int32_t has_y_range;
    float y_range[2];
} MoteView;

MOTE_API MoteWorld* mote_world_create(const MoteWorldSettings* settings);
MOTE_API void mote_world_destroy(MoteWorld* world);
MOTE_API void mote_world_update(MoteWorld* world, double seconds);
MOTE_API void mote_world_step(MoteWorld* world, int32_t ticks);
MOTE_API double mote_world_time(const MoteWorld* world);
MOTE_API uint64_t mote_world_live_particles(const MoteWorld* world);
MOTE_API uint64_t mote_world_hash(const MoteWorld* world);
MOTE_API void mote_world_set_time_scale(MoteWorld* world, float scale);
MOTE_API void mote_world_set_quality(MoteWorld* world, float quality);
/* The cameras that `lod` and `offscreen` go by. */
MOTE_API void mote_world_set_viewers(MoteWorld* world, const MoteView* const* views, uint32_t count);
MOTE_API void mote_world_shift_origin(MoteWorld* world, const float point[3]);

/* Returns the bytes for a save game and sets `size`, or returns NULL. The bytes last until the world's next save. */
MOTE_API const void* mote_world_save(MoteWorld* world, size_t* size, MoteMessages* messages);
/* Returns 1 on success. `effects` must hold the effects that the saved world played. */
MOTE_API int32_t mote_world_load(MoteWorld* world, const void* bytes, size_t size, const MoteEffect* const* effects,
                                 uint32_t effect_count, MoteMessages* messages);

/* Instances */

enum { MOTE_STATE_STOPPED, MOTE_STATE_PLAYING, MOTE_STATE_PAUSED, MOTE_STATE_FINISHED };

typedef struct MoteSpawnOptions {
    uint32_t struct_size;
    int32_t starts_stopped;
    int32_t destroy_when_finished;
    int32_t has_seed;
    uint32_t seed;
    int32_t reports_deaths;
    int32_t reports_collisions;
    uint64_t tag; /* Comes back in the instance's events. */
} MoteSpawnOptions;

MOTE_API MoteInstance mote_spawn(MoteWorld* world, const MoteEffect* effect, const float transform[16],
                                 const MoteSpawnOptions* options);
/* Destroys the instance at once, with its particles. */
MOTE_API void mote_destroy(MoteWorld* world, MoteInstance instance);
/* Stops the instance, and destroys it once its particles have died. */
MOTE_API void mote_release(MoteWorld* world, MoteInstance instance);
MOTE_API int32_t mote_exists(const MoteWorld* world, MoteInstance instance);
MOTE_API void mote_play(MoteWorld* world, MoteInstance instance);
MOTE_API void mote_pause(MoteWorld* world, MoteInstance instance);
/* With a `fade` of 0 seconds, the particles finish their lives. */
MOTE_API void mote_stop(MoteWorld* world, MoteInstance instance, float fade);
MOTE_API void mote_restart(MoteWorld* world, MoteInstance instance);
MOTE_API void mote_seek(MoteWorld* world, MoteInstance instance, double seconds);
MOTE_API int32_t mote_state(const MoteWorld* world, MoteInstance instance);
/* The live particles of one emitter, or with NULL of all. */
MOTE_API uint64_t mote_live_particles(const MoteWorld* world, MoteInstance instance, const char* emitter);
/* `mote_burst` spawns from one emitter, or with NULL from each that isn't a sub-emitter. `mote_fire` fires the bursts
 * of that name. Both return how many particles were spawned. */
MOTE_API uint64_t mote_burst(MoteWorld* world, MoteInstance instance, int32_t count, const char* emitter);
MOTE_API uint64_t mote_fire(MoteWorld* world, MoteInstance instance, const char* burst);

MOTE_API void mote_set_transform(MoteWorld* world, MoteInstance instance, const float transform[16]);
MOTE_API void mote_teleport(MoteWorld* world, MoteInstance instance, const float transform[16]);
/* `count` is 1 to 3 for a number or a vector, and 4 for an sRGB colour. Returns 1 if there is such a parameter. */
MOTE_API int32_t mote_set_parameter(MoteWorld* world, MoteInstance instance, const char* name, const float* numbers,
                                    uint32_t count);
/* As `mote_set_parameter`, for a position in the world, in your own axes and units. */
MOTE_API int32_t mote_set_point(MoteWorld* world, MoteInstance instance, const char* name, const float point[3]);
MOTE_API void mote_set_tint(MoteWorld* world, MoteInstance instance, const float rgba[4]);
MOTE_API void mote_set_time_scale(MoteWorld* world, MoteInstance instance, float scale);
MOTE_API void mote_set_rate_scale(MoteWorld* world, MoteInstance instance, float scale);
MOTE_API void mote_set_mask(MoteWorld* world, MoteInstance instance, uint32_t mask);

/* Events, of the last update */

enum { MOTE_EVENT_COLLISION, MOTE_EVENT_DEATH, MOTE_EVENT_FINISHED };

typedef struct MoteEvent {
    uint32_t struct_size;
    int32_t type;
    MoteInstance instance;
    uint64_t tag;
    double time;
    uint32_t emitter;
    float position[3];
    float velocity[3];
    float normal[3];
    float color[4];
    float size;
} MoteEvent;

MOTE_API uint32_t mote_world_event_count(const MoteWorld* world);
/* Returns 1 if there is such an event. */
MOTE_API int32_t mote_world_event(const MoteWorld* world, uint32_t index, MoteEvent* event);

/* Colliders and force fields */

enum { MOTE_COLLIDER_PLANE, MOTE_COLLIDER_SPHERE, MOTE_COLLIDER_BOX, MOTE_COLLIDER_CAPSULE, MOTE_COLLIDER_MESH };

typedef struct MoteColliderDef {
    uint32_t struct_size;
    int32_t type;
    float center[3]; /* For a plane, any point of it. */
    float normal[3];
    float size[3]; /* Full extents. */
    float start[3];
    float end[3];
    float radius;
    const float* positions; /* Three for each of a mesh's vertices. Mote copies them. */
    const uint32_t* indices;
    uint32_t vertex_count;
    uint32_t index_count;
} MoteColliderDef;

MOTE_API MoteCollider mote_collider_add(MoteWorld* world, const MoteColliderDef* shape, const float transform[16]);
MOTE_API void mote_collider_set_transform(MoteWorld* world, MoteCollider collider, const float transform[16]);
MOTE_API void mote_collider_destroy(MoteWorld* world, MoteCollider collider);

enum { MOTE_FORCE_WIND, MOTE_FORCE_PUSH, MOTE_FORCE_ATTRACTOR, MOTE_FORCE_VORTEX };

typedef struct MoteForceFieldDef {
    uint32_t struct_size;
    int32_t type;
    float direction[3];
    float strength;
    float radius; /* 0 reaches everywhere. */
} MoteForceFieldDef;

MOTE_API MoteForceField mote_force_field_add(MoteWorld* world, const MoteForceFieldDef* force,
                                             const float transform[16]);
MOTE_API void mote_force_field_set_transform(MoteWorld* world, MoteForceField field, const float transform[16]);
MOTE_API void mote_force_field_destroy(MoteWorld* world, MoteForceField field);

typedef struct MoteRay {
    float from[3];
    float to[3];
    float radius;
} MoteRay;

typedef struct MoteRayHit {
    float fraction; /* Of the way from `from` to `to`. Leave it as it is for a miss. */
    float normal[3];
} MoteRayHit;

/* Casts rays through your own physics. In a world with threads, the function is called from several at once. */
typedef void (*MoteRayCaster)(void* user, const MoteRay* rays, MoteRayHit* hits, uint32_t count);
MOTE_API void mote_world_set_ray_caster(MoteWorld* world, MoteRayCaster caster, void* user);

/* Drawing with OpenGL 3.3, whose context must be current for each of these calls */

typedef struct MoteRendererSettings {
    uint32_t struct_size;
    MoteMessageHandler on_message;
    void* user;
} MoteRendererSettings;

typedef struct MoteDrawOptions {
    uint32_t struct_size;
    int32_t is_linear; /* The target is a float or an sRGB one. */
    int32_t skips_world;
    int32_t skips_overlay;
    int32_t ignores_depth;
    int32_t eases_bright_colors;
    float pixel_snap;
    int32_t opaque_only; /* For a shadow map. */
} MoteDrawOptions;

/* NULL unless an OpenGL context of 3.3 or later is current. */
MOTE_API MoteRenderer* mote_renderer_create(const MoteRendererSettings* settings, MoteMessages* messages);
MOTE_API void mote_renderer_destroy(MoteRenderer* renderer);
MOTE_API void mote_renderer_preload(MoteRenderer* renderer, const MoteEffect* effect);
/* Draws into the bound framebuffer. Returns how many particles were in view. */
MOTE_API uint64_t mote_renderer_draw(MoteRenderer* renderer, const MoteWorld* world, const MoteView* view,
                                     const MoteDrawOptions* options);
/* Copies the particles of emitters on the GPU back, for a hash or a save. */
MOTE_API void mote_renderer_capture(MoteRenderer* renderer, const MoteWorld* world);
/* Forgets the renderer's OpenGL objects without deleting them. Only this call needs no context. */
MOTE_API void mote_renderer_context_lost(MoteRenderer* renderer);

/* Drawing with any other graphics API. docs/drawing.md has the formulas. What a list returns lasts until its next
 * build. */

/* Billboards, looks and trail points can be uploaded as they are. <mote/draw_list.h> explains their members. */
typedef struct MoteBillboard {
    float position[3];
    float rotation;
    float size[2];
    uint32_t color;
    uint32_t look;
} MoteBillboard;

typedef struct MoteLook {
    uint32_t style;
    float scale;
    float uv_offset[2];
    float frame;
    float dissolve;
    float age;
    float life;
    float remaps[4];
    float orientation[4];
    float velocity[3];
    uint32_t id;
    float custom[4];
} MoteLook;

typedef struct MoteTrailPoint {
    float position[3];
    float width;
    float across[3];
    float u;
    uint32_t color;
    uint32_t look;
    uint32_t starts_trail;
    float dissolve;
} MoteTrailPoint;

/* Takes the place of the next look, where a look's style `is_detailed`. */
typedef struct MoteLookDetail {
    uint32_t style;
    float intensity;
    float depth;
    float arc;
    float ring[4];
    float to[3];
    float jitter;
    float amounts[3];
    float bow;
    float uv_tiling[2];
    float layer_offsets[6];
} MoteLookDetail;

enum { MOTE_PASS_OPAQUE, MOTE_PASS_TRANSPARENT, MOTE_PASS_DISTORTION, MOTE_PASS_OVERLAY };
enum {
    MOTE_GEOMETRY_QUADS,
    MOTE_GEOMETRY_MESHES,
    MOTE_GEOMETRY_TRAILS,
    MOTE_GEOMETRY_RINGS,
    MOTE_GEOMETRY_BEAMS,
    MOTE_GEOMETRY_DECALS
};

typedef struct MoteBatch {
    uint32_t struct_size;
    int32_t pass;
    int32_t geometry;
    uint32_t first; /* Among the billboards, or for trails among their points. */
    uint32_t count;
    int32_t is_on_gpu; /* Only a MoteRenderer can draw such a batch. */
} MoteBatch;

enum {
    MOTE_BLEND_ALPHA,
    MOTE_BLEND_ADDITIVE,
    MOTE_BLEND_ONE_ONE,
    MOTE_BLEND_MULTIPLY,
    MOTE_BLEND_MULTIPLY_ADD,
    MOTE_BLEND_PREMULTIPLIED,
    MOTE_BLEND_OPAQUE,
    MOTE_BLEND_SUBTRACT
};

typedef struct MoteStyle {
    uint32_t struct_size;
    int32_t blend;
    float intensity;
    float alpha_cutoff;
    float soft;
    float pivot[2];
    int32_t is_lit;
    int32_t is_nearest;
    int32_t is_detailed;
    const char* texture; /* For mote_draw_list_texture. Empty for white, and for one that was made in code. */
    int32_t grid[2];     /* Columns and rows of the flipbook. */
    const float* rects;  /* In place of `grid`: x, y, width and height of each frame. */
    uint32_t rect_count;
    const float* ramp; /* Four floats for each colour. */
    uint32_t ramp_count;
    const float* ring_colors;
    uint32_t ring_color_count;
    int32_t segments;            /* Of a ring or a beam. */
    const float* mesh_positions; /* Three for each vertex. */
    const float* mesh_uvs;       /* Two for each vertex, or NULL. */
    const uint32_t* mesh_indices;
    uint32_t mesh_vertex_count;
    uint32_t mesh_index_count;
} MoteStyle;

MOTE_API MoteDrawList* mote_draw_list_create(void);
MOTE_API void mote_draw_list_destroy(MoteDrawList* list);
MOTE_API void mote_draw_list_build(MoteDrawList* list, const MoteWorld* world, const MoteView* view);
/* The matrices to draw the list with. A list is in metres and right-handed, whatever the world's settings. */
MOTE_API void mote_draw_list_view(const MoteDrawList* list, float view[16], float projection[16]);
MOTE_API const MoteBillboard* mote_draw_list_billboards(const MoteDrawList* list, uint32_t* count);
MOTE_API const MoteLook* mote_draw_list_looks(const MoteDrawList* list, uint32_t* count);
MOTE_API const MoteTrailPoint* mote_draw_list_trail_points(const MoteDrawList* list, uint32_t* count);
/* The next three calls return 0 for an index past the end. Batches are in the order to draw them. */
MOTE_API int32_t mote_draw_list_batch(const MoteDrawList* list, uint32_t index, MoteBatch* batch);
MOTE_API int32_t mote_draw_list_style(const MoteDrawList* list, uint32_t index, MoteStyle* style);
MOTE_API int32_t mote_draw_list_light(const MoteDrawList* list, uint32_t index, MoteLight* light);
/* A style's texture as sRGB bytes with straight alpha, from the top left, or NULL. Upload it once for each name. The
 * pixels last until the next call of this function for the list. */
MOTE_API const uint8_t* mote_draw_list_texture(MoteDrawList* list, uint32_t style, int32_t* width, int32_t* height,
                                               MoteMessages* messages);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
