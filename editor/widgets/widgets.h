#pragma once

#include <mote/color.h>
#include <mote/fields.h>

#include <span>

#include "icons.h"
#include "theme.h"

/// The editor's widgets, built from Dear ImGui's. Each `name` is both a widget's id and its landmark. A widget that
/// edits fills the width that it is given, and returns true when it has changed its value.
namespace mote::editor {

/// `rate_over_distance` reads "Rate over distance".
std::string titleOf(std::string_view key);
/// Escapes a user's text for use as a label, since Dear ImGui would cut the text off at `##`.
std::string literal(std::string label);
/// 12345 reads "12,345".
std::string grouped(std::uint64_t count);
/// `text`, cut short with an ellipsis if it is wider than `width`.
std::string fitted(std::string text, float width);
/// The width that is left on the current line.
inline float restOfLine() { return ImGui::GetContentRegionAvail().x; }
/// The width that an icon button takes at the end of a line.
inline float iconWidth() { return ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x; }
inline void sameLineInner() { ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x); }

enum class TooltipPlace {
    AtMouse,
    Above,  ///< Leaves the rest of the widget's line in sight. There must be room above the widget.
};
/// Shows `text` once the mouse has rested on the last widget.
void tooltip(std::string_view text, TooltipPlace place = TooltipPlace::AtMouse);
/// Shows wrapped text.
void note(std::string_view text, ImU32 color = theme::quiet);
/// Shows a panel's name.
void caption(const char* text);

bool button(const std::string& label, const std::string& name, float width = 0);
bool toggle(const std::string& label, bool isOn, const std::string& name, std::string_view help);
bool iconToggle(Icon icon, bool isOn, const std::string& name, std::string_view help);
bool iconButton(Icon icon, const std::string& name, std::string_view help, ImU32 color = theme::quiet);
/// A menu item, whose landmark is `menu/` followed by `label`.
bool menuItem(const std::string& label, const char* shortcut = nullptr, bool isChecked = false, bool isEnabled = true);
bool beginMenu(const std::string& label);
void endMenu();
/// A collapsible heading, which leaves the width `reserve` free at its end. True while the heading is open.
bool header(const std::string& label, const std::string& name, bool startsOpen, bool isMain, float reserve = 0,
            bool isDim = false);

bool checkbox(const std::string& name, bool& value);
/// Number fields, kept within the limits of `field`. Dragging changes them in round steps, and a click lets the user
/// type.
bool numbers(const std::string& name, std::span<float> values, const detail::FieldInfo& field, float width);
bool wholeNumber(const std::string& name, std::int64_t& value, double low, double high, float width);
/// Edits a colour in steps of eight bits, so that the file has it as `#rrggbb`.
bool colorField(const std::string& name, Color& color, float width);
/// A text field. `value` changes when the user leaves the field.
bool textField(const std::string& name, std::string& value, float width, const char* hint = "", int lines = 1);
/// A text field whose `value` changes with each key, and a button that empties it.
void searchField(const std::string& name, std::string& value);
bool choice(const std::string& name, std::size_t& chosen, std::span<const std::string> labels, float width);

inline ImU32 toIm(Color color) { return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, color.a}); }
/// Rounds to a multiple of `step`, a power of ten, as near as a float gets.
float roundedTo(double number, double step);

}  // namespace mote::editor
