#include <mote/draw_list.h>
#include <mote/texture.h>

#include "c_support.h"

using namespace mote;

struct MoteDrawList {
    DrawList list;
    std::vector<Light> lights;
    Image texture;
};

namespace {

static_assert(sizeof(MoteLookDetail) == sizeof(LookDetail));

template <class Plain, class Own>
const Plain* itemsOf(const MoteDrawList* list, std::span<const Own> (DrawList::*items)() const, uint32_t* count) {
    static_assert(sizeof(Plain) == sizeof(Own));
    const std::span<const Own> own = list != nullptr ? (list->list.*items)() : std::span<const Own>();
    if (count != nullptr) *count = static_cast<uint32_t>(own.size());
    return own.empty() ? nullptr : reinterpret_cast<const Plain*>(own.data());
}

template <class List>
const float* floatsOf(const List& items) {
    return items.empty() ? nullptr : reinterpret_cast<const float*>(items.data());
}

}  // namespace

MoteDrawList* mote_draw_list_create() {
    return c::guarded(nullptr, [] { return std::make_unique<MoteDrawList>().release(); });
}

void mote_draw_list_destroy(MoteDrawList* list) { delete list; }

void mote_draw_list_build(MoteDrawList* list, const MoteWorld* world, const MoteView* view) {
    if (list != nullptr && view != nullptr)
        c::inWorld(world, [&](const World& own) { list->list.build(own, c::viewOf(view, list->lights)); });
}

void mote_draw_list_view(const MoteDrawList* list, float* view, float* projection) {
    if (list != nullptr && view != nullptr) c::store(list->list.view().view, view);
    if (list != nullptr && projection != nullptr) c::store(list->list.view().projection, projection);
}

const MoteBillboard* mote_draw_list_billboards(const MoteDrawList* list, uint32_t* count) {
    return itemsOf<MoteBillboard>(list, &DrawList::billboards, count);
}

const MoteLook* mote_draw_list_looks(const MoteDrawList* list, uint32_t* count) {
    return itemsOf<MoteLook>(list, &DrawList::looks, count);
}

const MoteTrailPoint* mote_draw_list_trail_points(const MoteDrawList* list, uint32_t* count) {
    return itemsOf<MoteTrailPoint>(list, &DrawList::trailPoints, count);
}

int32_t mote_draw_list_batch(const MoteDrawList* list, uint32_t index, MoteBatch* batch) {
    if (list == nullptr || index >= list->list.batches().size()) return 0;
    const Batch& own = list->list.batches()[index];
    return c::write(MoteBatch{0, static_cast<int32_t>(own.pass), static_cast<int32_t>(own.geometry), own.first,
                              own.count, own.isOnGpu ? 1 : 0},
                    batch);
}

int32_t mote_draw_list_style(const MoteDrawList* list, uint32_t index, MoteStyle* style) {
    if (list == nullptr || index >= list->list.styles().size()) return 0;
    const Style& from = list->list.styles()[index];
    const RenderDef& render = *from.render;
    MoteStyle own{};
    own.blend = static_cast<int32_t>(render.blendMode());
    own.intensity = render.varyingIntensity ? 1 : render.intensity;
    own.alpha_cutoff = render.alphaCutoff;
    own.soft = render.soft;
    if (from.trail == nullptr) c::store(render.pivot, own.pivot);
    own.is_lit = render.lit ? 1 : 0;
    own.is_nearest = from.hasSurface && render.filter == Filter::Nearest ? 1 : 0;
    own.is_detailed = from.isDetailed ? 1 : 0;
    own.texture = from.texture->path.c_str();
    own.grid[0] = from.grid.x;
    own.grid[1] = from.grid.y;
    own.rects = floatsOf(from.rects);
    own.rect_count = static_cast<uint32_t>(from.rects.size());
    own.ramp = floatsOf(from.ramp);
    own.ramp_count = static_cast<uint32_t>(from.ramp.size());
    own.ring_colors = floatsOf(from.ringColors);
    own.ring_color_count = static_cast<uint32_t>(from.ringColors.size());
    own.segments = render.ring ? render.ring->segments : (render.beam ? render.beam->segments : 0);
    if (const Mesh* mesh = render.mesh.data.get()) {
        own.mesh_positions = floatsOf(mesh->positions);
        own.mesh_uvs = floatsOf(mesh->uvs);
        own.mesh_indices = mesh->indices.data();
        own.mesh_vertex_count = static_cast<uint32_t>(mesh->positions.size());
        own.mesh_index_count = static_cast<uint32_t>(mesh->indices.size());
    }
    return c::write(own, style);
}

int32_t mote_draw_list_light(const MoteDrawList* list, uint32_t index, MoteLight* light) {
    if (list == nullptr || light == nullptr || index >= list->list.lights().size()) return 0;
    const Light& own = list->list.lights()[index];
    *light = {};
    light->radius = own.radius;
    c::store(own.position, light->position);
    c::store(own.color, light->color);
    return 1;
}

const uint8_t* mote_draw_list_texture(MoteDrawList* list, uint32_t style, int32_t* width, int32_t* height,
                                      MoteMessages* messages) {
    return c::guarded(messages, [&]() -> const uint8_t* {
        if (list == nullptr || style >= list->list.styles().size() || width == nullptr || height == nullptr)
            return nullptr;
        list->texture = loadTexture(*list->list.styles()[style].texture).value();
        *width = list->texture.width();
        *height = list->texture.height();
        return reinterpret_cast<const uint8_t*>(list->texture.data());
    });
}
