#include "gl_compute.h"

#include <fmt/format.h>
#include <mote/result.h>

#include <algorithm>

namespace mote::gl {
namespace {

GLsizeiptr signedSize(std::size_t bytes) { return static_cast<GLsizeiptr>(bytes); }

}  // namespace

void Store::resize(std::size_t bytes) {
    select();
    glBufferData(GL_ARRAY_BUFFER, signedSize(bytes), nullptr, usage_);
    // The size is checked because `glGetError` would swallow an error of the host's.
    GLint64 given = 0;
    glGetBufferParameteri64v(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &given);
    size_ = static_cast<std::size_t>(given);
    if (size_ != bytes)
        throw Error({{.message = fmt::format("OpenGL has no memory for a buffer of {} MiB", bytes >> 20U)}});
}

void Store::reserve(std::size_t bytes, std::size_t limit, std::size_t kept) {
    constexpr std::size_t least = 256;
    if (bytes <= size_ && size_ > 0) return;
    const std::size_t roomy = std::max({bytes, least, std::min(size_ / 32 * 48, limit)});
    if (kept == 0) return resize(roomy);
    Store larger(buffer_.context(), usage_);
    larger.resize(roomy);
    larger.copy(0, buffer_, 0, std::min(kept, size_));
    *this = std::move(larger);
}

void Store::reserveAsTexture(std::size_t bytes, std::size_t limit) {
    if (bytes > size_ || size_ == 0) resize(steadyTextureBytes(std::max(bytes, std::min(size_ / 32 * 48, limit / 2))));
}

void Store::write(std::size_t at, const void* data, std::size_t bytes) const {
    if (bytes == 0) return;
    select();
    glBufferSubData(GL_ARRAY_BUFFER, signedSize(at), signedSize(bytes), data);
}

void Store::read(std::size_t at, void* data, std::size_t bytes) const {
    if (bytes == 0) return;
    select();
    glGetBufferSubData(GL_ARRAY_BUFFER, signedSize(at), signedSize(bytes), data);
}

void Store::fill(std::size_t at, std::size_t bytes, std::uint32_t value) const {
    if (bytes == 0) return;
    // Mesa applies the pixel unpack state to the value. Zero is passed as null, which avoids that.
    if (value != 0) buffer_.context().state().prepareUploads();
    select();
    glClearBufferSubData(GL_ARRAY_BUFFER, GL_R32UI, signedSize(at), signedSize(bytes), GL_RED_INTEGER, GL_UNSIGNED_INT,
                         value != 0 ? &value : nullptr);
}

void Store::copy(std::size_t at, GLuint source, std::size_t from, std::size_t bytes) const {
    if (bytes == 0) return;
    // Any two targets can copy. These two are used because drawing has to save their bindings anyway.
    select();
    buffer_.context().state().bindBuffer(GL_DRAW_INDIRECT_BUFFER, source);
    glCopyBufferSubData(GL_DRAW_INDIRECT_BUFFER, GL_ARRAY_BUFFER, signedSize(from), signedSize(at), signedSize(bytes));
}

Fence::~Fence() {
    if (sync_ != nullptr && !context_.isLost) glDeleteSync(sync_);
}

void Fence::place() {
    if (sync_ != nullptr) glDeleteSync(sync_);
    sync_ = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

bool Fence::isPassed() const { return glClientWaitSync(sync_, GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED; }

}  // namespace mote::gl
