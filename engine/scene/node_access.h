#pragma once

#include <mote/model_node.h>
#include <mote/scene.h>

#include "mesh_index.h"

namespace mote::detail {

/// Data that few nodes need, allocated on first use.
struct NodeExtras {
    std::optional<NodeAnimation> animation;
    double animationTime = 0;
    glm::vec3 originShift{0};  ///< The sum of `Scene::shiftOrigin`s, taken off keyframed positions.
    std::string bone;
    std::optional<std::size_t> boneIndex;  ///< Nothing while the parent's model lacks that bone.
    ListPlace animatedPlace;
    ListPlace lightPlace;
    std::shared_ptr<Node> self;  ///< Owns nothing. It exists to hand out weak pointers.
};

/// Lists of the nodes that need work in each frame.
struct SceneLists {
    NodeList updated;   ///< Nodes of classes that may override `onUpdate`.
    NodeList animated;  ///< Nodes with keyframes, and models that have played a clip.
    NodeList lights;
    MeshIndex meshes;
    bool hasTreeChanged = false;  ///< Some node has a new parent.
};

struct NodeAccess {
    using Role = Node::Role;

    static void setRole(Node& node, Role role) { node.role_ = role; }
    static Role roleOf(const Node& node) { return node.role_; }
    static std::uint32_t& drawSlotOf(Node& node) { return node.drawSlot_; }
    static NodeExtras& extrasOf(Node& node);
    static SceneLists& listsOf(const Scene& scene) { return *scene.lists_; }
    static ModelPlayer& playerOf(const ModelNode& node) { return *node.player_; }

    /// Makes the node join `list` whenever it moves, and once at this call.
    static void reportMovesTo(NodeList& list, Node& node);
    /// Reports a move of this node alone, without its children.
    static void reportMove(Node& node);
    static void markMoved(Node& node) { node.markMoved(); }
    /// The world transform that the node's own is relative to: its parent's, or its bone's.
    static glm::mat4 parentTransformOf(const Node& node) { return node.parentTransform(); }
    /// Lists the node among those whose animations a frame advances.
    static void listAsAnimated(Node& node);

    /// Whether `a` comes before `b` in a depth-first walk of their tree, parents first.
    static bool isBefore(const Node& a, const Node& b);
    /// Whether the node or an ancestor is on unscaled time.
    static bool isUnscaled(const Node& node);
    /// A pointer that expires with the node.
    static std::weak_ptr<Node> weakPointerTo(Node& node);
};

/// Advances the node's keyframes and its model's clip by `seconds`. Without `seconds`, rewinds both.
void animate(Node& node, std::optional<double> seconds);

/// Seconds until all of the scene's keyframes and clips have ended. Infinite if one loops, and 0 if there are none.
double animationLengthOf(const Scene& scene);

}  // namespace mote::detail
