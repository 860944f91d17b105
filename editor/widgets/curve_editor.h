#pragma once

#include <functional>

#include "curve_plot.h"
#include "theme.h"

namespace mote::editor {

/// Edits one key's value, with a colour field or with a number field for each shown component.
bool editNumbers(const std::string& name, glm::vec4& numbers, const AnyValue& value, Components shown,
                 const detail::FieldInfo& field, float width);

/// A small picture of the curve or gradient, as a button.
bool curveButton(const std::string& name, const AnyValue& value, Components shown, float width);

/// How a curve's editor is shown. The defaults suit a row of the inspector.
struct CurveFrame {
    /// The plot's height, or 0 for the default. With a height, the chosen key has Bézier handles.
    float height = 0;
    ImU32 color = theme::accent;
    std::function<void(const Plot&)> drawBehind{};
};

/// Edits a curve, whose keys can be dragged, added with a double click, and removed with the right button. Below are
/// the chosen key's numbers, and presets.
bool editCurve(const std::string& name, AnyValue& value, Components shown, const detail::FieldInfo& field,
               const CurveFrame& frame = {});

}  // namespace mote::editor
