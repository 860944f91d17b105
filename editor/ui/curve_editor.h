#pragma once

#include "any_value.h"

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

/// A colour, or the numbers.
bool editNumbers(const std::string& name, glm::vec4& numbers, const AnyValue& value, Components shown,
                 const detail::FieldInfo& field, float width);

/// A small picture of the curve or gradient, as a button.
bool curveButton(const std::string& name, const AnyValue& value, Components shown, float width);

/// Edits a curve, whose keys can be dragged, added with a double click, and removed with the right button. Below are
/// the chosen key's numbers, and presets. `span` is the range shown, which also limits the keys unless `isOpenEnded`.
bool editCurve(const std::string& name, AnyValue& value, Components shown, const detail::FieldInfo& field,
               glm::vec2 span, bool isOpenEnded);

}  // namespace mote::editor
