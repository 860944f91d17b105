#pragma once

#include <vector>

#include "gl_program.h"
#include "gpu_jobs.h"
#include "programs.h"

/// The text of the compute shaders.
namespace mote::detail {

/// The storage buffer bindings. Each is host state that has to be saved, so most serve several purposes.
enum Binding : GLuint {
    StateBinding = 0,
    LocalKeysBinding = 0,
    CountsBinding = 1,
    WorkBinding = 2,
    JobsBinding = 3,
    TriggersBinding = 4,
    OrderBinding = 4,
    MeasurementsBinding = 4,
    BatchesBinding = 5,
    EventsBinding = 5,
    ItemsBinding = 5,
    MeshBinding = 6,
    SubInstancesBinding = 6,
    SpareBinding = 6,
    OutputBinding = 6,
    BindingCount = 7,
};

/// The `InputList` is a buffer texture. Kernels read it in many places, and with a storage buffer llvmpipe takes four
/// times as long to compile them.
inline constexpr Unit inputsUnit = LooksUnit;

/// Invocations in a work group. The sort's groups have `digitCount` instead.
inline constexpr std::size_t groupSize = 64;
inline constexpr std::size_t digitCount = 256;
inline constexpr std::size_t sortTile = 4096;

#define MOTE_FOLLOW_STAGES(X) X(Clear) X(Insert) X(Carry)
MOTE_GLSL_ENUM(FollowStage, MOTE_FOLLOW_STAGES)

enum class Kernel {
    // The same for every emitter.
    Scan,
    Compact,
    Edit,
    Admit,
    Events,
    Plan,
    Follow,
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
