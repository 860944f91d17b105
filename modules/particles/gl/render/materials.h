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

    /// If it doesn't compile, it reports that once, and gives the last version that did for that emitter of that file
    /// or instance. Null if there was none.
    const MaterialProgram* find(const Material& material, Variant variant, const MaterialUser& user);

private:
    struct Version {
        Material material;
        Variant variant;
        std::string emitter;
        std::unique_ptr<const MaterialProgram> program{};
        EffectHandle instance{};  ///< That was drawn with it last.
    };

    std::unique_ptr<const MaterialProgram> compile(const Version& version);

    const gl::Context& context_;
    const WarningHandler& onWarning_;
    std::list<Version> versions_;  ///< From the one that was used last.
};

}  // namespace mote::detail
