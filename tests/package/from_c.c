/* The same as from_cpp.cpp, through the C interface: from_c EFFECT prints a hash, and then the picture's pixels. */
#include <inttypes.h>
#include <mote/mote_c.h>

#include "offscreen.h"

int main(int argc, char** argv) {
    MoteMessages messages;
    const MoteView view = {.struct_size = sizeof view, .view = CAMERA_VIEW, .projection = CAMERA_PROJECTION};
    if (argc != 2 || !beginPicture()) return 2;
    MoteRenderer* renderer = mote_renderer_create(NULL, &messages);
    MoteEffect* effect = mote_effect_load(argv[1], NULL, &messages);
    MoteWorld* world = mote_world_create(NULL);
    mote_spawn(world, effect, NULL, NULL);
    mote_world_step(world, 120);
    const uint64_t drawn = mote_renderer_draw(renderer, world, &view, NULL);
    printf("%016" PRIx64 " %" PRIu64 "\n", mote_world_hash(world), drawn);
    printPicture();
    mote_world_destroy(world);
    mote_effect_destroy(effect);
    mote_renderer_destroy(renderer);
    return 0;
}
