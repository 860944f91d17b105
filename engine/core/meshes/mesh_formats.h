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
inline constexpr std::size_t maxModelBones = 20'000;          ///< And as many joints of skins.
inline constexpr std::size_t maxClipKeys = 4'000'000;         ///< For all the clips of one file.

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

/// How much of a file is read.
enum class MeshDetail {
    Shape,
    Looks,  ///< Also base colours and their textures.
    Model   ///< Also the rest of the materials, and clips.
};

Result<Mesh> loadMesh(const AssetPath& file, const Files& files, MeshDetail level);

/// Reads a mesh once per load, however often it is named. Each mention counts towards the load's values. With its
/// looks, it is `painted`.
std::shared_ptr<const Mesh> loadSharedMesh(const std::string& path, const Site& site, MeshDetail level);

/// A mesh or model file while it is read.
struct MeshReading {
    std::filesystem::path path;
    const Files& files;
    MeshDetail level;
    Diagnostics warnings{};
    std::size_t pixels = 0;  ///< Of its textures so far.

    /// Says the same only once.
    void warn(const std::string& message);
    /// Null, with a warning, for an image that couldn't be read or is one too many.
    std::shared_ptr<const Image> keep(Result<Image> image, std::string_view name);
};

Mesh readObj(const std::string& text, MeshReading& reading);
ModelData readGltf(const std::string& bytes, MeshReading& reading);

/// All of a glTF in its rest pose, with a submesh for each primitive if it has materials.
Mesh flatten(ModelData model);
/// A model of one bone.
ModelData modelOf(Mesh mesh);
ModelMaterial materialOf(const Submesh& part);
/// Does nothing to a primitive that has normals.
void addFlatNormals(Primitive& primitive);
/// The mesh with one submesh in place of all, which it must have: their colours are in the vertices, and their textures
/// are one.
Result<Mesh> painted(Mesh mesh);

}  // namespace mote::detail
