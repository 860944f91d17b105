#include "gpu_launcher.h"

#include <glm/gtc/matrix_transform.hpp>

#include "programs.h"

namespace mote::detail {

void DepthCopy::bind(const gl::Program& program, glm::dvec3 origin) const {
    context.state().activate(SceneDepthUnit, GL_TEXTURE_2D, 0);
    texture.bind();
    const glm::dmat4 shifted = glm::translate(glm::dmat4(fromWorld), origin - worldOrigin);
    program.set("moteFarthestDepth", isReversed ? 0.0F : 1.0F);
    program.set("moteDepthFromWorld", glm::mat4(shifted));
    program.set("moteDepthToWorld", glm::mat4(glm::inverse(shifted)));
    program.set("moteDepthViewport", glm::vec4(viewport));
}

void TickPass::apply(const gl::Program& program) const {
    program.set("moteStepsOld", stepsOld);
    program.set("moteSpawns", spawns);
    program.set("moteIsPlanned", isPlanned);
    program.set("moteIsAdmitted", isAdmitted);
    program.set("moteWritesTriggers", false);
}

const gl::Program& Launcher::use(const FusedKernel& kernel, const GpuRow& row,
                                 std::span<const UniformSetting> uniforms) const {
    const gl::Program& program = kernel.shared->program;
    program.use();
    program.set("moteComponents", kernel.components);
    kernel.shared->uniforms.apply(uniforms, textures_);
    row.state.bind(StateBinding);
    return program;
}

bool areSame(std::span<const UniformSetting> a, std::span<const UniformSetting> b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const UniformSetting& x, const UniformSetting& y) {
        return x.name == y.name && x.numbers == y.numbers && x.texture == y.texture;
    });
}

}  // namespace mote::detail
