#pragma once

#include <mote/effect.h>

#include <array>
#include <filesystem>

#include "disk.h"
#include "scalar_text.h"

namespace mote::detail {

inline constexpr int formatVersion = 1;

/// The keys at the top of an emitter file that belong to the effect around it.
inline constexpr std::array<std::string_view, 3> effectKeysOfEmitterFile{"version", "seed", "parameters"};

/// Whether the name ends in `.KIND.yaml` or `.KIND.yml`.
inline bool isNamedAs(const std::filesystem::path& path, std::string_view kind) {
    const std::string middle = toUtf8(path.stem().extension());
    return !middle.empty() && sameWord(std::string_view(middle).substr(1), kind);
}

/// The top level of an effect file.
struct EffectFile {
    int version = 0;
    EffectDef effect;

    void describe(Fields& fields) {
        fields.add("version", version).help("The version of the file format: 1.");
        effect.describe(fields);
    }
};

}  // namespace mote::detail
