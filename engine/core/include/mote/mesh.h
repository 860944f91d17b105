#pragma once

#include <mote/fields.h>
#include <mote/image.h>

#include <cstdint>
#include <glm/vec3.hpp>
#include <vector>

namespace mote {

/// A run of a mesh's triangles, with the base colour and texture that its file gives them.
struct Submesh {
    std::uint32_t firstIndex = 0;
    std::uint32_t indexCount = 0;
    Color color{};
    std::shared_ptr<const Image> texture{};  ///< May be null.
    float alphaCutoff = 0;                   ///< Texels with less alpha are cut out.

    bool operator==(const Submesh& other) const;
};

/// Triangles, counter-clockwise seen from outside.
struct Mesh {
    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};  ///< One for each position, or none for flat shading.
    std::vector<std::uint32_t> indices{};
    std::vector<glm::vec2> uvs{};  ///< One for each position, from the texture's top left corner, or none.
    /// One for each position, or none. They multiply the colour, and are sRGB with straight alpha.
    std::vector<glm::vec4> colors{};
    /// Either empty, or together covering all of `indices`.
    std::vector<Submesh> submeshes{};

    // The built-in meshes. Each is one metre across, around the origin.
    static Mesh cube();
    static Mesh sphere();
    static Mesh cylinder();  ///< Along +Y.
    static Mesh cone();      ///< With its tip towards +Y.
    static Mesh plane();     ///< Facing +Y.
    static Mesh rock();      ///< With flat faces.

    bool operator==(const Mesh&) const = default;
};

/// Reads OBJ, glTF or GLB as one mesh, with a glTF scene's transforms and its rest pose applied. Also accepts the
/// built-in meshes, as `builtin:cube` and so on.
Result<Mesh> loadMesh(const AssetPath& file, const Files& files = {});

}  // namespace mote
