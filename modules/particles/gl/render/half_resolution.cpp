#include "half_resolution.h"

namespace mote::detail {
namespace {

constexpr gl::Source halfResolutionShader{
    "half_resolution.glsl",
#include "half_resolution.glsl.inc"
};

}  // namespace

HalfResolution::HalfResolution(const gl::Context& context, const DrawCalls& calls)
    : context_(context),
      calls_(calls),
      shrink_(context, {{.text = "#define SHRINKS"}, coverShader(), halfResolutionShader}),
      enlarge_(context, {coverShader(), halfResolutionShader}),
      color_(context),
      depthBuffer_(context),
      depthCopy_(context),
      colorTarget_(context),
      depthTarget_(context) {}

void HalfResolution::grow() {
    room_ = glm::max(room_, size_);
    context_.state().prepareUploads();
    context_.state().activate(SceneColorUnit, GL_TEXTURE_2D);
    gl::Detour::drawTo(depthTarget_, size_);
    gl::attachNew(depthBuffer_, GL_DEPTH_COMPONENT32F, room_);
    gl::attachNew(depthCopy_, GL_R32F, room_);
    gl::Detour::drawTo(colorTarget_, size_);
    gl::attachNew(color_, GL_RGBA16F, room_);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depthBuffer_, 0);
    glBindTexture(GL_TEXTURE_2D, 0);
}

void HalfResolution::setViewports(const gl::Program& program, gl::TargetFacts& host) const {
    program.use();
    program.set("depths", int{SceneDepthUnit});
    program.set("colors", int{SceneColorUnit});
    program.set("viewport", glm::vec4(host.viewport()));
    program.set("halfSize", glm::vec2(size_));
}

glm::ivec4 HalfResolution::begin(gl::TargetFacts& host, const Depth& depth) {
    const glm::ivec4 viewport = host.viewport();
    size_ = glm::clamp((glm::ivec2(viewport.z, viewport.w) + 1) / 2, 1, context_.limits.textureSide);
    detour_.emplace(host);
    if (glm::max(room_, size_) != room_) grow();
    if (depth.isBound) {
        gl::Detour::drawTo(depthTarget_, size_);
        context_.state().stopBlending();
        glDepthFunc(GL_ALWAYS);
        glDepthMask(GL_TRUE);
        setViewports(shrink_, host);
        calls_.coverViewport();
        glDepthMask(GL_FALSE);
        context_.state().activate(SceneDepthUnit, GL_TEXTURE_2D, 0);
        glBindTexture(GL_TEXTURE_2D, depthCopy_);
    }
    gl::Detour::drawTo(colorTarget_, size_);
    const glm::vec4 nothing(0);
    glClearBufferfv(GL_COLOR, 0, &nothing.r);
    return {0, 0, size_};
}

void HalfResolution::end(gl::TargetFacts& host, const Depth& depth) {
    detour_.reset();
    context_.state().activate(SceneColorUnit, GL_TEXTURE_2D, 0);
    glBindTexture(GL_TEXTURE_2D, color_);
    context_.state().blend(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    setViewports(enlarge_, host);
    enlarge_.set("keepsEdges", depth.isTested);
    enlarge_.set("depthRows", depth.rows);
    for (const bool takesLower : {false, true}) {
        glDepthFunc(takesLower ? GL_GREATER : GL_LEQUAL);
        enlarge_.set("takesLower", takesLower);
        calls_.coverViewport();
    }
    glBindTexture(GL_TEXTURE_2D, 0);
}

}  // namespace mote::detail
