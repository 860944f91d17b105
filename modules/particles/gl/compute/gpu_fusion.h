#pragma once

#include <map>

#include "gpu_device.h"
#include "program.h"
#include "user_uniforms.h"

namespace mote::detail {

struct FusedProgram {
    gl::Program program;
    UserUniforms uniforms{};
};

/// A kernel with an emitter's own GLSL in it.
struct FusedKernel {
    std::shared_ptr<const FusedProgram> shared{};
    std::vector<glm::uvec2> components{};  ///< For each call of a hook: its component's number and first field.
};

struct EmitterKernels {
    FusedKernel tick, measure, billboards;
    mutable FusedKernel watchedTick;  ///< Use `Fusion::watchedTickOf`.
    FusedKernel trailVertices;        ///< Only with a trail.
};

/// Fuses an emitter's shape and affectors into kernels, and compiles each text once. The text holds none of the
/// emitter's values, so emitters with the same affectors share kernels.
class Fusion {
public:
    explicit Fusion(Device& device) : device_(device) {}

    /// GLSL that doesn't compile is reported once. A `shader` affector then falls back to its last version that
    /// compiled, or else is left out. If the kernels still don't compile, the result is empty.
    std::optional<EmitterKernels> find(const Effect& effect, const EmitterProgram& emitter);
    /// The tick kernel that also records triggers. Most emitters never need it, so it is compiled when the game first
    /// asks for events. Null if the driver refuses it.
    const FusedKernel* watchedTickOf(const EmitterKernels& kernels, const EmitterProgram& emitter);

private:
    std::optional<EmitterKernels> fuse(const EmitterProgram& emitter, const ShaderAffector& shader);
    FusedKernel fuse(Kernel kernel, const EmitterProgram& emitter, const ShaderAffector& shader);

    Device& device_;
    /// By their text. Null for a text that doesn't compile.
    std::map<std::string, std::shared_ptr<const FusedProgram>> kernels_;
    /// The last `shader` that compiled, by the file and the name of its emitter.
    std::map<std::string, ShaderAffector> lastGood_;
};

}  // namespace mote::detail
