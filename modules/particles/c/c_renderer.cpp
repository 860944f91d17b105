#include <mote/particle_renderer.h>

#include "c_support.h"

using namespace mote;

struct MoteRenderer {
    explicit MoteRenderer(const WarningHandler& handler) : onMessage(handler), renderer({.onWarning = handler}) {}

    WarningHandler onMessage;
    ParticleRenderer renderer;
    std::vector<Light> lights;
};

MoteRenderer* mote_renderer_create(const MoteRendererSettings* settings, MoteMessages* messages) {
    return c::guarded(messages, [given = c::read(settings)] {
        return std::make_unique<MoteRenderer>(c::handlerOf(given.on_message, given.user)).release();
    });
}

void mote_renderer_destroy(MoteRenderer* renderer) { delete renderer; }

void mote_renderer_preload(MoteRenderer* renderer, const MoteEffect* effect) {
    if (effect != nullptr) c::with(renderer, [effect](MoteRenderer& own) { own.renderer.preload(effect->effect); });
}

uint64_t mote_renderer_draw(MoteRenderer* renderer, const MoteWorld* world, const MoteView* view,
                            const MoteDrawOptions* options) {
    if (world == nullptr || view == nullptr) return 0;
    return c::with(renderer, [&, given = c::read(options)](MoteRenderer& own) {
        const DrawOptions drawn{.linear = given.is_linear != 0,
                                .world = given.skips_world == 0,
                                .overlay = given.skips_overlay == 0,
                                .opaqueOnly = given.opaque_only != 0,
                                .usesDepth = given.ignores_depth == 0,
                                .pixelSnap = given.pixel_snap,
                                .easesBrightColors = given.eases_bright_colors != 0};
        return own.renderer.draw(world->world, c::viewOf(view, own.lights), drawn).particles;
    });
}

void mote_renderer_capture(MoteRenderer* renderer, const MoteWorld* world) {
    if (world != nullptr) c::with(renderer, [world](MoteRenderer& own) { own.renderer.capture(world->world); });
}

void mote_renderer_context_lost(MoteRenderer* renderer) {
    c::with(renderer, [](MoteRenderer& own) { own.renderer.contextLost(); });
}
