#pragma once

#include <imgui.h>

/// Cool greys and one warm accent, which leave the attention to the effect.
namespace mote::editor::theme {

inline constexpr ImU32 text = IM_COL32(228, 231, 238, 255);
inline constexpr ImU32 quiet = IM_COL32(140, 147, 163, 255);
inline constexpr ImU32 accent = IM_COL32(255, 178, 98, 255);
inline constexpr ImU32 error = IM_COL32(255, 128, 120, 255);
inline constexpr ImU32 warning = IM_COL32(240, 208, 110, 255);
inline constexpr ImU32 panel = IM_COL32(29, 31, 37, 255);
inline constexpr ImU32 well = IM_COL32(20, 22, 27, 255);
inline constexpr ImU32 white = IM_COL32_WHITE;

constexpr ImU32 faded(ImU32 color, float alpha) {
    return (color & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha * 255) << IM_COL32_A_SHIFT;
}

/// The colour of axis x, y or z, or of a fourth component.
constexpr ImU32 axis(int index) {
    return index == 0
               ? IM_COL32(240, 100, 104, 255)
               : (index == 1 ? IM_COL32(130, 210, 110, 255) : (index == 2 ? IM_COL32(100, 160, 255, 255) : text));
}

void apply(float scale);

}  // namespace mote::editor::theme
