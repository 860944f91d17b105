#pragma once

#include <initializer_list>

#include "gl_objects.h"

namespace mote::gl {

/// A table that shaders read with `texelFetch`. Each call needs a `StateGuard` around it.
struct BufferTexture {
    explicit BufferTexture(const Context& context) : buffer(context), texture(context) {}

    /// Uploads the pieces, one after the other, into new storage, and binds that as `GL_RGBA32UI` texels.
    void fill(GLuint unit, std::initializer_list<std::span<const std::byte>> pieces) const;
    /// Binds the texture to `unit`, as a view of the buffer `from`.
    void bind(GLuint unit, GLenum format, GLuint from) const;

    Buffer buffer;
    Texture texture;
};

}  // namespace mote::gl
