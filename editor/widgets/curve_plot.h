#pragma once

#include "any_value.h"
#include "gui.h"

namespace mote::editor {

/// Which of a value's components are shown. One that is shown alone may stand for all.
struct Components {
    int first = 0;
    int count = 1;
    bool areTied = false;

    /// Shows one number for angles about z alone and for amounts that are the same on each axis, unless `showsAll`.
    static Components of(const AnyValue& value, bool showsAll);
    void tie(glm::vec4& numbers) const { numbers = areTied ? glm::vec4(glm::vec3(numbers.x), 0) : numbers; }
};

/// Maps between a curve's coordinates and the screen.
struct Plot {
    glm::vec2 corner;
    glm::vec2 size;
    glm::vec2 low;
    glm::vec2 high;

    [[nodiscard]] glm::vec2 place(float x, float y) const {
        return corner + glm::vec2((x - low.x) / (high.x - low.x), (high.y - y) / (high.y - low.y)) * size;
    }
    [[nodiscard]] glm::vec2 numbers(glm::vec2 point) const {
        const glm::vec2 fraction = (point - corner) / size;
        return {glm::mix(low.x, high.x, fraction.x), glm::mix(high.y, low.y, fraction.y)};
    }
    [[nodiscard]] float xAt(float fraction) const { return glm::mix(low.x, high.x, fraction); }
};

/// The curve's lowest and highest values, widened to include 0.
glm::vec2 extentOf(const AnyValue& value, Components shown);
/// Where the keys may be: from 0 to 1, or wider for a curve over a parameter or a speed.
glm::vec2 spanOf(const AnyValue& value);
bool isOpenEnded(const AnyValue& value);

ImU32 toColor(glm::vec4 parts);
/// The colour of a component's line: `color` if only one component is shown, or else the colour of its axis.
ImU32 lineColor(Components shown, int component, ImU32 color);
void drawCurve(const AnyValue& value, Components shown, const Plot& plot, ImU32 color, float alpha = 1);

}  // namespace mote::editor
