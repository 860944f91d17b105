#include <mote/emitter_def.h>

#include <cmath>
#include <glm/vector_relational.hpp>

#include "effect_limits.h"
#include "sampler.h"

namespace mote {
namespace {

const detail::FieldType& emitterSpaces() {
    static constexpr std::array<std::string_view, 3> names{"world", "local", "parent"};
    static const detail::FieldType type = [] {
        detail::FieldType spaces = fieldType(detail::Tag<Space>{});
        spaces.names = names;
        return spaces;
    }();
    return type;
}

}  // namespace

using detail::isFixed;

void Box::describe(Fields& fields) {
    fields.add("min", min).unit("m").help("The lowest corner.");
    fields.add("max", max).unit("m").help("The highest corner.");
    fields.require(glm::all(glm::lessThanEqual(min, max)), "max", "'max' must be at least 'min' on every axis");
}

void Burst::describe(Fields& fields) {
    fields.add("time", time)
        .unit("s")
        .between(0, limits::seconds)
        .help(
            "When the burst fires, from the start of each loop. Left out, it is 0, but a named burst waits to be "
            "fired.");
    fields.add("count", count)
        .between(0, limits::births)
        .help("The number of particles. A range is drawn once per burst.");
    fields.add("cycles", cycles).whole().atLeast(1).orForever().help("How many times the burst fires.");
    fields.add("interval", interval)
        .unit("s")
        .between(limits::shortestTime, limits::seconds)
        .help("The time between cycles.");
    fields.add("probability", probability).between(0, 1).help("The chance that each cycle fires.");
    fields.add("name", name).help("The name that game code fires the burst by.");
    fields.require(!(cycles > std::floor(cycles)), "cycles", "'cycles' must be a whole number, or forever");
}

void Emission::describe(Fields& fields) {
    fields.add("rate", rate)
        .unit("1/s")
        .between(0, limits::births)
        .help("Particles per second. The first is born at once. A range is drawn once per loop.");
    fields.add("rate_over_distance", rateOverDistance)
        .unit("1/m")
        .between(0, limits::births)
        .help("Particles per metre that the emitter travels.");
    fields.add("bursts", bursts)
        .startsAs("[{time: 0, count: 30}]")
        .help("Groups of particles that are born at one moment.");
    fields.add("spawners", spawners).advanced().help("Rules for births that the game has registered.");
}

void Start::describe(Fields& fields) {
    fields.add("lifetime", lifetime).unit("s").atLeast(0).orForever().help("How long a particle lives.");
    fields.add("speed", speed).unit("m/s").help("The speed at birth, along the shape's direction.");
    fields.add("size", size).unit("m").atLeast(0).help("The quad's full width.");
    fields.add("velocity", velocity).unit("m/s").help("A velocity that is added at birth, along the emitter's axes.");
    fields.add("velocity_jitter", velocityJitter)
        .advanced()
        .unit("m/s")
        .atLeast(0)
        .help("Adds a random velocity of up to this much either way, per axis.");
    fields.add("inherit_velocity", inheritVelocity)
        .advanced()
        .help("The fraction of the emitter's own velocity that particles start with, in world space only.");
    fields.add("stretch", stretch, stretchWithDepth)
        .advanced()
        .help("Factors for width and height. A mesh or a ring takes a third, for its depth.");
    fields.add("rotation", rotation)
        .unit("degrees")
        .help("The angle at birth, counter-clockwise. A mesh, or `facing: fixed`, takes three angles.");
    fields.add("spin", spin)
        .unit("degrees/s")
        .help("The angular velocity, counter-clockwise. A mesh, or `facing: fixed`, takes three angles.");
    fields.add("color", color).between(0, 1).help("Multiplies the texture.");
    fields.add("alpha", alpha).between(0, 1).help("Multiplies the colour's alpha.");
    fields.add("custom", custom)
        .advanced()
        .help("Up to four numbers for a material, which affectors know as `custom.x` to `.w`.");
    fields.require(custom.size() <= 4, "custom", "'custom' holds at most four numbers");
}

void SubEmitter::describe(Fields& fields) {
    fields.add("when", when)
        .help("The event of a parent particle that starts the child. `attached` follows the parent while it lives.");
    fields.add("emitter", emitter)
        .role(detail::FieldRole::EmitterName)
        .help("The name of another emitter or a nested effect in this file, which then doesn't play by itself.");
    fields.add("count", count)
        .startsAs("5")
        .between(0, limits::fanOut)
        .help("Particles to spawn at the parent. Left out, the child plays its own `emission` from there.");
    fields.add("probability", probability).between(0, 1).help("The chance that each event starts the child.");
    fields.add("group", group)
        .advanced()
        .help("Each parent particle picks one of the groups at random, and starts all of that group's entries.");
    fields.add("inherit_velocity", inheritVelocity)
        .help("The fraction of the parent's velocity that the child's particles start with.");
    fields.add("inherit_direction", inheritDirection)
        .help("Turns the child's +Y along the parent's velocity, or along the normal of what it hit.");
    fields.add("inherit_color", inheritColor).help("Multiplies red, green and blue by the parent's, as drawn.");
    fields.add("inherit_size", inheritSize).help("Multiplies size by the parent's, as drawn.");
    fields.add("inherit_rotation", inheritRotation).advanced().help("Turns the child by the parent's rotation, once.");
    fields.add("dies_with_parent", diesWithParent)
        .advanced()
        .help("The child's particles die when their parent particle does.");
    fields.require(!inheritRotation || !inheritDirection, "inherit_rotation",
                   "give 'inherit_direction' or 'inherit_rotation', not both");
    fields.require(when != When::Attached || !count, "count",
                   "an attached child plays its own 'emission'; remove 'count', or use `when: birth`");
}

void Lod::describe(Fields& fields) {
    fields.add("near", nearDistance)
        .unit("m")
        .atLeast(0)
        .help("Up to this distance from a viewer, every particle is born.");
    fields.add("far", farDistance)
        .unit("m")
        .atLeast(0)
        .help("From this distance on, only `share` of the particles are born.");
    fields.add("share", farShare)
        .between(0, 1)
        .help("The fraction of the particles that are born at `far` and beyond.");
    fields.require(farDistance >= nearDistance, "far", "'far' must be at least 'near'");
}

void Part::describe(Fields& fields) {
    fields.add("name", name)
        .role(detail::FieldRole::Header)
        .help("A name that is unique in the file. It seeds the randomness, so renaming changes the particles.");
    fields.add("enabled", enabled)
        .role(detail::FieldRole::Header)
        .help("Off keeps the emitter or nested effect in the file without emitting.");
    fields.add("offset", offset, varyingOffset)
        .unit("m")
        .help("The position within the effect. It may be a parameter.");
    fields.add("rotation", rotation, varyingRotation)
        .unit("degrees")
        .help("The rotation within the effect: about z first, then x, then y. It may be a parameter.");
    fields.add("scale", scale)
        .between(-1e6, 1e6)
        .help("Stretches birth positions and velocities. Sizes and forces are scaled by the smallest axis.");
    fields.require(!varyingOffset || isFixed(*varyingOffset), "offset",
                   "'offset' needs three numbers or a parameter; to scatter births, use a 'shape'");
    fields.require(!varyingRotation || isFixed(*varyingRotation), "rotation",
                   "'rotation' needs three numbers or a parameter; to turn each particle, use 'start'");
    fields.require(name.size() <= limits::nameBytes, "name", "a name has at most 200 bytes");
}

void EmitterDef::describe(Fields& fields) {
    Part::describe(fields);
    fields.add("space", space)
        .withChoices(emitterSpaces())
        .help(
            "`world`: only new particles feel the node's transform. `local`: all follow it. `parent`: a sub-emitter's "
            "particles live in the frame of their parent particle.");
    fields.add("follow", follow)
        .advanced()
        .help(
            "With `space: parent`: what particles go on following of their parent. The rest is taken at birth. Left "
            "out: all.");
    fields.add("ignore_rotation", ignoreRotation)
        .advanced()
        .help("With `space: parent`: particles keep the effect's axes, however their parent is turned.");
    fields.add("ignore_scale", ignoreScale)
        .advanced()
        .help("With `space: parent`: particles keep the effect's scale, whatever their parent's size.");
    fields.add("channel", channel)
        .advanced()
        .help("`overlay`: in pixels from the top left, with +Y down, drawn after the scene.");
    fields.add("max_particles", maxParticles)
        .between(1, limits::particles)
        .help("The most particles alive at a time. Further births are dropped and counted.");
    fields.add("duration", duration)
        .unit("s")
        .between(limits::shortestTime, limits::seconds)
        .orForever()
        .help("How long the emitter emits. Curves over the emitter need a duration.");
    fields.add("loop", loop).help("Repeats bursts and curves every `duration`.");
    fields.add("delay", delay).unit("s").between(0, limits::seconds).help("The time before the first loop.");
    fields.add("prewarm", prewarm)
        .unit("s")
        .between(0, limits::prewarm)
        .help("The time that is already simulated when the emitter first shows. Linked emitters share the longest.");
    fields.add("tick_rate", tickRate)
        .advanced()
        .unit("1/s")
        .between(1, limits::tickRate)
        .help("Simulation steps per second. Left out, it is the world's rate. Linked emitters share one rate.");
    fields.add("backend", backend)
        .advanced()
        .help("Whether the CPU or the GPU simulates the emitter. Linked emitters share the choice.");
    fields.add("bounds", bounds)
        .advanced()
        .help("A fixed box for culling, along the emitter's axes. Left out, it is measured.");
    fields.add("priority", priority)
        .advanced()
        .help("Emitters with a higher priority keep spawning when the world's budget is tight.");
    fields.add("lod", lod).advanced().help("Level of detail: fewer births far from the viewers.");
    fields.add("offscreen", offscreen)
        .advanced()
        .help(
            "What the emitter does out of every viewer's sight: go on, sleep and catch up later, or stop emitting for "
            "good.");
    fields.add("emission", emission).role(detail::FieldRole::BirthSection).help("When particles are born.");
    fields.add("shape", shape)
        .role(detail::FieldRole::BirthSection)
        .help("Where particles are born, and which way they go.");
    fields.add("start", start).role(detail::FieldRole::BirthSection).help("The values that particles are born with.");
    fields.add("affectors", affectors)
        .role(detail::FieldRole::Section)
        .help("What changes particles while they live, in this order.");
    fields.add("sub_emitters", subEmitters)
        .role(detail::FieldRole::Section)
        .startsAs("[{when: death, emitter: '', count: 5}]")
        .help("Other emitters that these particles start.");
    fields.add("render", render).role(detail::FieldRole::Section).help("How particles are drawn.");
    fields.add("trail", trail)
        .role(detail::FieldRole::Section)
        .help("A band behind each particle, or through all of them.");
    fields.require(channel != DrawChannel::Overlay || render.distortion == 0, "channel",
                   "the overlay can't have 'distortion'");
}

}  // namespace mote
