#pragma once

#include "trails.h"
#include "workspace.h"

/// Size and colour over life are no part of the state. They are worked out here, for whoever looks.
namespace mote::detail {

/// If the block's particles have a `BirthPhase`, sets `context.phase` from it, `fraction` of `lead` seconds on.
void useOwnClocks(BlockContext& context, const EmitterProgram& program, Numbers lead, float fraction);

/// How the block looks `lead` seconds on, in scratch arrays and in the simulation's space.
AppearanceBlock appear(BlockContext& context, const EmitterProgram& program, Numbers lead);

/// `tint` has the instance's fade in its alpha.
Particle particleAt(const AppearanceBlock& looks, std::size_t i, const Emitter& emitter, Color tint);

/// Whether the emitter's own place is the head of its newest ribbon, as it is while a point keeps emitting.
bool leadsRibbon(const Emitter& emitter);

/// When an instance is looked at.
struct Moment {
    /// Between ticks, under the instance's newest transform and with the births since the last tick, rather than at
    /// the end of that tick.
    bool isNow = false;
    double worldFraction = 0;  ///< The fraction of a tick that has passed since the world's last tick.
    int worldTickRate = 60;
    std::size_t worldRoom = 0;  ///< How many more particles the world's budget allows.
};

/// How far `moment` is past the emitter's last tick, in its own ticks.
float ticksAhead(const Instance& instance, const Emitter& emitter, const Moment& moment);

/// An emitter at a `Moment`.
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
    /// The births that are due by now. The next tick will give birth to the same, since they depend on nothing but
    /// their ids. Their batches are added to `batches`.
    [[nodiscard]] SpawnRequest unborn(std::pmr::vector<SpawnBatch>& batches, const Instance& instance,
                                      const Emitter& emitter, std::size_t worldRoom) const;
};

/// `render.up`: along the emitter's axes for a `fixed` particle, and otherwise along the world's.
inline glm::vec3 upOf(const RenderDef& render, const Frame& frame) {
    const glm::vec3 up = unitOr(render.up, {0, 1, 0});
    return frame.isZUp && render.facing != Facing::Fixed ? frame.fileAxes() * up : up;
}

/// From what a beam's `to` is measured in, to the world.
Pose beamSpaceOf(const Beam& beam, const Instance& instance, const Emitter& emitter, const Frame& frame,
                 const Surroundings& surroundings);

/// No part of a particle is drawn further from its position than this, times the sum of its width and height.
inline float cullReachOf(const EmitterProgram& emitter) {
    // A vertex shader may put a particle anywhere.
    const std::optional<Material>& material = emitter.definition->render.material;
    return emitter.render.reachesFurther || (material && !material->vertex.code.empty()) ? 1e20F : emitter.render.reach;
}

}  // namespace mote::detail
