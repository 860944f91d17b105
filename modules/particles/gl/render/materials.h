#pragma once

#include <list>

#include "user_uniforms.h"

namespace mote::detail {

struct MaterialProgram {
    /// Throws `Error`.
    MaterialProgram(const gl::Context& context, Variant variant, const Material& material)
        : program(makeProgram(context, variant, &material)),
          uniforms(program, material.uniforms, {&material.vertex, &material.fragment}) {}

    gl::Program program;
    UserUniforms uniforms;
};

/// Compiles each version of each material once.
class Materials {
public:
    Materials(const gl::Context& context, const WarningHandler& onWarning) : context_(context), onWarning_(onWarning) {}

    /// A material that doesn't compile is reported once, and replaced by the last version that did for the same emitter
    /// of the same file or instance. Null if there was none.
    const MaterialProgram* find(const Material& material, Variant variant, const MaterialUser& user);

private:
    struct Version {
        Material material;
        Variant variant;
        std::string emitter;
        std::unique_ptr<const MaterialProgram> program{};
        EffectHandle instance{};  ///< The last instance that was drawn with this version.
    };

    std::unique_ptr<const MaterialProgram> compile(const Version& version);

    const gl::Context& context_;
    const WarningHandler& onWarning_;
    std::list<Version> versions_;  ///< The most recently used comes first.
};

}  // namespace mote::detail
