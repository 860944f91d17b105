// 8,192 mesh particles on the GPU: a process shader places them, and a vertex shader bends their tails.
#include <mote/particle_nodes.h>

#include "fish_mesh.h"
#include "sample.h"
#include "stage.h"

namespace {

mote::Effect loadSchool() {
    mote::EffectDef school = sample::loadEffect("samples/fish/school.effect.yaml").definition();
    const mote::Asset<mote::Mesh> fish = makeFishMesh();
    for (mote::EffectPart& part : school.emitters) {
        mote::RenderDef& render = std::get<mote::EmitterDef>(part).render;
        if (!render.mesh.isEmpty()) render.mesh = fish;
    }
    return mote::Effect::create(school).value();
}

class Fish : public sample::Stage {
public:
    static constexpr std::string_view help = "The school gives way to the hunter. It needs OpenGL 4.3.\n";

    explicit Fish(mote::Window& shownIn) : Stage(shownIn), school_(scene.root().add<mote::EffectNode>(loadSchool())) {
        scene.background = mote::Color::hex(0x06405e);
        scene.fogDistance = 15;
        scene.ambient = mote::Color::hex(0x3f7890);
        scene.root()
            .add<mote::LightNode>(mote::LightNode::Type::Directional, mote::Color::hex(0xdcf6ff), 2.2F)
            .setEulerAngles({-62, -40, 0});
        school_.play();
        placeCamera({0, 3.4F, 11.5F}, {0, 3.8F, 0});
    }

    void update(const mote::Input& input) {
        time_ += input.seconds;
        const double angle = time_ * 0.33 - 3.5;
        school_.setUniform("hunter",
                           glm::vec3(std::cos(angle) * 3.6, 3.9 + std::sin(time_ * 0.5), -std::sin(angle) * 3.6));
        steer(input);
        scene.update(input.seconds);
    }

private:
    mote::EffectNode& school_;
    double time_ = 0;
};

}  // namespace

int main(int argc, char** argv) { return sample::run<Fish>("fish", argc, argv); }
