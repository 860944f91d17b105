#include "orders.h"

#include <array>
#include <optional>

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
        /// Where the knight stands for the action. Left out, that is beside the dummy.
        std::optional<glm::vec3> from;
    };
    static constexpr std::array<Step, 7> routine{{{Action::Fireball, {{0.4F, 0, 2.2F}}},
                                                  {Action::Swing, {}},
                                                  {Action::Swing, {}},
                                                  {Action::Lightning, {{-0.4F, 0, 1.2F}}},
                                                  {Action::Shield, {{-1.4F, 0, 2.4F}}},
                                                  {Action::Swing, {}},
                                                  {Action::Lightning, {{0, 0, -0.5F}}}}};
    constexpr float patience = 2.5F;
    const Step& step = routine.at(step_ % routine.size());
    const glm::vec3 way = (step.from.value_or(target) - knight) * glm::vec3(1, 0, 1);
    waited_ += seconds;
    if (glm::length(way) > (step.from ? 0.4F : 1.6F) && waited_ < patience) return {glm::normalize(way)};
    waited_ = 0;
    step_++;
    return {.action = step.action};
}
