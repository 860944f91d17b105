#pragma once

#include "program.h"

/// How an emitter's compute shaders find the values of its shape and its affectors. The values are in a table, so that
/// the shaders' text depends only on the components' types.
namespace mote::detail {

/// Visits the shape and then the affectors, which is their order in the table of values.
template <class Program, class Visit>
void forEachComponent(Program& program, Visit visit) {
    visit(program.shape);
    for (auto& affector : program.affectors) visit(affector);
}

/// The emitter-wide name of a component's channel. A private one, which starts with a dot, gets the component's salt.
std::string sharedNameOf(std::string_view name, const ComponentProgram& component);

/// Numbers the components and their fields, and notes what restricts the emitter to one back end.
void bindGlsl(EmitterProgram& program);

/// A piece of a component's GLSL, with `self.KEY`, `has.KEY` and `channel("NAME")` turned into plain GLSL.
std::string resolveGlsl(std::string_view piece, const ComponentProgram& component, const EmitterProgram& program);

}  // namespace mote::detail
