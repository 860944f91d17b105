#include "stage_set.h"

#include <mote/particle_nodes.h>

#include <cmath>
#include <numbers>

namespace mote::editor {
namespace {

constexpr double walkingSpeed = 1.4;
constexpr double flyingSpeed = 4;
constexpr double stridesPerSecond = 0.9;
constexpr float armLength = 0.62F;

/// In the order of the figure's first children.
enum Limb : std::size_t { LeftLeg, RightLeg, LeftArm, RightArm };

MeshNode& addSolid(Node& parent, const char* mesh, std::uint32_t color, glm::vec3 position, glm::vec3 scale) {
    auto& node = parent.add<MeshNode>(Asset<Mesh>(mesh), Color::hex(color));
    node.setPosition(position);
    node.setScale(scale);
    return node;
}

double lengthOf(const Carrier& carrier) {
    double length = 0;
    for (std::size_t i = 0; i < carrier.path.size(); i++)
        length += glm::distance(carrier.path.at(i), carrier.path.at((i + 1) % carrier.path.size()));
    return std::max(length, 0.1);
}

void walk(Node& figure, double seconds, bool holdsSomething) {
    const auto swing = static_cast<float>(std::sin(seconds * stridesPerSecond * 2 * std::numbers::pi));
    const auto turn = [&figure](Limb limb, float degrees) { figure.children()[limb]->setEulerAngles({degrees, 0, 0}); };
    turn(LeftLeg, 26 * swing);
    turn(RightLeg, -26 * swing);
    turn(LeftArm, -24 * swing);
    turn(RightArm, holdsSomething ? 75 + 14 * swing : 24 * swing);
}

}  // namespace

glm::vec3 Carrier::pathAt(double laps) const {
    const double steps = (laps - std::floor(laps)) * static_cast<double>(path.size());
    const auto first = static_cast<std::size_t>(steps);
    const auto t = static_cast<float>(steps - std::floor(steps));
    const auto point = [&](std::size_t index) { return path.at((first + index + path.size() - 1) % path.size()); };
    // A cubic Bézier curve whose handles make a circle of four points.
    constexpr float reach = 0.276F;
    const glm::vec3 out = point(1) + (point(2) - point(0)) * reach;
    const glm::vec3 in = point(2) - (point(3) - point(1)) * reach;
    const float u = 1 - t;
    return place + point(1) * (u * u * u) + out * (3 * u * u * t) + in * (3 * u * t * t) + point(2) * (t * t * t);
}

void addStage(Scene& scene, Stage stage) {
    // An empty stage is lit as the `mote` command lights an effect.
    scene.ambient = Color::hex(0x9a9fae);
    auto& sun = scene.root().add<LightNode>(LightNode::Type::Directional, Color::hex(0xfff4e6), 0.8F);
    sun.setEulerAngles({-50, -35, 0});
    if (stage == Stage::Empty) return;
    scene.background = Color::hex(stage == Stage::Day ? 0xa4c2e4 : 0x0c1020);
    scene.fogDistance = 40;
    sun.castsShadows = true;
    if (stage == Stage::Night) {
        scene.ambient = Color::hex(0x384060);
        sun.color = Color::hex(0xa8bcff);
        sun.intensity = 0.12F;
    }
    const glm::vec3 floor(0, -0.002F, 0);
    addSolid(scene.root(), "builtin:plane", 0x85837c, floor, {900, 1, 900});
    scene.root().add<ColliderNode>(Collider::plane(floor, {0, 1, 0}));
}

Node& addFigure(Scene& scene) {
    constexpr std::uint32_t grey = 0x9aa0b4;
    Node& figure = scene.root().add();
    figure.setPosition({-1.6F, 0, -2});
    const auto addLimb = [&figure](glm::vec3 joint, float length, float width) {
        Node& limb = figure.add();
        limb.setPosition(joint);
        addSolid(limb, "builtin:cylinder", grey, {0, -length / 2, 0}, {width, length, width});
        addSolid(limb, "builtin:sphere", grey, glm::vec3(0), glm::vec3(width * 1.2F));
    };
    for (const float side : {-1.0F, 1.0F}) addLimb({0.1F * side, 0.9F, 0}, 0.9F, 0.14F);
    for (const float side : {-1.0F, 1.0F}) addLimb({0.24F * side, 1.42F, 0}, armLength, 0.1F);
    addSolid(figure, "builtin:cylinder", grey, {0, 1.19F, 0}, {0.37F, 0.6F, 0.23F});
    addSolid(figure, "builtin:sphere", grey, {0, 1.66F, 0}, {0.24F, 0.28F, 0.25F});
    return figure;
}

void carry(const Carrier& carrier, double seconds, Node& effect, Node* figure) {
    if (!carrier.followsPath()) {
        const double angle = carrier.motion == Motion::Swing ? seconds * 3 : 0;
        effect.setPosition(carrier.place + glm::vec3(1.5 * std::sin(angle), 0, 0.75 * std::sin(2 * angle)));
        return effect.setEulerAngles(glm::vec3(0));
    }
    const double laps = seconds * (carrier.hasFigure() ? walkingSpeed : flyingSpeed) / lengthOf(carrier);
    const glm::vec3 ahead = carrier.pathAt(laps + 0.002) - carrier.pathAt(laps - 0.002);
    // Forwards is -Z.
    effect.setEulerAngles({0, glm::degrees(std::atan2(-ahead.x, -ahead.z)), 0});
    effect.setPosition(carrier.pathAt(laps));
    if (!carrier.hasFigure()) return;
    figure->setPosition(effect.position());
    figure->setRotation(effect.rotation());
    walk(*figure, seconds, carrier.motion == Motion::Hand);
    if (carrier.motion == Motion::Hand)
        effect.setPosition(figure->children()[RightArm]->worldTransform() * glm::vec4(0, -armLength, 0, 1));
}

}  // namespace mote::editor
