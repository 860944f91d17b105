#include <mote/particle_renderer.h>

#include <cstddef>

#include "atlas.h"
#include "gl_program.h"
#include "gl_state_guard.h"

namespace mote {
namespace {

constexpr std::string_view billboardShader =
#include "billboard.glsl.inc"
    ;

template <class Item>
void upload(GLenum target, GLuint buffer, std::span<const Item> items) {
    glBindBuffer(target, buffer);
    // New storage each time, so that the driver needn't wait for the last frame's draw.
    glBufferData(target, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), GL_STREAM_DRAW);
}

}  // namespace

struct ParticleRenderer::Data {
    explicit Data(WarningHandler onWarning) : atlas(std::move(onWarning)) {
        glBindVertexArray(layout);
        glBindBuffer(GL_ARRAY_BUFFER, billboards);
        glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(Billboard), gl::offset(offsetof(Billboard, position)));
        glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(Billboard), gl::offset(offsetof(Billboard, size)));
        glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Billboard),
                              gl::offset(offsetof(Billboard, color)));
        glVertexAttribIPointer(3, 1, GL_UNSIGNED_INT, sizeof(Billboard), gl::offset(offsetof(Billboard, style)));
        for (GLuint attribute = 0; attribute < 4; attribute++) {
            glEnableVertexAttribArray(attribute);
            glVertexAttribDivisor(attribute, 1);
        }
    }

    /// Leaves the atlas on unit 0, and the styles on unit 1.
    void bindStyles(std::span<const RenderDef* const> styles) {
        for (const RenderDef* style : styles) atlas.find(style->texture);
        glActiveTexture(GL_TEXTURE0);
        atlas.bind();

        styleTexels.clear();
        for (const RenderDef* style : styles) {
            const detail::Atlas::Region& region = atlas.region(atlas.find(style->texture));
            styleTexels.emplace_back(region.corner, region.size);
            styleTexels.emplace_back(region.page, region.coarsestLevel, style->intensity,
                                     style->blendMode() == Blend::Alpha ? 1 : 0);
        }
        upload<glm::vec4>(GL_TEXTURE_BUFFER, styleBuffer, styleTexels);
        glActiveTexture(GL_TEXTURE1);
        glBindTexture(GL_TEXTURE_BUFFER, styleTexture);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, styleBuffer);
    }

    gl::Program program{"billboard.glsl", billboardShader};
    gl::VertexArray layout;
    gl::Buffer billboards;
    gl::Buffer styleBuffer;
    gl::Texture styleTexture;
    std::vector<glm::vec4> styleTexels;
    detail::Atlas atlas;
    DrawList list;
};

ParticleRenderer::ParticleRenderer(WarningHandler onWarning) {
    gl::initialize();
    const gl::StateGuard guard;
    data_ = std::make_unique<Data>(std::move(onWarning));
}

ParticleRenderer::~ParticleRenderer() = default;

DrawStats ParticleRenderer::draw(const World& world, const View& view, const DrawOptions& options) {
    data_->list.build(world, view);
    return draw(data_->list, options);
}

DrawStats ParticleRenderer::draw(const DrawList& list, const DrawOptions& options) {
    const std::span<const Billboard> billboards = list.billboards();
    if (billboards.empty()) return {};
    const gl::StateGuard guard;
    data_->bindStyles(list.styles());
    upload(GL_ARRAY_BUFFER, data_->billboards, billboards);

    const gl::Program& program = data_->program;
    program.use();
    program.set("view", list.view().view);
    program.set("projection", list.view().projection);
    program.set("isLinear", options.linear ? 1 : 0);
    program.set("atlas", 0);
    program.set("styles", 1);

    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_SRC1_COLOR, GL_ONE, GL_SRC1_ALPHA);
    glBindVertexArray(data_->layout);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(billboards.size()));
    return {billboards.size(), 1};
}

}  // namespace mote
