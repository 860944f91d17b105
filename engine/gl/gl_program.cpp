#include "gl_program.h"

#include <algorithm>
#include <array>

#include "gl_log.h"

namespace mote::gl {
namespace {

void require(GLuint object, GLenum status, PFNGLGETSHADERIVPROC getStatus, PFNGLGETSHADERINFOLOGPROC getLog,
             std::span<const Source> pieces) {
    GLint ok = GL_FALSE;
    getStatus(object, status, &ok);
    if (ok != GL_FALSE) return;
    std::array<char, 4096> log{};
    getLog(object, log.size(), nullptr, log.data());
    throw Error(readLog(log.data(), pieces));
}

}  // namespace

Program::Program(const Context& context, std::initializer_list<Source> common, const Source& vertex,
                 const Source& fragment)
    : program_(context) {
    for (const bool isVertex : {true, false}) {
        std::vector<Source> pieces{
            {.text = isVertex ? "#version 330 core\n#define VERTEX" : "#version 330 core\n#define FRAGMENT"}};
        pieces.insert(pieces.end(), common);
        if (const Source& own = isVertex ? vertex : fragment; !own.text.empty()) pieces.push_back(own);
        attach(isVertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER, pieces);
    }
    link(!fragment.text.empty() ? fragment : (!vertex.text.empty() ? vertex : *std::rbegin(common)));
}

Program Program::compute(const Context& context, std::span<const Source> pieces) {
    std::vector<Source> all{{.text = "#version 430 core"}};
    all.insert(all.end(), pieces.begin(), pieces.end());
    Program program(context);
    program.attach(GL_COMPUTE_SHADER, all);
    program.link(all.back());
    return program;
}

void Program::attach(GLenum stage, std::span<const Source> pieces) const {
    std::string text;
    for (const Source& piece : pieces) text.append(piece.text).push_back('\n');
    const char* start = text.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &start, nullptr);
    glCompileShader(shader);
    glAttachShader(program_, shader);
    glDeleteShader(shader);  // The shader lives on for as long as the program does.
    require(shader, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, pieces);
}

void Program::link(const Source& blamed) {
    glLinkProgram(program_);
    require(program_, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, {&blamed, 1});
    GLint count = 0;
    glGetProgramiv(program_, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint i = 0; i < static_cast<GLuint>(count); i++) {
        std::array<char, 1024> name{};
        GLint length = 0;
        GLenum type = GL_NONE;
        glGetActiveUniform(program_, i, name.size(), nullptr, &length, &type, name.data());
        const std::string_view whole = name.data();
        uniforms_.push_back({std::string(whole.substr(0, whole.find('['))), glGetUniformLocation(program_, name.data()),
                             type, length != 1});
    }
    std::sort(uniforms_.begin(), uniforms_.end(),
              [](const ActiveUniform& a, const ActiveUniform& b) { return a.name < b.name; });
}

GLint Program::find(std::string_view name) const {
    const auto found = std::partition_point(uniforms_.begin(), uniforms_.end(),
                                            [name](const ActiveUniform& uniform) { return uniform.name < name; });
    return found != uniforms_.end() && found->name == name ? found->location : -1;
}

}  // namespace mote::gl
