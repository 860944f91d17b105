#pragma once

#include <GL/glew.h>
#include <mote/window.h>

#include "gl_objects.h"

namespace test {

/// Makes one headless context for all tests. Without OpenGL it throws, which fails the test.
/// A test that opens a window of its own calls this first, since making the context also makes it current.
inline mote::Window& needContext() {
    static mote::Window context({.size = {16, 16}, .headless = true});
    // An earlier test may have closed a window of its own, which leaves no context current.
    if (glGetString(GL_VERSION) == nullptr) context.makeCurrent();
    // This loads the functions.
    static const mote::gl::Context loaded;
    return context;
}

}  // namespace test
