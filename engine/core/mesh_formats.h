#pragma once

#include <mote/mesh.h>

#include <filesystem>
#include <stdexcept>

/// The readers of each format. They throw `std::runtime_error` with the cause; `loadMesh` adds the file's name.
namespace mote::detail {

inline constexpr std::size_t maxMeshVertices = 8'000'000;

Mesh readObj(const std::string& text);
/// `folder` holds the buffers that the file names.
Mesh readGltf(const std::string& bytes, const std::filesystem::path& folder);

}  // namespace mote::detail
