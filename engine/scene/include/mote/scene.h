#pragma once

#include <mote/asset.h>
#include <mote/color.h>
#include <mote/node.h>
#include <mote/view.h>

namespace mote {

namespace detail {
struct SceneLists;
}

/// A camera node, which looks down its -Z axis. The node's scale is ignored.
class Camera : public Node {
public:
    enum class Projection { Perspective, Orthographic };

    Camera() = default;
    ~Camera() override;

    Projection projection = Projection::Perspective;
    float fieldOfView = 45;    ///< Degrees from bottom to top, for a perspective camera.
    float height = 10;         ///< Metres from bottom to top, for an orthographic camera.
    float aspect = 16.0F / 9;  ///< Width over height.
    float nearPlane = 0.05F;
    float farPlane = 1000;
    std::uint32_t mask = ~0U;  ///< Culling mask, as in `View`.

    [[nodiscard]] View view() const;

protected:
    void onAttach(Scene& scene) override;
};

/// An opaque, matte mesh, lit by the scene's lights. While its `color` is white and it has no `texture`, it shows those
/// of its file.
class MeshNode : public Node {
public:
    /// Loads `shape` if it has a path and no data yet, and throws `Error` if that fails.
    explicit MeshNode(Asset<Mesh> shape, Color surface = {});

    Asset<Mesh> mesh;
    Color color;
    Color glow{0, 0, 0};  ///< Emissive colour.
    bool visible = true;
    std::uint32_t mask = 1;  ///< A view draws this mesh if their masks have a bit in common.
    Asset<Image> texture;    ///< Multiplies `color`. Where its alpha is below a half, the mesh has holes.
    glm::vec2 tiling{1};     ///< How often the texture repeats.
    bool castsShadows = true;
};

/// A point, spot or directional light. Of all a scene's lights, the 16 that are brightest at the camera are used.
class LightNode : public Node {
public:
    enum class Type { Directional, Point, Spot };

    explicit LightNode(Type kind = Type::Point, Color hue = {}, float strength = 1);

    Type type;  ///< A directional or a spot light shines along its -Z axis.
    Color color;
    /// At 1, a white surface is lit to white: anywhere by a directional light, and at one metre by a point light.
    float intensity;
    float spotAngle = 45;        ///< Degrees across a spot light's whole cone.
    float spotSoftness = 0.25F;  ///< The fraction of that angle over which the cone's edge fades.
    bool castsShadows = false;   ///< For a directional light. Of several with shadows, the brightest gets them.
    float shadowDistance = 30;   ///< Shadows fade out at about this distance from the camera. Less makes them sharper.

    [[nodiscard]] Light light() const;
};

template <>
inline constexpr bool detail::isPassiveNode<Camera> = true;
template <>
inline constexpr bool detail::isPassiveNode<MeshNode> = true;
template <>
inline constexpr bool detail::isPassiveNode<LightNode> = true;

namespace detail {
/// Its address stands for `T` in a program without RTTI. It isn't constant, or a linker might merge those of two types.
template <class T>
inline char typeTag = 0;
}  // namespace detail

/// Something that a module keeps once per scene, such as the world that particle nodes play in.
class SceneSystem {
public:
    SceneSystem() = default;
    SceneSystem(const SceneSystem&) = delete;
    SceneSystem& operator=(const SceneSystem&) = delete;
    virtual ~SceneSystem() = default;

    virtual void update(Scene& scene, double seconds) = 0;
    virtual void shiftOrigin(glm::vec3 /*newOrigin*/) {}
    /// For `Scene::seek`: goes back to the start, where the nodes are already. Updates follow.
    virtual void rewindScene(Scene& /*scene*/) {}

private:
    friend class Scene;
    const void* type_ = nullptr;
};

class Scene {
public:
    Scene();
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene();

    static constexpr Color usualBackground = Color::hex(0x101218);
    static constexpr Color usualAmbient = Color::hex(0x303440);

    Color background = usualBackground;
    Color ambient = usualAmbient;
    float fogDistance = 0;  ///< The distance at which things have half faded into the background. 0 is no fog.
    /// The main camera, from which effects' distance and visibility are judged. Defaults to the first camera that is
    /// added, until this is changed or that camera is removed.
    Camera* camera = nullptr;
    /// Cameras of further views, which also count for distance and visibility. A destroyed camera leaves the list.
    std::vector<Camera*> otherCameras;
    /// Multiplies the time of nodes, animations and effects: 0 is a pause, and 0.2 slow motion. At most 100.
    float timeScale = 1;

    [[nodiscard]] Node& root() const { return *root_; }

    /// Advances keyframes and clips, and then updates the nodes and the systems.
    void update(double seconds);
    /// Puts keyframes, the clips that are playing, and effects where they are `seconds` after their start, by playing
    /// that long (at most an hour) at 60 frames a second. It calls no `onUpdate`, and sends no events.
    void seek(double seconds);
    /// Scaled seconds since the scene's start.
    [[nodiscard]] double time() const { return time_; }
    /// The seconds of the running update, before `timeScale`.
    [[nodiscard]] double unscaledSeconds() const { return unscaledSeconds_; }
    [[nodiscard]] bool isSeeking() const { return isSeeking_; }
    /// Makes the point `newOrigin` the origin, by moving the root's children and what the systems hold.
    void shiftOrigin(glm::vec3 newOrigin);

    /// The scene's one `T`. The first call makes it, from `arguments`.
    template <class T, class... Arguments>
    T& system(Arguments&&... arguments) {
        for (const std::unique_ptr<SceneSystem>& known : systems_) {
            if (known->type_ == &detail::typeTag<T>) return static_cast<T&>(*known);
#ifdef __cpp_rtti
            if (auto* found = dynamic_cast<T*>(known.get())) return *found;
#endif
        }
        SceneSystem& made = *systems_.emplace_back(std::make_unique<T>(std::forward<Arguments>(arguments)...));
        made.type_ = &detail::typeTag<T>;
        return static_cast<T&>(made);
    }
    [[nodiscard]] std::span<const std::unique_ptr<SceneSystem>> systems() const { return systems_; }

private:
    friend class Node;
    friend struct detail::NodeAccess;

    void advance(double seconds, double scale);
    /// Does nothing during another call.
    template <class Work>
    void whileUpdating(Work work);

    std::unique_ptr<detail::SceneLists> lists_;
    std::vector<std::unique_ptr<SceneSystem>> systems_;
    std::unique_ptr<Node> root_;
    std::vector<Node*> removed_;
    double time_ = 0;
    double unscaledSeconds_ = 0;
    bool isUpdating_ = false;
    bool isSeeking_ = false;
};

}  // namespace mote
