#include "gpu_launcher.h"

namespace mote::detail {

void Launcher::bind(const InputRange& range, std::optional<std::size_t> look) const {
    // A block's size is rounded up to whole words.
    const auto bindBlock = [this](GLuint binding, std::size_t first, std::size_t bytes) {
        inputs_.bind(GL_UNIFORM_BUFFER, binding, first * sizeof(Word), (bytes + 15) / 16 * 16);
    };
    bindBlock(0, range.tick, sizeof(glsl::TickInputs));
    if (look) bindBlock(1, *look, sizeof(glsl::LookInputs));
    inputs_.bind(GL_SHADER_STORAGE_BUFFER, WordsBinding, range.table * sizeof(Word),
                 (range.end - range.table) * sizeof(Word));
}

const gl::Program& Launcher::use(const FusedKernel& kernel, const GpuPool& pool, std::uint32_t stage,
                                 std::span<const UniformSetting> uniforms) const {
    const gl::Program& program = device.use(kernel.shared->program, stage);
    pool.bind(program);
    program.set("moteComponents", kernel.components);
    kernel.shared->uniforms.apply(uniforms, textures_);
    return program;
}

const gl::Program& Launcher::use(Kernel kernel, const GpuPool& pool, std::uint32_t stage) const {
    const gl::Program& program = device.use(kernel, stage);
    pool.bind(program);
    return program;
}

}  // namespace mote::detail
