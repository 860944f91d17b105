#include "gpu_launcher.h"

#include <glm/gtc/matrix_transform.hpp>

#include "programs.h"

namespace mote::detail {

void DepthCopy::bind(const gl::Program& program, glm::dvec3 origin) const {
    activate(SceneDepthUnit);
    texture.bind();
    const glm::dmat4 shifted = glm::translate(glm::dmat4(fromWorld), origin - worldOrigin);
    program.set("moteFarthestDepth", isReversed ? 0.0F : 1.0F);
    program.set("moteDepthFromWorld", glm::mat4(shifted));
    program.set("moteDepthToWorld", glm::mat4(glm::inverse(shifted)));
    program.set("moteDepthViewport", glm::vec4(viewport));
}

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
