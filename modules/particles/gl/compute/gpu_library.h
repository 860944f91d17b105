#pragma once

#include <vector>

#include "gl_program.h"
#include "gpu_jobs.h"

/// The text of the compute shaders.
namespace mote::detail {

/// The storage bindings. A kernel may have eight, so the last three have several uses.
enum Binding : GLuint {
    StateBinding = 0,
    LocalKeysBinding = 0,
    WordsBinding = 1,
    CountsBinding = 2,
    WorkBinding = 3,
    JobsBinding = 4,
    TriggersBinding = 5,
    OrderBinding = 5,
    MeasurementsBinding = 5,
    BatchesBinding = 6,
    EventsBinding = 6,
    ItemsBinding = 6,
    MeshBinding = 7,
    SubInstancesBinding = 7,
    SpareBinding = 7,
    OutputBinding = 7,
    BindingCount = 8,
};

/// Invocations in a work group, but for the sort's, which has one for each digit.
inline constexpr std::size_t groupSize = 64;
inline constexpr std::size_t digitCount = 256;
inline constexpr std::size_t sortTile = 4096;

enum class Kernel {
    // The same for every emitter.
    Scan,
    Compact,
    Edit,
    Admit,
    Events,
    Plan,
    Lights,
    Place,
    Tiles,
    CountDigits,
    SortDigits,
    Local,
    Cut,
    Looks,
    Trails,
    Ribbons,
    // These call an emitter's own GLSL.
    Tick,
    WatchedTick,
    Measure,
    Billboards,
    TrailVertices,
};

inline constexpr std::size_t sharedKernels = static_cast<std::size_t>(Kernel::Tick);

/// The kernel's source, in pieces. An emitter's own GLSL follows.
const std::vector<gl::Source>& piecesOf(Kernel kernel);

}  // namespace mote::detail
