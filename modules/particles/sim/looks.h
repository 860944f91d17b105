#pragma once

#include "workspace.h"

/// Size and colour over life are no part of the state. They are worked out here, for whoever looks.
namespace mote::detail {

/// If the block's particles have clocks of their own, makes those its phase, `share` of `lead` seconds on.
void useOwnClocks(BlockContext& context, const EmitterProgram& program, Numbers lead, float share);

/// How the block looks `lead` seconds on, in scratch arrays and in the simulation's space.
AppearanceBlock appear(BlockContext& context, const EmitterProgram& program, Numbers lead);

/// `tint` has the instance's fade in its alpha.
Particle particleAt(const AppearanceBlock& looks, std::size_t i, const Instance& instance, const Emitter& emitter,
                    Color tint);

/// A block ready to be drawn or read: in world space, and carried to the moment that was asked for.
/// Those whose `life` is above 1 have died by then.
struct DrawnBlock : AppearanceBlock {
    Color tint;
};

class BlockVisitor {
public:
    virtual void visit(const DrawnBlock& block) = 0;

protected:
    ~BlockVisitor() = default;
};

/// When an instance is looked at.
struct Moment {
    /// Between ticks, under the instance's newest transform and with the births since the last tick, rather than at
    /// the end of that tick.
    bool isNow = false;
    double worldShare = 0;  ///< Of a tick that has passed since the world's last.
    int worldTickRate = 60;
    std::size_t worldRoom = 0;  ///< Under the budget.
};

/// Changes nothing but `workspace`.
void visitBlocks(Workspace& workspace, const Surroundings& surroundings, const Instance& instance,
                 const Emitter& emitter, const Moment& moment, BlockVisitor& visitor);

template <class Visit>
void forEachBlock(Workspace& workspace, const Surroundings& surroundings, const Instance& instance,
                  const Emitter& emitter, const Moment& moment, Visit visit) {
    struct Adapter final : BlockVisitor {
        explicit Adapter(Visit& function) : call(function) {}
        void visit(const DrawnBlock& block) override { call(block); }
        Visit& call;
    } adapter(visit);
    visitBlocks(workspace, surroundings, instance, emitter, moment, adapter);
}

/// Widens `box` to hold the emitter's quads, turned any way.
void includeQuads(std::optional<Box>& box, Workspace& workspace, const Surroundings& surroundings,
                  const Instance& instance, const Emitter& emitter, const Moment& moment);

inline void include(std::optional<Box>& box, glm::vec3 min, glm::vec3 max) {
    box = box ? Box{glm::min(box->min, min), glm::max(box->max, max)} : Box{min, max};
}

}  // namespace mote::detail
