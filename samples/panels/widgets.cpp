#include "widgets.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <span>

#include "text.h"
#include "theme.h"

namespace widgets {
namespace {

bool button(const char* label, bool isLit, ImVec4 unlit, float width) {
    const ImGuiStyle& style = ImGui::GetStyle();
    ImGui::PushStyleColor(ImGuiCol_Text, isLit ? theme::accent : style.Colors[ImGuiCol_Text]);
    ImGui::PushStyleColor(ImGuiCol_Button, isLit ? theme::faded(theme::accent, 0.14F) : unlit);
    const bool isClicked = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(2);
    return isClicked;
}

/// A knob on a thin track, below its name and value.
bool slide(const std::string& label, float& value, float low, float high) {
    labelledValue(label, decimal(value, high - low > 100 ? 0 : 2));
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 4);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float middle = corner.y + ImGui::GetFontSize() / 2;
    ImGui::GetWindowDrawList()->AddRectFilled({corner.x, middle - 2}, {corner.x + width, middle + 2},
                                              ImGui::GetColorU32(ImGuiCol_FrameBgHovered), 2);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive})
        ImGui::PushStyleColor(part, ImVec4());
    ImGui::SetNextItemWidth(width);
    const bool hasChanged = ImGui::SliderFloat(("##" + label).c_str(), &value, low, high, "", ImGuiSliderFlags_NoInput);
    ImGui::PopStyleColor(3);
    ImGui::PopStyleVar();
    return hasChanged;
}

bool pickColor(const std::string& label, mote::Color& color) {
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", label.c_str());
    ImGui::SameLine(right - ImGui::GetFrameHeight());
    if (ImGui::ColorButton(label.c_str(), {color.r, color.g, color.b, 1}, ImGuiColorEditFlags_NoTooltip))
        ImGui::OpenPopup(label.c_str());
    if (!ImGui::BeginPopup(label.c_str())) return false;
    glm::vec3 parts(color.r, color.g, color.b);
    ImGui::SetNextItemWidth(190);
    const bool hasChanged = ImGui::ColorPicker3(
        "##picker", glm::value_ptr(parts),
        ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoOptions);
    ImGui::EndPopup();
    color = {parts.r, parts.g, parts.b, color.a};
    return hasChanged;
}

/// The components of a number or a vector. Empty for a colour.
std::span<float> numbersOf(mote::ParameterValue& value) {
    if (auto* number = std::get_if<float>(&value.form)) return {number, 1};
    if (auto* vector = std::get_if<glm::vec2>(&value.form)) return {glm::value_ptr(*vector), 2};
    if (auto* vector = std::get_if<glm::vec3>(&value.form)) return {glm::value_ptr(*vector), 3};
    return {};
}

/// Where a parameter has no limits, its sliders reach well beyond its default.
std::pair<float, float> rangeOf(mote::Parameter parameter) {
    const std::span<float> defaults = numbersOf(parameter.value);
    float reach = 1;
    for (const float number : defaults) reach = std::max(reach, 3 * std::abs(number));
    const bool isAmount = defaults.size() == 1 && defaults[0] > 0;
    return {parameter.min.value_or(isAmount ? 0 : -reach), parameter.max.value_or(reach)};
}

}  // namespace

void beginCard(const char* id, ImVec2 place, ImVec2 pivot, float width) {
    ImGui::SetNextWindowPos(place, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowSizeConstraints({width, 0},
                                        {width, std::max(ImGui::GetIO().DisplaySize.y - 2 * place.y, 60.0F)});
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
}

bool toggle(const char* label, bool isOn, float width) {
    return button(label, isOn, ImGui::GetStyleColorVec4(ImGuiCol_Button), width);
}

bool choice(const std::string& label, bool isChosen) {
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 1});
    const bool isClicked = button(label.c_str(), isChosen, {}, -FLT_MIN);
    ImGui::PopStyleVar(2);
    return isClicked;
}

void labelledValue(const std::string& name, const std::string& value) {
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::TextDisabled("%s", name.c_str());
    ImGui::SameLine(right - ImGui::CalcTextSize(value.c_str()).x);
    ImGui::TextUnformatted(value.c_str());
}

void meter(float fraction) {
    constexpr float height = 2;
    const ImVec2 cursor = ImGui::GetCursorScreenPos();
    const ImVec2 corner(cursor.x, cursor.y - 3);
    const float width = ImGui::GetContentRegionAvail().x;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + width, corner.y + height}, ImGui::GetColorU32(ImGuiCol_FrameBg));
    list.AddRectFilled(corner, {corner.x + width * fraction, corner.y + height},
                       ImGui::GetColorU32(ImGuiCol_PlotHistogram));
    ImGui::Dummy({0, 0});
}

bool edit(const std::string& label, const mote::Parameter& parameter, mote::ParameterValue& value) {
    if (auto* color = std::get_if<mote::Color>(&value.form)) return pickColor(label, *color);
    const std::span<float> numbers = numbersOf(value);
    const auto [low, high] = rangeOf(parameter);
    bool hasChanged = false;
    for (std::size_t axis = 0; axis < numbers.size(); axis++)
        hasChanged |= slide(numbers.size() > 1 ? label + ' ' + "xyz"[axis] : label, numbers[axis], low, high);
    return hasChanged;
}

}  // namespace widgets
