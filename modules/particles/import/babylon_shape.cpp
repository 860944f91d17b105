#include <fmt/format.h>
#include <mote/shapes.h>

#include "babylon.h"
#include "scalar_text.h"

namespace mote::foreign {
namespace {

/// Babylon spreads particles evenly in radius, not in volume.
Range<float> radiiOf(const Keys& shape) {
    const float radius = shape.number("radius", 1, notNegative);
    return {radius * (1 - shape.number("radiusRange", 1, {0, 1})), radius};
}

void readBox(const Keys& shape, EmitterDef& emitter) {
    const glm::vec3 min = shape.vector("minEmitBox", glm::vec3(-0.5F));
    const glm::vec3 max = shape.vector("maxEmitBox", glm::vec3(0.5F));
    if (min != max) emitter.shape = BoxShape{glm::abs(max - min)};
    emitter.offset += rightHanded(min + max) / 2.0F;
}

/// Babylon's particles fill the cone, and fly away from its tip. Mote's start on the slice at their mean height.
void readCone(const Keys& shape, EmitterDef& emitter) {
    const Range<float> radii = radiiOf(shape);
    const float slope = std::tan(std::clamp(shape.number("angle", 3.14F) / 2, 1e-4F, 1.5707F));
    const float heights = shape.number("heightRange", 1, {0, 1});
    const bool isAtTip = shape.flag("emitFromSpawnPointOnly");
    const float fraction = isAtTip ? 0 : 1 - heights * heights / 3;
    if (!isAtTip && heights > 0) shape.warn("type", "particles start on one slice of the cone, not throughout it");

    constexpr int samples = 64;
    const float innermost = radii.max > 0 ? radii.min / radii.max : 0;
    float mean = 0;
    for (int i = 0; i < samples; i++)
        mean += glm::degrees(std::atan(slope * glm::mix(innermost, 1.0F, (static_cast<float>(i) + 0.5F) / samples))) /
                samples;
    const float widest = glm::degrees(std::atan(slope));
    ConeShape cone;
    cone.radius = valueOf(radii * fraction);
    cone.angle = valueOf(Range<float>{std::clamp(2 * mean - widest, 0.0F, widest), widest});
    emitter.shape = cone;
    emitter.shape.from = From::Edge;
    emitter.offset.y += fraction * radii.max / slope;
}

void readCylinder(const Keys& shape, EmitterDef& emitter) {
    const Range<float> radii = radiiOf(shape);
    const float height = shape.number("height", 1, notNegative);
    emitter.shape = CylinderShape{radii.max, height};
    if (radii.min == 0) return;
    // The rims of cylinders of every height make up the wall.
    emitter.shape = CylinderShape{valueOf(radii), valueOf(Range<float>{0, height})};
    emitter.shape.from = From::Edge;
}

/// Babylon draws each component of the direction separately, and the direction's length scales the speed.
void readDirections(const Keys& shape, Range<float> power, EmitterDef& emitter) {
    const glm::vec3 one = rightHanded(shape.vector("direction1", {0, 1, 0}));
    const glm::vec3 other = rightHanded(shape.vector("direction2", {0, 1, 0}));
    const glm::vec3 mean = (one + other) / 2.0F;
    const glm::vec3 jitter = glm::abs((other - one) / 2.0F * meanOf(power));
    const float length = glm::length(mean);
    if (length > 1e-6F) emitter.shape.direction = mean / length;
    emitter.start.speed = valueOf(power * length);
    emitter.start.velocityJitter = PerAxis(jitter.x, jitter.y, jitter.z);
    if (one != other && varies(power))
        shape.warn("direction2", "directions scatter by the mean power, not by each particle's own");
}

}  // namespace

void readBabylonShape(const Keys& system, float timeScale, EmitterDef& emitter) {
    const Keys own = system.child("particleEmitterType");
    const Keys& shape = own.exists() ? own : system;
    if (own.exists()) system.skip("direction1 direction2 minEmitBox maxEmitBox");
    const std::string type = own.text("type");
    bool isDirected = type.find("Directed") != std::string::npos;
    if (type.starts_with("Sphere") || type.starts_with("Hemispheric")) {
        const Value<float> radius = valueOf(radiiOf(shape));
        emitter.shape = type.starts_with("Sphere") ? Shape(SphereShape{radius}) : Shape(HemisphereShape{radius});
        emitter.shape.from = From::Surface;
    } else if (type.starts_with("Cone")) {
        readCone(shape, emitter);
    } else if (type.starts_with("Cylinder")) {
        readCylinder(shape, emitter);
    } else {
        isDirected = true;
        const bool needsHost = type.starts_with("Mesh") || type.starts_with("Custom");
        if (needsHost) own.warn("type", fmt::format("{} needs the game, so it becomes a point", detail::quote(type)));
        if (!needsHost && !type.starts_with("Point")) readBox(shape, emitter);
    }

    Range<float> power = system.range("minEmitPower", "maxEmitPower", {1, 1}) * timeScale;
    // A quad that faces along its velocity needs a velocity, however small.
    if (power == Range<float>{} && !system.flag("isBillboardBased", true)) power = {0.001F, 0.001F};
    const float scatter = shape.number("directionRandomizer", 0, notNegative);
    if (isDirected) return readDirections(shape, power, emitter);
    emitter.start.speed = valueOf(power);
    emitter.shape.spread = glm::degrees(std::atan(scatter));
    if (scatter > 0) shape.warn("directionRandomizer", "'directionRandomizer' becomes an even 'spread'");
}

}  // namespace mote::foreign
