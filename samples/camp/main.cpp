// A whole scene from one file. The program only finds the fire in it, by name.
#include <mote/particle_nodes.h>

#include "sample.h"
#include "stage.h"

namespace {

class Camp : public sample::Stage {
public:
    static constexpr std::string_view help = "Space puts the fire out or lights it. B pokes it.\n";

    explicit Camp(mote::Window& shownIn) : Stage(shownIn) {
        sample::check(load(sample::pathOf("assets/scenes/camp.scene.yaml")));
        fire_ = dynamic_cast<mote::EffectNode*>(scene.root().find("fire"));
        if (fire_ == nullptr) throw std::runtime_error("the camp needs an effect node named 'fire'");
    }

    void update(const mote::Input& input) {
        if (input.wasPressed(' ')) toggleFire();
        if (input.wasPressed('b')) fire_->fire("poke");
        steer(input);
        scene.update(input.seconds);
    }

private:
    void toggleFire() {
        if (fire_->state() == mote::PlayState::Playing) {
            fire_->stop();
        } else {
            fire_->play();
        }
    }

    mote::EffectNode* fire_ = nullptr;
};

}  // namespace

int main(int argc, char** argv) { return sample::run<Camp>("camp", argc, argv); }
