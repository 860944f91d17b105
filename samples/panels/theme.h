#pragma once

#include <imgui.h>

/// How the panels look: dark glass with one warm accent, which leaves the attention to the effect.
namespace theme {

inline const ImVec4 accent(1.0F, 0.72F, 0.40F, 1);
inline const ImVec4 error(1.0F, 0.52F, 0.48F, 1);

inline ImVec4 faded(ImVec4 color, float alpha) { return {color.x, color.y, color.z, alpha}; }

inline void apply() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {16, 14};
    style.WindowRounding = style.PopupRounding = 10;
    style.FramePadding = {10, 5};
    style.FrameRounding = 6;
    style.ItemSpacing = {6, 6};
    style.GrabMinSize = 12;
    style.GrabRounding = 6;
    style.ScrollbarSize = 8;

    const ImVec4 white(1, 1, 1, 1);
    const auto set = [&style](std::initializer_list<ImGuiCol> parts, ImVec4 color) {
        for (const ImGuiCol part : parts) style.Colors[part] = color;
    };
    set({ImGuiCol_Text}, {0.90F, 0.91F, 0.94F, 1});
    set({ImGuiCol_TextDisabled}, {0.56F, 0.59F, 0.66F, 1});
    set({ImGuiCol_WindowBg}, {0.055F, 0.06F, 0.08F, 0.92F});
    set({ImGuiCol_PopupBg}, {0.09F, 0.10F, 0.13F, 1});
    set({ImGuiCol_ScrollbarBg}, faded(white, 0));
    set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_FrameBg, ImGuiCol_Button}, faded(white, 0.07F));
    set({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrab}, faded(white, 0.12F));
    set({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive}, faded(white, 0.17F));
    set({ImGuiCol_PlotHistogram}, faded(accent, 0.6F));
    set({ImGuiCol_SliderGrab}, accent);
    set({ImGuiCol_SliderGrabActive}, white);
}

}  // namespace theme
