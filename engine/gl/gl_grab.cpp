#include "gl_grab.h"

#include <glm/common.hpp>

// A blit needs the same format on both sides, for depth always and for colour when it has samples to resolve.
namespace mote::gl {
namespace {

GLint attached(GLenum place, GLenum question) {
    GLint answer = 0;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, place, question, &answer);
    return answer;
}

bool exists(GLenum place) {
    return place != GL_NONE && attached(place, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
}

Grab::Format depthFormat(bool isWindow) {
    const GLenum depth = isWindow ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    if (!exists(depth)) return {};
    const GLint bits = attached(depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    const bool isFloat = attached(depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
    const GLenum stencil = isWindow ? GL_STENCIL : depth;
    if (bits > 16 && exists(stencil) && attached(stencil, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0) {
        if (isFloat) return {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV};
        return {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
    }
    if (bits == 0) return {};
    const GLenum whole = bits <= 16 ? GL_DEPTH_COMPONENT16 : (bits <= 24 ? GL_DEPTH_COMPONENT24 : GL_DEPTH_COMPONENT32);
    return {isFloat ? GL_DEPTH_COMPONENT32F : whole, GL_DEPTH_COMPONENT, GL_FLOAT};
}

Grab::Format colorFormat(GLenum buffer) {
    // These stand for several of a window's buffers, and only a single one can be asked about.
    if (buffer == GL_BACK) buffer = GL_BACK_LEFT;
    if (buffer == GL_FRONT || buffer == GL_LEFT || buffer == GL_FRONT_AND_BACK) buffer = GL_FRONT_LEFT;
    if (!exists(buffer)) return {};
    const GLint bits = attached(buffer, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    const bool hasAlpha = attached(buffer, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0;
    const auto either = [hasAlpha](GLenum with, GLenum without) { return Grab::Format{hasAlpha ? with : without}; };
    if (attached(buffer, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT) {
        if (bits < 16) return {GL_R11F_G11F_B10F};
        return bits == 16 ? either(GL_RGBA16F, GL_RGB16F) : either(GL_RGBA32F, GL_RGB32F);
    }
    if (bits > 8) return {bits == 10 ? GLenum{GL_RGB10_A2} : GLenum{GL_RGBA16}};
    const bool mustMatch = integerOf(GL_SAMPLE_BUFFERS) > 0 && GLEW_EXT_texture_sRGB_decode != GL_FALSE;
    const bool isSrgb = attached(buffer, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB &&
                        (glIsEnabled(GL_FRAMEBUFFER_SRGB) != GL_FALSE || mustMatch);
    return isSrgb ? Grab::Format{GL_SRGB8_ALPHA8} : either(GL_RGBA8, GL_RGB8);
}

/// Of the first viewport, which is the one that a blit goes by.
void setScissorTest(bool isOn) {
    if (GLEW_ARB_viewport_array != GL_FALSE) return (isOn ? glEnablei : glDisablei)(GL_SCISSOR_TEST, 0);
    (isOn ? glEnable : glDisable)(GL_SCISSOR_TEST);
}

}  // namespace

bool Grab::isDrawnTo(GLuint texture) const {
    const GLenum place = what_ == Of::Depth ? GLenum{GL_DEPTH_ATTACHMENT} : nameOf(GL_DRAW_BUFFER);
    return nameOf(GL_DRAW_FRAMEBUFFER_BINDING) != 0 && place != GL_NONE &&
           attached(place, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_TEXTURE &&
           static_cast<GLuint>(attached(place, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)) == texture;
}

bool Grab::take(glm::ivec4 viewport) {
    const GLuint drawn = nameOf(GL_DRAW_FRAMEBUFFER_BINDING);
    const GLuint read = nameOf(GL_READ_FRAMEBUFFER_BINDING);
    const GLenum drawBuffer = nameOf(GL_DRAW_BUFFER);
    const Format format = what_ == Of::Depth ? depthFormat(drawn == 0) : colorFormat(drawBuffer);
    const glm::ivec2 low = glm::max(glm::ivec2(viewport), 0);
    const glm::ivec2 high =
        glm::min(glm::ivec2(viewport) + glm::ivec2(viewport.z, viewport.w), integerOf(GL_MAX_TEXTURE_SIZE));
    if (format.internal == GL_NONE || high.x <= low.x || high.y <= low.y) return false;

    glBindTexture(GL_TEXTURE_2D, texture_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    if (format.internal != format_ || glm::max(size_, high) != size_) {
        format_ = format.internal;
        size_ = glm::max(size_, high);
        glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format_), size_.x, size_.y, 0, format.layout, format.type,
                     nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glFramebufferTexture2D(GL_FRAMEBUFFER, what_ == Of::Depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                               GL_TEXTURE_2D, texture_, 0);
        glDrawBuffer(what_ == Of::Depth ? GL_NONE : GL_COLOR_ATTACHMENT0);
        glReadBuffer(GL_NONE);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn);
    const GLenum readBuffer = nameOf(GL_READ_BUFFER);
    if (what_ == Of::Color) glReadBuffer(drawBuffer);
    const bool isScissored = glIsEnabled(GL_SCISSOR_TEST) != GL_FALSE;
    if (isScissored) setScissorTest(false);
    glBlitFramebuffer(low.x, low.y, high.x, high.y, low.x, low.y, high.x, high.y,
                      what_ == Of::Depth ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
    if (isScissored) setScissorTest(true);
    if (what_ == Of::Color) glReadBuffer(readBuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, read);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawn);
    return true;
}

}  // namespace mote::gl
