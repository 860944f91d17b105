#include "gl_compute.h"

#include <fmt/format.h>
#include <mote/result.h>

#include <algorithm>

namespace mote::gl {
namespace {

struct BindingPoint {
    GLenum name;
    GLenum binding;
    GLenum start = GL_NONE;
    GLenum size = GL_NONE;
};

constexpr std::array<BindingPoint, 5> targets{
    {{GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
      GL_SHADER_STORAGE_BUFFER_SIZE},
     {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE},
     {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER},
     {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER},
     {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING}}};

GLsizeiptr signedSize(std::size_t bytes) { return static_cast<GLsizeiptr>(bytes); }

}  // namespace

ComputeGuard::ComputeGuard() {
    for (std::size_t i = 0; i < targets.size(); i++) buffers_[i] = integerOf(targets[i].binding);
    for (GLuint i = 0; i < ranges_.size(); i++) {
        const BindingPoint& target = targets[i / storageBindings];
        glGetIntegeri_v(target.binding, i % storageBindings, &ranges_[i].buffer);
        glGetInteger64i_v(target.start, i % storageBindings, &ranges_[i].start);
        glGetInteger64i_v(target.size, i % storageBindings, &ranges_[i].size);
    }
}

ComputeGuard::~ComputeGuard() {
    for (GLuint i = 0; i < ranges_.size(); i++) {
        const GLenum target = targets[i / storageBindings].name;
        const auto buffer = static_cast<GLuint>(ranges_[i].buffer);
        if (buffer == 0 || ranges_[i].size == 0) {
            glBindBufferBase(target, i % storageBindings, buffer);
        } else {
            glBindBufferRange(target, i % storageBindings, buffer, ranges_[i].start, ranges_[i].size);
        }
    }
    for (std::size_t i = 0; i < targets.size(); i++) glBindBuffer(targets[i].name, static_cast<GLuint>(buffers_[i]));
}

void Store::resize(std::size_t bytes) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_);
    glBufferData(GL_COPY_WRITE_BUFFER, signedSize(bytes), nullptr, usage_);
    // Asking for the error would take the host's own from it.
    GLint64 given = 0;
    glGetBufferParameteri64v(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &given);
    size_ = static_cast<std::size_t>(given);
    if (size_ != bytes)
        throw Error({{.message = fmt::format("OpenGL has no memory for a buffer of {} MiB", bytes >> 20U)}});
}

void Store::reserve(std::size_t bytes, std::size_t limit) {
    constexpr std::size_t least = 256;
    if (bytes > size_ || size_ == 0) resize(std::max({bytes, least, std::min(size_ / 32 * 48, limit)}));
}

void Store::write(std::size_t at, const void* data, std::size_t bytes) const {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_);
    if (bytes > 0) glBufferSubData(GL_COPY_WRITE_BUFFER, signedSize(at), signedSize(bytes), data);
}

void Store::read(std::size_t at, void* data, std::size_t bytes) const {
    glBindBuffer(GL_COPY_READ_BUFFER, buffer_);
    if (bytes > 0) glGetBufferSubData(GL_COPY_READ_BUFFER, signedSize(at), signedSize(bytes), data);
}

void Store::fill(std::size_t at, std::size_t bytes, std::uint32_t value) const {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_);
    if (bytes == 0) return;
    glClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, signedSize(at), signedSize(bytes), GL_RED_INTEGER,
                         GL_UNSIGNED_INT, &value);
}

void Store::copy(std::size_t at, GLuint source, std::size_t from, std::size_t bytes) const {
    if (bytes == 0) return;
    glBindBuffer(GL_COPY_READ_BUFFER, source);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, signedSize(from), signedSize(at), signedSize(bytes));
}

void Store::bind(GLenum target, GLuint binding, std::size_t at, std::size_t bytes) const {
    glBindBufferRange(target, binding, buffer_, signedSize(at), signedSize(bytes));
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
