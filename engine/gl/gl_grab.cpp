#include "gl_grab.h"

#include <glm/common.hpp>

#include "gl_detour.h"

// A blit needs the same format on both sides, for depth always and for colour when it has samples to resolve.
namespace mote::gl {
namespace {

bool exists(TargetFacts& target, GLenum place) {
    return place != GL_NONE && target.attached(place, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
}

bool isFloat(TargetFacts& target, GLenum place) {
    return target.attached(place, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
}

Grab::Format depthFormat(TargetFacts& target) {
    const bool isWindow = target.framebuffer() == 0;
    const GLenum depth = isWindow ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    if (!exists(target, depth)) return {};
    const GLint bits = target.attached(depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    const bool hasFloats = bits > 24 && isFloat(target, depth);
    const GLenum stencil = isWindow ? GL_STENCIL : depth;
    if (bits > 16 && exists(target, stencil) && target.attached(stencil, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0) {
        if (hasFloats) return {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV};
        return {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
    }
    if (bits == 0) return {};
    const GLenum whole = bits <= 16 ? GL_DEPTH_COMPONENT16 : (bits <= 24 ? GL_DEPTH_COMPONENT24 : GL_DEPTH_COMPONENT32);
    return {hasFloats ? GL_DEPTH_COMPONENT32F : whole, GL_DEPTH_COMPONENT, GL_FLOAT};
}

Grab::Format colorFormat(TargetFacts& target) {
    GLenum buffer = target.name(GL_DRAW_BUFFER0);
    if (buffer == GL_NONE) return {};
    // Half floats hold any colour well. Some windows say that they are linear while they encode sRGB, and eight bits of
    // what the blit decodes from those would band.
    if (!target.isMultisampled()) return {GL_RGBA16F};
    // These names stand for several of a window's buffers, and OpenGL answers questions only about a single one.
    if (buffer == GL_BACK) buffer = GL_BACK_LEFT;
    if (buffer == GL_FRONT || buffer == GL_LEFT || buffer == GL_FRONT_AND_BACK) buffer = GL_FRONT_LEFT;
    if (!exists(target, buffer)) return {};
    const GLint bits = target.attached(buffer, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    const bool hasAlpha = target.attached(buffer, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0;
    const auto either = [hasAlpha](GLenum with, GLenum without) { return Grab::Format{hasAlpha ? with : without}; };
    if (isFloat(target, buffer)) {
        if (bits < 16) return {GL_R11F_G11F_B10F};
        return bits == 16 ? either(GL_RGBA16F, GL_RGB16F) : either(GL_RGBA32F, GL_RGB32F);
    }
    if (bits > 8) return {bits == 10 ? GLenum{GL_RGB10_A2} : GLenum{GL_RGBA16}};
    const bool saysSrgb = target.attached(buffer, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
    const bool isSrgb = target.isEnabled(GL_FRAMEBUFFER_SRGB) ? saysSrgb || target.framebuffer() == 0
                                                              : saysSrgb && GLEW_EXT_texture_sRGB_decode != GL_FALSE;
    return isSrgb ? Grab::Format{GL_SRGB8_ALPHA8} : either(GL_RGBA8, GL_RGB8);
}

}  // namespace

bool Grab::hasDepth(TargetFacts& target) { return depthFormat(target).internal != GL_NONE; }

bool Grab::isDrawnTo(GLuint texture, TargetFacts& target) const {
    const GLenum place = what_ == Of::Depth ? GLenum{GL_DEPTH_ATTACHMENT} : target.name(GL_DRAW_BUFFER0);
    return target.framebuffer() != 0 && place != GL_NONE &&
           target.attached(place, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_TEXTURE &&
           static_cast<GLuint>(target.attached(place, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)) == texture;
}

bool Grab::take(TargetFacts& target) {
    const Context& context = texture_.context();
    const GLuint drawn = target.framebuffer();
    const Format format = what_ == Of::Depth ? depthFormat(target) : colorFormat(target);
    const glm::ivec4 viewport = target.viewport();
    const glm::ivec2 low = glm::max(glm::ivec2(viewport), 0);
    const glm::ivec2 high =
        glm::min(glm::ivec2(viewport) + glm::ivec2(viewport.z, viewport.w), context.limits.textureSide);
    if (format.internal == GL_NONE || high.x <= low.x || high.y <= low.y) return false;

    context.state().keep(GL_READ_FRAMEBUFFER_BINDING);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    if (format.internal != format_ || glm::max(size_, high) != size_) {
        context.state().prepareUploads();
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
    const GLenum readBuffer = what_ == Of::Color ? target.name(GL_READ_BUFFER) : GL_NONE;
    if (what_ == Of::Color) glReadBuffer(target.name(GL_DRAW_BUFFER0));
    const NoScissor noScissor(target);
    glBlitFramebuffer(low.x, low.y, high.x, high.y, low.x, low.y, high.x, high.y,
                      what_ == Of::Depth ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
    if (what_ == Of::Color) glReadBuffer(readBuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawn);
    return true;
}

}  // namespace mote::gl
