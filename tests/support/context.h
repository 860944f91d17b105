#pragma once

#include <mote/window.h>

namespace test {

/// Makes one headless context for all tests. Without OpenGL it throws, which fails the test.
inline void needContext() { static const mote::Window context({.size = {16, 16}, .headless = true}); }

}  // namespace test
