#include "materials.h"

#include <fmt/format.h>

#include <algorithm>

#include "uniforms.h"
#include "warn.h"

namespace mote::detail {
namespace {

/// Editing leaves old versions behind. Beyond this many, the least recently used one is deleted.
constexpr std::size_t mostVersions = 512;

bool haveSameOrigins(const Material& a, const Material& b) {
    return a.vertex.origin == b.vertex.origin && a.fragment.origin == b.fragment.origin;
}

/// The listed uniforms count too, since a program keeps their values and would leak them to another material.
bool haveSameCode(const Material& a, const Material& b) {
    return a.vertex.code == b.vertex.code && a.fragment.code == b.fragment.code &&
           std::equal(a.uniforms.begin(), a.uniforms.end(), b.uniforms.begin(), b.uniforms.end(),
                      [](const Uniform& x, const Uniform& y) {
                          return x.name == y.name && x.value.form.index() == y.value.form.index();
                      });
}

}  // namespace

const MaterialProgram* Materials::find(const Material& material, Variant variant, const MaterialUser& user) {
    const auto isSameMaterial = [&](const Version& version) {
        return version.variant == variant && version.emitter == user.emitter &&
               haveSameOrigins(version.material, material);
    };
    auto own = std::find_if(versions_.begin(), versions_.end(), [&](const Version& version) {
        return isSameMaterial(version) && haveSameCode(version.material, material);
    });
    if (own == versions_.end()) {
        Version version{material, variant, std::string(user.emitter)};
        version.program = compile(version);
        if (versions_.size() == mostVersions) versions_.pop_back();
        own = versions_.insert(versions_.end(), std::move(version));
    }
    versions_.splice(versions_.begin(), versions_, own);
    own->instance = user.instance;
    if (own->program) return own->program.get();

    // Code that comes from no file could be any effect's, so only the same instance may fall back to it.
    const bool isNamed = user.isFromFile || !material.vertex.file.path.empty() || !material.fragment.file.path.empty();
    const auto good = std::find_if(versions_.begin(), versions_.end(), [&](const Version& version) {
        return version.program && isSameMaterial(version) && (isNamed || version.instance == user.instance);
    });
    return good != versions_.end() ? good->program.get() : nullptr;
}

std::unique_ptr<const MaterialProgram> Materials::compile(const Version& version) {
    const Material& material = version.material;
    for (const Uniform& uniform : material.uniforms) {
        if (findName(material.vertex.code + '\n' + material.fragment.code, uniform.name) != std::string::npos) continue;
        warn(onWarning_, {.file = material.fragment.code.empty() ? material.vertex.origin : material.fragment.origin,
                          .message = fmt::format("the material of '{}' lists a uniform '{}' that its GLSL doesn't have",
                                                 version.emitter, uniform.name)});
    }
    try {
        return std::make_unique<MaterialProgram>(context_, version.variant, material);
    } catch (const Error& error) {
        for (const Diagnostic& said : error.diagnostics()) report(onWarning_, said);
        return nullptr;
    }
}

}  // namespace mote::detail
