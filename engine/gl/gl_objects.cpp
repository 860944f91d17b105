#include "gl_objects.h"

#include <mote/result.h>

#include <algorithm>

namespace mote::gl {

Context::Context() {
    const auto fail = [](const std::string& message) { throw Error({{.message = message}}); };
    const GLubyte* version = glGetString(GL_VERSION);
    if (version == nullptr) fail("no OpenGL context is current on this thread");
    // `glewExperimental` stays off, since with it GLEW's flags only say that a function has an address.
    const GLenum result = glewInit();
    // GLEW also fails if its window system isn't the context's, but by then it has loaded the functions.
    if (result != GLEW_OK && GLEW_VERSION_3_3 == GL_FALSE) {
        fail(std::string("can't load OpenGL's functions: ") +
             reinterpret_cast<const char*>(glewGetErrorString(result)));
    }
    if (GLEW_VERSION_3_3 == GL_FALSE)
        fail(std::string("Mote needs OpenGL 3.3, and this context has ") + reinterpret_cast<const char*>(version));
    limits = {integerOf(GL_MAX_TEXTURE_SIZE), nameOf(GL_MAX_TEXTURE_BUFFER_SIZE), nameOf(GL_MAX_DRAW_BUFFERS),
              integerOf(GL_MAJOR_VERSION) * 100 + integerOf(GL_MINOR_VERSION) >= 403};
    if (!limits.hasCompute) return;
    GLint64 bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    // Some drivers count a block's bytes in a signed 32-bit number, whatever limit they report.
    limits.storageBytes = static_cast<std::size_t>(std::min<GLint64>(bytes, 0x7fffff00));
}

GLuint create(Kind kind) {
    GLuint name = 0;
    switch (kind) {
        case Kind::Buffer: glGenBuffers(1, &name); break;
        case Kind::Texture: glGenTextures(1, &name); break;
        case Kind::VertexArray: glGenVertexArrays(1, &name); break;
        case Kind::Framebuffer: glGenFramebuffers(1, &name); break;
        case Kind::Renderbuffer: glGenRenderbuffers(1, &name); break;
        case Kind::Sampler: glGenSamplers(1, &name); break;
        case Kind::Query: glGenQueries(1, &name); break;
        case Kind::Program: name = glCreateProgram(); break;
    }
    return name;
}

void destroy(Kind kind, GLuint name) {
    switch (kind) {
        case Kind::Buffer: return glDeleteBuffers(1, &name);
        case Kind::Texture: return glDeleteTextures(1, &name);
        case Kind::VertexArray: return glDeleteVertexArrays(1, &name);
        case Kind::Framebuffer: return glDeleteFramebuffers(1, &name);
        case Kind::Renderbuffer: return glDeleteRenderbuffers(1, &name);
        case Kind::Sampler: return glDeleteSamplers(1, &name);
        case Kind::Query: return glDeleteQueries(1, &name);
        case Kind::Program: return glDeleteProgram(name);
    }
}

}  // namespace mote::gl
