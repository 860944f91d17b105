#pragma once

#include <mote/scene.h>

/// A launcher on a plinth. Enough damage knocks it out for a while.
class Turret : public mote::Node {
public:
    /// Seconds, which is as long as `wreck.effect.yaml` burns.
    static constexpr float repairTime = 4;

    Turret(glm::vec3 place, mote::Color teamColor);

    const mote::Color color;

    [[nodiscard]] bool isWorking() const { return repairLeft_ <= 0; }
    /// Takes away a fraction of full health. True if that has knocked the turret out.
    bool damage(float fraction);

    /// Points the barrel along `direction` and kicks it back. Returns the muzzle's world transform, with +Y along the
    /// barrel.
    glm::mat4 shoot(glm::vec3 direction);

protected:
    void onUpdate(double seconds) override;

private:
    mote::Node* head_ = nullptr;
    mote::Node* barrel_ = nullptr;
    float health_ = 1;
    float repairLeft_ = 0;
    float recoil_ = 0;
    std::vector<mote::MeshNode*> lamps_;
};
