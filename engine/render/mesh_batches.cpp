#include "mesh_batches.h"

#include "model_player.h"
#include "node_access.h"

namespace mote::detail {
namespace {

auto keyOf(const MeshBatch& batch) {
    const auto address = [](const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); };
    return std::tuple(address(batch.mesh->get()), batch.firstIndex, address(batch.material),
                      address(batch.texture != nullptr ? batch.texture->get() : nullptr), batch.alphaCutoff,
                      address(batch.weights), batch.indexCount, batch.isMirrored);
}

glm::mat3x4 rowsOf(const glm::mat4& transform) { return glm::transpose(glm::mat4x3(transform)); }

}  // namespace

void MeshBatches::add(MeshBatch batch, const MeshInstance& instance) {
    batch.firstInstance = unsorted_.size();
    if (runs_.empty() || keyOf(runs_.back()) != keyOf(batch)) runs_.push_back(batch);
    runs_.back().instanceCount++;
    unsorted_.push_back(instance);
}

void MeshBatches::add(const MeshNode& node) {
    const Mesh& mesh = *node.mesh.data;
    MeshInstance instance{rowsOf(node.worldTransform()), {node.color.linear(), 1}, node.glow.linear(), 0, node.tiling};
    if (mesh.submeshes.empty() || !node.texture.isEmpty() || node.color != Color{}) {
        const std::shared_ptr<const Image>& texture = textures_.imageOf(node.texture);
        return add({&node.mesh.data, 0, static_cast<std::uint32_t>(mesh.indices.size()), nullptr, &texture,
                    texture ? 0.5F : 0},
                   instance);
    }
    for (const Submesh& part : mesh.submeshes) {
        instance.color = {part.color.linear(), part.color.a};
        add({&node.mesh.data, part.firstIndex, part.indexCount, nullptr, &part.texture, part.alphaCutoff}, instance);
    }
}

void MeshBatches::add(const ModelNode& node) {
    const ModelData& model = ModelData::of(node.model());
    const ModelPose& pose = NodeAccess::playerOf(node).pose;
    const std::size_t firstJoint = jointRows.size();
    for (const glm::mat4& joint : pose.joints) jointRows.push_back(rowsOf(joint));
    const glm::vec4 tint(node.color.linear(), 1);
    const glm::vec3 glow = node.glow.linear();
    for (std::size_t i = 0; i < model.bones.size(); i++) {
        const Bone& bone = model.bones[i];
        if (!bone.mesh) continue;
        for (const Primitive& primitive : model.meshes[*bone.mesh]) {
            const Skin* skin = bone.skin && !primitive.weights.empty() ? &model.skins[*bone.skin] : nullptr;
            const ModelMaterial* material = primitive.material ? &model.materials[*primitive.material] : nullptr;
            const glm::mat4 transform = skin != nullptr ? node.worldTransform() : node.worldTransform() * pose.bones[i];
            const bool isMirrored =
                material != nullptr && !material->isDoubleSided &&
                glm::determinant(glm::mat3(node.worldTransform() * pose.transformOf(model, i, primitive, 0))) < 0;
            add({&primitive.mesh, primitive.firstIndex, primitive.indexCount, material, nullptr, 0,
                 skin != nullptr ? &primitive.weights : nullptr, isMirrored},
                {rowsOf(transform), material != nullptr ? material->color * tint : tint, glow,
                 static_cast<float>(skin != nullptr ? firstJoint + skin->firstJoint : 0), glm::vec2(1)});
        }
    }
}

void MeshBatches::joinRuns() {
    std::sort(runs_.begin(), runs_.end(), [](const Run& a, const Run& b) {
        return std::pair(keyOf(a), a.firstInstance) < std::pair(keyOf(b), b.firstInstance);
    });
    // Until the last loop, a batch's `firstInstance` and `instanceCount` count runs.
    for (std::size_t i = 0; i < runs_.size(); i++) {
        if (i == 0 || keyOf(runs_[i]) != keyOf(runs_[i - 1])) {
            batches.push_back(runs_[i]);
            batches.back().firstInstance = i;
        }
        batches.back().instanceCount = i + 1 - batches.back().firstInstance;
    }
    // Draw order decides between surfaces at equal depth, so batches go in the order they were added, not by address.
    std::sort(batches.begin(), batches.end(), [this](const MeshBatch& a, const MeshBatch& b) {
        return runs_[a.firstInstance].firstInstance < runs_[b.firstInstance].firstInstance;
    });
    for (MeshBatch& batch : batches) {
        const std::span<const Run> own = std::span(runs_).subspan(batch.firstInstance, batch.instanceCount);
        batch.firstInstance = instances.size();
        for (const Run& run : own)
            instances.insert(instances.end(), &unsorted_[run.firstInstance],
                             &unsorted_[run.firstInstance] + run.instanceCount);
        batch.instanceCount = instances.size() - batch.firstInstance;
    }
}

std::size_t MeshBatches::build(const Scene& scene, const Frustum& frustum, std::uint32_t mask, For purpose) {
    batches.clear();
    instances.clear();
    jointRows.clear();
    runs_.clear();
    unsorted_.clear();
    std::size_t count = 0;
    const auto offer = [&](const auto& node) {
        if (!node.visible || (node.mask & mask) == 0 || (purpose == For::Shadows && !node.castsShadows)) return;
        add(node);
        count++;
    };
    NodeAccess::listsOf(scene).meshes.forEachWithin(frustum, [&](const Node& node) {
        if (NodeAccess::roleOf(node) == NodeAccess::Role::Mesh) return offer(static_cast<const MeshNode&>(node));
        offer(static_cast<const ModelNode&>(node));
    });
    joinRuns();
    return count;
}

}  // namespace mote::detail
