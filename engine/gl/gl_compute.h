#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "gl_objects.h"

/// What compute shaders work with. All of it needs OpenGL 4.3, and a `ComputeGuard` around it.
namespace mote::gl {

/// Puts the host's buffer bindings back at the end of its scope: those for copying and for indirect draws, the first
/// eight for storage, and the first two for uniforms.
class ComputeGuard {
public:
    static constexpr GLuint storageBindings = 8;

    ComputeGuard();
    ComputeGuard(const ComputeGuard&) = delete;
    ComputeGuard& operator=(const ComputeGuard&) = delete;
    ~ComputeGuard();

private:
    struct Range {
        GLint buffer = 0;
        GLint64 start = 0;
        GLint64 size = 0;
    };

    std::array<Range, storageBindings + 2> ranges_{};
    std::array<GLint, 5> buffers_{};
};

/// A buffer that stays on the GPU. Sizes and places are in bytes.
class Store {
public:
    explicit Store(const Context& context, GLenum usage = GL_DYNAMIC_COPY) : buffer_(context), usage_(usage) {}

    /// The buffer's contents are lost. Throws `Error` if the driver is out of memory.
    void resize(std::size_t bytes);
    /// Grows by at least half if it has to, but not past `limit`, and then loses what it held.
    void reserve(std::size_t bytes, std::size_t limit);
    /// Uploads into new storage, so that the driver needn't wait for whatever reads the old.
    template <class Item>
    void replace(const std::vector<Item>& items) {
        size_ = items.size() * sizeof(Item);
        upload<Item>(GL_COPY_WRITE_BUFFER, buffer_, items, GL_STREAM_DRAW);
    }

    void write(std::size_t at, const void* data, std::size_t bytes) const;
    /// Waits for whatever has yet to write there.
    void read(std::size_t at, void* data, std::size_t bytes) const;
    void fill(std::size_t at, std::size_t bytes, std::uint32_t value = 0) const;
    void copy(std::size_t at, GLuint source, std::size_t from, std::size_t bytes) const;

    void bind(GLuint binding) const { glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer_); }
    void bind(GLenum target, GLuint binding, std::size_t at, std::size_t bytes) const;

    [[nodiscard]] std::size_t size() const { return size_; }
    operator GLuint() const { return buffer_; }

private:
    Buffer buffer_;
    GLenum usage_;
    std::size_t size_ = 0;
};

/// Marks a place among the commands, to learn when the GPU has got there.
class Fence {
public:
    explicit Fence(const Context& context) : context_(context) {}
    Fence(const Fence&) = delete;
    Fence& operator=(const Fence&) = delete;
    ~Fence();

    void place();
    /// Whether the GPU has reached the fence. Never waits.
    [[nodiscard]] bool isPassed() const;

private:
    const Context& context_;
    GLsync sync_ = nullptr;
};

}  // namespace mote::gl
