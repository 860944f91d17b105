#pragma once

#include <list>

#include "material_program.h"

namespace mote::detail {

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
