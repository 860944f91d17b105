#include "gl_program.h"

#include <fmt/core.h>
#include <mote/result.h>

#include <array>

namespace mote::gl {
namespace {

void require(GLuint object, GLenum status, PFNGLGETSHADERIVPROC getStatus, PFNGLGETSHADERINFOLOGPROC getLog,
             std::string_view name) {
    GLint ok = GL_FALSE;
    getStatus(object, status, &ok);
    if (ok != GL_FALSE) return;
    std::array<char, 4096> log{};
    getLog(object, log.size(), nullptr, log.data());
    throw Error({{.file = std::string(name), .message = log.data()}});
}

}  // namespace

Program::Program(std::string_view name, std::string_view source, std::string_view defines) {
    for (const GLenum stage : std::array<GLenum, 2>{GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const std::string text = fmt::format("#version 330 core\n#define {}\n{}\n#line 1\n{}",
                                             stage == GL_VERTEX_SHADER ? "VERTEX" : "FRAGMENT", defines, source);
        const char* start = text.c_str();
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &start, nullptr);
        glCompileShader(shader);
        glAttachShader(program_, shader);
        glDeleteShader(shader);  // It lives on for as long as the program does.
        require(shader, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, name);
    }
    glLinkProgram(program_);
    require(program_, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, name);
}

}  // namespace mote::gl
