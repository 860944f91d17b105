#pragma once

#include <mote/result.h>

#include <array>
#include <filesystem>

/// Imports other tools' effects, as docs/importing.md describes. This code is not in the libraries that games link.
namespace mote::foreign {

/// The file extensions of the tools that can be imported.
inline constexpr std::array<std::string_view, 7> fileEndings{".yaml", ".yml",    ".json",   ".plist",
                                                             ".pex",  ".efkefc", ".efkproj"};

/// Whether `file` is from Effekseer, Volpe Engine, Babylon.js or Particle Designer.
bool isForeign(const std::filesystem::path& file);

/// Writes another tool's file, or one of Mote's own, as an effect file, with its embedded textures and its meshes
/// beside it. Warnings name all that couldn't be carried over. After an error in `input`, nothing is written.
Status convert(const std::filesystem::path& input, const std::filesystem::path& output);

}  // namespace mote::foreign
