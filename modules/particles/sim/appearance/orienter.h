#pragma once

#include "appearance.h"
#include "stable_math.h"

namespace mote::detail {

/// Orients one row's particles in the world as their `facing` says, as far as that needs no camera. Particles that face
/// the camera get their emitter's axes.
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

/// Rotates a quad about its own y axis to face the eye. The quad is rolled by `rotation` first, and then turned by
/// `orientation`.
inline glm::quat swivelled(glm::quat orientation, float rotation, glm::vec3 towardsEye) {
    const glm::quat roll = rotationOfEuler({0, 0, rotation});
    const glm::quat whole = orientation * roll;
    const glm::vec3 up = whole * glm::vec3(0, 1, 0);
    const glm::vec3 right = unitOr(glm::cross(up, towardsEye), whole * glm::vec3(1, 0, 0));
    return glm::quat_cast(glm::mat3(right, up, glm::cross(right, up))) * glm::conjugate(roll);
}

/// The angles about x and y of particle `i`, at this age.
inline glm::vec2 tiltOf(const BlockContext& context, std::size_t i, float age) {
    const auto angle = [&](unsigned axis) {
        return valuesOf(context, *context.program, RotationX + axis)[i] +
               valuesOf(context, *context.program, SpinX + axis)[i] * age;
    };
    return {angle(0), angle(1)};
}

}  // namespace mote::detail
