#pragma once

#include "canvas.h"

namespace test {

/// For its scope, anything but a notification in OpenGL's debug output fails the test.
class DebugOutput {
public:
    DebugOutput();
    DebugOutput(const DebugOutput&) = delete;
    DebugOutput& operator=(const DebugOutput&) = delete;
    ~DebugOutput();

    std::vector<std::string> messages;
};

/// One for all tests of the GPU, so that each kernel is compiled once. Each call starts it with no warnings.
Canvas& sharedCanvas();

/// A `Rig` on the GPU, which a renderer runs after each frame.
struct GpuRig : Rig {
    explicit GpuRig(const Effect& played, const glm::mat4& transform = glm::mat4(1),
                    WorldSettings settings = {.budget = noBudget, .backend = Backend::Gpu},
                    const SpawnOptions& options = {.seed = 1});

    /// Never waits for the GPU.
    GpuRig& run(double seconds, double fps = 60, const std::function<void(double)>& before = {});
    /// The same, and then captures the particles.
    GpuRig& play(double seconds, double fps = 60, const std::function<void(double)>& before = {});

    Canvas& canvas = sharedCanvas();
    DebugOutput debugOutput;
};

/// How far the GPU's particles are from the CPU's with the same emitter and id.
struct Difference {
    std::size_t compared = 0;
    std::size_t unmatched = 0;  ///< That only one of them has.
    std::size_t strays = 0;     ///< More than a millimetre away, or on the overlay a hundredth of a pixel.
    double farthest = 0;
    /// Among those that aren't strays: the most that age, lifetime, size, colour or rotation in turns differs by.
    double looks = 0;
    double velocity = 0;  ///< The same for velocity, in metres a second, or above 1 m/s as a fraction.
};

Difference differenceOf(const Rig& cpu, const Rig& gpu);

/// Equal counts in every emitter, and every particle within a millimetre and of the same velocity and looks.
/// There must be some.
void checkSame(const Rig& cpu, const Rig& gpu);

/// Does the same to the effect on both back ends, and then checks that they have the same, and not nothing.
void checkBothBackEnds(const Effect& effect,
                       const std::function<void(Rig&, const std::function<void(double)>&)>& script);

}  // namespace test
