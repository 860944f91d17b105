#include <mote/draw_list.h>

#include <tuple>

#include "arrangement.h"
#include "bounds.h"
#include "gpu_draw_source.h"
#include "light_gatherer.h"
#include "look_maker.h"
#include "simulation.h"
#include "styles.h"
#include "trail_builder.h"

namespace mote {

using namespace detail;

namespace {

/// An emitter's particles, or its trails.
struct Entry {
    Batch::Pass pass = Batch::Pass::Transparent;
    int layer = 0;
    bool isBlock = false;
    std::uint32_t rank = 0;
    bool isTrail = false;
    std::uint32_t style = 0;
    const Instance* instance = nullptr;
    const Emitter* emitter = nullptr;

    [[nodiscard]] const RenderDef& render() const { return emitter->program->definition->render; }
    [[nodiscard]] Pose pose() const { return emitter->poseUnder(instance->track.target); }
    bool operator<(const Entry& other) const {
        return std::tie(pass, layer, isBlock, rank) < std::tie(other.pass, other.layer, other.isBlock, other.rank);
    }
};

Batch::Pass passOf(const EmitterDef& emitter) {
    if (emitter.channel == DrawChannel::Overlay) return Batch::Pass::Overlay;
    if (emitter.render.distortion != 0) return Batch::Pass::Distortion;
    return emitter.render.blendMode() == Blend::Opaque ? Batch::Pass::Opaque : Batch::Pass::Transparent;
}

bool onlyAdds(const RenderDef& render) {
    return (render.blendMode() == Blend::Additive || render.blendMode() == Blend::OneOne) && render.distortion == 0;
}

bool isCulled(const Entry& entry, const ViewCamera& camera) {
    const std::optional<Box>& fixed = entry.emitter->program->definition->bounds;
    std::optional<Box> box;
    if (fixed) include(box, *fixed, entry.pose());
    return box && !camera.frustum.touches(box->min, box->max);
}

/// A block counts as being where its emitter is, which holds still while particles come and go, but never outside them.
std::uint32_t keyOfBlock(const Entry& entry, const Box& box, const ViewCamera& camera) {
    const glm::vec3 place = glm::clamp(entry.pose().origin, box.min, box.max);
    return fallingKey(camera.distanceTo(place) - entry.render().sortBias * entry.emitter->frame.scale);
}

}  // namespace

struct DrawList::Data {
    View view;
    std::vector<Light> viewLights;
    std::vector<Light> lights;
    std::vector<Look> looks;
    StyleTable table;
    Arrangement arrangement;
    TrailBuilder trails;
    GpuDrawPlan plan;
    bool hasGpuEmitters = false;
    bool isReserved = false;  ///< The game has said how much room it needs, so there is no need to guess.

    Workspace workspace{InstructionSet::best(), std::pmr::new_delete_resource()};
    std::vector<Entry> entries;
    const Simulation* simulation = nullptr;

    template <class Visit>
    void forEachBlockOf(const Entry& entry, Visit visit) {
        forEachBlock(workspace, simulation->surroundings, *entry.instance, *entry.emitter, simulation->state.now(),
                     visit);
    }

    void listEntries() {
        // Reserves for the emitters' full capacity, so that their counts can rise without the list growing.
        std::size_t capacity = 2 * blockSize;
        std::size_t lookCapacity = 0;
        std::size_t lightCapacity = 0;
        std::uint32_t rank = 0;
        for (const std::uint32_t slot : simulation->state.instances.ticking) {
            const Instance& instance = simulation->state.instances[slot];
            if (!instance.isLive() || (instance.mask & view.mask) == 0) continue;
            std::uint32_t style = table.firstOf(instance.effect);
            for (const Emitter& emitter : instance.emitters) {
                const EmitterDef& definition = *emitter.program->definition;
                const RenderDef& render = definition.render;
                const bool isBlock = render.sort != Sort::Depth || render.material || !render.mesh.isEmpty();
                const Batch::Pass pass = passOf(definition);
                if (definition.trail) {
                    // At equal depth, a trail goes under its particles.
                    entries.push_back({pass, render.layer, true, rank++, true, style + 1, &instance, &emitter});
                    if (!isReserved) trails.expect(emitter);
                }
                if (render.light > 0) lightCapacity += LightGatherer::mostLights;
                entries.push_back({pass, render.layer, isBlock, rank++, false, style, &instance, &emitter});
                hasGpuEmitters = hasGpuEmitters || (emitter.onGpu && emitter.isActive());
                capacity += emitter.storage.capacity();
                lookCapacity += LookMaker::varies(emitter, table.styles[style]) ? emitter.storage.capacity() + 2 : 2;
                style += definition.trail ? 2U : 1U;
            }
        }
        if (!std::is_sorted(entries.begin(), entries.end())) std::sort(entries.begin(), entries.end());
        arrangement.clear(workspace.simd, isReserved ? 0 : capacity, entries.size());
        keepRoom(lights, lightCapacity);
        if (!isReserved) keepRoom(looks, lookCapacity);
    }

    void packParticles(const Entry& entry, const ViewCamera& camera) {
        const EmitterProgram& program = *entry.emitter->program;
        const Sort sort = entry.render().sort;
        const bool varies = LookMaker::varies(*entry.emitter, table.styles[entry.style]);
        const bool goesByAge = sort == Sort::OldestFirst || sort == Sort::NewestFirst;
        const std::uint32_t firstOverride = table.addTextureOverrides(*entry.emitter);
        const auto shared = static_cast<std::uint32_t>(looks.size());
        Packed& packed = arrangement.packed;
        forEachBlockOf(entry, [&](const DrawnBlock& block) {
            if (!varies && looks.size() == shared)
                looks.push_back(LookMaker::shared(program, block.context->inputs, block.scale, entry.style));
            std::size_t next = packed.count;
            const BlockBits seen = pack(block, camera, program, shared, packed);
            if (next == packed.count || (!varies && !goesByAge)) return;
            const LookMaker lookOf(block, program, camera, table.styles, entry.style, firstOverride);
            for (std::size_t word = 0; word < seen.size(); word++) {
                forEachBit(seen[word], word * 64, [&](std::size_t i) {
                    if (varies) {
                        packed.billboards.data()[next].look = static_cast<std::uint32_t>(looks.size());
                        looks.push_back(lookOf(i));
                    }
                    if (goesByAge) {
                        const float age = sort == Sort::OldestFirst ? block.age(i) : -block.age(i);
                        *packed.keyAt(next) = fallingKey(age);
                    }
                    next++;
                });
            }
        });
    }

    Batch batchOf(const Entry& entry) {
        if (entry.isTrail) return {entry.pass, Batch::Geometry::Trails};
        const RenderDef& render = entry.render();
        Batch batch{.pass = entry.pass,
                    .geometry = render.mesh.isEmpty() ? Batch::Geometry::Quads : Batch::Geometry::Meshes};
        if (render.material || !render.mesh.isEmpty()) batch.render = &render;
        if (!render.material) return batch;
        batch.user = {entry.emitter->program->name, entry.instance->handle,
                      !entry.instance->effect.file().path.empty()};
        table.addUniforms(*entry.instance, *entry.emitter, batch);
        const double ticks = static_cast<double>(entry.emitter->ticks) +
                             ticksAhead(*entry.instance, *entry.emitter, simulation->state.now());
        batch.time = static_cast<float>(ticks / entry.emitter->tickRate);
        return batch;
    }

    void endBlock(const Entry& entry, const Batch& batch, std::uint32_t key) {
        if (hasGpuEmitters) return plan.addLocal(arrangement, entry.render().sort, entry.rank, key, batch);
        arrangement.endBlock(batch, entry.render().sort, key, entry.rank);
    }

    void addParticles(const Entry& entry, const ViewCamera& camera) {
        const Packed& packed = arrangement.packed;
        const std::size_t first = packed.count;
        packParticles(entry, camera);
        if (!entry.isBlock)
            return hasGpuEmitters ? plan.addLocal(arrangement, Sort::Depth, entry.rank)
                                  : arrangement.endLoose(entry.rank);

        std::optional<Box> box;
        for (std::size_t i = first; i < packed.count; i++)
            include(box, packed.billboards.data()[i].position, packed.billboards.data()[i].position);
        if (box) endBlock(entry, batchOf(entry), keyOfBlock(entry, *box, camera));
    }

    void addTrails(const Entry& entry, const ViewCamera& camera) {
        forEachBlockOf(entry, [&](const DrawnBlock& block) { trails.gather(block, *entry.emitter); });
        Batch batch = batchOf(entry);
        batch.first = static_cast<std::uint32_t>(trails.points.size());
        const std::optional<Box> box =
            trails.finish(*entry.instance, *entry.emitter, camera, static_cast<std::uint32_t>(looks.size()));
        if (!box) return;
        batch.count = static_cast<std::uint32_t>(trails.points.size()) - batch.first;
        looks.push_back({.style = entry.style, .scale = entry.emitter->frame.scale});
        endBlock(entry, batch, keyOfBlock(entry, *box, camera));
    }

    void addGpuEmitter(const Entry& entry, const GpuEmitter& onGpu, const ViewCamera& camera) {
        const Instance& instance = *entry.instance;
        const Emitter& emitter = *entry.emitter;
        const EmitterRows& all = instance.emitters;
        // The emitter's parents may have given it particles that haven't been reported yet.
        const std::vector<std::size_t>& group = instance.program().groups[emitter.program->group].members;
        if (emitter.isAsleep ||
            std::none_of(group.begin(), group.end(), [&all](std::size_t member) { return all[member].isActive(); }))
            return;

        const Viewpoint viewpoint(instance, emitter, simulation->state.now());
        const GpuDrawStyle styled{entry.style, table.addTextureOverrides(emitter),
                                  static_cast<std::uint32_t>(looks.size()), entry.isTrail};
        looks.push_back(entry.isTrail ? Look{.style = entry.style, .scale = emitter.frame.scale}
                                      : LookMaker::shared(*emitter.program, instance.samples(emitter),
                                                          viewpoint.frame.scale, entry.style));
        plan.sources.push_back(describeGpuEmitter(plan.inputs, workspace, *simulation, instance, emitter, viewpoint,
                                                  camera, styled, table));
        const Box box = onGpu.bounds.value_or(Box{entry.pose().origin, entry.pose().origin});
        plan.addGpuEmitter(entry.rank, entry.isBlock ? std::optional(keyOfBlock(entry, box, camera)) : std::nullopt,
                           batchOf(entry));
    }

    void addLights(const Entry& entry) {
        if (const Boxed<GpuEmitter>& onGpu = entry.emitter->onGpu) {
            lights.insert(lights.end(), onGpu->lights.begin(), onGpu->lights.begin() + onGpu->lightCount);
            return;
        }
        LightGatherer gatherer;
        forEachBlockOf(entry, [&](const DrawnBlock& block) { gatherer.gather(block, entry.render().light); });
        gatherer.finish(lights);
    }

    void addLayer(std::span<const Entry> layer, const ViewCamera& layerCamera) {
        bool isOrderless = true;
        for (const Entry& entry : layer) {
            if (entry.render().light > 0 && !entry.isTrail && entry.pass != Batch::Pass::Overlay) addLights(entry);
            std::optional<ViewCamera> wider;
            if (entry.render().minPixels > 0) wider = layerCamera.widenedBy(entry.render().minPixels);
            const ViewCamera& camera = wider ? *wider : layerCamera;
            if (isCulled(entry, camera)) continue;
            isOrderless = isOrderless && onlyAdds(entry.render());
            if (entry.emitter->onGpu) {
                addGpuEmitter(entry, *entry.emitter->onGpu, camera);
            } else {
                entry.isTrail ? addTrails(entry, camera) : addParticles(entry, camera);
            }
        }
        if (hasGpuEmitters) return plan.endLayer(layer.front().pass, isOrderless, arrangement.batches);
        arrangement.endLayer(layer.front().pass, isOrderless);
    }
};

DrawList::DrawList() : data_(std::make_unique<Data>()) {}

DrawList::~DrawList() = default;

void DrawList::reserve(const DrawCapacity& capacity) {
    Data& data = *data_;
    const std::size_t parts = 2 * capacity.emitters;  // The particles of each, and their trails.
    data.entries.reserve(parts);
    data.arrangement.reserve(capacity.billboards + blockSize, parts);
    data.looks.reserve(capacity.billboards + parts);
    data.lights.reserve(capacity.emitters * LightGatherer::mostLights);
    data.table.reserve(capacity.emitters);
    data.trails.reserve(capacity.trailPoints);
    data.workspace.batches.reserve(capacity.billboards);
    data.isReserved = true;
}

void DrawList::build(const World& world, const View& view) {
    Data& data = *data_;
    if (view.lights.data() != data.viewLights.data()) data.viewLights.assign(view.lights.begin(), view.lights.end());
    data.view = view;
    data.view.lights = data.viewLights;
    data.lights.clear();
    data.looks.clear();
    data.table.clear();
    data.trails.clear();
    data.entries.clear();
    data.plan.clear();
    data.hasGpuEmitters = false;
    const CallGuard::Busy busy(Simulation::of(world).guard);
    data.simulation = &Simulation::of(world);
    data.plan.world = data.simulation->identity;
    data.plan.worldOrigin = data.simulation->state.origin;
    data.workspace.simd = data.simulation->workers.workspaces.front().simd;

    data.listEntries();
    const ViewCamera camera{view};
    for (auto first = data.entries.begin(); first != data.entries.end();) {
        const auto last = std::find_if(first, data.entries.end(), [first](const Entry& entry) {
            return entry.pass != first->pass || entry.layer != first->layer;
        });
        data.addLayer({first, last}, first->pass == Batch::Pass::Overlay ? ViewCamera::ofOverlay() : camera);
        first = last;
    }
}

const GpuDrawPlan& GpuDrawPlan::of(const DrawList& list) { return list.data_->plan; }

std::span<const Batch> DrawList::batches() const { return data_->arrangement.batches; }

std::span<const Billboard> DrawList::billboards() const {
    return {data_->arrangement.packed.sorted.data(), data_->arrangement.packed.count};
}

std::span<const TrailPoint> DrawList::trailPoints() const { return data_->trails.points; }

std::span<const Look> DrawList::looks() const { return data_->looks; }

std::span<const Style> DrawList::styles() const { return data_->table.styles; }

std::span<const UniformSetting> DrawList::uniforms() const { return data_->table.uniforms.settings; }

std::span<const Light> DrawList::lights() const { return data_->lights; }

const View& DrawList::view() const { return data_->view; }

}  // namespace mote
