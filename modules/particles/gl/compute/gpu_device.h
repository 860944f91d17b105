#pragma once

#include <mote/result.h>

#include <set>

#include "gl_buffer_texture.h"
#include "gl_compute.h"
#include "gpu_inputs.h"
#include "gpu_library.h"

namespace mote::detail {

using Jobs = std::vector<glsl::Job>;

/// What all compute work of one renderer shares: the common kernels, scratch memory, and dispatching jobs. Each call
/// needs a `StateGuard` around it.
class Device {
public:
    /// Compiles the common kernels. Throws `Error` if the driver refuses one.
    Device(const gl::Context& glContext, const WarningHandler& handler, bool isHardware);

    const gl::Context& context;
    const WarningHandler& onWarning;
    /// Bytes of one buffer that a kernel can reach.
    const std::size_t largestBlock;

    /// Gives every binding a buffer, since a kernel declares more than it uses.
    void begin();
    /// Drivers finish compiling a kernel at its first dispatch, so this has it do nothing once.
    void warmUp(const gl::Program& program);
    void warmUpCommon();

    void setInputs(const InputList& inputs);
    const gl::Program& use(Kernel kernel) const;

    /// Runs `program`, which is in use, with as many work groups for each job as suit its `most` and `likely` items.
    void run(const gl::Program& program, std::span<glsl::Job> jobs);
    /// The same, with the `groups` that the jobs have.
    void runAsGrouped(const gl::Program& program, std::span<glsl::Job> jobs);
    /// Runs `groups` work groups, which divide the jobs among themselves.
    template <class AnyJob>
    void runOver(const gl::Program& program, std::span<const AnyJob> jobs, std::size_t groups = 1) {
        upload(program, jobs);
        dispatch(program, groups);
    }
    /// For a kernel that takes its range with `partOf`, and has the uniform `moteSumsParts`. Each job needs a lane.
    void runInParts(const gl::Program& program, std::span<glsl::Job> jobs);
    /// Takes the prefix sums of the lanes that a kernel has filled.
    void scan(std::span<glsl::Job> jobs, std::uint32_t lanes = 1, bool wraps = false);
    /// The same for one job, with the number of its groups from this byte of the bound buffer for indirect dispatches.
    void scanIndirectly(glsl::Job& job, std::size_t arguments);
    /// How many work groups a scan of `most` items takes.
    static std::uint32_t partsFor(std::size_t most);
    static void dispatchIndirectly(std::size_t arguments);

    // Scratch memory is taken piece by piece, and is there after `commitScratch`.

    void resetScratch() { keptScratch_ = scratch_ = 0; }
    std::uint32_t takeScratch(std::size_t items) { return narrowed(std::exchange(scratch_, scratch_ + items)); }
    void commitScratch();
    /// What has been taken so far outlasts `takeLanes`.
    void keepScratch() { keptScratch_ = scratch_; }
    /// Gives each job `count` lanes of its `most` items, in place of any earlier lanes. Without `holdsItems`, the lanes
    /// only serve `runInParts`.
    void takeLanes(std::span<glsl::Job> jobs, std::size_t count, bool holdsItems = true);

    /// Reports each message once.
    void refuse(const Diagnostic& diagnostic);

private:
    template <class AnyJob>
    void upload(const gl::Program& program, std::span<const AnyJob> jobs) {
        jobs_.replace(jobs);
        jobs_.bind(JobsBinding);
        program.set("moteJobCount", narrowed(jobs.size()));
    }
    static void dispatch(const gl::Program& program, std::size_t groups);
    const gl::Program& useScan(std::uint32_t lanes, bool wraps) const;

    bool isHardware_;
    std::vector<gl::Program> kernels_;
    gl::BufferTexture inputs_;
    gl::Store jobs_;
    gl::Store work_;
    std::size_t scratch_ = 0;
    std::size_t keptScratch_ = 0;
    std::set<std::string> said_;
};

/// Says that `who` on the CPU, since the driver has refused a compute shader, and where and why that was.
Diagnostic refusalOf(const Error& error, std::string_view who);

/// Calls `run` with each set of `items` that can join the first of those that are left. It reorders them.
template <class Item, class CanJoin, class Run>
void forEachBatch(std::span<Item> items, CanJoin canJoin, Run run) {
    while (!items.empty()) {
        std::size_t count = 1;
        for (std::size_t i = 1; i < items.size(); i++) {
            if (canJoin(items.front(), items[i])) std::swap(items[count++], items[i]);
        }
        run(items.first(count));
        items = items.subspan(count);
    }
}

}  // namespace mote::detail
