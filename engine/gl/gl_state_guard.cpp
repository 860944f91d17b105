#include "gl_state_guard.h"

#include <algorithm>

namespace mote::gl {
namespace {

struct Binding {
    GLenum target;
    GLenum query;
};

constexpr std::array<GLenum, 23> switches{GL_BLEND,
                                          GL_PRIMITIVE_RESTART,
                                          GL_DEPTH_TEST,
                                          GL_CULL_FACE,
                                          GL_POLYGON_OFFSET_FILL,
                                          GL_POLYGON_OFFSET_LINE,
                                          GL_POLYGON_OFFSET_POINT,
                                          GL_RASTERIZER_DISCARD,
                                          GL_COLOR_LOGIC_OP,
                                          GL_SAMPLE_ALPHA_TO_COVERAGE,
                                          GL_SAMPLE_ALPHA_TO_ONE,
                                          GL_SAMPLE_COVERAGE,
                                          GL_SAMPLE_MASK,
                                          GL_DEPTH_CLAMP,
                                          GL_POLYGON_SMOOTH,
                                          GL_CLIP_DISTANCE0,
                                          GL_CLIP_DISTANCE1,
                                          GL_CLIP_DISTANCE2,
                                          GL_CLIP_DISTANCE3,
                                          GL_CLIP_DISTANCE4,
                                          GL_CLIP_DISTANCE5,
                                          GL_CLIP_DISTANCE0 + 6,
                                          GL_CLIP_DISTANCE0 + 7};
constexpr std::array<GLenum, 8> unpacking{GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT,
                                          GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,  GL_UNPACK_SKIP_IMAGES,
                                          GL_UNPACK_SWAP_BYTES,  GL_UNPACK_LSB_FIRST};
constexpr std::array<GLenum, 6> blending{GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                         GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
constexpr std::array<Binding, 3> buffers{{{GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
                                          {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
                                          {GL_TEXTURE_BUFFER, GL_TEXTURE_BUFFER}}};
constexpr std::array<Binding, 3> textures{{{GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
                                           {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
                                           {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER}}};

GLuint asName(GLint value) { return static_cast<GLuint>(value); }

}  // namespace

StateGuard::StateGuard(GLuint textureUnits) : textureUnits_(textureUnits) {
    for (GLuint buffer = 0; buffer < blends_.size(); buffer++) {
        blends_[buffer] = glIsEnabledi(GL_BLEND, buffer);
        for (std::size_t i = 0; i < blending.size() && GLEW_VERSION_4_0; i++)
            glGetIntegeri_v(blending[i], buffer, &blendings_[buffer][i]);
    }
    for (std::size_t i = 0; i < switches.size(); i++) {
        switches_[i] = glIsEnabled(switches[i]);
        if (switches_[i] != GL_FALSE) glDisable(switches[i]);
    }
    for (std::size_t i = 0; i < unpacking.size(); i++) {
        glGetIntegerv(unpacking[i], &unpacking_[i]);
        glPixelStorei(unpacking[i], unpacking[i] == GL_UNPACK_ALIGNMENT ? 1 : 0);
    }
    for (std::size_t i = 0; i < buffers.size(); i++) glGetIntegerv(buffers[i].query, &buffers_[i]);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (std::size_t i = 0; i < blending.size(); i++) glGetIntegerv(blending[i], &blendings_[0][i]);
    glBlendEquation(GL_FUNC_ADD);

    glGetIntegerv(GL_ACTIVE_TEXTURE, &activeTexture_);
    for (GLuint unit = textureUnits; unit-- > 0;) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_SAMPLER_BINDING, &units_[unit].sampler);
        glBindSampler(unit, 0);
        for (std::size_t i = 0; i < textures.size(); i++) glGetIntegerv(textures[i].query, &units_[unit].textures[i]);
    }
    glGetIntegerv(GL_POLYGON_MODE, polygonModes_.data());
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glGetIntegerv(GL_CURRENT_PROGRAM, &program_);
    glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &vertexArray_);
    glGetIntegerv(GL_DEPTH_FUNC, &depthFunction_);
    glGetIntegerv(GL_FRONT_FACE, &frontFace_);
    glFrontFace(GL_CCW);
    glGetIntegerv(GL_PROVOKING_VERTEX, &provokingVertex_);
    glProvokingVertex(GL_LAST_VERTEX_CONVENTION);
    glGetBooleanv(GL_DEPTH_WRITEMASK, &depthMask_);
}

StateGuard::~StateGuard() {
    glDepthMask(depthMask_);
    glFrontFace(asName(frontFace_));
    glProvokingVertex(asName(provokingVertex_));
    glDepthFunc(asName(depthFunction_));
    glBindVertexArray(asName(vertexArray_));
    glUseProgram(asName(program_));
    glPolygonMode(GL_FRONT_AND_BACK, asName(polygonModes_[0]));
    for (GLuint unit = 0; unit < textureUnits_; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindSampler(unit, asName(units_[unit].sampler));
        for (std::size_t i = 0; i < textures.size(); i++)
            glBindTexture(textures[i].target, asName(units_[unit].textures[i]));
    }
    glActiveTexture(asName(activeTexture_));
    const std::array<GLint, 6>& first = blendings_[0];
    glBlendFuncSeparate(asName(first[0]), asName(first[1]), asName(first[2]), asName(first[3]));
    glBlendEquationSeparate(asName(first[4]), asName(first[5]));
    for (std::size_t i = 0; i < buffers.size(); i++) glBindBuffer(buffers[i].target, asName(buffers_[i]));
    for (std::size_t i = 0; i < unpacking.size(); i++) glPixelStorei(unpacking[i], unpacking_[i]);
    for (std::size_t i = 0; i < switches.size(); i++) (switches_[i] != GL_FALSE ? glEnable : glDisable)(switches[i]);
    for (GLuint buffer = 1; buffer < blends_.size(); buffer++) {
        if (blends_[buffer] != blends_[0]) (blends_[buffer] != GL_FALSE ? glEnablei : glDisablei)(GL_BLEND, buffer);
        const std::array<GLint, 6>& own = blendings_[buffer];
        if (!GLEW_VERSION_4_0 || own == first) continue;
        glBlendFuncSeparatei(buffer, asName(own[0]), asName(own[1]), asName(own[2]), asName(own[3]));
        glBlendEquationSeparatei(buffer, asName(own[4]), asName(own[5]));
    }
}

OneDrawBuffer::OneDrawBuffer() {
    const GLuint most = std::min(nameOf(GL_MAX_DRAW_BUFFERS), static_cast<GLuint>(buffers_.size()));
    for (GLuint i = 0; i < most; i++) {
        buffers_[i] = nameOf(GL_DRAW_BUFFER0 + i);
        if (buffers_[i] != GL_NONE) count_ = static_cast<GLsizei>(i + 1);
    }
    if (count_ > 1) glDrawBuffers(1, buffers_.data());
}

OneDrawBuffer::~OneDrawBuffer() {
    if (count_ > 1) glDrawBuffers(count_, buffers_.data());
}

}  // namespace mote::gl
