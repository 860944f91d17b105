#include "mesh_index.h"

#include "model_player.h"
#include "node_access.h"

namespace mote::detail {

void MeshIndex::add(Node& node) {
    const bool isMesh = NodeAccess::roleOf(node) == NodeAccess::Role::Mesh;
    NodeAccess::drawSlotOf(node) = static_cast<std::uint32_t>(records_.size());
    records_.push_back({&node});
    watched_.push_back({isMesh ? &static_cast<MeshNode&>(node).mesh.data : nullptr});
    spheres_.emplace_back(0);
    // A scene that is never drawn is never refreshed either, so the list would only grow.
    if (moved_.isMostlyGaps()) moved_.closeGaps();
    NodeAccess::reportMovesTo(moved_, node);
}

void MeshIndex::remove(Node& node) {
    const std::uint32_t slot = NodeAccess::drawSlotOf(node);
    const auto removeFrom = [slot](auto& items) {
        std::swap(items[slot], items.back());
        items.pop_back();
    };
    NodeAccess::drawSlotOf(*records_.back().node) = slot;
    removeFrom(records_);
    removeFrom(watched_);
    removeFrom(spheres_);
}

void MeshIndex::refresh() {
    for (std::size_t i = 0; i < watched_.size(); i++) {
        if (watched_[i].member == nullptr || watched_[i].member->get() == watched_[i].known) continue;
        Record& record = records_[i];
        record.mesh = *watched_[i].member;
        watched_[i].known = record.mesh.get();
        const auto [bounds, isNew] = boundsOfMeshes_.try_emplace(record.mesh);
        if (isNew && record.mesh) bounds->second = boundsOf(record.mesh->positions);
        record.local = bounds->second;
        NodeAccess::reportMove(*record.node);
    }
    moved_.drain([this](Node& node) { measure(node); });
    if (boundsOfMeshes_.size() <= 2 * meshesAfterPruning_) return;
    std::erase_if(boundsOfMeshes_, [](const auto& known) { return known.first.expired(); });
    meshesAfterPruning_ = boundsOfMeshes_.size();
}

void MeshIndex::measure(Node& node) {
    const std::uint32_t slot = NodeAccess::drawSlotOf(node);
    Record& record = records_[slot];
    if (watched_[slot].member == nullptr)
        record.local = NodeAccess::playerOf(static_cast<ModelNode&>(node)).pose.bounds;
    record.bounds = record.local.under(node.worldTransform());
    spheres_[slot] = record.local.isEmpty() ? glm::vec4(0, 0, 0, -forever)
                                            : glm::vec4((record.bounds.min + record.bounds.max) / 2.0F,
                                                        glm::distance(record.bounds.min, record.bounds.max) / 2);
}

}  // namespace mote::detail
