// An affector of the game's own, used from a YAML file, and game code that reacts to collisions.
#include <mote/blocks.h>
#include <mote/particle_nodes.h>

#include <algorithm>

#include "sample.h"
#include "stage.h"

namespace {

/// Bends each particle's path around a field, as a magnet does to a charge.
struct Magnet {
    static constexpr std::string_view type = "magnet";

    mote::Value<glm::vec3> field = glm::vec3(0, 1, 0);
    mote::Value<float> charge = 1;

    void describe(mote::Fields& fields) {
        fields.add("field", field).help("The axis that paths curl around. A longer vector curls them more.");
        fields.add("charge", charge).help("Multiplies the force. The sign says which way a particle curls.");
    }

    void apply(mote::ParticleBlock& particles) const {
        const mote::Vectors fields = particles.direction(field, mote::Space::Local);
        const mote::Numbers charges = particles.read(charge);
        for (std::size_t i = 0; i < particles.count; i++) {
            particles.velocity.add(i, glm::cross(particles.velocity[i], fields[i]) * charges[i] * particles.dt[i]);
        }
    }

    /// The GPU version of `apply`. Without this function, emitters with a magnet would stay on the CPU.
    [[nodiscard]] mote::Glsl glsl() const {
        return {.apply = "p.velocity += cross(p.velocity, direction(self.field, spaceLocal)) * self.charge * dt;"};
    }
};

/// A ball that circles, and lights up as it is hit.
class Target : public mote::MeshNode {
public:
    Target() : MeshNode(mote::Mesh::sphere(), mote::Color::hex(0x9098a8)) {
        add<mote::ColliderNode>(mote::Collider::sphere(glm::vec3(0), 0.5F));
    }

    void hit(float speed) { heat_ = std::min(heat_ + speed * 0.015F, 1.0F); }

protected:
    void onUpdate(double seconds) override {
        angle_ += seconds * 0.8;
        setPosition({1.7 * std::cos(angle_), 0.9, 1.7 * std::sin(angle_)});
        heat_ *= std::exp(-2 * static_cast<float>(seconds));
        glow = {heat_, 0.5F * heat_ * heat_, 0};
    }

private:
    double angle_ = 2;
    float heat_ = 0;
};

class Charges : public sample::Stage {
public:
    static constexpr std::string_view help = "The ball heats up as sparks hit it.\n";

    explicit Charges(mote::Window& shownIn) : Stage(shownIn) {
        mote::Node& root = scene.root();
        scene.fogDistance = 12;
        root.add<mote::LightNode>(mote::LightNode::Type::Directional, mote::Color::hex(0xb8c8ff), 0.12F)
            .setEulerAngles({-55, 30, 0});
        root.add<mote::MeshNode>(mote::Mesh::plane(), mote::Color::hex(0x505868)).setScale({200, 1, 200});
        root.add<mote::MeshNode>(mote::Mesh::cylinder(), mote::Color::hex(0x404858)).setScale({0.4F, 0.16F, 0.4F});
        auto& target = root.add<Target>();

        mote::Registry registry;
        registry.add<Magnet>();
        auto& sparks =
            root.add<mote::EffectNode>(sample::loadEffect("samples/custom-affector/charges.effect.yaml", registry));
        sparks.setEvents({.collisions = true});
        sparks.onEvent = [&target](const mote::Event& event) {
            if (event.particle.position.y > 0.1F) target.hit(-glm::dot(event.particle.velocity, event.normal));
        };
        sparks.play();

        placeCamera({0, 2.5F, 6.2F}, {0, 0.95F, 0});
    }

    void update(const mote::Input& input) {
        steer(input);
        scene.update(input.seconds);
    }
};

}  // namespace

int main(int argc, char** argv) { return sample::run<Charges>("custom-affector", argc, argv); }
