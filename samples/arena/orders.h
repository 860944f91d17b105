#pragma once

#include <mote/input.h>

#include <glm/glm.hpp>

enum class Action { None, Swing, Fireball, Lightning, Shield };

/// What the player, or the autopilot, wants of the knight in one frame.
struct Orders {
    glm::vec3 move{0};  ///< Along the ground, and at most 1 long.
    Action action = Action::None;

    [[nodiscard]] bool isEmpty() const { return move == glm::vec3(0) && action == Action::None; }
};

Orders ordersOf(const mote::Input& input);

/// Plays the game while nobody else does: it walks to a dummy, and uses each action in turn.
class Autopilot {
public:
    /// Call while the knight is free to act.
    Orders decide(glm::vec3 knight, glm::vec3 target, float seconds);

private:
    std::size_t step_ = 0;
    float waited_ = 0;
};
