#include "gl_state_guard.h"

#include <algorithm>
#include <initializer_list>

namespace mote::gl {
namespace {

using Names = std::initializer_list<GLenum>;

GLuint asName(GLint value) { return static_cast<GLuint>(value); }

/// Whether each draw buffer has a blend function of its own. Then only the first one's is touched.
bool blendsByBuffer() { return GLEW_VERSION_4_0 != GL_FALSE; }

void setBlending(const std::array<GLuint, 6>& factors) {
    if (blendsByBuffer()) {
        glBlendFuncSeparatei(0, factors[0], factors[1], factors[2], factors[3]);
        glBlendEquationSeparatei(0, factors[4], factors[5]);
    } else {
        glBlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
        glBlendEquationSeparate(factors[4], factors[5]);
    }
}

/// Binding several buffers at once leaves the generic binding alone, which then needn't be saved.
bool hasMultiBind() { return GLEW_ARB_multi_bind != GL_FALSE; }

/// A `size` of 0 stands for the whole buffer.
void setStorage(GLuint index, GLuint buffer, GLintptr start = 0, GLsizeiptr size = 0) {
    constexpr GLenum target = GL_SHADER_STORAGE_BUFFER;
    if (hasMultiBind() && size == 0) return glBindBuffersBase(target, index, 1, &buffer);
    if (hasMultiBind()) return glBindBuffersRange(target, index, 1, &buffer, &start, &size);
    if (size == 0) return glBindBufferBase(target, index, buffer);
    glBindBufferRange(target, index, buffer, start, size);
}

GLenum bindingOf(GLenum target) {
    switch (target) {
        case GL_ARRAY_BUFFER: return GL_ARRAY_BUFFER_BINDING;
        case GL_PIXEL_UNPACK_BUFFER: return GL_PIXEL_UNPACK_BUFFER_BINDING;
        case GL_PIXEL_PACK_BUFFER: return GL_PIXEL_PACK_BUFFER_BINDING;
        case GL_DRAW_INDIRECT_BUFFER: return GL_DRAW_INDIRECT_BUFFER_BINDING;
        case GL_DISPATCH_INDIRECT_BUFFER: return GL_DISPATCH_INDIRECT_BUFFER_BINDING;
        case GL_SHADER_STORAGE_BUFFER: return GL_SHADER_STORAGE_BUFFER_BINDING;
        case GL_TEXTURE_2D: return GL_TEXTURE_BINDING_2D;
        case GL_TEXTURE_2D_ARRAY: return GL_TEXTURE_BINDING_2D_ARRAY;
        case GL_TEXTURE_BUFFER: return GL_TEXTURE_BINDING_BUFFER;
        default: return target;
    }
}

void setValue(GLenum name, GLuint value) {
    switch (name) {
        case GL_CURRENT_PROGRAM: return glUseProgram(value);
        case GL_VERTEX_ARRAY_BINDING: return glBindVertexArray(value);
        case GL_READ_FRAMEBUFFER_BINDING: return glBindFramebuffer(GL_READ_FRAMEBUFFER, value);
        case GL_ACTIVE_TEXTURE: return glActiveTexture(value);
        case GL_DEPTH_FUNC: return glDepthFunc(value);
        case GL_DEPTH_WRITEMASK: return glDepthMask(value != 0 ? GL_TRUE : GL_FALSE);
        case GL_CULL_FACE_MODE: return glCullFace(value);
        case GL_FRONT_FACE: return glFrontFace(value);
        case GL_PROVOKING_VERTEX: return glProvokingVertex(value);
        case GL_POLYGON_MODE: return glPolygonMode(GL_FRONT_AND_BACK, value);
        default: return glBindBuffer(name, value);
    }
}

}  // namespace

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only the first `count_` of `saved_` are read.
StateGuard::StateGuard(const Context& context, bool restores)
    : context_(context), outer_(std::exchange(context.guard_, this)), restores_(restores) {
    keep(GL_CURRENT_PROGRAM);
}

StateGuard::~StateGuard() {
    // In reverse order, since restoring a texture changes the active unit, and a storage binding the generic one.
    while (count_ > 0) restore(saved_[--count_]);
    context_.guard_ = outer_;
    if (restores_) return;
    // Unbound, or the host's next calls might change Mote's program and vertex array, or keep them alive.
    glUseProgram(0);
    glBindVertexArray(0);
}

void StateGuard::save(Kind kind, GLenum name, GLuint index) {
    const auto isIt = [=](const Saved& saved) {
        return saved.kind == kind && saved.name == name && saved.index == index;
    };
    if (!restores_ || std::any_of(saved_.data(), saved_.data() + count_, isIt)) return;
    read(saved_.at(count_) = {kind, name, index, {}, {}});
    count_++;
}

void StateGuard::read(Saved& saved) {
    GLint* value = saved.values.data();
    switch (saved.kind) {
        case Kind::Switch: *value = glIsEnabled(saved.name); return;
        case Kind::Blending:
            for (const GLenum part : Names{GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA,
                                           GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA})
                glGetIntegerv(part, value++);
            *value = glIsEnabledi(GL_BLEND, 0);
            return;
        case Kind::Storage:
            glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, saved.index, value);
            if (*value != 0) glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, saved.index, &saved.range[1]);
            if (saved.range[1] != 0) glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, saved.index, saved.range.data());
            return;
        default: return glGetIntegerv(bindingOf(saved.name), value);
    }
}

void StateGuard::restore(const Saved& saved) {
    const std::array<GLint, 7>& values = saved.values;
    const GLuint value = asName(values[0]);
    switch (saved.kind) {
        case Kind::Value: return setValue(saved.name, value);
        case Kind::Switch: return (value != 0 ? glEnable : glDisable)(saved.name);
        case Kind::PixelStore: return glPixelStorei(saved.name, values[0]);
        case Kind::Blending:
            setBlending(
                {value, asName(values[1]), asName(values[2]), asName(values[3]), asName(values[4]), asName(values[5])});
            return (values[6] != 0 ? glEnablei : glDisablei)(GL_BLEND, 0);
        case Kind::Storage: return setStorage(saved.index, value, saved.range[0], saved.range[1]);
        case Kind::Texture: glActiveTexture(GL_TEXTURE0 + saved.index); return glBindTexture(saved.name, value);
        case Kind::Sampler: return glBindSampler(saved.index, value);
    }
}

void StateGuard::keep(GLenum question) { save(Kind::Value, question); }

void StateGuard::turnOff(GLenum capability) {
    save(Kind::Switch, capability);
    glDisable(capability);
}

void StateGuard::prepareDrawing() {
    // llvmpipe applies the offset of lines to filled triangles too.
    for (const GLenum capability : Names{GL_DEPTH_TEST, GL_CULL_FACE, GL_POLYGON_OFFSET_FILL, GL_POLYGON_OFFSET_LINE,
                                         GL_RASTERIZER_DISCARD, GL_COLOR_LOGIC_OP, GL_DEPTH_CLAMP, GL_POLYGON_SMOOTH})
        turnOff(capability);
    for (const GLenum question : Names{GL_VERTEX_ARRAY_BINDING, GL_DEPTH_FUNC, GL_DEPTH_WRITEMASK, GL_POLYGON_MODE})
        keep(question);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    stopBlending();
}

void StateGuard::turnOffMultisampleTricks() {
    for (const GLenum capability :
         Names{GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK})
        turnOff(capability);
}

void StateGuard::prepareUploads() {
    for (const GLenum name :
         Names{GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
               GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES}) {
        save(Kind::PixelStore, name);
        glPixelStorei(name, name == GL_UNPACK_ALIGNMENT ? 1 : 0);
    }
    bindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void StateGuard::prepareReading() {
    for (const GLenum name : Names{GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS}) {
        save(Kind::PixelStore, name);
        glPixelStorei(name, 0);
    }
    bindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    keep(GL_READ_FRAMEBUFFER_BINDING);
}

void StateGuard::blend(GLenum source, GLenum destination, GLenum sourceAlpha, GLenum destinationAlpha) {
    save(Kind::Blending, GL_BLEND);
    glEnablei(GL_BLEND, 0);
    setBlending({source, destination, sourceAlpha, destinationAlpha, GL_FUNC_ADD, GL_FUNC_ADD});
}

void StateGuard::stopBlending() {
    save(Kind::Blending, GL_BLEND);
    glDisablei(GL_BLEND, 0);
}

void StateGuard::bindBuffer(GLenum target, GLuint buffer) {
    keep(target);
    glBindBuffer(target, buffer);
}

void StateGuard::bindStorage(GLuint index, GLuint buffer) {
    if (!hasMultiBind()) keep(GL_SHADER_STORAGE_BUFFER);
    save(Kind::Storage, GL_SHADER_STORAGE_BUFFER, index);
    setStorage(index, buffer);
}

void StateGuard::activate(GLuint unit, GLenum target) {
    keep(GL_ACTIVE_TEXTURE);
    glActiveTexture(GL_TEXTURE0 + unit);
    save(Kind::Texture, target, unit);
}

void StateGuard::activate(GLuint unit, GLenum target, GLuint sampler) {
    activate(unit, target);
    save(Kind::Sampler, GL_SAMPLER_BINDING, unit);
    glBindSampler(unit, sampler);
}

OneDrawBuffer::OneDrawBuffer(const Context& context, TargetFacts& target) {
    const GLuint most = std::min(context.limits.drawBuffers, static_cast<GLuint>(buffers_.size()));
    for (GLuint i = 0; i < most; i++) {
        buffers_[i] = target.name(GL_DRAW_BUFFER0 + i);
        if (buffers_[i] != GL_NONE) count_ = static_cast<GLsizei>(i + 1);
    }
    if (count_ > 1) glDrawBuffers(1, buffers_.data());
}

OneDrawBuffer::~OneDrawBuffer() {
    if (count_ > 1) glDrawBuffers(count_, buffers_.data());
}

}  // namespace mote::gl
