// A campfire and a fountain, each loaded from its effect file and played by an EffectNode.
#include <glm/gtc/noise.hpp>

#include "props.h"
#include "sample.h"

namespace {

class Firelight : public mote::LightNode {
public:
    explicit Firelight(const mote::EffectNode& fire)
        : LightNode(Type::Point, mote::Color::hex(0xff9a4a)), fire_(fire) {}

protected:
    void onUpdate(double seconds) override {
        time_ = std::fmod(time_ + static_cast<float>(seconds), 1000.0F);
        const float burning = std::min(static_cast<float>(fire_.counts("flames").alive) / 30, 1.0F);
        intensity = burning * (2.2F + 0.35F * glm::simplex(glm::vec2(time_ * 5, 0)));
        setPosition({0.04F * glm::simplex(glm::vec2(time_ * 3, 5)), 0.7F, 0});
    }

private:
    const mote::EffectNode& fire_;
    float time_ = 0;
};

void build(sample::Stage& stage) {
    mote::Node& root = stage.scene.root();
    stage.scene.background = mote::Color::hex(0x0c111e);
    stage.scene.ambient = mote::Color::hex(0x262e44);
    stage.scene.fogDistance = 13;
    root.add<mote::LightNode>(mote::LightNode::Type::Directional, mote::Color::hex(0x8fa8e0), 0.12F)
        .setEulerAngles({-50, 60, 0});
    addGround(root);

    addFirePit(root);
    auto& fire = root.add<mote::EffectNode>(sample::load("assets/effects/campfire.effect.yaml"));
    fire.add<Firelight>(fire);
    fire.play();

    mote::Node& pool = root.add();
    pool.setPosition({4.2F, 0, -5.5F});
    addBasin(pool);
    pool.add<mote::LightNode>(mote::LightNode::Type::Point, mote::Color::hex(0x9cc8ff), 1.3F)
        .setPosition({-0.3F, 1.5F, 0.6F});
    auto& fountain = pool.add<mote::EffectNode>(sample::load("assets/effects/fountain.effect.yaml"));
    fountain.setPosition({0, 0.15F, 0});
    fountain.play();

    stage.camera.setPosition({0.3F, 1.45F, 3.7F});
    stage.orbit.target = {0.45F, 0.95F, 0};
    std::cout << "1 and 2 look at the fire and the fountain. Space puts the fire out or lights it. B pokes it.\n";
    stage.onFrame = [&stage, &fire, &pool](const mote::Input& input) {
        if (input.wasPressed('1') || input.wasPressed('2')) {
            stage.orbit.target = (input.wasPressed('1') ? fire.position() : pool.position()) + glm::vec3(0, 1, 0);
            stage.camera.setPosition(stage.orbit.target + glm::vec3(0.5F, 0.6F, 4));
        }
        if (input.wasPressed(' ')) fire.state() == mote::PlayState::Playing ? fire.stop() : fire.play();
        if (input.wasPressed('b')) fire.fire("poke");
    };
}

}  // namespace

int main(int argc, char** argv) { return sample::run("campfire", argc, argv, build); }
