#pragma once

#include <array>

#include "gl_target_facts.h"

namespace mote::gl {

/// Saves each piece of the host's OpenGL state when it is first changed through this class, and restores those at the
/// end of its scope. A query can stall a threaded driver, so what a call doesn't touch isn't asked for.
///
/// For its scope it is its context's `state()`. The program in use is always saved. The framebuffer, viewport, scissor,
/// stencil and colour mask stay the host's.
class StateGuard {
public:
    /// Without `restores`, nothing is saved, and the host finds the state changed.
    explicit StateGuard(const Context& context, bool restores = true);
    StateGuard(const StateGuard&) = delete;
    StateGuard& operator=(const StateGuard&) = delete;
    ~StateGuard();

    /// Turns off what would change how triangles are drawn, and blending too. Afterwards the vertex array and the depth
    /// test, function and mask may be set directly.
    void prepareDrawing();
    /// Makes texture uploads read tightly packed pixels from client memory.
    void prepareUploads();
    /// Makes `glReadPixels` write to client memory, without skipping pixels or rows.
    void prepareReading();
    /// Saves one value, so that it may be set directly: a buffer's, the vertex array's or the read framebuffer's
    /// binding, `GL_FRONT_FACE`, `GL_CULL_FACE_MODE` or `GL_PROVOKING_VERTEX`.
    void keep(GLenum question);
    void turnOff(GLenum capability);
    void turnOffMultisampleTricks();

    /// Blends into the first draw buffer with these factors, for colour and for alpha.
    void blend(GLenum source, GLenum destination, GLenum sourceAlpha, GLenum destinationAlpha);
    void stopBlending();

    /// Only for `GL_ARRAY_BUFFER`, the pixel pack and unpack buffers, and the two indirect command buffers.
    void bindBuffer(GLenum target, GLuint buffer);
    void bindStorage(GLuint index, GLuint buffer);
    /// Makes `unit` active, after which a texture may be bound to `target` directly. The host's sampler stays bound.
    void activate(GLuint unit, GLenum target);
    /// As above, and binds `sampler`. With 0, the texture's own settings apply.
    void activate(GLuint unit, GLenum target, GLuint sampler);

private:
    enum class Kind { Value, Switch, PixelStore, Blending, Storage, Texture, Sampler };

    struct Saved {
        Kind kind;
        GLenum name;
        GLuint index;
        std::array<GLint, 7> values;
        std::array<GLint64, 2> range;
    };

    void save(Kind kind, GLenum name, GLuint index = 0);
    static void read(Saved& saved);
    static void restore(const Saved& saved);

    const Context& context_;
    StateGuard* outer_;
    bool restores_;
    std::size_t count_ = 0;
    std::array<Saved, 128> saved_;
};

/// Dual-source blending allows one draw buffer. For its scope, the bound framebuffer's others are switched off.
class OneDrawBuffer {
public:
    OneDrawBuffer(const Context& context, TargetFacts& target);
    OneDrawBuffer(const OneDrawBuffer&) = delete;
    OneDrawBuffer& operator=(const OneDrawBuffer&) = delete;
    ~OneDrawBuffer();

private:
    std::array<GLenum, 16> buffers_{};
    GLsizei count_ = 0;  ///< Draw buffers, up to the last one that is on.
};

}  // namespace mote::gl
