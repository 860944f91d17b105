#pragma once

#include <mote/particle_nodes.h>

#include "orders.h"

/// The rules of the game, on the nodes of arena.scene.yaml. Most effects are cued there, and need no code here.
class Fight {
public:
    /// Throws if the scene lacks a node that the game needs. Make a new `Fight` when the scene has been reloaded.
    explicit Fight(mote::Scene& scene);
    Fight(const Fight&) = delete;
    Fight& operator=(const Fight&) = delete;
    ~Fight() = default;

    /// Call before the scene's update, with its scaled seconds. Without orders, the knight plays by itself.
    void update(std::optional<Orders> orders, float seconds);

    [[nodiscard]] glm::vec3 knightPosition() const { return knight_.position(); }
    [[nodiscard]] glm::vec3 aim() const { return aim_.position(); }
    /// How many blows have landed since the last call.
    int takeBlows() { return std::exchange(blows_, 0); }

private:
    struct Dummy {
        mote::ModelNode* node;
        int wounds = 0;
        float flash = 0;

        [[nodiscard]] bool isUp() const { return node->clip() != "fall"; }
        [[nodiscard]] glm::vec3 heart() const { return node->worldPosition() + glm::vec3(0, 1.1F, 0); }
    };

    [[nodiscard]] bool isBusy() const;
    void chooseTarget();
    void walk(glm::vec3 move, float seconds);
    void turnTowards(glm::vec3 way, float seconds);
    void landBlows();
    void wound(Dummy& dummy);
    void explodeAt(glm::vec3 place);

    mote::ModelNode& knight_;
    mote::Node& aim_;
    mote::EffectNode& lightning_;
    mote::EffectNode& hit_;
    std::vector<Dummy> dummies_;
    std::vector<std::pair<glm::vec3, float>> obstacles_;  ///< The circles that the knight keeps out of.
    std::size_t target_ = 0;
    Autopilot autopilot_;
    Action queued_ = Action::None;
    int blows_ = 0;
};

/// The scene's node of this name and class. Throws if there is none.
template <class T>
T& nodeNamed(mote::Node& top, const std::string& name) {
    auto* node = dynamic_cast<T*>(top.find(name));
    if (node == nullptr) throw std::runtime_error("the arena needs its node '" + name + "'");
    return *node;
}
