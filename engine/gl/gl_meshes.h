#pragma once

#include <mote/mesh.h>

#include <map>

#include "gl_objects.h"

namespace mote::gl {

/// A mesh on the GPU. Its vertex array has position, normal and texture coordinates as attributes 0 to 2, and colour as
/// attribute 7.
struct UploadedMesh {
    UploadedMesh(const Context& context, const Mesh& mesh);

    VertexArray layout;
    Buffer vertices;
    Buffer indices;
    GLsizei count = 0;  ///< The number of indices. 0 for a mesh that can't be drawn.
    bool isClosed = false;
    bool repeatsTexture = false;
};

/// Keeps each mesh uploaded for as long as someone else holds it.
class Meshes {
public:
    explicit Meshes(const Context& context) : context_(context) {}

    const UploadedMesh& find(const std::shared_ptr<const Mesh>& mesh);
    void dropUnused();

private:
    const Context& context_;
    std::map<std::weak_ptr<const Mesh>, UploadedMesh, std::owner_less<>> meshes_;
};

}  // namespace mote::gl
