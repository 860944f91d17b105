#pragma once

#include "appearance.h"

namespace mote::detail {

/// Turns one row's particles as their `facing` says, in the world, where no camera has a say. Those that face one keep
/// their emitter's axes.
class Orienter {
public:
    Orienter(const EmitterProgram& program, const Frame& frame)
        : up(upOf(program.definition->render, frame)), facing_(program.definition->render.facing) {
        if (frame.isLocal) frameTurn_ = rotationOf(frame.turn);
        if (facing_ == Facing::Fixed) fixed = facingTowards(unitOr(program.definition->render.normal, {0, 1, 0}), up);
    }

    glm::vec3 up;
    glm::quat fixed{1, 0, 0, 0};  ///< Within the emitter's axes.

    /// `stored` is the particle's turn channels, which not every facing needs, and `motion` is in the world.
    [[nodiscard]] glm::quat turnOf(glm::quat stored, glm::vec3 motion) const {
        if (facing_ == Facing::Stretched) return rotationOf(turnYTo(unitOr(motion, up)));
        if (facing_ == Facing::Direction) return facingTowards(unitOr(motion, {0, 0, 1}), up);
        const glm::quat atBirth = frameTurn_ ? *frameTurn_ * stored : stored;
        return facing_ == Facing::Fixed ? atBirth * fixed : atBirth;
    }

private:
    Facing facing_;
    std::optional<glm::quat> frameTurn_;
};

/// The angles about x and y of particle `i`, at this age.
inline glm::vec2 tiltOf(const BlockContext& context, std::size_t i, float age) {
    const auto angle = [&](unsigned axis) {
        return valuesOf(context, *context.program, RotationX + axis)[i] +
               valuesOf(context, *context.program, SpinX + axis)[i] * age;
    };
    return {angle(0), angle(1)};
}

}  // namespace mote::detail
