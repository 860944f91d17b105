#pragma once

#include <array>
#include <random>

#include "effects.h"
#include "turret.h"

/// The rules: two teams shell each other in salvos, and the player shells both.
class Battle {
public:
    /// Adds the turrets to `field`.
    Battle(mote::Node& field, Effects& effects);

    void update(float seconds);
    /// Starts a salvo from the player's turret at this point of the ground, or moves the aim of one that is going on.
    void playerFires(glm::vec3 target);
    /// Every turret fires now.
    void everyoneFires();

    [[nodiscard]] std::size_t rockets() const { return rockets_.size(); }
    /// How many turrets the player has knocked out.
    [[nodiscard]] int score() const { return score_; }

private:
    struct Gun {
        Turret* turret = nullptr;
        glm::vec3 target{0};
        float flightTime = 0;  ///< Seconds. A longer flight makes a higher arc.
        int shotsLeft = 0;
        float untilShot = 0;   ///< Seconds.
        float untilSalvo = 0;  ///< Seconds.
    };

    struct Rocket {
        mote::EffectHandle trail;
        const Turret* owner = nullptr;
        glm::vec3 position{0};
        glm::vec3 velocity{0};
    };

    float random(float low, float high) { return std::uniform_real_distribution(low, high)(generator_); }
    void startSalvo(Gun& gun, const std::vector<Gun>& enemies);
    void continueSalvo(Gun& gun, float seconds);
    void launch(const Gun& gun);
    void fly(Rocket& rocket, float seconds);
    void explode(const Rocket& rocket);

    Effects& effects_;
    std::array<std::vector<Gun>, 2> teams_;
    Gun player_;
    std::vector<Rocket> rockets_;
    std::mt19937 generator_;
    int score_ = 0;
};
