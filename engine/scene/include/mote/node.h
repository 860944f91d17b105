#pragma once

#include <mote/host_macros.h>
#include <mote/node_animation.h>
#include <mote/node_list.h>
#include <mote/result.h>

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// A program whose glm orders quaternions otherwise than Mote's fails to link, with one of these names.
#ifdef GLM_FORCE_QUAT_DATA_WXYZ
#define MOTE_QUATERNION_ORDER moteMustBeBuiltWithGlmForceQuatDataWxyzToo
#elif defined(GLM_FORCE_QUAT_DATA_XYZW)
#define MOTE_QUATERNION_ORDER moteMustBeBuiltWithGlmForceQuatDataXyzwToo
#else
#define MOTE_QUATERNION_ORDER moteWasBuiltWithAnotherGlmQuaternionOrder
#endif

namespace mote {

namespace detail {
bool MOTE_QUATERNION_ORDER() noexcept;
[[maybe_unused]] static const bool quaternionOrderCheck = MOTE_QUATERNION_ORDER();
}  // namespace detail

class Node;
class Scene;

namespace detail {
struct NodeAccess;
struct NodeExtras;
/// True for Mote's own classes of node, whose `onUpdate` does nothing. A class derived from one may override it.
template <class T>
inline constexpr bool isPassiveNode = std::is_same_v<T, Node>;
}  // namespace detail

/// A transform in a scene's tree. A node owns its children, which move with it. Right-handed, +Y up, metres and
/// degrees.
class Node {
public:
    Node();
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;
    virtual ~Node();

    std::string name;

    /// Makes a child from the arguments of its constructor.
    template <class T = Node, class... Arguments>
    T& add(Arguments&&... arguments) {
        auto child = std::make_unique<T>(std::forward<Arguments>(arguments)...);
        T& made = *child;
        static_cast<Node&>(made).isPassive_ = detail::isPassiveNode<T>;
        adopt(std::move(child));
        return made;
    }
    /// Destroys this node and its children: at once, or at the end of a running `Scene::update`. The root stays.
    void remove();
    /// False, and no change, if `parent` is in another scene, or is this node or below it. The node leaves its bone.
    bool setParent(Node& parent, bool keepWorldTransform = true);

    [[nodiscard]] Scene* scene() const { return scene_; }
    [[nodiscard]] Node* parent() const { return parent_; }
    [[nodiscard]] std::span<const std::unique_ptr<Node>> children() const {
        if (gaps_ > 0) closeGaps();
        return children_;
    }
    /// The first node named `wanted`, depth first from this one, or null.
    [[nodiscard]] Node* find(std::string_view wanted);

    /// Calls `visit` for this node and all below it that are a `T`, parents first.
    template <class T = Node, class Visit>
    void forEach(Visit&& visit) {
        if (auto* self = dynamic_cast<T*>(this)) visit(*self);
        for (const std::unique_ptr<Node>& child : children()) child->forEach<T>(visit);
    }

    // Relative to the parent. Numbers that aren't finite are ignored.
    [[nodiscard]] glm::vec3 position() const { return position_; }
    [[nodiscard]] glm::quat rotation() const { return rotation_; }
    [[nodiscard]] glm::vec3 scale() const { return scale_; }
    void setPosition(glm::vec3 position);
    void setRotation(glm::quat rotation);
    /// Rotates about z first, then x, then y.
    void setEulerAngles(glm::vec3 degrees);
    void setScale(glm::vec3 scale);
    /// Turns the node's -Z axis towards a point in world space.
    void lookAt(glm::vec3 target, glm::vec3 up = {0, 1, 0});

    /// The local-to-world matrix. Cached, and computed again only after this node or an ancestor has moved.
    [[nodiscard]] const glm::mat4& worldTransform() const;
    [[nodiscard]] glm::vec3 worldPosition() const { return worldTransform()[3]; }

    /// Plays keyframes from their start, or with nothing stops them. After an error, nothing changes.
    Status setAnimation(std::optional<NodeAnimation> animation);
    /// Null if the node has no keyframes.
    [[nodiscard]] const NodeAnimation* animation() const;

    /// Makes the node's transform relative to a bone of its parent, or with "" to the parent again. False, and no
    /// change, unless the parent is a `ModelNode` that has such a bone.
    bool setBone(std::string_view bone);
    [[nodiscard]] std::string_view bone() const;

    /// Makes this node and all below it ignore `Scene::timeScale`, as a HUD does during a pause.
    void setUnscaledTime(bool isUnscaled);
    /// What `setUnscaledTime` has set on this node itself, whatever its ancestors have.
    [[nodiscard]] bool hasUnscaledTime() const { return hasUnscaledTime_; }

protected:
    /// Called once, when the node becomes part of a scene.
    virtual void onAttach(Scene& /*scene*/) {}
    /// Called in each `Scene::update`, parents first, after animations and before the scene's systems.
    virtual void onUpdate(double /*seconds*/) {}

private:
    friend class Scene;
    friend struct detail::NodeAccess;

    /// Which of its scene's lists the node belongs in.
    enum class Role : std::uint8_t { Plain, Mesh, Model, Light };

    void adopt(std::unique_ptr<Node> child);
    std::unique_ptr<Node> detach();
    void attach(Scene& scene);
    void markMoved();
    void closeGaps() const;
    [[nodiscard]] glm::mat4 parentTransform() const;

    Scene* scene_ = nullptr;
    Node* parent_ = nullptr;
    std::unique_ptr<detail::NodeExtras> extras_;  ///< Null for most nodes.
    /// A removed child leaves a gap, which is closed before the list is next read, so removing many takes linear time.
    mutable std::vector<std::unique_ptr<Node>> children_;
    mutable std::size_t gaps_ = 0;
    std::size_t indexInParent_ = 0;
    glm::vec3 position_{0};
    glm::quat rotation_{1, 0, 0, 0};
    glm::vec3 scale_{1};
    mutable glm::mat4 world_{1};
    detail::ListPlace updatePlace_;
    detail::NodeList* moveList_ = nullptr;  ///< If set, the node joins this list when its world transform changes.
    detail::ListPlace movePlace_;
    std::uint32_t drawSlot_ = 0;
    Role role_ = Role::Plain;
    mutable bool isWorldStale_ = true;
    bool isRemoved_ = false;
    bool isPassive_ = true;
    bool hasUnscaledTime_ = false;
};

}  // namespace mote
