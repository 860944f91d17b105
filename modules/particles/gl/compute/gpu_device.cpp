#include "gpu_device.h"

#include <fmt/format.h>

#include <algorithm>

#include "warn.h"

namespace mote::detail {
namespace {

constexpr std::size_t mostGroups = 65535;  // Every driver allows this many.
/// For all the inputs that a world may queue. OpenGL promises only 65,536, but cards with compute shaders have 2^27.
constexpr std::size_t fewestTexels = std::size_t{1} << 25U;

std::size_t partsOf(std::size_t count, std::size_t each) { return std::max<std::size_t>((count + each - 1) / each, 1); }

/// Makes a kernel's writes visible to later kernels, indirect dispatches and buffer calls.
void placeBarrier() {
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
}

}  // namespace

Device::Device(const gl::Context& glContext, const WarningHandler& handler, bool isHardware)
    : context(glContext),
      onWarning(handler),
      largestBlock(context.limits.storageBytes),
      isHardware_(isHardware),
      inputs_(context),
      jobs_(context),
      work_(context) {
    if (const std::size_t texels = context.limits.bufferTexels; texels < fewestTexels)
        throw Error({{.message = fmt::format("its buffer textures hold only {} texels", texels)}});
    for (std::size_t i = 0; i < sharedKernels; i++)
        kernels_.push_back(gl::Program::compute(context, piecesOf(static_cast<Kernel>(i))));
    work_.reserve(4 * sizeof(glsl::Tick), largestBlock);
}

void Device::begin() {
    for (GLuint binding = 0; binding < BindingCount; binding++) work_.bind(binding);
    resetScratch();
}

void Device::warmUp(const gl::Program& program) {
    begin();
    setInputs({});
    program.use();
    program.set("moteIsWarmUp", true);
    dispatch(program, 1);
    program.set("moteIsWarmUp", false);
}

void Device::warmUpCommon() {
    for (const gl::Program& program : kernels_) warmUp(program);
}

void Device::setInputs(const InputList& inputs) { inputs_.fill(inputsUnit, {std::as_bytes(std::span(inputs.words))}); }

const gl::Program& Device::use(Kernel kernel) const {
    const gl::Program& program = kernels_.at(static_cast<std::size_t>(kernel));
    program.use();
    return program;
}

void Device::dispatch(const gl::Program& program, std::size_t groups) {
    for (std::size_t first = 0; first < groups; first += mostGroups) {
        program.set("moteFirstGroup", narrowed(first));
        glDispatchCompute(narrowed(std::min(groups - first, mostGroups)), 1, 1);
    }
    placeBarrier();
}

void Device::dispatchIndirectly(std::size_t arguments) {
    glDispatchComputeIndirect(static_cast<GLintptr>(arguments));
    placeBarrier();
}

void Device::runAsGrouped(const gl::Program& program, std::span<glsl::Job> jobs) {
    std::uint32_t groups = 0;
    for (glsl::Job& job : jobs) job.firstGroup = std::exchange(groups, groups + job.groups);
    runOver<glsl::Job>(program, jobs, groups);
}

void Device::run(const gl::Program& program, std::span<glsl::Job> jobs) {
    // An invocation reads its job's inputs once, so it takes several items if that still leaves enough invocations to
    // fill the device. Software drivers give up on an invocation that loops too long.
    const std::size_t invocationsToFill = isHardware_ ? 65536 : 2048;
    constexpr std::size_t atWorst = 32;
    std::size_t likely = 0;
    for (const glsl::Job& job : jobs) likely += std::min(job.likely, job.most);
    const std::size_t usually = std::clamp<std::size_t>(likely / invocationsToFill, 1, atWorst);
    for (glsl::Job& job : jobs) {
        job.groups = narrowed(std::max(partsOf(std::min(job.likely, job.most), groupSize * usually),
                                       partsOf(job.most, groupSize * atWorst)));
    }
    runAsGrouped(program, jobs);
}

std::uint32_t Device::partsFor(std::size_t most) {
    constexpr std::size_t mostAlone = 4096;
    constexpr std::size_t itemsPerPart = 1024;
    constexpr std::size_t mostParts = 4096;
    return most <= mostAlone ? 1 : narrowed(std::min(partsOf(most, itemsPerPart), mostParts));
}

void Device::runInParts(const gl::Program& program, std::span<glsl::Job> jobs) {
    bool hasParts = false;
    for (glsl::Job& job : jobs) {
        job.groups = partsFor(job.most);
        hasParts = hasParts || job.groups > 1;
    }
    program.set("moteSumsParts", true);
    if (hasParts) runAsGrouped(program, jobs);
    program.set("moteSumsParts", false);
    runAsGrouped(program, jobs);
}

const gl::Program& Device::useScan(std::uint32_t lanes, bool wraps) const {
    const gl::Program& program = use(Kernel::Scan);
    program.set("moteLanes", lanes);
    program.set("moteWraps", wraps);
    return program;
}

void Device::scan(std::span<glsl::Job> jobs, std::uint32_t lanes, bool wraps) {
    runInParts(useScan(lanes, wraps), jobs);
}

void Device::scanIndirectly(glsl::Job& job, std::size_t arguments) {
    const gl::Program& program = useScan(1, false);
    job.groups = partsFor(job.most);
    upload<glsl::Job>(program, {&job, 1});
    program.set("moteFirstGroup", 0U);
    program.set("moteSumsParts", true);
    if (job.groups > 1) dispatchIndirectly(arguments);
    program.set("moteSumsParts", false);
    dispatchIndirectly(arguments);
}

void Device::takeLanes(std::span<glsl::Job> jobs, std::size_t count, bool holdsItems) {
    scratch_ = keptScratch_;
    for (glsl::Job& job : jobs) {
        // A lane ends with its total, and the sum of each work group's part.
        job.lane = (holdsItems ? job.most : 0) + 1 + partsFor(job.most);
        job.work = takeScratch(1 + count * job.lane);
    }
    commitScratch();
}

void Device::commitScratch() {
    work_.reserve(scratch_ * sizeof(std::uint32_t), largestBlock, keptScratch_ * sizeof(std::uint32_t));
    work_.bind(WorkBinding);
}

void Device::refuse(const Diagnostic& diagnostic) {
    if (reported_.insert(diagnostic.file + diagnostic.message).second) report(onWarning, diagnostic);
}

Diagnostic refusalOf(const Error& error, std::string_view who) {
    Diagnostic said = error.diagnostics().front();
    said.message = fmt::format("{} on the CPU, since the driver refuses a compute shader: {}", who, said.message);
    return said;
}

}  // namespace mote::detail
