#pragma once

#include <mote/result.h>

#include <set>

#include "gl_compute.h"
#include "gpu_library.h"

namespace mote::detail {

/// What all compute work of one renderer shares: the common kernels, scratch buffers, scanning and sorting. Each call
/// needs a `StateGuard` and a `ComputeGuard` around it.
class Device {
public:
    Device(const gl::Context& glContext, const WarningHandler& handler);

    const gl::Context& context;
    const WarningHandler& onWarning;
    /// Bytes of one buffer that a kernel can reach.
    const std::size_t largestBlock;

    gl::Store spawnBatches;
    gl::Store items;
    gl::Store pairs;
    gl::Store plan;

    /// Compiles every common kernel now.
    void preload();
    /// Gives every binding a buffer, since a kernel declares more than it uses.
    void begin();

    const gl::Program& use(Kernel kernel, std::uint32_t stage = 0);
    const gl::Program& use(const gl::Program& program, std::uint32_t stage = 0) const;
    /// Runs the program in use over at most `most` items, with as many invocations as suit `likely` of them.
    static void run(std::size_t most, std::size_t likely = ~std::size_t{0});
    /// Whatever comes after it, a kernel or a call on a buffer, sees what it wrote.
    static void dispatch(std::size_t groups, std::size_t lanes = 1);

    /// Before a kernel fills the lanes. What they held may be lost.
    void reserveLanes(std::size_t count);
    /// Of the lanes that a kernel has filled with at most `most` items.
    void scan(std::size_t most, std::size_t lanes = 1, bool wraps = false);
    /// The scan must be in use.
    static void runScan(const gl::Program& program, std::size_t most, std::size_t lanes);

    /// Before a kernel fills `pairs`, which it binds.
    void reservePairs(std::size_t count);
    /// Sorts `pairs` by key, and keeps the order of equal ones. Item `end` of `plan` says how many there are.
    void sort(std::size_t most, std::size_t end);

    /// Reports each message once.
    void refuse(const Diagnostic& diagnostic);

private:
    std::vector<std::optional<gl::Program>> kernels_;
    gl::Store work_;
    gl::Store sparePairs_;
    std::size_t lane_ = 0;
    std::set<std::string> said_;
};

inline std::uint32_t narrowed(std::size_t number) { return static_cast<std::uint32_t>(number); }

}  // namespace mote::detail
