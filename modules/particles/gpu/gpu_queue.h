#pragma once

#include "gpu_transfer.h"

namespace mote::detail {

/// Identifies a row on the GPU, with the layout and the room that it needed when a command was recorded.
struct RowRef {
    std::uint64_t id = 0;
    Effect effect;  ///< Keeps the program alive.
    const EmitterProgram* program = nullptr;
    ArrayLayout layout{};
    std::size_t room = 0;  ///< Slots wanted: for the emitter's own emission, all that can be alive at once.
    std::size_t subInstanceRoom = 0;
    std::size_t likely = 0;  ///< The particle count, as far as the CPU knows.

    static RowRef of(const Instance& instance, const Emitter& emitter, std::size_t births = 0);
};

/// What is needed to turn one of the GPU's triggers into an `Event`.
struct EventOrigin {
    EffectHandle handle{};
    std::uint64_t tag = 0;
    std::uint32_t emitter = 0;
    Color tint{};
    double worldTime = 0;
    double worldTickSeconds = 0;
    float start = 1;
    float end = 1;
    glm::dvec3 worldOrigin{0};
    bool isOverlay = false;  ///< An overlay's events stay where they are when the origin shifts.
};

struct Command {
    enum class Kind {
        Upload,
        Edit,
        Emit,  ///< Adds particles between ticks.
        Tick,  ///< Steps the particles, and adds and steps the newborn.
    };

    Kind kind = Kind::Tick;
    RowRef target;
    std::uint32_t inputs = 0;      ///< The index of the `glsl::Tick` or `glsl::Edit` among the queue's inputs.
    std::uint32_t birthCount = 0;  ///< Births from the emitter's own emission.
    WhenMask watched = 0;
    WhenMask reported = 0;
    std::uint32_t origin = 0;  ///< In the queue's `origins`. Only set for events or for depth collisions.
    bool clears = false;       ///< This and the next two are an edit's.
    bool clearsSubInstances = false;
    bool evicts = false;
    bool isPlanned = false;  ///< The row is a sub-emitter that may spawn in this tick.
    /// In the queue's `parents`: each link's row. Empty if the child neither spawns nor tracks them.
    Slice parents{};
    Slice uniforms{};
    std::shared_ptr<const MeshSampler> mesh{};
    std::shared_ptr<const Transfer> transfer{};

    [[nodiscard]] bool hasParents() const { return parents.end > parents.begin; }
};

/// A world has no OpenGL context, so it records commands for the GPU here, and a renderer runs them.
class GpuQueue {
public:
    std::vector<Command> commands;
    InputList inputs;
    std::vector<std::uint64_t> parents;
    std::vector<EventOrigin> origins;
    UniformList uniforms;
    /// What the budget has been charged for all children on the GPU. The GPU has the true counts, and divides this room
    /// itself.
    std::size_t childLoad = 0;

    void clear();
    [[nodiscard]] std::size_t bytes() const {
        return commands.size() * sizeof(Command) + inputs.words.size() * sizeof(Word);
    }

    /// Gives the emitter a row on the GPU, and hands over its particles. Its attached children must still have their
    /// sub-emitter instances.
    void upload(const Instance& instance, Emitter& emitter);
    void flushEdits(const Instance& instance, Emitter& emitter);
    /// `request` has the births of the emitter's own emission. `worldRoom` limits a child's births.
    void tick(Workspace& workspace, const TickInfo& tick, const SpawnRequest& request, std::size_t worldRoom);
    /// Spawns between ticks. The particles are placed by `frame`, and their trails start from `newest`.
    void emit(Workspace& workspace, const Surroundings& surroundings, const SpawnRequest& request, const Frame& frame,
              const Frame& newest);

private:
    Command& addBirths(Command::Kind kind, const SpawnRequest& request);

    std::uint64_t lastId_ = 0;
};

}  // namespace mote::detail
