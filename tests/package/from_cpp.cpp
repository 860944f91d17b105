// The same as from_c.c. It is also a host that has Xlib's macros, and neither exceptions nor RTTI.
#include <X11/Xlib.h>

// Mote comes after Xlib.
#include <mote/effect_file.h>
#include <mote/particle_nodes.h>
#include <mote/particle_renderer.h>

#include <cinttypes>
#include <glm/gtc/type_ptr.hpp>

#include "offscreen.h"

int main(int argc, char** argv) {
    const float view[] = CAMERA_VIEW;
    const float projection[] = CAMERA_PROJECTION;
    const Status isBegun = beginPicture();
    if (argc != 2 || isBegun == None) return 2;
    const auto renderer = mote::ParticleRenderer::create();
    const mote::Result<mote::Effect> effect = mote::loadEffect(argv[1]);
    if (!renderer || !effect) return 1;
    mote::Scene scene;
    scene.root().add<mote::ColliderNode>(mote::Collider::sphere({99, 0, 0}, 1));
    scene.update(0);
    mote::World& world = scene.system<mote::ParticleSystem>().world();
    if (scene.systems().size() != 1) return 1;
    world.spawn(effect.value());
    world.step(120);
    const mote::DrawStats stats = renderer.value()->draw(world, {glm::make_mat4(view), glm::make_mat4(projection)});
    printf("%016" PRIx64 " %zu\n", world.hash(), stats.particles);
    printPicture();
}
