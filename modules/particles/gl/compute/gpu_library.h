#pragma once

#include <string>
#include <vector>

#include "gl_program.h"

/// The text of the compute shaders, and the numbers that they share with the C++.
namespace mote::detail {

// clang-format off
#define MOTE_COUNTERS(X) \
    /* Slots in use: at the start of the tick, by the last births, and both. `Dead` counts among the first. */ \
    X(Alive) X(Born) X(Slots) X(Dead) \
    /* Totals, which wrap around. */ \
    X(Spawned) X(Dropped) X(Overflowed) X(LostTriggers) \
    /* The lengths of the pool's lists, each with a copy from before the kernel that adds to the list. */ \
    X(Triggers) X(TriggerBase) X(SpawnBatches) X(SpawnBatchBase) X(Wanted) X(WantedBase) \
    X(NextSubInstances) X(SubInstanceBase) X(SubInstances) \
    /* The births that come before the first spawn batch that found no room. */ \
    X(Placeable) \
    /* Children share the budget: this pool's part of `Children`, and the other pools'. */ \
    X(IsChild) X(Charged) X(Others) \
    /* Of the whole world, so only in its first slot, which no pool has. */ \
    X(Events) X(EventBase) X(Children)
// clang-format on

/// Each pool has one slot of these counters in its world's buffer.
namespace counter {

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration.
#define MOTE_ENUMERATOR(name) name,
enum : std::uint32_t { MOTE_COUNTERS(MOTE_ENUMERATOR) Bounds = 24, Lights = 32, PerPool = 96 };

}  // namespace counter

/// The storage bindings. A kernel has at most eight, so some have several uses.
enum Binding : GLuint {
    StateBinding = 0,
    WordsBinding = 1,
    KeysBinding = 1,
    CountsBinding = 2,
    WorkBinding = 3,
    TriggersBinding = 4,
    PairsBinding = 4,
    BatchesBinding = 5,
    EventsBinding = 5,
    ItemsBinding = 5,
    SortedBinding = 5,
    MeshBinding = 6,
    SubInstancesBinding = 6,
    OutputBinding = 6,
    NextSubInstancesBinding = 7,
    SpareBinding = 7,
    PlanBinding = 7,
};

inline constexpr std::size_t wordsPerTrigger = 7;
inline constexpr std::size_t wordsPerSpawnBatch = 7;
inline constexpr std::size_t wordsPerTrailVertex = 5;
inline constexpr std::size_t workHeader = 1024;
inline constexpr std::size_t sortBlock = 4096;
/// Kernels whose invocations work together have 256 in a group. The others have this many.
inline constexpr std::size_t groupSize = 64;

enum class Kernel {
    // The same for every emitter.
    Scan,
    CountDigits,
    SortDigits,
    Compact,
    Edit,
    Tally,
    Events,
    Plan,
    Local,
    Gather,
    Cut,
    Looks,
    Lights,
    Trails,
    Ribbons,
    // These call an emitter's own GLSL.
    Birth,
    Step,
    WatchedStep,
    Billboards,
    TrailVertices,
};

inline constexpr std::size_t sharedKernels = static_cast<std::size_t>(Kernel::Birth);

/// The kernel's source, in pieces. An emitter's own GLSL goes in before the last piece.
std::vector<gl::Source> piecesOf(Kernel kernel);

}  // namespace mote::detail
