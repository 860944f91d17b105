#pragma once

#include <mote/world.h>

#include <vector>

/// The battle's effects. They are far too many and too brief for a node each, so they are handles in the scene's world.
class Effects {
public:
    explicit Effects(mote::World& world);

    // Fire and forget: the world destroys each of these effects when it has finished.
    void muzzleFlash(const glm::mat4& transform, mote::Color tint) { playOnce(muzzleFlash_, transform, tint); }
    void impact(const glm::mat4& transform, mote::Color tint) { playOnce(impact_, transform, tint); }
    void wreck(const glm::mat4& transform, mote::Color tint) { playOnce(wreck_, transform, tint); }

    // Trails are moved by the game, and pooled: once there are enough for the busiest moment, no more are made.
    [[nodiscard]] mote::EffectHandle startTrail(const glm::mat4& transform, mote::Color tint);
    void moveTrail(mote::EffectHandle trail, const glm::mat4& transform) { world_.setTransform(trail, transform); }
    void endTrail(mote::EffectHandle trail);

    /// Call after each update of the world.
    void collectFinished();

    [[nodiscard]] std::size_t playing() const { return playing_; }
    [[nodiscard]] std::size_t spareTrails() const { return spareTrails_.size(); }
    [[nodiscard]] std::size_t liveParticles() const { return world_.liveParticles(); }

private:
    void playOnce(const mote::Effect& effect, const glm::mat4& transform, mote::Color tint);

    mote::World& world_;
    mote::Effect trail_;
    mote::Effect muzzleFlash_;
    mote::Effect impact_;
    mote::Effect wreck_;
    std::vector<mote::EffectHandle> spareTrails_;
    std::size_t playing_ = 0;
};
