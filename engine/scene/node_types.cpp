#include "node_record.h"

// How the engine's own nodes are written in a scene file.
namespace mote {

constexpr std::array<std::string_view, 2> choiceNames(Camera::Projection /*tag*/) {
    return {"perspective", "orthographic"};
}
constexpr std::array<std::string_view, 3> choiceNames(LightNode::Type /*tag*/) {
    return {"directional", "point", "spot"};
}

namespace detail {
namespace {

struct GroupContent : NodeContent {
    static constexpr std::string_view name = "group";
    static constexpr std::string_view help = "Only a place for its children.";

    GroupContent() = default;
    explicit GroupContent(const Node& /*node*/) {}
};

struct LightContent : NodeContent {
    static constexpr std::string_view name = "light";
    static constexpr std::string_view help = "Lights meshes and `lit` particles.";

    LightNode::Type kind;
    Color color;
    float intensity;
    float angle;
    float softness;
    bool shadows;
    float shadowDistance;

    explicit LightContent(const LightNode& node = LightNode())
        : kind(node.type),
          color(node.color),
          intensity(node.intensity),
          angle(node.spotAngle),
          softness(node.spotSoftness),
          shadows(node.castsShadows),
          shadowDistance(node.shadowDistance) {}

    void describe(Fields& fields) override {
        fields.add("kind", kind).help("A directional or a spot light shines along its -Z axis.");
        fields.add("color", color).between(0, 1).help("The light's colour.");
        fields.add("intensity", intensity)
            .atLeast(0)
            .help(
                "At 1, a white surface is lit to white: anywhere by a directional light, or at one metre by the "
                "others.");
        fields.add("angle", angle).unit("degrees").between(0.1, 360).help("The full angle of a spot light's cone.");
        fields.add("softness", softness)
            .between(0, 1)
            .help("The fraction of `angle` over which the cone's edge fades.");
        fields.add("shadows", shadows).help("Casts shadows. Only one directional light of a scene can.");
        fields.add("shadow_distance", shadowDistance)
            .unit("m")
            .between(0.1, 1e5)
            .help("Shadows end about this far from the camera. Less makes them sharper.");
    }

    void prepare(SceneLoad& /*load*/, const Site& site) override {
        const auto warnUnless = [&site](bool counts, std::string_view key, const char* otherwise) {
            if (!counts && site.key(key).data != nullptr) site.key(key).report(otherwise, Severity::Warning);
        };
        warnUnless(kind == LightNode::Type::Spot, "angle", "'angle' has no effect without `kind: spot`");
        warnUnless(kind == LightNode::Type::Spot, "softness", "'softness' has no effect without `kind: spot`");
        warnUnless(kind == LightNode::Type::Directional || !shadows, "shadows", "only a directional light has shadows");
        warnUnless(shadows, "shadow_distance", "'shadow_distance' has no effect without `shadows: true`");
    }

    [[nodiscard]] Node& addTo(Node& parent) const override { return parent.add<LightNode>(); }

    void setKeys(Node& made, const NodeContent* before) const override {
        auto& node = static_cast<LightNode&>(made);
        const Changes changes(*this, before);
        changes.take(&LightContent::kind, node.type);
        changes.take(&LightContent::color, node.color);
        changes.take(&LightContent::intensity, node.intensity);
        changes.take(&LightContent::angle, node.spotAngle);
        changes.take(&LightContent::softness, node.spotSoftness);
        changes.take(&LightContent::shadows, node.castsShadows);
        changes.take(&LightContent::shadowDistance, node.shadowDistance);
    }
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
        fields.add("main", isMain).help("Makes this the scene's camera. Otherwise the first camera is.");
        fields.add("projection", projection).help("Whether far things look smaller.");
        fields.add("field_of_view", fieldOfView)
            .unit("degrees")
            .between(0.01, 179)
            .help("The vertical angle of a perspective camera.");
        fields.add("height", height).unit("m").above(0).help("The height of an orthographic camera's view.");
        fields.add("near", nearPlane).unit("m").help("The near clipping plane: nothing nearer is drawn.");
        fields.add("far", farPlane).unit("m").help("The far clipping plane: nothing further is drawn.");
        fields.add("mask", mask).advanced().help("The camera sees a node if their masks share a bit.");
        fields.require(farPlane > nearPlane, "far", "'far' must be above 'near'");
        fields.require(nearPlane > 0 || projection == Camera::Projection::Orthographic, "near",
                       "in perspective, 'near' must be above 0");
    }

    [[nodiscard]] Node& addTo(Node& parent) const override { return parent.add<Camera>(); }

    void setKeys(Node& made, const NodeContent* before) const override {
        auto& node = static_cast<Camera&>(made);
        const Changes changes(*this, before);
        changes.take(&CameraContent::projection, node.projection);
        changes.take(&CameraContent::fieldOfView, node.fieldOfView);
        changes.take(&CameraContent::height, node.height);
        changes.take(&CameraContent::nearPlane, node.nearPlane);
        changes.take(&CameraContent::farPlane, node.farPlane);
        changes.take(&CameraContent::mask, node.mask);
        if ((isMain && changes.any(&CameraContent::isMain)) || node.scene()->camera == nullptr)
            node.scene()->camera = &node;
    }
};

}  // namespace

NodeTypes engineNodeTypes() {
    return {nodeType<Node, GroupContent>(), meshNodeType(), modelNodeType(), nodeType<LightNode, LightContent>(),
            nodeType<Camera, CameraContent>()};
}

}  // namespace detail
}  // namespace mote
