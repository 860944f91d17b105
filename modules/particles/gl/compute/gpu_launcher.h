#pragma once

#include "gl_grab.h"
#include "gpu_pool.h"

namespace mote::detail {

/// The depth that a view of a world had, for particles to collide with.
struct DepthCopy {
    explicit DepthCopy(const gl::Context& context) : texture(context, gl::Grab::Of::Depth) {}

    /// For the kernel in use, of an emitter that collides with the depth. `origin` is the world's at that moment.
    void bind(const gl::Program& program, glm::dvec3 origin) const;

    gl::Grab texture;
    glm::mat4 fromWorld{1};
    bool isReversed = false;
    glm::dvec3 worldOrigin{0};
    glm::ivec4 viewport{0};  ///< Empty if no depth has been copied.
};

/// Sets up the kernels that read an `InputList`.
class Launcher {
public:
    Launcher(Device& itsDevice, MaterialTextures& textures)
        : device(itsDevice), textures_(textures), inputs_(device.context) {}

    Device& device;

    void upload(const InputList& inputs) { inputs_.replace(inputs.words); }
    /// Binds a part of the last upload, with the `LookInputs` at `look`.
    void bind(const InputRange& range, std::optional<std::size_t> look = {}) const;

    /// Puts the kernel's program in use, bound to this pool.
    const gl::Program& use(const FusedKernel& kernel, const GpuPool& pool, std::uint32_t stage = 0,
                           std::span<const UniformSetting> uniforms = {}) const;
    const gl::Program& use(Kernel kernel, const GpuPool& pool, std::uint32_t stage = 0) const;

private:
    MaterialTextures& textures_;
    gl::Store inputs_;
};

}  // namespace mote::detail
