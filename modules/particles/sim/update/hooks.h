#pragma once

#include "block_context.h"

/// Calls the hooks of an emitter's affectors.
namespace mote::detail {

/// `init`, `apply`, `steer` or `constrain`.
using Hook = void (*ComponentType::*)(const void*, ParticleBlock&);

/// The block as hooks see it. It has no `motion` yet.
ParticleBlock particlesOf(BlockContext& context, Numbers dt);

/// Runs this hook of each affector that has it, in the file's order. Those that don't span instances, as users' own
/// don't, get one call for each instance of the block.
void runHooks(const EmitterProgram& program, Hook hook, ParticleBlock& particles);

/// Runs the `constrain` hooks of the built-in affectors. Those change nothing but the block, so drawing may call them.
void runBuiltinConstraints(const EmitterProgram& program, ParticleBlock& particles);

}  // namespace mote::detail
