#pragma once

#include "gpu_inputs.h"

/// Converts an emitter's particles and sub-emitter instances between the CPU's form and the GPU's.
namespace mote::detail {

struct Transfer {
    std::size_t count = 0;
    std::vector<std::uint32_t> arrays{};  ///< One after the other, each of `count` items. The oldest particle is first.
    std::vector<glsl::SubInstance> subInstances{};  ///< Those that aren't attached to a particle.
};

/// Children attached to `emitter` are written with the `GpuEmitter::epoch` that they have, or will start with.
Transfer pack(const Instance& instance, const Emitter& emitter);

/// Fills the emitter's storage, and adds sub-emitter instances to the emitter and to its attached children.
void unpack(const Transfer& transfer, Instance& instance, Emitter& emitter);

}  // namespace mote::detail
