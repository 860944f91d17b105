#pragma once

#include <glm/glm.hpp>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gl_objects.h"

namespace mote::gl {

/// A piece of a shader's text, and the file and line that it comes from.
struct Source {
    std::string_view file{};
    std::string_view text{};
    int firstLine = 1;
    bool keepsLines = true;  ///< If false, the whole piece counts as being on its first line.
};

struct ActiveUniform {
    std::string name;  ///< An array's name has no brackets.
    GLint location = -1;
    GLenum type = GL_FLOAT;
    bool isArray = false;
};

/// A linked program: GLSL 3.30 for drawing, or 4.30 for compute.
class Program {
public:
    /// Each stage is the `common` pieces and then its own, with `VERTEX` or `FRAGMENT` defined, and no `#version`.
    /// Throws `Error` with each of the driver's messages at its own file and line.
    Program(const Context& context, std::initializer_list<Source> common, const Source& vertex = {},
            const Source& fragment = {});
    static Program compute(const Context& context, std::span<const Source> pieces);

    void use() const { glUseProgram(program_); }
    [[nodiscard]] GLuint name() const { return program_; }
    [[nodiscard]] std::span<const ActiveUniform> uniforms() const { return uniforms_; }

    // Sets a uniform. The program must be in use.
    void set(const char* name, int value) const { glUniform1i(find(name), value); }
    void set(const char* name, GLuint value) const { glUniform1ui(find(name), value); }
    void set(const char* name, glm::uvec2 value) const { glUniform2uiv(find(name), 1, &value.x); }
    void set(const char* name, bool value) const { glUniform1i(find(name), value ? 1 : 0); }
    void set(const char* name, float value) const { glUniform1f(find(name), value); }
    void set(const char* name, glm::vec2 value) const { glUniform2fv(find(name), 1, &value.x); }
    void set(const char* name, glm::vec3 value) const { glUniform3fv(find(name), 1, &value.x); }
    void set(const char* name, glm::vec4 value) const { glUniform4fv(find(name), 1, &value.x); }
    void set(const char* name, const glm::mat4& value) const {
        glUniformMatrix4fv(find(name), 1, GL_FALSE, &value[0].x);
    }
    void set(const char* name, std::span<const glm::uvec2> values) const {
        if (!values.empty()) glUniform2uiv(find(name), static_cast<GLsizei>(values.size()), &values.front().x);
    }
    void set(const char* name, std::span<const glm::vec4> values) const {
        if (!values.empty()) glUniform4fv(find(name), static_cast<GLsizei>(values.size()), &values.front().x);
    }

private:
    explicit Program(const Context& context) : program_(context) {}
    void attach(GLenum stage, std::span<const Source> pieces) const;
    void link(const Source& blamed);
    /// A uniform's location. -1, which OpenGL ignores, if the program doesn't use that uniform.
    [[nodiscard]] GLint find(std::string_view name) const;

    Object<Kind::Program> program_;
    std::vector<ActiveUniform> uniforms_;  ///< Sorted by name.
};

}  // namespace mote::gl
