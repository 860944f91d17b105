#pragma once

#include <mote/emitter_def.h>
#include <mote/particle.h>
#include <mote/surroundings.h>
#include <mote/view.h>
#include <mote/world_settings.h>

#include "pose.h"

namespace mote::detail {

/// A host's view, converted to the simulation's conventions: rigid, in metres, and looking down its -Z.
struct OwnView {
    View view{};
    float depthScale = 1;  ///< The host's camera's depth for one metre.
    bool isFlat = false;   ///< A 2D view, which has no use for a depth buffer.
    /// Why the view can't work, or else empty.
    std::string_view fault{};
    bool isUsable = true;
};

/// Converts between the host's axes and units and the simulation's, which are right-handed and in metres. So an effect
/// has the same particles, bit for bit, under every convention.
class HostSpace {
public:
    HostSpace() = default;
    explicit HostSpace(const WorldSettings& settings);

    [[nodiscard]] bool isUsual() const { return factors_ == glm::vec3(1); }
    /// From the simulation's space to the host's.
    [[nodiscard]] glm::mat4 matrix() const;

    /// `in` converts to the simulation's space, and `out` to the host's. These two are for points and velocities.
    [[nodiscard]] glm::vec3 in(glm::vec3 vector) const { return vector / factors_; }
    [[nodiscard]] glm::vec3 out(glm::vec3 vector) const { return vector * factors_; }
    /// Converts a direction either way, and keeps its length.
    [[nodiscard]] glm::vec3 mirrored(glm::vec3 direction) const { return direction * glm::sign(factors_); }

    /// For the transform of something that is defined in the simulation's axes and units, as an effect is.
    [[nodiscard]] Pose in(const glm::mat4& transform) const {
        return isUsual() ? Pose::of(transform) : converted(transform);
    }
    [[nodiscard]] glm::mat4 out(const Pose& pose) const;
    /// For the transform of something that is defined in the host's axes and units, as a collider is.
    [[nodiscard]] glm::mat4 placing(const glm::mat4& transform) const;

    [[nodiscard]] ParticleDef in(ParticleDef particle) const;
    [[nodiscard]] Particle out(Particle particle) const;
    [[nodiscard]] ForceField in(ForceField field) const;
    [[nodiscard]] Box out(const Box& box) const;
    [[nodiscard]] Light in(Light light) const;
    [[nodiscard]] Light out(Light light) const;
    [[nodiscard]] RayCaster in(RayCaster caster) const;
    /// The view's lights are left as they are.
    [[nodiscard]] OwnView in(const View& view) const;

private:
    [[nodiscard]] Pose converted(const glm::mat4& transform) const;
    [[nodiscard]] float unit() const { return factors_.x; }

    glm::vec3 factors_{1};
    bool isInPixels_ = false;
};

}  // namespace mote::detail
