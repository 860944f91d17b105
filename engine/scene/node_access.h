#pragma once

#include <mote/model_node.h>
#include <mote/scene.h>

#include "mesh_index.h"

namespace mote::detail {

/// What few nodes need.
struct NodeExtras {
    std::optional<NodeAnimation> animation;
    double animationTime = 0;
    glm::vec3 originShift{0};  ///< Taken off the keyed position, since `Scene::shiftOrigin`.
    std::string bone;
    std::optional<std::size_t> boneIndex;  ///< Nothing while the parent's model lacks that bone.
    ListPlace animatedPlace;
    ListPlace lightPlace;
    std::shared_ptr<Node> self;  ///< Owns nothing. It is there for weak pointers.
};

/// The nodes that a frame has to do with.
struct SceneLists {
    NodeList updated;   ///< Of classes that may override `onUpdate`.
    NodeList animated;  ///< With keyframes, or models that have played a clip.
    NodeList lights;
    MeshIndex meshes;
    bool hasTreeChanged = false;  ///< A node has got another parent.
};

struct NodeAccess {
    using Role = Node::Role;

    static void setRole(Node& node, Role role) { node.role_ = role; }
    static Role roleOf(const Node& node) { return node.role_; }
    static std::uint32_t& drawSlotOf(Node& node) { return node.drawSlot_; }
    static NodeExtras& extrasOf(Node& node);
    static SceneLists& listsOf(const Scene& scene) { return *scene.lists_; }
    static ModelPlayer& playerOf(const ModelNode& node) { return *node.player_; }

    /// From now on, the node joins `list` when it has moved. It counts as having moved now.
    static void reportMovesTo(NodeList& list, Node& node);
    /// As if the node's transform had changed, but not its children's.
    static void reportMove(Node& node);
    static void markMoved(Node& node) { node.markMoved(); }
    /// The world transform that the node's own is relative to: its parent's, or its bone's.
    static glm::mat4 parentTransformOf(const Node& node) { return node.parentTransform(); }
    /// Lists the node among those whose animations a frame advances.
    static void listAsAnimated(Node& node);

    /// In the order of a walk through their tree, parents first.
    static bool isBefore(const Node& a, const Node& b);
    /// Whether the node or an ancestor is on unscaled time.
    static bool isUnscaled(const Node& node);
    /// A pointer that expires with the node.
    static std::weak_ptr<Node> weakPointerTo(Node& node);
};

/// Moves the node's keyframes and its model's clip on by `seconds`, or with nothing back to their start.
void animate(Node& node, std::optional<double> seconds);

/// Seconds until all of the scene's keyframes and clips have ended. Infinite if one loops, and 0 if there are none.
double animationLengthOf(const Scene& scene);

}  // namespace mote::detail
