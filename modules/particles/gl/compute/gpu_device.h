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

    bool isPreloading = false;

    /// Compiles every common kernel now.
    void preload();
    /// Drivers finish compiling a kernel at its first dispatch. While `isPreloading`, this runs a new one over nothing.
    void warmUp(const gl::Program& program);
    /// Gives every binding a buffer, since a kernel declares more than it uses.
    void begin();

    const gl::Program& use(Kernel kernel, std::uint32_t stage = 0);
    const gl::Program& use(const gl::Program& program, std::uint32_t stage = 0) const;
    /// Runs the program in use over at most `most` items, with as many invocations as suit `likely` of them.
    static void run(std::size_t most, std::size_t likely = ~std::size_t{0});
    /// Dispatches with a barrier, so that later kernels and buffer calls see what the kernel wrote.
    static void dispatch(std::size_t groups, std::size_t lanes = 1);

    /// Call before a kernel fills the lanes, the scan's scratch arrays. Their contents may be lost.
    void reserveLanes(std::size_t count);
    /// Takes the prefix sums of the lanes that a kernel has filled with at most `most` items.
    void scan(std::size_t most, std::size_t lanes = 1, bool wraps = false);
    /// `program` is the scan kernel, and must be in use.
    static void runScan(const gl::Program& program, std::size_t most, std::size_t lanes);

    /// Makes room in `pairs` and binds it. Call before a kernel fills it.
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
