#include "dual_source.h"

#include "gl_detour.h"

namespace mote::detail {
namespace {

constexpr std::string_view probeShader =
#include "dual_source.glsl.inc"
    ;

}  // namespace

bool blendsTwoSources(const gl::Context& context, const DrawCalls& calls) {
    if (gl::integerOf(GL_MAX_DUAL_SOURCE_DRAW_BUFFERS) < 1) return false;
    std::optional<gl::Program> program;
    try {
        program = gl::Program(context, {coverShader(), {"dual_source.glsl", probeShader}});
    } catch (const Error&) {
        return false;
    }
    gl::StateGuard& state = context.state();
    gl::TargetFacts host;
    const gl::Detour detour(host);
    const gl::Framebuffer framebuffer(context);
    const gl::Texture texture(context);
    state.prepareUploads();
    state.prepareReading();
    state.activate(SceneColorUnit, GL_TEXTURE_2D);
    gl::Detour::drawTo(framebuffer, {1, 1});
    gl::attachNew(texture, GL_RGBA8, {1, 1});

    const glm::vec4 background(0.8F, 0.6F, 0.4F, 1);
    const glm::vec4 added(0.1F, 0.2F, 0.3F, 0.4F);
    const glm::vec4 kept(0.25F, 0.5F, 0.75F, 0.2F);
    glClearBufferfv(GL_COLOR, 0, &background.r);
    program->use();
    program->set("added", added);
    program->set("kept", kept);
    state.blend(GL_ONE, GL_SRC1_COLOR, GL_ONE, GL_SRC1_ALPHA);
    calls.coverViewport();
    glUseProgram(0);

    glm::u8vec4 pixel(0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel.r);
    return glm::distance(glm::vec4(pixel) / 255.0F, added + background * kept) < 0.02F;
}

}  // namespace mote::detail
