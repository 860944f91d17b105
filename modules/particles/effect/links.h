#pragma once

#include "emitter_compile.h"

/// Turns `sub_emitters` entries into the links that children keep.
namespace mote::detail {

/// What a `sub_emitters` entry names: one emitter, or those emitters of a nested effect that aren't sub-emitters there.
struct LinkTarget {
    std::vector<std::size_t> emitters{};
    bool isNested = false;
};

using LinkTargets = std::map<std::string, LinkTarget>;

/// Links the emitter at `parentIndex` to all its children.
void link(std::vector<EmitterProgram>& emitters, std::size_t parentIndex, const LinkTargets& targets,
          const Bindings& bindings);

/// Sets the members that depend on a child's parents. Call for the parents first.
void inheritFromParents(EmitterProgram& child, std::span<const EmitterProgram> emitters);

}  // namespace mote::detail
