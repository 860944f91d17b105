#include "theme.h"

#include <initializer_list>

namespace mote::editor {

void theme::apply(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 4};
    style.ItemInnerSpacing = {4, 4};
    style.IndentSpacing = 10;
    style.WindowRounding = style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = 4;
    style.PopupRounding = 6;
    style.ScrollbarSize = 10;
    style.WindowMinSize = {4, 4};
    style.ScaleAllSizes(scale);

    const auto set = [&style](std::initializer_list<ImGuiCol> parts, ImU32 color) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    set({ImGuiCol_Text}, text);
    set({ImGuiCol_TextDisabled}, quiet);
    set({ImGuiCol_WindowBg}, panel);
    set({ImGuiCol_MenuBarBg}, well);
    set({ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, IM_COL32(39, 42, 50, 255));
    set({ImGuiCol_ScrollbarBg, ImGuiCol_NavHighlight}, 0);
    set({ImGuiCol_Border, ImGuiCol_Separator}, faded(white, 0.09F));
    set({ImGuiCol_FrameBg}, faded(white, 0.055F));
    set({ImGuiCol_Button, ImGuiCol_HeaderHovered}, faded(white, 0.09F));
    set({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrab}, faded(white, 0.14F));
    set({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive}, faded(white, 0.19F));
    set({ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg}, faded(accent, 0.22F));
    set({ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram,
         ImGuiCol_DragDropTarget},
        accent);
    set({ImGuiCol_ModalWindowDimBg}, IM_COL32(0, 0, 0, 130));
}

}  // namespace mote::editor
