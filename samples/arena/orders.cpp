#include "orders.h"

#include <array>

Orders ordersOf(const mote::Input& input) {
    using mote::KeyCode;
    using Button = mote::Gamepad::Button;
    const auto amountOf = [&input](char letter, KeyCode arrow) {
        return input.isHeld(letter) || input.isHeld(arrow) ? 1.0F : 0.0F;
    };
    Orders orders{{amountOf('d', KeyCode::Right) - amountOf('a', KeyCode::Left) + input.gamepad.leftStick.x, 0,
                   amountOf('s', KeyCode::Down) - amountOf('w', KeyCode::Up) - input.gamepad.leftStick.y}};
    orders.move /= std::max(glm::length(orders.move), 1.0F);
    if (input.wasPressed(' ') || input.gamepad.wasPressed(Button::South)) orders.action = Action::Swing;
    if (input.wasPressed('1') || input.gamepad.wasPressed(Button::West)) orders.action = Action::Fireball;
    if (input.wasPressed('2') || input.gamepad.wasPressed(Button::North)) orders.action = Action::Lightning;
    if (input.wasPressed('3') || input.gamepad.wasPressed(Button::East)) orders.action = Action::Shield;
    return orders;
}

Orders Autopilot::decide(glm::vec3 knight, glm::vec3 target, float seconds) {
    struct Step {
        Action action;
        float distance;  ///< To keep from the dummy.
    };
    static constexpr std::array<Step, 7> routine{{{Action::Fireball, 5},
                                                  {Action::Swing, 1.5F},
                                                  {Action::Swing, 1.5F},
                                                  {Action::Shield, 4},
                                                  {Action::Lightning, 4},
                                                  {Action::Fireball, 5},
                                                  {Action::Lightning, 3.5F}}};
    constexpr float patience = 2.5F;
    const Step step = routine.at(step_ % routine.size());
    const glm::vec3 way = (target - knight) * glm::vec3(1, 0, 1);
    const float distance = std::max(glm::length(way), 0.01F);
    const bool isPlaced = distance < step.distance + 0.2F && distance > step.distance * 0.7F;
    waited_ += seconds;
    if (!isPlaced && waited_ < patience) return {way / (distance > step.distance ? distance : -distance)};
    waited_ = 0;
    step_++;
    return {.action = step.action};
}
