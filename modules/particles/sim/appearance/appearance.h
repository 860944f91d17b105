#pragma once

#include "trails.h"
#include "workspace.h"

/// Size and colour over life aren't stored. They are computed here on demand, for drawing, events and queries.
namespace mote::detail {

/// If the block's particles have a `BirthPhase`, gives each its own `context.phase`, `lead * fraction` seconds ahead.
void useOwnClocks(BlockContext& context, const EmitterProgram& program, Numbers lead, float fraction);

/// The block's sizes, rotations and colours `lead` seconds ahead, in scratch arrays and in the simulation's space.
AppearanceBlock appear(BlockContext& context, const EmitterProgram& program, Numbers lead);

/// Particle `i` as the game sees it. `tint` includes the instance's fade in its alpha.
Particle particleAt(const AppearanceBlock& looks, std::size_t i, const Emitter& emitter, Color tint);

/// Whether the emitter's position is the head of its newest ribbon, as it is while a point shape keeps emitting.
bool leadsRibbon(const Emitter& emitter);

/// The time at which an instance is drawn or queried.
struct Moment {
    /// True for the present, between ticks, with the instance's newest transform and the births since the last tick.
    /// False for the end of the last tick.
    bool isNow = false;
    double worldFraction = 0;  ///< The fraction of a tick that has passed since the world's last tick.
    int worldTickRate = 60;
    std::size_t worldRoom = 0;  ///< How many more particles the world's budget allows.
};

/// How far `moment` is past the emitter's last tick, in its own ticks.
float ticksAhead(const Instance& instance, const Emitter& emitter, const Moment& moment);

/// An emitter's transform, tint and phase at a `Moment`.
struct Viewpoint {
    Viewpoint(const Instance& instance, const Emitter& emitter, const Moment& moment);

    Frame frame;
    Pose toWorld;
    Color tint;
    float fade = 1;  ///< The instance's fade-out factor, which is in `tint` too.
    float ticksAhead;
    float phase;

    /// What multiplies the emitter's colours.
    [[nodiscard]] Color tintFor(const RenderDef& render) const;
    /// The births since the last tick, for drawing. The next tick will spawn the same particles, since those depend on
    /// nothing but their ids. Their batches are added to `batches`.
    [[nodiscard]] SpawnRequest unborn(std::pmr::vector<SpawnBatch>& batches, const Instance& instance,
                                      const Emitter& emitter, std::size_t worldRoom) const;
};

/// `render.up`: along the emitter's axes for a `fixed` particle, and otherwise along the world's.
inline glm::vec3 upOf(const RenderDef& render, const Frame& frame) {
    const glm::vec3 up = unitOr(render.up, {0, 1, 0});
    return frame.isZUp && render.facing != Facing::Fixed ? frame.fileAxes() * up : up;
}

/// The transform from the space of a beam's `to` to the world.
Pose beamSpaceOf(const Beam& beam, const Instance& instance, const Emitter& emitter, const Frame& frame,
                 const Surroundings& surroundings);

/// No part of a particle is drawn further from its position than this, times the sum of its width and height.
inline float cullReachOf(const EmitterProgram& emitter) {
    // A vertex shader may put a particle anywhere.
    const std::optional<Material>& material = emitter.definition->render.material;
    return emitter.render.reachesFurther || (material && !material->vertex.code.empty()) ? 1e20F : emitter.render.reach;
}

}  // namespace mote::detail
