#include "effects.h"

#include "sample.h"

namespace {

/// An event carries its instance's tag, which tells the battle's effects from the rest of the scene's.
enum Tag : std::uint64_t { OneShot = 1, Trail };

mote::Effect load(const std::string& name) { return sample::loadEffect("samples/barrage/" + name + ".effect.yaml"); }

}  // namespace

Effects::Effects(mote::World& world)
    : world_(world),
      trail_(load("trail")),
      muzzleFlash_(load("muzzle_flash")),
      impact_(load("impact")),
      wreck_(load("wreck")) {}

void Effects::playOnce(const mote::Effect& effect, const glm::mat4& transform, mote::Color tint) {
    world_.setTint(world_.spawn(effect, transform, {.destroyWhenFinished = true, .tag = OneShot}), tint);
    playing_++;
}

mote::EffectHandle Effects::startTrail(const glm::mat4& transform, mote::Color tint) {
    if (spareTrails_.empty()) spareTrails_.push_back(world_.spawn(trail_, transform, {.play = false, .tag = Trail}));
    const mote::EffectHandle trail = spareTrails_.back();
    spareTrails_.pop_back();
    // Moving the trail here would draw a line from where it was last used.
    world_.teleport(trail, transform);
    world_.setTint(trail, tint);
    world_.play(trail);
    playing_++;
    return trail;
}

// The trail's particles fade where they are. The trail becomes a spare only when the last has gone.
void Effects::endTrail(mote::EffectHandle trail) { world_.stop(trail); }

void Effects::collectFinished() {
    for (const mote::Event& event : world_.events()) {
        if (event.type != mote::Event::Type::Finished) continue;
        if (event.tag == Trail) spareTrails_.push_back(event.effect);
        if (event.tag == Trail || event.tag == OneShot) playing_--;
    }
}
