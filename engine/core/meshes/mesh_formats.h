#pragma once

#include <mote/mesh.h>

#include <filesystem>
#include <stdexcept>

#include "model_data.h"
#include "records.h"

/// The readers of each format. They throw `std::runtime_error` with the cause; `loadMesh` adds the file's name.
namespace mote::detail {

inline constexpr std::size_t maxMeshVertices = 2'000'000;
inline constexpr std::size_t maxMeshMegabytes = 128;  ///< For a mesh file together with the buffers that it names.
inline constexpr std::size_t maxTexturePixels = 128U << 20U;  ///< For all the textures of one file.
inline constexpr std::size_t maxModelBones = 20'000;          ///< Also the limit for the joints of all skins.
inline constexpr std::size_t maxClipKeys = 4'000'000;         ///< For all the clips of one file.

/// Throws if there are too many vertices or triangles.
void requireSizeLimits(std::size_t vertices, std::size_t triangles);

/// An error at a known position in a text file.
struct MeshTextError : std::runtime_error {
    MeshTextError(const std::string& cause, Position where) : std::runtime_error(cause), at(where) {}
    Position at;
};

/// The names that may follow `builtin:` for a mesh.
std::span<const std::string_view> builtinMeshNames();

/// Throws with the reason if the mesh can't be drawn.
void requireDrawable(const Mesh& mesh);

/// How much of a file is read.
enum class MeshDetail {
    Shape,
    Looks,  ///< Also base colours and their textures.
    Model   ///< Also the rest of the materials, and clips.
};

Result<Mesh> loadMesh(const AssetPath& file, const Files& files, MeshDetail level);

/// Reads a mesh once per load, however often it is named. Each mention counts towards the load's limit of values. A
/// mesh with submeshes goes through `mergeSubmeshes`.
std::shared_ptr<const Mesh> loadSharedMesh(const std::string& path, const Site& site, MeshDetail level);

/// The state of reading one mesh or model file.
struct MeshReading {
    std::filesystem::path path;
    const Files& files;
    MeshDetail level;
    Diagnostics warnings{};
    std::size_t pixels = 0;  ///< The pixels of the file's textures so far.

    /// Adds a warning, unless the same one has been given.
    void warn(const std::string& message);
    /// Shares a texture's image. Null, with a warning, if it couldn't be read. Throws past `maxTexturePixels`.
    std::shared_ptr<const Image> keep(Result<Image> image, std::string_view name);
};

Mesh readObj(const std::string& text, MeshReading& reading);
ModelData readGltf(const std::string& bytes, MeshReading& reading);

/// A whole glTF model as one mesh in its rest pose, with a submesh for each primitive if the model has materials.
Mesh flatten(ModelData model);
/// Wraps a mesh in a model of one bone.
ModelData modelOf(Mesh mesh);
ModelMaterial materialOf(const Submesh& part);
/// Does nothing to a primitive that has normals.
void addFlatNormals(Primitive& primitive);
/// Merges the mesh's submeshes, of which there must be at least one. Their colours go into the vertices, and their
/// textures into one atlas.
Result<Mesh> mergeSubmeshes(Mesh mesh);

}  // namespace mote::detail
