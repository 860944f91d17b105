#include "finish_pass.h"

#include "gl_state_guard.h"

namespace mote::detail {
namespace {

constexpr std::string_view finishShader =
#include "finish.glsl.inc"
    ;

/// Halving stops at this height, so that the glow is equally wide in a picture of any size.
constexpr int coarsestHeight = 12;

void cover(const gl::Target& target, const gl::Target& source) {
    target.bind();
    glBindTexture(GL_TEXTURE_2D, source.texture());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace

FinishPass::FinishPass(const gl::Context& context)
    : context_(context),
      shrink_(context, {{.text = "#define SHRINK"}, {"finish.glsl", finishShader}}),
      spread_(context, {{.text = "#define SPREAD"}, {"finish.glsl", finishShader}}),
      combine_(context, {{"finish.glsl", finishShader}}),
      noVertices_(context) {}

void FinishPass::blur(const gl::Target& light, float exposure) {
    if (std::exchange(size_, light.size()) != light.size()) {
        levels_.clear();
        for (glm::ivec2 size = size_; levels_.empty() || size.y >= 2 * coarsestHeight;) {
            size = glm::max(size / 2, 1);
            levels_.emplace_back(context_, size, GL_RGBA16F, false);
        }
    }
    shrink_.use();
    shrink_.set("exposure", exposure);
    for (std::size_t i = 0; i < levels_.size(); i++) {
        shrink_.set("isFirst", i == 0);
        cover(levels_[i], i == 0 ? light : levels_[i - 1]);
    }
    spread_.use();
    context_.state().blend(GL_ONE, GL_ONE, GL_ONE, GL_ONE);
    for (std::size_t i = levels_.size() - 1; i > 0; i--) cover(levels_[i - 1], levels_[i]);
    context_.state().stopBlending();
}

void FinishPass::draw(const gl::Target& light, const gl::Target& picture, const PictureSettings& settings,
                      bool isOpaque) {
    glBindVertexArray(noVertices_);
    glActiveTexture(GL_TEXTURE0);
    blur(light, settings.exposure);
    combine_.use();
    combine_.set("glow", 1);
    combine_.set("isOpaque", isOpaque);
    combine_.set("exposure", settings.exposure);
    combine_.set("bloom", settings.bloom / static_cast<float>(levels_.size()));
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, levels_.front().texture());
    glActiveTexture(GL_TEXTURE0);
    cover(picture, light);
}

}  // namespace mote::detail
