#include "gl_buffer_texture.h"

#include "gl_state_guard.h"

namespace mote::gl {

void BufferTexture::fill(GLuint unit, std::initializer_list<std::span<const std::byte>> pieces) const {
    std::size_t bytes = 0;
    for (const std::span<const std::byte> piece : pieces) bytes += piece.size();
    buffer.context().state().bindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(steadyTextureBytes(bytes)), nullptr, GL_STREAM_DRAW);
    GLintptr at = 0;
    for (const std::span<const std::byte> piece : pieces) {
        if (!piece.empty()) glBufferSubData(GL_ARRAY_BUFFER, at, std::ssize(piece), piece.data());
        at += std::ssize(piece);
    }
    bind(unit, GL_RGBA32UI, buffer);
}

void BufferTexture::bind(GLuint unit, GLenum format, GLuint from) const {
    buffer.context().state().activate(unit, GL_TEXTURE_BUFFER);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, format, from);
}

}  // namespace mote::gl
