#include "shim.h"

#include <dlfcn.h>

namespace test {
namespace {

template <class Function>
Function fromLibrary(Function /*type*/, const char* name) noexcept {
    return reinterpret_cast<Function>(dlsym(RTLD_NEXT, name));
}

}  // namespace

namespace old {
void (*getIntegerv)(GLenum, GLint*) = fromLibrary(glGetIntegerv, "glGetIntegerv");
void (*getFloatv)(GLenum, GLfloat*) = fromLibrary(glGetFloatv, "glGetFloatv");
void (*getDoublev)(GLenum, GLdouble*) = fromLibrary(glGetDoublev, "glGetDoublev");
void (*getBooleanv)(GLenum, GLboolean*) = fromLibrary(glGetBooleanv, "glGetBooleanv");
GLboolean (*isEnabled)(GLenum) = fromLibrary(glIsEnabled, "glIsEnabled");
GLenum (*getError)() = fromLibrary(glGetError, "glGetError");
}  // namespace old

ShaderEdits::ShaderEdits(const std::function<std::string(GLenum, std::string)>& edit)
    : Shim([edit](GLuint shader, GLsizei /*count*/, const GLchar* const* texts, const GLint* /*lengths*/) {
          GLint stage = 0;
          glGetShaderiv(shader, GL_SHADER_TYPE, &stage);
          const std::string edited = edit(static_cast<GLenum>(stage), *texts);
          const GLchar* start = edited.c_str();
          real(shader, 1, &start, nullptr);
      }) {}

}  // namespace test

// The linker prefers these to the library's.
GLenum glewInit() {
    return test::liveShims > 0 ? GLEW_OK : reinterpret_cast<GLenum (*)()>(dlsym(RTLD_NEXT, "glewInit"))();
}
void glGetIntegerv(GLenum pname, GLint* params) { test::old::getIntegerv(pname, params); }
void glGetFloatv(GLenum pname, GLfloat* params) { test::old::getFloatv(pname, params); }
void glGetDoublev(GLenum pname, GLdouble* params) { test::old::getDoublev(pname, params); }
void glGetBooleanv(GLenum pname, GLboolean* params) { test::old::getBooleanv(pname, params); }
GLboolean glIsEnabled(GLenum cap) { return test::old::isEnabled(cap); }
GLenum glGetError() { return test::old::getError(); }
