#pragma once

#include <map>

#include "program.h"

namespace mote::detail {

/// What a parameter name resolves to, in any of the nested files: one of the outermost effect's parameters, or a
/// constant.
struct Binding {
    std::optional<std::size_t> parameter{};
    float scale = 1;
    glm::vec4 constant{0};
    bool isNumber = false;
};

using Bindings = std::map<std::string, Binding, std::less<>>;

/// Compiles all `Value`s of `record`, at any depth. `samplerOf` finds one in the result.
std::vector<Sampler> compileValues(const void* record, const FieldType& type, const Bindings& bindings,
                                   Sampler::Over over, std::uint32_t salt);

/// Compiles `value`, which is a field of `record`. `over` is what a curve runs over unless it says otherwise.
Sampler compileValue(const void* record, const FieldType& recordType, const void* value, const Bindings& bindings,
                     Sampler::Over over, std::uint32_t salt);

/// Resolves the parameter of a sampler, and what it runs over if it is a curve.
void bind(Sampler& sampler, const Bindings& bindings, Sampler::Over usual);

std::vector<UniformProgram> compileUniforms(std::span<const Uniform> uniforms, const Bindings& bindings);

/// Compiles `render` and `trail`. The affectors must have their channels already.
void compileRender(EmitterProgram& program, const Bindings& bindings);

/// Compiles the values of `render` that go into a `LookDetail`. Part of `compileRender`.
void compileDetails(EmitterProgram& program, const Bindings& bindings);

/// Compiles all of an emitter but its placement and its links. The definition must have passed `checkEffect`.
EmitterProgram compileEmitter(const EmitterDef& definition, std::string name, const Bindings& bindings);

}  // namespace mote::detail
