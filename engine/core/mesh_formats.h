#pragma once

#include <mote/mesh.h>

#include <filesystem>
#include <stdexcept>

#include "records.h"

/// The readers of each format. They throw `std::runtime_error` with the cause; `loadMesh` adds the file's name.
namespace mote::detail {

inline constexpr std::size_t maxMeshVertices = 2'000'000;
inline constexpr std::size_t maxMeshMegabytes = 128;  ///< For a mesh file together with the buffers that it names.

/// Throws if there are too many vertices or triangles.
void requireFew(std::size_t vertices, std::size_t triangles);

/// A mistake at a known place of a text file.
struct MeshTextError : std::runtime_error {
    MeshTextError(const std::string& cause, Position where) : std::runtime_error(cause), at(where) {}
    Position at;
};

/// What may follow `builtin:`.
std::span<const std::string_view> builtinMeshNames();

/// Throws with the reason if the mesh can't be drawn.
void requireSound(const Mesh& mesh);

/// Reads a mesh once per load, however often it is named. Each mention counts towards the load's values.
std::shared_ptr<const Mesh> loadSharedMesh(const std::string& path, const Site& site);

Mesh readObj(const std::string& text);
/// `folder` holds the buffers that the file names.
Mesh readGltf(const std::string& bytes, const std::filesystem::path& folder, const Files& files);

}  // namespace mote::detail
