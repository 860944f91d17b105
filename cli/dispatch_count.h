#pragma once

#include <utility>

#include "gl_objects.h"

namespace mote::cli {

/// Counts the compute dispatches of its scope, by standing in for GLEW's pointer. There may be one at a time.
class DispatchCount {
public:
    DispatchCount() {
        count = 0;
        real = std::exchange(glDispatchCompute, counted);
    }
    DispatchCount(const DispatchCount&) = delete;
    DispatchCount& operator=(const DispatchCount&) = delete;
    ~DispatchCount() { glDispatchCompute = real; }

    /// The number of dispatches since the last call.
    [[nodiscard]] int take() const { return std::exchange(count, 0); }

private:
    static void GLAPIENTRY counted(GLuint x, GLuint y, GLuint z) {
        count++;
        real(x, y, z);
    }

    static inline int count = 0;
    static inline PFNGLDISPATCHCOMPUTEPROC real = nullptr;
};

}  // namespace mote::cli
