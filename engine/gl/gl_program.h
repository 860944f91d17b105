#pragma once

#include <glm/glm.hpp>
#include <span>
#include <string_view>

#include "gl_objects.h"

namespace mote::gl {

/// A linked GLSL 3.30 program.
class Program {
public:
    /// `source` holds both stages, under `#ifdef VERTEX` and `#ifdef FRAGMENT`, and no `#version`.
    /// Throws `Error` with the driver's log.
    Program(std::string_view name, std::string_view source, std::string_view defines = {});

    void use() const { glUseProgram(program_); }

    // The program must be in use.
    void set(const char* name, int value) const { glUniform1i(find(name), value); }
    void set(const char* name, float value) const { glUniform1f(find(name), value); }
    void set(const char* name, glm::vec3 value) const { glUniform3fv(find(name), 1, &value.x); }
    void set(const char* name, const glm::mat4& value) const {
        glUniformMatrix4fv(find(name), 1, GL_FALSE, &value[0].x);
    }
    void set(const char* name, std::span<const glm::vec4> values) const {
        if (!values.empty()) glUniform4fv(find(name), static_cast<GLsizei>(values.size()), &values.front().x);
    }

private:
    [[nodiscard]] GLint find(const char* name) const { return glGetUniformLocation(program_, name); }

    Object<Kind::Program> program_;
};

}  // namespace mote::gl
