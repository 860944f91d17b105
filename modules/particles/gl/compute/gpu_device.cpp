#include "gpu_device.h"

#include <algorithm>

#include "warn.h"

namespace mote::detail {
namespace {

constexpr std::size_t lanesOfWork = 3;
constexpr std::size_t digits = 256;

std::size_t askLargestBlock() {
    GLint64 bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    // Some drivers count a block's bytes in a signed 32-bit number, whatever they answer.
    return static_cast<std::size_t>(std::min<GLint64>(bytes, 0x7fffff00));
}

std::size_t partsOf(std::size_t count, std::size_t each) { return std::max<std::size_t>((count + each - 1) / each, 1); }

}  // namespace

Device::Device(const gl::Context& glContext, const WarningHandler& handler)
    : context(glContext),
      onWarning(handler),
      largestBlock(askLargestBlock()),
      spawnBatches(context),
      items(context),
      pairs(context),
      plan(context),
      kernels_(sharedKernels),
      work_(context),
      sparePairs_(context) {
    reserveLanes(digits);
}

void Device::preload() {
    for (std::size_t i = 0; i < sharedKernels; i++) use(static_cast<Kernel>(i));
}

void Device::warmUp(const gl::Program& program) {
    if (!isPreloading) return;
    // Its uniforms are still zero, and so are all counts that it finds in the scratch buffer.
    work_.fill(0, work_.size());
    begin();
    program.use();
    dispatch(1);
}

void Device::begin() {
    for (GLuint binding = 0; binding < gl::ComputeGuard::storageBindings; binding++) work_.bind(binding);
    for (const GLuint binding : {0U, 1U}) work_.bind(GL_UNIFORM_BUFFER, binding, 0, workHeader * sizeof(GLuint));
}

const gl::Program& Device::use(Kernel kernel, std::uint32_t stage) {
    std::optional<gl::Program>& known = kernels_.at(static_cast<std::size_t>(kernel));
    if (known) return use(*known, stage);
    const gl::Program& program = known.emplace(gl::Program::compute(context, piecesOf(kernel)));
    warmUp(program);
    return use(program, stage);
}

const gl::Program& Device::use(const gl::Program& program, std::uint32_t stage) const {
    program.use();
    program.set("moteLane", narrowed(lane_));
    program.set("moteStage", stage);
    return program;
}

void Device::run(std::size_t most, std::size_t likely) {
    // Items for each invocation. Software drivers give up on one that loops too long.
    constexpr std::size_t usually = 4;
    constexpr std::size_t atWorst = 32;
    constexpr std::size_t mostGroups = 65535;  // Every driver allows this many.
    const std::size_t groups =
        std::max(partsOf(std::min(likely, most), groupSize * usually), partsOf(most, groupSize * atWorst));
    dispatch(std::min(groups, mostGroups));
}

void Device::dispatch(std::size_t groups, std::size_t lanes) {
    glDispatchCompute(narrowed(groups), narrowed(lanes), 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

void Device::reserveLanes(std::size_t count) {
    if (count < lane_) return;
    work_.reserve((workHeader + lanesOfWork * (count + 1)) * sizeof(GLuint), largestBlock);
    lane_ = (work_.size() / sizeof(GLuint) - workHeader) / lanesOfWork;
    work_.bind(WorkBinding);
}

void Device::scan(std::size_t most, std::size_t lanes, bool wraps) {
    const gl::Program& program = use(Kernel::Scan);
    program.set("moteCountsDead", false);
    program.set("moteWraps", wraps);
    runScan(program, most, lanes);
}

void Device::runScan(const gl::Program& program, std::size_t most, std::size_t lanes) {
    constexpr std::size_t itemsPerGroup = 8192;
    const std::size_t groups = std::min<std::size_t>(partsOf(most, itemsPerGroup), 256);
    for (std::uint32_t stage = groups > 1 ? 0 : 1; stage < 2; stage++) {
        program.set("moteStage", stage);
        dispatch(groups, lanes);
    }
}

void Device::reservePairs(std::size_t count) {
    for (gl::Store* store : {&pairs, &sparePairs_}) store->reserve(count * sizeof(glm::uvec2), largestBlock);
    pairs.bind(PairsBinding);
}

void Device::sort(std::size_t most, std::size_t end) {
    const std::size_t groups = partsOf(most, sortBlock);
    reserveLanes(groups * digits);
    plan.bind(PlanBinding);
    for (std::uint32_t shift = 0; shift < 32; shift += 8) {
        pairs.bind(PairsBinding);
        sparePairs_.bind(SortedBinding);
        for (const Kernel kernel : {Kernel::CountDigits, Kernel::SortDigits}) {
            const gl::Program& program = use(kernel);
            program.set("moteEnd", narrowed(end));
            program.set("moteShift", shift);
            dispatch(groups);
            if (kernel == Kernel::CountDigits) scan(groups * digits);
        }
        std::swap(pairs, sparePairs_);
    }
    pairs.bind(PairsBinding);
}

void Device::refuse(const Diagnostic& diagnostic) {
    if (said_.insert(diagnostic.file + diagnostic.message).second) report(onWarning, diagnostic);
}

}  // namespace mote::detail
