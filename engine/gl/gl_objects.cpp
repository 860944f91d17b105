#include "gl_objects.h"

#include <mote/result.h>

namespace mote::gl {

Context::Context() {
    const auto fail = [](const std::string& message) { throw Error({{.message = message}}); };
    const GLubyte* version = glGetString(GL_VERSION);
    if (version == nullptr) fail("no OpenGL context is current on this thread");
    // Not `glewExperimental`, under which the flags only say that a function has an address.
    const GLenum result = glewInit();
    // Under EGL there is no GLX display, but the functions have been loaded all the same.
    if (result != GLEW_OK && result != GLEW_ERROR_NO_GLX_DISPLAY) {
        fail(std::string("can't load OpenGL's functions: ") +
             reinterpret_cast<const char*>(glewGetErrorString(result)));
    }
    if (GLEW_VERSION_3_3 == GL_FALSE)
        fail(std::string("Mote needs OpenGL 3.3, and this context has ") + reinterpret_cast<const char*>(version));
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
