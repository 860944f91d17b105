#include <mote/draw_list.h>

#include "buffer.h"
#include "pack.h"
#include "simulation.h"

namespace mote {

using namespace detail;

struct DrawList::Data {
    struct StyledEffect {
        Effect effect;  ///< Keeps its styles alive.
        std::uint32_t firstStyle = 0;
    };

    View view;
    std::vector<StyledEffect> effects;  ///< By address.
    std::vector<const RenderDef*> styles;
    Buffer<Billboard> sorted;

    Workspace workspace{InstructionSet::best()};
    Packed packed;
    Buffer<Billboard> unsorted;
    Buffer<std::uint32_t> ids;
    Buffer<SortItem> order;
    Buffer<SortItem> spare;
    std::vector<std::size_t> emitterEnds;

    std::uint32_t firstStyleOf(const Effect& effect) {
        const EffectProgram* program = &EffectProgram::of(effect);
        const auto found = std::lower_bound(effects.begin(), effects.end(), program,
                                            [](const StyledEffect& known, const EffectProgram* wanted) {
                                                return std::less<>()(&EffectProgram::of(known.effect), wanted);
                                            });
        if (found != effects.end() && &EffectProgram::of(found->effect) == program) return found->firstStyle;
        const auto first = static_cast<std::uint32_t>(styles.size());
        effects.insert(found, {effect, first});
        for (const EmitterProgram& emitter : program->emitters) styles.push_back(&emitter.definition->render);
        return first;
    }

    void reserve(std::size_t capacity) {
        unsorted.reserve(capacity, packed.count);
        ids.reserve(capacity, packed.count);
        order.reserve(capacity, packed.count);
        spare.reserve(capacity);
        sorted.reserve(capacity);
        packed = {unsorted.data(), ids.data(), order.data(), packed.count};
    }

    /// Slots change as particles die, so ties go by what doesn't: the emitter, and then the id.
    void sort() {
        const auto rank = [this](std::uint32_t index) {
            return std::pair(std::upper_bound(emitterEnds.begin(), emitterEnds.end(), index), packed.ids[index]);
        };
        sortByKey({packed.order, packed.count}, spare.data(),
                  [&rank](std::uint32_t a, std::uint32_t b) { return rank(a) < rank(b); });
        for (std::size_t i = 0; i < packed.count; i++) sorted.data()[i] = packed.billboards[indexOf(packed.order[i])];
    }
};

DrawList::DrawList() : data_(std::make_unique<Data>()) {}

DrawList::~DrawList() = default;

void DrawList::build(const World& world, const View& view) {
    const Simulation& simulation = Simulation::of(world);
    const WorldState& state = simulation.state;
    Data& data = *data_;
    data.view = view;
    data.effects.clear();
    data.styles.clear();
    data.emitterEnds.clear();
    data.packed.count = 0;
    data.workspace.simd = simulation.stepper.workspaces.front().simd;

    // Room for all that the emitters have room for, so that their counts can rise without it growing.
    std::size_t capacity = 2 * blockSize;
    for (const std::uint32_t slot : state.listed) {
        for (const Emitter& emitter : state.instances[slot].emitters) capacity += emitter.storage.capacity();
    }
    data.reserve(capacity);

    const Lens camera{view, Frustum(view)};
    for (const std::uint32_t slot : state.listed) {
        const Instance& instance = state.instances[slot];
        if (!instance.isRunning) continue;
        std::uint32_t style = data.firstStyleOf(instance.effect);
        for (const Emitter& emitter : instance.emitters) {
            forEachBlock(data.workspace, simulation.surroundings, instance, emitter, simulation.now(),
                         [&](const DrawnBlock& block) {
                             data.reserve(data.packed.count + block.count);
                             pack(block, camera, *data.styles[style], style, data.packed);
                         });
            data.emitterEnds.push_back(data.packed.count);
            style++;
        }
    }
    data.sort();
}

std::span<const Billboard> DrawList::billboards() const { return {data_->sorted.data(), data_->packed.count}; }

std::span<const RenderDef* const> DrawList::styles() const { return data_->styles; }

const View& DrawList::view() const { return data_->view; }

}  // namespace mote
