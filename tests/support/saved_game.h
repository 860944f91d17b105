#pragma once

#include <mote/effect_file.h>
#include <mote/world.h>

#include <glm/gtc/matrix_transform.hpp>

namespace test {

/// A small game whose world has something of everything that a save holds.
struct SavedGame {
    SavedGame() {
        for (const char* name : {"fireworks", "fireball", "campfire", "welding_sparks", "tornado", "chain_lightning",
                                 "sword_ribbon", "rain"})
            effects.push_back(
                mote::loadEffect(std::string(MOTE_SOURCE_DIR "/assets/effects/") + name + ".effect.yaml").value());
    }

    void begin() {
        world.add(mote::Collider::plane({0, -0.1F, 0}, {0, 1, 0}));
        world.add(mote::Collider::mesh(mote::Mesh::rock()));
        world.add(mote::ForceField{});
        for (const mote::Effect& effect : effects) world.spawn(effect, glm::mat4(1), {.events = {true, true}});
        for (int frame = 0; frame < 110; frame++) playFrame(frame);
    }

    /// At 47 frames a second, so that most saves fall between two ticks.
    void playFrame(int frame) {
        const auto number = static_cast<std::size_t>(frame);
        const std::vector<mote::EffectHandle> all = world.instances();
        const mote::View view{glm::translate(glm::mat4(1), {frame / 40 % 2 == 0 ? 0 : 500, 0, -20}),
                              {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, -1}, {0, 0, -0.2F, 0}}};
        if (frame % 40 == 20) world.setViewers({&view, 1});
        if (frame % 13 == 0) world.spawn(effects[number % effects.size()], glm::mat4(1), {.destroyWhenFinished = true});
        if (frame % 29 == 28) world.destroy(all[number % all.size()]);
        world.setTransform(all[number / 10 % all.size()],
                           glm::translate(glm::mat4(1), {static_cast<float>(frame % 10) / 8, 1, 0}));
        world.update(1.0 / 47);
    }

    std::vector<mote::Effect> effects;
    mote::World world{{.seed = 5, .budget = 6000, .backend = mote::Backend::Cpu}};
};

}  // namespace test
