#pragma once

#include "gl_grab.h"
#include "gpu_row.h"

namespace mote::detail {

/// A copy of a view's depth buffer, for particles to collide with.
struct DepthCopy {
    explicit DepthCopy(const gl::Context& itsContext) : context(itsContext), texture(context, gl::Grab::Of::Depth) {}

    /// Binds the depth for the kernel in use. `origin` is the world's origin at the time of the kernel's inputs.
    void bind(const gl::Program& program, glm::dvec3 origin) const;

    const gl::Context& context;
    gl::Grab texture;
    glm::mat4 fromWorld{1};
    bool isReversed = false;
    glm::dvec3 worldOrigin{0};
    glm::ivec4 viewport{0};  ///< Empty if no depth has been copied.
};

/// What a dispatch of `Kernel::Tick` does. The newborn are stepped too, unless their `BirthMode` says otherwise.
struct TickPass {
    bool stepsOld = false;
    bool spawns = false;
    bool isPlanned = false;
    bool isAdmitted = false;

    void apply(const gl::Program& program) const;
};

/// Sets up the kernels that have an emitter's own GLSL.
class Launcher {
public:
    Launcher(Device& itsDevice, MaterialTextures& textures) : device(itsDevice), textures_(textures) {}

    Device& device;

    /// Puts the kernel's program in use, for rows whose particles are in the same buffer as `row`'s.
    const gl::Program& use(const FusedKernel& kernel, const GpuRow& row,
                           std::span<const UniformSetting> uniforms = {}) const;

private:
    MaterialTextures& textures_;
};

/// Whether two rows give a `shader` affector the same uniforms, so that they can share a dispatch.
bool areSame(std::span<const UniformSetting> a, std::span<const UniformSetting> b);

}  // namespace mote::detail
