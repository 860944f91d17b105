#pragma once

#include <mote/asset.h>
#include <mote/color.h>
#include <mote/node.h>
#include <mote/view.h>

namespace mote {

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

/// An opaque mesh, lit by the scene's lights.
class MeshNode : public Node {
public:
    /// Loads `shape` if it has a path and no data yet, and throws `Error` if that fails.
    explicit MeshNode(Asset<Mesh> shape, Color surface = {});

    Asset<Mesh> mesh;
    Color color;
    Color glow{0, 0, 0};  ///< Emissive colour.
    bool visible = true;
    std::uint32_t mask = 1;  ///< A view draws this mesh if their masks have a bit in common.
};

/// A point or directional light. Of all a scene's lights, the 16 that are brightest at the camera are used.
class LightNode : public Node {
public:
    enum class Type { Directional, Point };

    explicit LightNode(Type kind = Type::Point, Color hue = {}, float strength = 1)
        : type(kind), color(hue), intensity(strength) {}

    Type type;  ///< A directional light shines along its -Z axis.
    Color color;
    /// At 1, a white surface is lit to white: anywhere by a directional light, and at one metre by a point light.
    float intensity;

    [[nodiscard]] Light light() const;
};

/// Something that a module keeps once per scene, such as the world that particle nodes play in.
class SceneSystem {
public:
    SceneSystem() = default;
    SceneSystem(const SceneSystem&) = delete;
    SceneSystem& operator=(const SceneSystem&) = delete;
    virtual ~SceneSystem() = default;

    virtual void update(Scene& scene, double seconds) = 0;
    virtual void shiftOrigin(glm::vec3 /*newOrigin*/) {}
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

    [[nodiscard]] Node& root() const { return *root_; }

    /// Updates the nodes, and then the systems.
    void update(double seconds);
    /// Makes the point `newOrigin` the origin, by moving the root's children and what the systems hold.
    void shiftOrigin(glm::vec3 newOrigin);

    /// The scene's one `T`. The first call makes it, from `arguments`.
    template <class T, class... Arguments>
    T& system(Arguments&&... arguments) {
        for (const std::unique_ptr<SceneSystem>& known : systems_) {
            if (auto* found = dynamic_cast<T*>(known.get())) return *found;
        }
        return static_cast<T&>(*systems_.emplace_back(std::make_unique<T>(std::forward<Arguments>(arguments)...)));
    }
    [[nodiscard]] std::span<const std::unique_ptr<SceneSystem>> systems() const { return systems_; }

private:
    friend class Node;

    void finishUpdate();

    std::vector<std::unique_ptr<SceneSystem>> systems_;
    std::unique_ptr<Node> root_;
    std::vector<Node*> updating_;
    std::vector<Node*> removed_;
    bool isUpdating_ = false;
};

}  // namespace mote
