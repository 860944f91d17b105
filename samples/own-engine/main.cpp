// Mote inside another engine, which has its own window, loop, OpenGL loader and depth buffer. Only the lines that are
// marked are Mote's. Save the effect's file while this runs, and the change shows.
#include <mote/effect_library.h>
#include <mote/particle_renderer.h>

#include <glm/gtc/matrix_transform.hpp>
#include <iostream>

#include "host.h"

int main(int argc, char** argv) {
    try {
        Host host(argc == 3 ? argv[2] : nullptr);

        mote::EffectLibrary effects(MOTE_SOURCE_DIR "/assets/effects");  // Mote
        mote::World world;                                               // Mote
        mote::ParticleRenderer renderer;                                 // Mote
        world.spawn(effects.get("campfire"));                            // Mote

        while (host.beginFrame()) {
            const float angle = 0.3F * static_cast<float>(host.time);
            const glm::mat4 view = glm::lookAt(glm::vec3(4 * std::sin(angle), 1.6F, 4 * std::cos(angle)),
                                               glm::vec3(0, 0.8F, 0), glm::vec3(0, 1, 0));
            const glm::mat4 projection = glm::perspective(glm::radians(42.0F), host.aspect(), 0.1F, 100.0F);
            host.drawPosts(projection * view);

            effects.reload(world);                                       // Mote
            world.update(host.seconds);                                  // Mote
            renderer.draw(world, {view, projection}, {.linear = true});  // Mote

            host.endFrame();
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
