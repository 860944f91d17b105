#include "mesh_formats.h"
#include "node_record.h"

// How the engine's own nodes are written in a scene file.
namespace mote {

constexpr std::array<std::string_view, 2> choiceNames(Camera::Projection /*tag*/) {
    return {"perspective", "orthographic"};
}
constexpr std::array<std::string_view, 2> choiceNames(LightNode::Type /*tag*/) { return {"directional", "point"}; }

namespace detail {
namespace {

struct GroupContent : NodeContent {
    static constexpr std::string_view name = "group";
    static constexpr std::string_view help = "Only a place for its children.";

    GroupContent() = default;
    explicit GroupContent(const Node& /*node*/) {}
};

/// Gives a mesh that was made in code the name of the built-in mesh that it equals, if there is one.
Asset<Mesh> named(const Asset<Mesh>& mesh) {
    if (!mesh.path.empty() || !mesh.data) return mesh;
    for (const std::string_view name : builtinMeshNames()) {
        const std::string path = std::string("builtin:").append(name);
        if (loadMesh({path}).value() == *mesh.data) return path;
    }
    return mesh;
}

struct MeshContent : NodeContent {
    static constexpr std::string_view name = "mesh";
    static constexpr std::string_view help = "A matte solid.";

    Asset<Mesh> mesh;
    Color color;
    Color glow{0, 0, 0};
    bool visible = true;
    std::uint32_t mask = 1;

    MeshContent() = default;
    explicit MeshContent(const MeshNode& node)
        : mesh(named(node.mesh)), color(node.color), glow(node.glow), visible(node.visible), mask(node.mask) {}

    void describe(Fields& fields) override {
        fields.add("mesh", mesh).help("OBJ, glTF or GLB, or a built-in mesh.");
        fields.add("color", color).between(0, 1).help("Of its surface.");
        fields.add("glow", glow).between(0, 1).help("Light of its own.");
        fields.add("visible", visible).help("Off hides it, but not its children.");
        fields.add("mask", mask).help("A camera sees it if their masks share a bit.");
        fields.require(!mesh.isEmpty(), "mesh", "this node needs a 'mesh'");
    }

    void prepare(SceneLoad& load, const Site& site) override {
        if (mesh.path.empty()) return;
        const auto [known, isNew] = load.meshes.try_emplace(mesh.path);
        if (isNew) {
            Result<Mesh> loaded = loadMesh({mesh.path}, load.files);
            site.key("mesh").relay(loaded);
            if (loaded) known->second = std::make_shared<Mesh>(std::move(loaded).value());
        }
        mesh.data = known->second;
    }

    [[nodiscard]] Node& addTo(Node& parent) const override {
        auto& node = parent.add<MeshNode>(mesh, color);
        node.glow = glow;
        node.visible = visible;
        node.mask = mask;
        return node;
    }
};

struct LightContent : NodeContent {
    static constexpr std::string_view name = "light";
    static constexpr std::string_view help = "Lights meshes and `lit` particles.";

    LightNode::Type kind = LightNode::Type::Point;
    Color color;
    float intensity = 1;

    LightContent() = default;
    explicit LightContent(const LightNode& node) : kind(node.type), color(node.color), intensity(node.intensity) {}

    void describe(Fields& fields) override {
        fields.add("kind", kind).help("A directional one shines along its -Z axis.");
        fields.add("color", color).between(0, 1).help("Of its light.");
        fields.add("intensity", intensity)
            .atLeast(0)
            .help("1 lights white to white: anywhere, or for a point at one metre.");
    }

    [[nodiscard]] Node& addTo(Node& parent) const override { return parent.add<LightNode>(kind, color, intensity); }
};

struct CameraContent : NodeContent {
    static constexpr std::string_view name = "camera";
    static constexpr std::string_view help = "Looks down its -Z axis.";

    bool isMain;
    Camera::Projection projection;
    float fieldOfView;
    float height;
    float nearPlane;
    float farPlane;
    std::uint32_t mask;

    explicit CameraContent(const Camera& node = Camera())
        : isMain(node.scene() != nullptr && node.scene()->camera == &node),
          projection(node.projection),
          fieldOfView(node.fieldOfView),
          height(node.height),
          nearPlane(node.nearPlane),
          farPlane(node.farPlane),
          mask(node.mask) {}

    void describe(Fields& fields) override {
        fields.add("main", isMain).help("Makes it the scene's camera. Otherwise that is the first.");
        fields.add("projection", projection).help("Whether far things look smaller.");
        fields.add("field_of_view", fieldOfView)
            .unit("degrees")
            .between(0.01, 179)
            .help("From bottom to top, in perspective.");
        fields.add("height", height).unit("m").above(0).help("From bottom to top, if orthographic.");
        fields.add("near", nearPlane).unit("m").help("It sees nothing nearer,");
        fields.add("far", farPlane).unit("m").help("and nothing further.");
        fields.add("mask", mask).help("It sees what has one of these bits in its own mask.");
        fields.require(farPlane > nearPlane, "far", "'far' must be above 'near'");
        fields.require(nearPlane > 0 || projection == Camera::Projection::Orthographic, "near",
                       "in perspective, 'near' must be above 0");
    }

    [[nodiscard]] Node& addTo(Node& parent) const override {
        auto& node = parent.add<Camera>();
        node.projection = projection;
        node.fieldOfView = fieldOfView;
        node.height = height;
        node.nearPlane = nearPlane;
        node.farPlane = farPlane;
        node.mask = mask;
        if (isMain) node.scene()->camera = &node;
        return node;
    }
};

}  // namespace

NodeTypes engineNodeTypes() {
    return {nodeType<Node, GroupContent>(), nodeType<MeshNode, MeshContent>(), nodeType<LightNode, LightContent>(),
            nodeType<Camera, CameraContent>()};
}

}  // namespace detail
}  // namespace mote
