#pragma once

#include "block_context.h"

/// Calls the hooks of an emitter's affectors.
namespace mote::detail {

/// `init`, `apply`, `steer` or `constrain`.
using Hook = void (*ComponentType::*)(const void*, ParticleBlock&);

/// The block as hooks see it, still without `motion`.
ParticleBlock particlesOf(BlockContext& context, Numbers dt);

/// Runs this hook of each affector that has it, in the file's order. Affectors without `spansInstances`, such as users'
/// own, get one call for each instance of the block.
void runHooks(const EmitterProgram& program, Hook hook, ParticleBlock& particles);

/// Runs the `constrain` hooks of the built-in affectors, which change nothing but the block and so suit drawing too.
void runBuiltinConstraints(const EmitterProgram& program, ParticleBlock& particles);

}  // namespace mote::detail
