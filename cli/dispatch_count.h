#pragma once

#include <utility>

#include "gl_objects.h"

namespace mote::cli {

/// Counts the compute dispatches in its scope, by replacing GLEW's function pointers. Only one may exist at a time.
class DispatchCount {
public:
    DispatchCount() {
        count = 0;
        direct = std::exchange(glDispatchCompute, countDirect);
        indirect = std::exchange(glDispatchComputeIndirect, countIndirect);
    }
    DispatchCount(const DispatchCount&) = delete;
    DispatchCount& operator=(const DispatchCount&) = delete;
    ~DispatchCount() {
        glDispatchCompute = direct;
        glDispatchComputeIndirect = indirect;
    }

    /// The number of dispatches since the last call.
    [[nodiscard]] int take() const { return std::exchange(count, 0); }

private:
    static void GLAPIENTRY countDirect(GLuint x, GLuint y, GLuint z) {
        count++;
        direct(x, y, z);
    }

    static void GLAPIENTRY countIndirect(GLintptr arguments) {
        count++;
        indirect(arguments);
    }

    static inline int count = 0;
    static inline PFNGLDISPATCHCOMPUTEPROC direct = nullptr;
    static inline PFNGLDISPATCHCOMPUTEINDIRECTPROC indirect = nullptr;
};

}  // namespace mote::cli
