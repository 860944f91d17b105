#include "node_access.h"
#include "scene_io.h"

namespace mote::detail {
namespace {

using Placements = std::vector<std::pair<const NodeRecord*, const NodeRecord*>>;

/// For each of `records`, the matching record of `before`, or null. Records match by type and name, and then by order.
/// The nodes of unmatched old records are removed.
std::vector<NodeRecord*> match(const std::vector<NodeRecord>& records, std::span<NodeRecord> before) {
    std::multimap<std::pair<std::string_view, std::string_view>, NodeRecord*> unmatched;
    for (NodeRecord& old : before) unmatched.emplace(std::pair(old.type->name, std::string_view(old.name)), &old);
    std::vector<NodeRecord*> matches;
    for (const NodeRecord& record : records) {
        const std::pair key(record.type->name, std::string_view(record.name));
        const auto found = unmatched.lower_bound(key);
        const bool fits =
            found != unmatched.end() && found->first == key && record.content->canReplace(*found->second->content);
        matches.push_back(fits ? found->second : nullptr);
        if (fits) unmatched.erase(found);
    }
    for (const auto& [key, old] : unmatched) {
        if (Node* node = old->node.lock().get()) node->remove();
    }
    return matches;
}

void place(Node& node, const NodeRecord& record, const NodeRecord* before) {
    const Changes changes(record, before);
    changes.take(&NodeRecord::name, node.name);
    if (changes.any(&NodeRecord::bone)) node.setBone(record.bone);
    if (changes.any(&NodeRecord::hasUnscaledTime)) node.setUnscaledTime(record.hasUnscaledTime);
    if (changes.any(&NodeRecord::position, &NodeRecord::animation)) node.setPosition(record.position);
    if (changes.any(&NodeRecord::scale, &NodeRecord::animation)) node.setScale(record.scale);
    if (changes.any(&NodeRecord::rotation, &NodeRecord::lookAt, &NodeRecord::animation))
        node.setEulerAngles(record.rotation);
    if (changes.any(&NodeRecord::animation)) node.setAnimation(record.animation).check();
    const bool isTurnedByKeys = record.animation && record.animation->rotation;
    if (record.lookAt && !isTurnedByKeys &&
        changes.any(&NodeRecord::position, &NodeRecord::lookAt, &NodeRecord::animation))
        node.lookAt(*record.lookAt);
}

void placeAll(std::vector<NodeRecord>& records, std::span<NodeRecord> before, Node& parent, Placements& placed) {
    const std::vector<NodeRecord*> matches = match(records, before);
    for (std::size_t i = 0; i < records.size(); i++) {
        NodeRecord& record = records[i];
        NodeRecord* old = matches[i];
        record.node = old != nullptr ? old->node : NodeAccess::weakPointerTo(record.content->addTo(parent));
        Node* node = record.node.lock().get();
        // A node that the game has removed isn't brought back.
        if (node == nullptr) continue;
        record.content->setAssets(*node);
        place(*node, record, old);
        placed.emplace_back(&record, old);
        placeAll(record.children, old != nullptr ? std::span(old->children) : std::span<NodeRecord>(), *node, placed);
    }
}

}  // namespace

void applyScene(Scene& scene, SceneRecord& record, SceneRecord* before) {
    const Changes changes(record, before);
    changes.take(&SceneRecord::background, scene.background);
    changes.take(&SceneRecord::ambient, scene.ambient);
    changes.take(&SceneRecord::fogDistance, scene.fogDistance);
    Placements placed;
    placeAll(record.nodes, before != nullptr ? std::span(before->nodes) : std::span<NodeRecord>(), scene.root(),
             placed);
    for (const auto& [now, old] : placed) {
        if (Node* node = now->node.lock().get())
            now->content->setKeys(*node, old != nullptr ? old->content.get() : nullptr);
    }
}

}  // namespace mote::detail
