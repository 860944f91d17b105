#pragma once

#include <GL/glew.h>

#include <utility>

/// Owners of OpenGL objects. Each needs its context to be current when it is made and when it goes.
namespace mote::gl {

/// Loads OpenGL's functions for the current context. Throws `Error` if there is none, or it is older than 3.3.
void initialize();

enum class Kind { Buffer, Texture, VertexArray, Framebuffer, Renderbuffer, Program };

GLuint create(Kind kind);
void destroy(Kind kind, GLuint name);

template <Kind ItsKind>
class Object {
public:
    Object() : name_(create(ItsKind)) {}
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() {
        if (name_ != 0) destroy(ItsKind, name_);
    }

    operator GLuint() const { return name_; }

private:
    GLuint name_;
};

using Buffer = Object<Kind::Buffer>;
using Texture = Object<Kind::Texture>;
using VertexArray = Object<Kind::VertexArray>;
using Framebuffer = Object<Kind::Framebuffer>;
using Renderbuffer = Object<Kind::Renderbuffer>;

/// An offset into the bound buffer, as OpenGL's older functions take it.
// NOLINTNEXTLINE(performance-no-int-to-ptr)
inline const void* offset(std::size_t bytes) { return reinterpret_cast<const void*>(bytes); }

}  // namespace mote::gl
