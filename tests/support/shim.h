#pragma once

#include <GL/glew.h>

#include <functional>
#include <string>
#include <utility>

namespace test {

/// GLEW has no pointers for the functions of OpenGL 1.1, so the test program's calls go through these.
namespace old {
extern void (*getIntegerv)(GLenum, GLint*);
extern void (*getFloatv)(GLenum, GLfloat*);
extern void (*getDoublev)(GLenum, GLdouble*);
extern void (*getBooleanv)(GLenum, GLboolean*);
extern GLboolean (*isEnabled)(GLenum);
extern GLenum (*getError)();
}  // namespace old

/// `glewInit` would undo these, so it does nothing while there are any.
inline int liveShims = 0;

/// For its scope, counts the calls of one of OpenGL's functions, and may stand in for it to mimic another driver.
template <auto& Function>
class Shim;

template <class Result, class... Arguments, Result (*&Function)(Arguments...)>
class Shim<Function> {
public:
    explicit Shim(std::function<Result(Arguments...)> replacement = Function) {
        liveShims++;
        count = 0;
        standIn = std::move(replacement);
        real = std::exchange(Function, counted);
    }
    Shim(const Shim&) = delete;
    Shim& operator=(const Shim&) = delete;
    ~Shim() {
        Function = real;
        liveShims--;
    }

    static inline int count = 0;
    static inline Result (*real)(Arguments...) = nullptr;

private:
    static Result counted(Arguments... arguments) {
        count++;
        return standIn(arguments...);
    }

    static inline std::function<Result(Arguments...)> standIn;
};

/// For its scope, the text of each shader goes through `edit`, with the shader's stage.
class ShaderEdits : Shim<__glewShaderSource> {
public:
    explicit ShaderEdits(const std::function<std::string(GLenum, std::string)>& edit);
};

}  // namespace test
