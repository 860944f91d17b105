#pragma once

#include <mote/model_node.h>
#include <mote/scene.h>

#include "frustum.h"
#include "mesh_textures.h"

namespace mote::detail {

/// What differs among the meshes of one draw call. mesh.glsl reads it as vertex attributes.
struct MeshInstance {
    glm::mat3x4 rows;  ///< The rows of the local-to-world matrix.
    glm::vec4 color;
    glm::vec3 glow;
    float firstJoint;  ///< An index into `MeshBatches::jointRows`.
    glm::vec2 tiling;
};

/// What the meshes of one draw call share. The pointers point into the scene.
struct MeshBatch {
    const std::shared_ptr<const Mesh>* mesh = nullptr;
    std::uint32_t firstIndex = 0;
    std::uint32_t indexCount = 0;
    const ModelMaterial* material = nullptr;  ///< A model's. If null, the batch is matte and uses the next two.
    const std::shared_ptr<const Image>* texture = nullptr;
    float alphaCutoff = 0;
    const std::vector<VertexWeights>* weights = nullptr;  ///< Null unless the mesh is skinned.
    bool isMirrored = false;                              ///< Only set for a single-sided material.
    std::size_t firstInstance = 0;
    std::size_t instanceCount = 0;
};

/// The meshes and models that a view sees, grouped into instanced draw calls.
class MeshBatches {
public:
    enum class For { Picture, Shadows };

    explicit MeshBatches(MeshTextures& textures) : textures_(textures) {}

    /// Returns how many nodes there are in the batches.
    std::size_t build(const Scene& scene, const Frustum& frustum, std::uint32_t mask, For purpose);

    std::vector<MeshBatch> batches;
    std::vector<MeshInstance> instances;
    std::vector<glm::mat3x4> jointRows;

private:
    /// Consecutive instances in `unsorted_` that can share a draw call.
    using Run = MeshBatch;

    void add(const MeshNode& node);
    void add(const ModelNode& node);
    void add(MeshBatch batch, const MeshInstance& instance);
    void joinRuns();

    MeshTextures& textures_;
    std::vector<Run> runs_;
    std::vector<MeshInstance> unsorted_;
};

}  // namespace mote::detail
