#pragma once

#include "emitter_compile.h"

/// Turns `sub_emitters` entries into the links that children keep.
namespace mote::detail {

/// What an entry may name: one emitter, or those of a nested effect that are no sub-emitters there.
struct LinkTarget {
    std::vector<std::size_t> emitters{};
    bool isNested = false;
};

using LinkTargets = std::map<std::string, LinkTarget>;

/// Links the emitter with this index to all its children.
void link(std::vector<EmitterProgram>& emitters, std::size_t parentIndex, const LinkTargets& targets,
          const Bindings& bindings);

/// Sets what depends on a child's parents, for which that has been done already.
void takeAfterParents(EmitterProgram& child, std::span<const EmitterProgram> emitters);

}  // namespace mote::detail
