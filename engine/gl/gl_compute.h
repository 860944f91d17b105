#pragma once

#include <cstdint>
#include <vector>

#include "gl_state_guard.h"

/// Buffers and fences for compute shaders. They need OpenGL 4.3, and a `StateGuard` around each call.
namespace mote::gl {

/// A buffer that stays on the GPU. Sizes and offsets are in bytes.
class Store {
public:
    explicit Store(const Context& context, GLenum usage = GL_DYNAMIC_COPY) : buffer_(context), usage_(usage) {}

    /// The buffer's contents are lost. Throws `Error` if the driver is out of memory.
    void resize(std::size_t bytes);
    /// Makes room for `bytes`. A buffer that is too small grows by half, as far as `limit` allows, and keeps only its
    /// first `kept` bytes.
    void reserve(std::size_t bytes, std::size_t limit, std::size_t kept = 0);
    /// As `reserve`, for a buffer that is read as a texture.
    void reserveAsTexture(std::size_t bytes, std::size_t limit);
    /// Uploads into new storage, so that the driver needn't wait for whatever reads the old.
    template <class Item>
    void replace(std::span<const Item> items) {
        size_ = items.size_bytes();
        buffer_.context().state().keep(GL_ARRAY_BUFFER);
        upload<Item>(GL_ARRAY_BUFFER, buffer_, items, GL_STREAM_DRAW);
    }

    void write(std::size_t at, const void* data, std::size_t bytes) const;
    /// Blocks until the GPU has finished its pending writes to the buffer.
    void read(std::size_t at, void* data, std::size_t bytes) const;
    void fill(std::size_t at, std::size_t bytes, std::uint32_t value = 0) const;
    void copy(std::size_t at, GLuint source, std::size_t from, std::size_t bytes) const;

    /// The buffer must have been given a size.
    void bind(GLuint binding) const { buffer_.context().state().bindStorage(binding, buffer_); }

    [[nodiscard]] std::size_t size() const { return size_; }
    operator GLuint() const { return buffer_; }

private:
    /// Binds the buffer to `GL_ARRAY_BUFFER`.
    void select() const { buffer_.context().state().bindBuffer(GL_ARRAY_BUFFER, buffer_); }

    Buffer buffer_;
    GLenum usage_;
    std::size_t size_ = 0;
};

/// Marks a point in the command stream, to learn when the GPU has reached that point.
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
