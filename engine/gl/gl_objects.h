#pragma once

#include <GL/glew.h>

#include <cstddef>
#include <span>
#include <utility>

/// Owners of OpenGL objects. Each needs its context to be current when it is created and destroyed.
namespace mote::gl {

class StateGuard;

/// What the driver allows.
struct Limits {
    GLint textureSide = 0;
    std::size_t bufferTexels = 0;  ///< The most in one buffer texture: as few as 65,536.
    GLuint drawBuffers = 0;
    bool hasCompute = false;
    std::size_t storageBytes = 0;  ///< The most of one buffer that a compute shader can reach.
};

/// Stands for the OpenGL context that was current at construction. It must outlive the objects that are made with it.
class Context {
public:
    /// Loads OpenGL's functions. Throws `Error` if no context is current, or it is older than 3.3.
    Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() = default;

    /// True once the context is gone. Its objects went with it, and their names may be another context's by now.
    bool isLost = false;
    Limits limits;

    /// The innermost `StateGuard`, which must exist.
    [[nodiscard]] StateGuard& state() const { return *guard_; }

private:
    friend class StateGuard;
    mutable StateGuard* guard_ = nullptr;
};

enum class Kind { Buffer, Texture, VertexArray, Framebuffer, Renderbuffer, Sampler, Query, Program };

GLuint create(Kind kind);
void destroy(Kind kind, GLuint name);

template <Kind ItsKind>
class Object {
public:
    explicit Object(const Context& context) : context_(&context), name_(create(ItsKind)) {}
    Object(Object&& other) noexcept : context_(other.context_), name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(context_, other.context_);
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() {
        if (name_ != 0 && !context_->isLost) destroy(ItsKind, name_);
    }

    operator GLuint() const { return name_; }
    [[nodiscard]] const Context& context() const { return *context_; }

private:
    const Context* context_;
    GLuint name_;
};

using Buffer = Object<Kind::Buffer>;
using Texture = Object<Kind::Texture>;
using VertexArray = Object<Kind::VertexArray>;
using Framebuffer = Object<Kind::Framebuffer>;
using Renderbuffer = Object<Kind::Renderbuffer>;
using Sampler = Object<Kind::Sampler>;

inline GLint integerOf(GLenum question) {
    GLint answer = 0;
    glGetIntegerv(question, &answer);
    return answer;
}

inline GLuint nameOf(GLenum question) { return static_cast<GLuint>(integerOf(question)); }

/// Uploads into new storage, so that the driver needn't wait for a draw that uses the old. Leaves the buffer bound.
template <class Item>
void upload(GLenum target, GLuint buffer, std::span<const Item> items, GLenum usage) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), usage);
}

/// A size of at least `bytes` for a buffer texture. Mesa recompiles a shader if such a size becomes a power of two, or
/// its second byte becomes 0.
inline std::size_t steadyTextureBytes(std::size_t bytes) { return bytes | 0x300U; }

/// An offset into the bound buffer, as OpenGL's older functions take it.
// NOLINTNEXTLINE(performance-no-int-to-ptr)
inline const void* offset(std::size_t bytes) { return reinterpret_cast<const void*>(bytes); }

}  // namespace mote::gl
