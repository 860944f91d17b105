#pragma once

#include <mote/result.h>

#include <set>

#include "gl_buffer_texture.h"
#include "gl_compute.h"
#include "gpu_inputs.h"
#include "gpu_library.h"

namespace mote::detail {

using Jobs = std::vector<glsl::Job>;

/// What all compute work of one renderer shares: the common kernels, scratch memory, and the dispatching of jobs. Each
/// call needs a `StateGuard` around it.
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
    /// Drivers finish compiling a kernel at its first dispatch, so this dispatches `program` once, with nothing to do.
    void warmUp(const gl::Program& program);
    void warmUpCommon();

    void setInputs(const InputList& inputs);
    const gl::Program& use(Kernel kernel) const;

    /// Runs `program`, which is in use, with as many work groups for each job as suit its `most` and `likely` items.
    void run(const gl::Program& program, std::span<glsl::Job> jobs);
    /// As `run`, with the `groups` that the jobs have already.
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
    /// `scan` for one job, as an indirect dispatch whose arguments are at this byte of the bound indirect buffer.
    void scanIndirectly(glsl::Job& job, std::size_t arguments);
    /// How many work groups a scan of `most` items takes.
    static std::uint32_t partsFor(std::size_t most);
    static void dispatchIndirectly(std::size_t arguments);

    // `takeScratch` hands out ranges of the scratch buffer, which only exist after `commitScratch`.

    void resetScratch() { keptScratch_ = scratch_ = 0; }
    std::uint32_t takeScratch(std::size_t items) { return narrowed(std::exchange(scratch_, scratch_ + items)); }
    void commitScratch();
    /// Protects the scratch memory that has been taken so far from `takeLanes`.
    void keepScratch() { keptScratch_ = scratch_; }
    /// Gives each job `count` *lanes*, in place of any earlier ones. A lane is a scratch array of the job's `most`
    /// items, for a prefix sum. Without `holdsItems`, the lanes only have the partial sums for `runInParts`.
    void takeLanes(std::span<glsl::Job> jobs, std::size_t count, bool holdsItems = true);

    /// Reports the diagnostic to the game, unless the same one has been reported before.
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
    std::set<std::string> reported_;
};

/// The warning that the driver has refused a compute shader, with where and why. `who` starts the message, as in
/// "'sparks' runs".
Diagnostic refusalOf(const Error& error, std::string_view who);

/// Calls `run` with each batch of `items`: the first item that is left, and all that can join it. Reorders `items`.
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
