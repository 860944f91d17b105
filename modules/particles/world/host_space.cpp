#include "host_space.h"

#include <algorithm>
#include <array>

namespace mote::detail {
namespace {

/// A 2D view shows this many metres before and behind the plane that the game is in.
constexpr float flatDepth = 1000;

bool isRigid(const glm::mat3& basis) {
    const glm::mat3 error = glm::transpose(basis) * basis - glm::mat3(1);
    return glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) < 0.01F;
}

bool isFinite(const glm::mat4& matrix) {
    const glm::vec4 sum = glm::abs(matrix[0]) + glm::abs(matrix[1]) + glm::abs(matrix[2]) + glm::abs(matrix[3]);
    return std::isfinite(sum.x + sum.y + sum.z + sum.w);
}

bool turnsCamera(const glm::mat4& projection) { return projection[0][3] != 0 || projection[1][3] != 0; }

std::string_view fatalFaultOf(const View& view) {
    if (!isFinite(view.view) || !isFinite(view.projection)) return "its matrices hold something that is no number";
    if (glm::determinant(glm::dmat3(view.view)) == 0) return "its view matrix is flat; a 2D one needs a z scale of 1";
    if (glm::determinant(glm::dmat2(view.projection)) == 0 && !turnsCamera(view.projection))
        return "its projection shows no width or no height";
    return {};
}

}  // namespace

HostSpace::HostSpace(const WorldSettings& settings) : isInPixels_(settings.pixelsPerMetre > 0) {
    const bool mirrorsY = isInPixels_ || (settings.isLeftHanded && settings.up == Up::Z);
    factors_ = glm::vec3(1, mirrorsY ? -1 : 1, settings.isLeftHanded && !mirrorsY ? -1 : 1) *
               (isInPixels_ ? settings.pixelsPerMetre : settings.unitsPerMetre);
}

glm::mat4 HostSpace::matrix() const {
    return {{factors_.x, 0, 0, 0}, {0, factors_.y, 0, 0}, {0, 0, factors_.z, 0}, {0, 0, 0, 1}};
}

Pose HostSpace::converted(const glm::mat4& transform) const {
    Pose pose{glm::mat3(transform), in(glm::vec3(transform[3]))};
    // Adding 0 turns -0 into +0.
    for (int axis = 0; axis < 3; axis++)
        pose.basis[axis] = mirrored(pose.basis[axis]) * glm::sign(factors_[axis]) + 0.0F;
    pose.origin += 0.0F;
    return pose;
}

glm::mat4 HostSpace::out(const Pose& pose) const {
    return Pose{converted(pose.matrix()).basis, out(pose.origin)}.matrix();
}

glm::mat4 HostSpace::placing(const glm::mat4& transform) const {
    glm::mat4 placed = transform;
    for (int column = 0; column < 4; column++) placed[column] /= glm::vec4(factors_, 1);
    return placed;
}

ParticleDef HostSpace::in(ParticleDef particle) const {
    if (particle.position) particle.position = in(*particle.position);
    if (particle.velocity) particle.velocity = in(*particle.velocity);
    if (particle.size) *particle.size /= unit();
    return particle;
}

Particle HostSpace::out(Particle particle) const {
    particle.position = out(particle.position);
    particle.velocity = out(particle.velocity);
    particle.size *= unit();
    return particle;
}

ForceField HostSpace::in(ForceField field) const {
    field.direction = mirrored(field.direction);
    field.strength /= unit();
    field.radius /= unit();
    return field;
}

Box HostSpace::out(const Box& box) const {
    return {glm::min(out(box.min), out(box.max)), glm::max(out(box.min), out(box.max))};
}

Light HostSpace::in(Light light) const {
    light.position = light.isDirectional ? mirrored(light.position) : in(light.position);
    light.spotDirection = mirrored(light.spotDirection);
    light.radius /= unit();
    return light;
}

Light HostSpace::out(Light light) const {
    light.position = out(light.position);
    light.radius *= unit();
    return light;
}

RayCaster HostSpace::in(RayCaster caster) const {
    if (isUsual() || !caster) return caster;
    return [space = *this, caster = std::move(caster)](std::span<const Ray> rays, std::span<RayHit> hits) {
        std::array<Ray, 256> own;
        for (std::size_t first = 0; first < rays.size(); first += own.size()) {
            const std::size_t count = std::min(own.size(), rays.size() - first);
            std::ranges::transform(rays.subspan(first, count), own.begin(), [&space](const Ray& ray) {
                return Ray{space.out(ray.from), space.out(ray.to), ray.radius * space.unit()};
            });
            caster(std::span(own).first(count), hits.subspan(first, count));
        }
        for (RayHit& hit : hits) hit.normal = space.mirrored(hit.normal);
    };
}

OwnView HostSpace::in(const View& view) const {
    OwnView own{.view = view, .fault = fatalFaultOf(view)};
    own.isUsable = own.fault.empty();
    if (!own.isUsable) return own;
    if (turnsCamera(view.projection)) {
        own.fault = "its projection matrix turns the camera too; give that part as the view matrix";
        return own;
    }
    if (isUsual() && isRigid(view.view) && view.projection[2][3] <= 0) return own;

    // The camera's transform is split into a rigid part and a rest, which joins the projection.
    Pose camera = Pose::of(view.view * matrix());
    const glm::mat3 rows = glm::transpose(camera.basis);
    const bool isMirrored = factors_.y < 0 || factors_.z < 0;
    const bool looksDownPlusZ = view.isOrthographic()
                                    ? isMirrored && !isInPixels_ && glm::determinant(glm::dmat3(rows)) < 0
                                    : view.projection[2][3] > 0;
    const glm::vec3 back = unitOr(rows[2], {0, 0, 1}) * (looksDownPlusZ ? -1.0F : 1.0F);
    const glm::vec3 right = unitOr(rows[0] - back * glm::dot(rows[0], back), {1, 0, 0});
    const glm::vec3 up = glm::cross(back, right);
    const glm::mat3 axes(right, isInPixels_ || glm::dot(up, rows[1]) > 0 ? up : -up, back);
    own.isFlat = isInPixels_ && view.isOrthographic();
    if (own.isFlat && std::isfinite(view.tilt)) camera.basis[2] -= camera.basis[1] * view.tilt;
    const glm::vec3 eye = glm::inverse(glm::dmat3(camera.basis)) * -glm::dvec3(camera.origin);

    own.view.view = Pose{axes, eye}.rigidInverse().matrix();
    glm::mat4& projection = own.view.projection;
    projection = view.projection * glm::mat4(camera.basis * axes);
    if (!view.isOrthographic()) projection /= -projection[2][3];
    for (int column = 0; own.isFlat && column < 4; column++) projection[column][2] = column == 2 ? -1 / flatDepth : 0;
    own.depthScale = glm::length(rows[2]);
    own.view.fog.distance /= unit();
    own.view.shadowMap.transform *= matrix();
    return own;
}

}  // namespace mote::detail
