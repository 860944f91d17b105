#pragma once

#include <mote/blocks.h>

#include <array>
#include <memory>
#include <vector>

#include "simd.h"

namespace mote::detail {

/// Block-sized arrays for a kernel's temporary values, handed out like a stack.
class Scratch {
public:
    /// Gives back, at the end of a scope, all that was taken in it.
    class Scope {
    public:
        explicit Scope(Scratch& scratch) : scratch_(scratch), used_(scratch.used_) {}
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { scratch_.used_ = used_; }

    private:
        Scratch& scratch_;
        std::size_t used_;
    };

    Scratch() { grow(); }

    /// Takes an array, whose contents are left over from earlier use.
    float* take() {
        if (used_ == arrays_.size()) grow();
        return arrays_[used_++];
    }

    VectorArray takeVectors() { return {take(), take(), take()}; }

private:
    struct alignas(64) Array {
        std::array<float, blockSize + widestVector> items{};
    };
    /// More than the built-in kernels hold at once.
    static constexpr std::size_t arraysPerChunk = 160;

    void grow();

    std::vector<std::unique_ptr<std::array<Array, arraysPerChunk>>> chunks_;
    std::vector<float*> arrays_;
    std::size_t used_ = 0;
};

}  // namespace mote::detail
