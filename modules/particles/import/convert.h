#pragma once

#include <mote/result.h>

#include <array>
#include <filesystem>

/// Reads the effects of other tools; docs/importing.md says how. It is no part of the libraries that games link.
namespace mote::foreign {

/// What the files of those tools end in.
inline constexpr std::array<std::string_view, 7> fileEndings{".yaml", ".yml",    ".json",   ".plist",
                                                             ".pex",  ".efkefc", ".efkproj"};

/// Whether `file` is from Effekseer, Volpe Engine, Babylon.js or Particle Designer.
bool isForeign(const std::filesystem::path& file);

/// Writes another tool's file, or one of Mote's own, as an effect file, with its embedded textures and its meshes
/// beside it. Warnings name all that couldn't be carried over. After an error in `input`, nothing is written.
Status convert(const std::filesystem::path& input, const std::filesystem::path& output);

}  // namespace mote::foreign
