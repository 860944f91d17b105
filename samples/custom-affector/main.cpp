// An affector of the game's own, used from a YAML file, and game code that reacts to collisions.
#include <mote/blocks.h>

#include <algorithm>

#include "sample.h"

namespace {

/// Bends each particle's path around a field, as a magnet does to a charge.
struct Magnet {
    static constexpr std::string_view type = "magnet";

    mote::Value<glm::vec3> field = glm::vec3(0, 1, 0);
    mote::Value<float> charge = 1;

    void describe(mote::Fields& fields) {
        fields.add("field", field).help("The axis that paths curl around. Longer is stronger.");
        fields.add("charge", charge).help("Its sign says which way a particle curls.");
    }

    void apply(mote::ParticleBlock& particles) const {
        const mote::Vectors fields = particles.direction(field, mote::Space::Local);
        const mote::Numbers charges = particles.read(charge);
        for (std::size_t i = 0; i < particles.count; i++) {
            particles.velocity.add(i, glm::cross(particles.velocity[i], fields[i]) * charges[i] * particles.dt[i]);
        }
    }
};

/// A ball that circles, and lights up as it is hit.
class Target : public mote::MeshNode {
public:
    Target() : MeshNode(std::make_shared<mote::Mesh>(mote::Mesh::sphere()), mote::Color::hex(0x9098a8)) {
        add<mote::ColliderNode>(mote::Collider::sphere(glm::vec3(0), 0.5F));
    }

    void hit(float speed) { heat_ = std::min(heat_ + speed * 0.002F, 1.0F); }

protected:
    void onUpdate(double seconds) override {
        angle_ += seconds * 0.8;
        setPosition({1.2 * std::cos(angle_), 0.9, 1.2 * std::sin(angle_)});
        heat_ *= std::exp(-2 * static_cast<float>(seconds));
        glow = {heat_, 0.5F * heat_ * heat_, 0};
    }

private:
    double angle_ = 0;
    float heat_ = 0;
};

void build(sample::Stage& stage) {
    mote::Node& root = stage.scene.root();
    stage.scene.fogDistance = 12;
    root.add<mote::LightNode>(mote::LightNode::Type::Directional, mote::Color{}, 0.25F).setEulerAngles({-55, 30, 0});
    root.add<mote::MeshNode>(std::make_shared<mote::Mesh>(mote::Mesh::plane()), mote::Color::hex(0x505868))
        .setScale({200, 1, 200});
    auto& target = root.add<Target>();

    mote::Registry registry;
    registry.add<Magnet>();
    auto& sparks = root.add<mote::EffectNode>(sample::load("samples/custom-affector/charges.effect.yaml", registry));
    sparks.setEvents({.collisions = true});
    sparks.onEvent = [&target](const mote::Event& event) {
        if (event.particle.position.y > 0.1F) target.hit(-glm::dot(event.particle.velocity, event.normal));
    };
    sparks.play();

    stage.camera.setPosition({0, 2.4F, 6});
    stage.orbit.target = {0, 1.2F, 0};
}

}  // namespace

int main(int argc, char** argv) { return sample::run("custom-affector", argc, argv, build); }
