#pragma once

#include <functional>
#include <string>

namespace mote::cli {

struct DriverCheck {
    std::string name{};
    bool hasPassed = false;
    std::string detail{};
};

/// Tests the current OpenGL context on all that Mote asks of it. Without OpenGL 4.3, the GPU back end is left out.
void checkDriver(const std::function<void(const DriverCheck&)>& onResult);

}  // namespace mote::cli
