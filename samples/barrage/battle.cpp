#include "battle.h"

#include <glm/gtc/matrix_transform.hpp>

namespace {

constexpr std::array teamColors{mote::Color::hex(0xff7a38), mote::Color::hex(0x48a8ff)};
constexpr mote::Color playerColor = mote::Color::hex(0x90ff88);
constexpr int turretsPerTeam = 9;
constexpr int shotsPerSalvo = 8;
constexpr float shotInterval = 0.09F;  // s
constexpr float scatter = 3;           // m
constexpr float blastRadius = 2.2F;    // m
constexpr glm::vec3 gravity(0, -11, 0);

glm::mat4 at(glm::vec3 position) { return glm::translate(glm::mat4(1), position); }

}  // namespace

Battle::Battle(mote::Node& field, Effects& effects) : effects_(effects) {
    for (std::size_t team = 0; team < teams_.size(); team++) {
        for (int i = 0; i < turretsPerTeam; i++) {
            const glm::vec3 place((team == 0 ? -1 : 1) * (i % 2 == 0 ? 17 : 23), 0, 9 - 4 * i);
            teams_[team].push_back(
                {.turret = &field.add<Turret>(place, teamColors[team]), .untilSalvo = random(0, 2.5F)});
        }
    }
    player_ = {.turret = &field.add<Turret>(glm::vec3(0, 0, 16), playerColor), .flightTime = 1.3F};
}

void Battle::update(float seconds) {
    for (Rocket& rocket : rockets_) fly(rocket, seconds);
    std::erase_if(rockets_, [](const Rocket& rocket) { return rocket.position.y <= 0; });

    for (std::size_t team = 0; team < teams_.size(); team++) {
        for (Gun& gun : teams_[team]) {
            gun.untilSalvo -= seconds;
            if (gun.untilSalvo <= 0) startSalvo(gun, teams_[1 - team]);
            continueSalvo(gun, seconds);
        }
    }
    continueSalvo(player_, seconds);
}

void Battle::playerFires(glm::vec3 target) {
    player_.target = target;
    player_.shotsLeft = shotsPerSalvo;
}

void Battle::everyoneFires() {
    for (std::vector<Gun>& team : teams_) {
        for (Gun& gun : team) gun.untilSalvo = 0;
    }
}

void Battle::startSalvo(Gun& gun, const std::vector<Gun>& enemies) {
    // Many salvos fall short, which spreads the impacts over the field.
    gun.target = enemies[generator_() % enemies.size()].turret->position() * glm::vec3(random(0.1F, 1.15F), 1, 1);
    gun.flightTime = random(1.8F, 3.4F);
    gun.shotsLeft = shotsPerSalvo;
    gun.untilSalvo = random(1.4F, 2.8F);
}

void Battle::continueSalvo(Gun& gun, float seconds) {
    if (!gun.turret->isWorking()) gun.shotsLeft = 0;
    for (gun.untilShot -= seconds; gun.untilShot <= 0 && gun.shotsLeft > 0; gun.untilShot += shotInterval) {
        launch(gun);
        gun.shotsLeft--;
    }
    gun.untilShot = std::max(gun.untilShot, 0.0F);
}

void Battle::launch(const Gun& gun) {
    const glm::vec3 target = gun.target + glm::vec3{random(-scatter, scatter), 0, random(-scatter, scatter)};
    const float time = gun.flightTime * random(0.95F, 1.05F);
    const auto velocityFrom = [&](glm::vec3 start) { return (target - start) / time - gravity * time / 2.0F; };
    const glm::mat4 muzzle = gun.turret->shoot(velocityFrom(gun.turret->position()));
    const glm::vec3 start = muzzle[3];
    effects_.muzzleFlash(muzzle, gun.turret->color);
    rockets_.push_back({effects_.startTrail(at(start), gun.turret->color), gun.turret, start, velocityFrom(start)});
}

void Battle::fly(Rocket& rocket, float seconds) {
    const glm::vec3 step = (rocket.velocity + gravity * seconds / 2.0F) * seconds;
    const float height = rocket.position.y;
    const bool lands = height + step.y <= 0;
    rocket.position += lands ? step * (height / -step.y) : step;
    rocket.velocity += gravity * seconds;
    if (lands) rocket.position.y = 0;
    effects_.moveTrail(rocket.trail, at(rocket.position));
    if (lands) explode(rocket);
}

void Battle::explode(const Rocket& rocket) {
    effects_.endTrail(rocket.trail);
    effects_.impact(at(rocket.position), rocket.owner->color);
    const bool isPlayers = rocket.owner == player_.turret;
    for (const std::vector<Gun>& team : teams_) {
        for (const Gun& gun : team) {
            if (glm::distance(gun.turret->position(), rocket.position) > blastRadius) continue;
            if (!gun.turret->damage(isPlayers ? 0.4F : 0.15F)) continue;
            effects_.wreck(gun.turret->worldTransform(), gun.turret->color);
            if (isPlayers) score_++;
        }
    }
}
