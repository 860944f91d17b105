#include "fight.h"

#include <algorithm>
#include <array>

namespace {

constexpr float runningSpeed = 4.2F;  // m/s
constexpr float arenaRadius = 8.6F;
constexpr float swordReach = 2.2F;
constexpr float blastRadius = 1.8F;
constexpr int woundsToFall = 3;

glm::vec3 level(glm::vec3 vector) { return {vector.x, 0, vector.z}; }

}  // namespace

Fight::Fight(mote::Scene& scene)
    : knight_(nodeNamed<mote::ModelNode>(scene.root(), "knight")),
      aim_(nodeNamed<mote::Node>(scene.root(), "aim")),
      lightning_(nodeNamed<mote::EffectNode>(scene.root(), "lightning")),
      hit_(nodeNamed<mote::EffectNode>(scene.root(), "hit")) {
    nodeNamed<mote::Node>(scene.root(), "dummies").forEach<mote::ModelNode>([this](mote::ModelNode& node) {
        dummies_.push_back({&node});
    });
    if (dummies_.empty()) throw std::runtime_error("the arena needs a model among its 'dummies'");
    for (const Dummy& dummy : dummies_) obstacles_.emplace_back(dummy.heart(), 0.8F);
    for (const auto& brazier : nodeNamed<mote::Node>(scene.root(), "braziers").children())
        obstacles_.emplace_back(brazier->worldPosition(), 0.9F);
    obstacles_.emplace_back(nodeNamed<mote::Node>(scene.root(), "shrine").worldPosition(), 2.0F);
    auto& fireball = nodeNamed<mote::EffectNode>(knight_, "fireball");
    fireball.setEvents({.deaths = true});
    fireball.onEvent = [this, &fireball](const mote::Event& event) {
        if (fireball.effect().emitterName(event.particle.emitter) == "ball") explodeAt(event.particle.position);
    };
}

bool Fight::isBusy() const { return !knight_.clipOptions().loop && !knight_.isClipFinished(); }

void Fight::chooseTarget() {
    // A dummy in front of the knight counts as nearer.
    const glm::vec3 ahead = knight_.position() + knight_.rotation() * glm::vec3(0, 0, -1.5F);
    const auto costOf = [&](const Dummy& dummy) {
        return glm::distance(ahead, dummy.heart()) + (dummy.isUp() ? 0.0F : 100.0F);
    };
    target_ = static_cast<std::size_t>(std::ranges::min_element(dummies_, {}, costOf) - dummies_.begin());
    aim_.setPosition(dummies_[target_].heart());
}

void Fight::turnTowards(glm::vec3 way, float seconds) {
    const glm::quat wanted = glm::angleAxis(std::atan2(-way.x, -way.z), glm::vec3(0, 1, 0));
    knight_.setRotation(glm::slerp(knight_.rotation(), wanted, 1 - std::exp(-16 * seconds)));
}

void Fight::walk(glm::vec3 move, float seconds) {
    const float speedFraction = glm::length(move);
    knight_.play(speedFraction > 0 ? "run" : "idle",
                 {.fade = 0.15F, .speed = speedFraction > 0 ? std::max(speedFraction, 0.5F) : 1});
    if (speedFraction == 0) return;
    turnTowards(move, seconds);
    glm::vec3 place = knight_.position() + move * runningSpeed * seconds;
    for (const auto& [middle, radius] : obstacles_) {
        const glm::vec3 away = level(place - middle);
        if (glm::length(away) > 0) place += glm::normalize(away) * std::max(radius - glm::length(away), 0.0F);
    }
    knight_.setPosition(place / std::max(glm::length(place) / arenaRadius, 1.0F));
}

void Fight::wound(Dummy& dummy) {
    if (!dummy.isUp()) return;
    const bool falls = ++dummy.wounds % woundsToFall == 0;
    dummy.node->lookAt(level(knight_.position()));
    dummy.node->play(falls ? "fall" : "hit", {.fade = 0, .loop = false});
    dummy.node->seekClip(0);
    dummy.flash = 1;
    blows_++;
}

void Fight::explodeAt(glm::vec3 place) {
    for (Dummy& dummy : dummies_) {
        if (glm::distance(place, dummy.heart()) > blastRadius) continue;
        wound(dummy);
        if (auto* flames = dynamic_cast<mote::EffectNode*>(dummy.node->find("burning"))) flames->restart();
    }
}

void Fight::landBlows() {
    if (knight_.hasJustPassed("smite", 0.4F)) lightning_.restart();
    if (knight_.hasJustPassed("smite", 0.5F)) wound(dummies_[target_]);
    if (!knight_.hasJustPassed("swing", 0.25F)) return;
    for (Dummy& dummy : dummies_) {
        const glm::vec3 way = level(dummy.heart() - knight_.position());
        if (!dummy.isUp() || glm::length(way) > swordReach ||
            glm::dot(way, knight_.rotation() * glm::vec3(0, 0, -1)) < 0)
            continue;
        wound(dummy);
        hit_.setPosition(dummy.heart() - way * 0.25F);
        hit_.restart();
    }
}

void Fight::update(std::optional<Orders> orders, float seconds) {
    landBlows();
    for (Dummy& dummy : dummies_) {
        if (dummy.node->isClipFinished()) dummy.node->play("idle");
        dummy.flash = std::max(dummy.flash - 7 * seconds, 0.0F);
        dummy.node->glow = {dummy.flash * 0.8F, dummy.flash * 0.7F, dummy.flash * 0.5F};
    }
    if (seconds <= 0) return;
    // An action that is ordered during another one is queued until that one ends.
    if (orders && orders->action != Action::None) queued_ = orders->action;
    if (isBusy() && knight_.clip() != "guard") turnTowards(aim_.position() - knight_.position(), seconds);
    if (isBusy()) return;

    chooseTarget();
    const Orders now =
        orders ? Orders{orders->move, queued_} : autopilot_.decide(knight_.position(), aim_.position(), seconds);
    queued_ = Action::None;
    if (now.action == Action::None) return walk(now.move, seconds);
    constexpr std::array clips{"", "swing", "hurl", "smite", "guard"};
    knight_.play(clips.at(static_cast<std::size_t>(now.action)), {.fade = 0.08F, .loop = false});
}
