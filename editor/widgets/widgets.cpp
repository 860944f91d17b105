#include "widgets.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "sums.h"

#if __has_include(<imgui_stdlib.h>)
#include <imgui_stdlib.h>
#else
#include <misc/cpp/imgui_stdlib.h>
#endif

namespace mote::editor {
namespace {

std::string idOf(const std::string& name) { return std::string("##").append(name); }

/// The result of a sum that is being typed into the last widget. Dear ImGui itself reads only its first number.
std::optional<double> typedSum() {
    return Gui::current().wasPressed('\x1b') ? std::nullopt : resultOfSum(gui::typedNumber());
}

/// How much a drag by one pixel changes the number: a power of ten, between 0.5% and 5% of the number, with a minimum.
double stepFor(float number, const detail::FieldInfo& field) {
    const double least = field.unit.starts_with("degrees") ? 20 : (number == 0 ? 0.2 : 0.02);
    return std::pow(10, std::floor(std::log10(std::max<double>(std::abs(number), least) * 0.0501)));
}

bool number(const std::string& name, float& value, const detail::FieldInfo& field, std::string_view unit, float width) {
    std::string format = std::isinf(value) ? "forever" : "%.6g";
    if (const std::string whole = fmt::format("{:.6g} {}", value, unit);
        !unit.empty() && std::isfinite(value) && ImGui::CalcTextSize(whole.c_str()).x < width - em(0.5F))
        format += unit.starts_with("degrees") ? fmt::format("°{}", unit.substr(7))
                                              : fmt::format(" {}", unit.starts_with("1/") ? unit.substr(1) : unit);
    float edited = std::isinf(value) ? 1 : value;
    const double step = stepFor(edited, field);
    ImGui::SetNextItemWidth(width);
    bool isChanged = ImGui::DragFloat(idOf(name).c_str(), &edited, static_cast<float>(step), 0, 0, format.c_str(),
                                      ImGuiSliderFlags_NoRoundToFormat);
    landmark(name);
    const std::optional<double> sum = typedSum();
    if (sum) {
        edited = static_cast<float>(std::clamp(*sum, field.low, field.high));
        isChanged = edited != value;
    }
    if (!isChanged || !std::isfinite(edited)) return false;
    if (!sum && ImGui::IsMouseDown(ImGuiMouseButton_Left))
        edited = roundedTo(edited, ImGui::GetIO().KeyAlt ? step / 100 : step);
    value = std::clamp(edited, static_cast<float>(field.excludesLow ? field.low + 0.001 : field.low),
                       static_cast<float>(field.high));
    return true;
}

}  // namespace

float roundedTo(double number, double step) { return static_cast<float>(std::round(number / step) * step + 0.0); }

std::string titleOf(std::string_view key) {
    std::string title(key);
    std::replace(title.begin(), title.end(), '_', ' ');
    if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') title[0] = static_cast<char>(title[0] - 32);
    return title;
}

std::string literal(std::string label) {
    // A hair space, which hardly shows.
    for (std::size_t at = label.find("##"); at != std::string::npos; at = label.find("##", at + 1))
        label.insert(at + 1, "\u200a");
    Gui::needGlyphsOf(label);
    return label;
}

std::string grouped(std::uint64_t count) {
    return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", grouped(count / 1000), count % 1000);
}

std::string fitted(std::string text, float width) {
    Gui::needGlyphsOf(text);
    if (ImGui::CalcTextSize(text.c_str()).x <= width) return text;
    width -= ImGui::CalcTextSize("…").x;
    const auto splitsCharacter = [&text](std::size_t at) {
        return (static_cast<unsigned char>(text[at]) & 0xc0U) == 0x80;
    };
    std::size_t end = std::min<std::size_t>(text.size(), 400);
    while (end > 0 && (splitsCharacter(end) || ImGui::CalcTextSize(text.data(), text.data() + end).x > width)) end--;
    text.resize(end);
    return text.append("…");
}

void tooltip(std::string_view text, TooltipPlace place) {
    // Slot 1 identifies the hovered widget by its corner, and slot 2 is the time when the hover began.
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    if (text.empty() || !ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
    const auto now = static_cast<float>(ImGui::GetTime());
    const float widget = ImGui::GetItemRectMin().x + 4096 * ImGui::GetItemRectMin().y;
    if (std::exchange(*storage.GetFloatRef(1), widget) != widget) storage.SetFloat(2, now);
    if (now - storage.GetFloat(2) < 0.45F) return;
    if (place == TooltipPlace::Above)
        ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y - em(0.3F)}, ImGuiCond_Always,
                                {0, 1});
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(22));
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void note(std::string_view text, ImU32 color) {
    Gui::needGlyphsOf(text);
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::PushTextWrapPos(0);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void caption(const char* text) {
    ImGui::AlignTextToFramePadding();
    Gui::pushFont(Gui::Font::Small);
    ImGui::TextDisabled("%s", text);
    ImGui::PopFont();
}

bool button(const std::string& label, const std::string& name, float width) {
    const bool isClicked = ImGui::Button(fmt::format("{}###{}", literal(label), name).c_str(), {width, 0});
    landmark(name);
    return isClicked;
}

bool toggle(const std::string& label, bool isOn, const std::string& name, std::string_view help) {
    ImGui::PushStyleColor(ImGuiCol_Button, isOn ? theme::faded(theme::accent, 0.18F) : 0);
    ImGui::PushStyleColor(ImGuiCol_Text, isOn ? theme::accent : theme::quiet);
    const bool isClicked = button(label, name);
    ImGui::PopStyleColor(2);
    tooltip(help);
    return isClicked;
}

bool iconToggle(Icon icon, bool isOn, const std::string& name, std::string_view help) {
    const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
    if (isOn)
        ImGui::GetWindowDrawList()->AddRectFilled(toIm(corner), toIm(corner + ImGui::GetFrameHeight()),
                                                  theme::faded(theme::accent, 0.18F), ImGui::GetStyle().FrameRounding);
    return iconButton(icon, name, help, isOn ? theme::accent : theme::quiet);
}

bool iconButton(Icon icon, const std::string& name, std::string_view help, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImU32{0});
    const bool isClicked = button("", name, ImGui::GetFrameHeight());
    ImGui::PopStyleColor();
    drawIcon(icon, (toGlm(ImGui::GetItemRectMin()) + toGlm(ImGui::GetItemRectMax())) / 2.0F,
             ImGui::IsItemHovered() && color == theme::quiet ? theme::text : color);
    tooltip(help);
    return isClicked;
}

bool menuItem(const std::string& label, const char* shortcut, bool isChecked, bool isEnabled) {
    if (std::optional<Gui::MenuScan>& scan = Gui::current().menuScan) {
        if (isEnabled)
            scan->commands.push_back(
                {fmt::format("{} > {}", fmt::join(scan->menus, " > "), label), shortcut != nullptr ? shortcut : ""});
        return isEnabled && scan->commands.back().label == scan->chosen;
    }
    const bool isClicked = ImGui::MenuItem(literal(label).c_str(), shortcut, isChecked, isEnabled);
    landmark(std::string("menu/").append(label));
    return isClicked;
}

bool beginMenu(const std::string& label) {
    if (std::optional<Gui::MenuScan>& scan = Gui::current().menuScan) {
        scan->menus.push_back(label);
        return true;
    }
    const bool isOpen = ImGui::BeginMenu(label.c_str());
    if (!isOpen) landmark(std::string("menu/").append(label));
    return isOpen;
}

void endMenu() {
    std::optional<Gui::MenuScan>& scan = Gui::current().menuScan;
    if (!scan) return ImGui::EndMenu();
    scan->menus.pop_back();
}

bool header(const std::string& label, const std::string& name, bool startsOpen, bool isMain, float reserve,
            bool isDim) {
    // By its label, so that a section that is open for one emitter is open for the next.
    bool& isOpen =
        *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(isMain ? label.c_str() : name.c_str()), startsOpen);
    const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
    const glm::vec2 size(restOfLine(), ImGui::GetFrameHeight());
    const bool isDragged = ImGui::GetDragDropPayload() != nullptr;
    if (ImGui::InvisibleButton(name.c_str(), {std::max(size.x - reserve, 1.0F), size.y}) && !isDragged)
        isOpen = !isOpen;
    landmark(name);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(toIm(corner), toIm(corner + size),
                       theme::faded(theme::white, (isMain ? 0.085F : 0.035F) + (ImGui::IsItemHovered() ? 0.03F : 0)),
                       em(0.27F));
    drawIcon(isOpen ? Icon::Open : Icon::Closed, corner + size.y / 2, theme::quiet);
    Gui::pushFont(isMain ? Gui::Font::Strong : Gui::Font::Body);
    list.AddText(toIm(corner + glm::vec2(size.y, ImGui::GetStyle().FramePadding.y)), isDim ? theme::quiet : theme::text,
                 fitted(label, size.x - reserve - size.y).c_str());
    ImGui::PopFont();
    return isOpen;
}

bool checkbox(const std::string& name, bool& value) {
    const bool isChanged = ImGui::Checkbox(idOf(name).c_str(), &value);
    landmark(name);
    return isChanged;
}

bool numbers(const std::string& name, std::span<float> values, const detail::FieldInfo& field, float width) {
    if (values.size() == 1) return number(name, values[0], field, field.unit, width);
    const auto count = static_cast<float>(values.size());
    const float each = (width - (count - 1) * ImGui::GetStyle().ItemInnerSpacing.x) / count;
    bool isChanged = false;
    for (std::size_t i = 0; i < values.size(); i++) {
        if (i > 0) sameLineInner();
        isChanged = number(fmt::format("{}/{}", name, i), values[i], field, "", each) || isChanged;
        const glm::vec2 corner(ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y + em(0.35F));
        ImGui::GetWindowDrawList()->AddRectFilled(
            toIm(corner), toIm(corner + glm::vec2(em(0.13F), ImGui::GetFrameHeight() - em(0.7F))),
            theme::faded(theme::axis(static_cast<int>(i)), 0.7F));
    }
    return isChanged;
}

bool wholeNumber(const std::string& name, std::int64_t& value, double low, double high, float width) {
    const std::array limits{static_cast<std::int64_t>(low), static_cast<std::int64_t>(high)};
    const std::int64_t before = value;
    ImGui::SetNextItemWidth(width);
    ImGui::DragScalar(idOf(name).c_str(), ImGuiDataType_S64, &value,
                      std::max(std::abs(static_cast<float>(value)) / 200, 0.1F), &limits[0], &limits[1], nullptr,
                      ImGuiSliderFlags_AlwaysClamp);
    landmark(name);
    if (const std::optional<double> sum = typedSum()) value = std::llround(std::clamp(*sum, low, high));
    return value != before;
}

bool colorField(const std::string& name, Color& color, float width) {
    if (ImGui::ColorButton(idOf(name).c_str(), {color.r, color.g, color.b, color.a},
                           ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_NoTooltip, {width, 0}))
        ImGui::OpenPopup(name.c_str());
    landmark(name);
    if (!ImGui::BeginPopup(name.c_str())) return false;
    glm::vec4 parts(color.r, color.g, color.b, color.a);
    ImGui::SetNextItemWidth(em(15));
    const bool isChanged = ImGui::ColorPicker4("##picker", &parts.x,
                                               ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
                                                   ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_DisplayRGB |
                                                   ImGuiColorEditFlags_DisplayHex);
    landmark("picker");
    landmark("picker/hex", toGlm(ImGui::GetItemRectMax()) - glm::vec2(em(3), em(0.7F)));
    ImGui::EndPopup();
    parts = glm::round(glm::clamp(parts, 0.0F, 1.0F) * 255.0F) / 255.0F;
    if (isChanged) color = {parts.r, parts.g, parts.b, parts.a};
    return isChanged;
}

bool textField(const std::string& name, std::string& value, float width, const char* hint, int lines) {
    std::string edited = value;
    Gui::needGlyphsOf(value);
    ImGui::SetNextItemWidth(width);
    const bool isTyped =
        lines > 1
            ? ImGui::InputTextMultiline(idOf(name).c_str(), &edited, {width, em(static_cast<float>(lines) + 0.6F)},
                                        ImGuiInputTextFlags_AllowTabInput)
            : ImGui::InputTextWithHint(idOf(name).c_str(), hint, &edited, ImGuiInputTextFlags_AutoSelectAll);
    landmark(name);
    if (isTyped) Gui::current().typed = edited;
    return ImGui::IsItemDeactivatedAfterEdit() && std::exchange(value, Gui::current().typed) != Gui::current().typed;
}

void searchField(const std::string& name, std::string& value) {
    ImGui::SetNextItemWidth(restOfLine() - (value.empty() ? 0 : iconWidth()));
    ImGui::InputTextWithHint(idOf(name).c_str(), "Search", &value);
    landmark(name);
    if (value.empty()) return;
    sameLineInner();
    if (iconButton(Icon::Cross, name + "/clear", "Show everything")) value.clear();
}

bool choice(const std::string& name, std::size_t& chosen, std::span<const std::string> labels, float width) {
    const std::size_t before = chosen;
    const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
    const float height = ImGui::GetFrameHeight();
    drawIcon(Icon::Open, corner + glm::vec2(width - height / 2, height / 2), theme::quiet);
    ImGui::SetNextItemWidth(width);
    if (!ImGui::BeginCombo(idOf(name).c_str(),
                           fitted(chosen < labels.size() ? labels[chosen] : "", width - height - em(0.3F)).c_str(),
                           ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge)) {
        landmark(name);
        if (chosen < labels.size()) landmark(fmt::format("{}={}", name, labels[chosen]));
        return false;
    }
    for (std::size_t i = 0; i < labels.size(); i++) {
        if (ImGui::Selectable(literal(labels[i]).c_str(), i == before)) chosen = i;
        landmark(std::string("menu/").append(labels[i]));
    }
    ImGui::EndCombo();
    return chosen != before;
}

}  // namespace mote::editor
