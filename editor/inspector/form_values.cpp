#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "form.h"
#include "widgets/curve_editor.h"

// Values that may be constant, a range, a pick, a curve or a parameter.
namespace mote::editor {
namespace {

using detail::ValueKind;
using ValueForm = AnyValue::Form;

constexpr std::array formIcons{Icon::Constant, Icon::Range, Icon::Pick, Icon::Curve, Icon::Parameter};

std::size_t indexOf(const std::vector<std::string>& names, const std::string& name) {
    return static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
}

}  // namespace

bool& Form::flag(const Path& path, const char* what) const {
    return *ImGui::GetStateStorage()->GetBoolRef(
        ImGui::GetID((std::to_string(workspace_.documentNumber) + path.text() + what).c_str()));
}

std::vector<std::string> Form::parametersFor(std::optional<ValueKind> kind) const {
    std::vector<Parameter> declared;
    if (const Data* data = item_.effect ? dataAt(*item_.effect / "parameters") : nullptr)
        readLeniently(workspace_.document, *data, &declared, detail::typeOf<std::vector<Parameter>>(), {});
    std::vector<std::string> names;
    for (const Parameter& parameter : declared) {
        if (!kind || detail::fits(detail::kindOf(parameter.value), *kind)) names.push_back(parameter.name);
    }
    return names;
}

void Form::value(const FieldInfo& field, void* leaf, const FieldType& type, const Path& path, float width) {
    AnyValue value = AnyValue::of(leaf, detail::valueKindOf(type).value());
    const std::string menu = nameOf(path) + "/form";
    const auto endLine = [&] {
        sameLineInner();
        if (iconButton(formIcons.at(static_cast<std::size_t>(value.form)), menu,
                       "Constant, random, a curve or a parameter",
                       value.form == ValueForm::Constant ? theme::quiet : theme::accent))
            ImGui::OpenPopup(menu.c_str());
    };
    bool isChanged = valueBody(value, field, path, width - iconWidth(), endLine);
    if (ImGui::BeginPopup(menu.c_str())) {
        isChanged = formMenu(value, field, path) || isChanged;
        ImGui::EndPopup();
    }
    // A popup has its own ImGui state storage, so the flags that the menu asked for are set out here.
    if (std::exchange(opensCurve_, false)) flag(path, "open") = true;
    if (std::exchange(switchesAxes_, false)) flag(path, "axes") = !flag(path, "axes");
    if (!isChanged) return;
    value.store(leaf);
    set(path, written(leaf, type));
}

bool Form::valueBody(AnyValue& value, const FieldInfo& field, const Path& path, float width,
                     const std::function<void()>& endLine) {
    const std::string name = nameOf(path);
    const Components shown = Components::of(value, flag(path, "axes"));
    const float left = ImGui::GetCursorPosX();
    const float half = (width - ImGui::GetStyle().ItemInnerSpacing.x) / 2;
    bool isChanged = false;
    const auto edit = [&](const std::string& suffix, glm::vec4& numbers, float room) {
        isChanged = editNumbers(name + suffix, numbers, value, shown, field, room) || isChanged;
    };
    if (value.form == ValueForm::Constant) {
        edit("", value.keys[0].min, width);
        endLine();
    } else if (value.form == ValueForm::Range) {
        const bool isOneLine = shown.count == 1 || value.isColor();
        edit("/min", value.keys[0].min, isOneLine ? half : width);
        if (isOneLine) {
            sameLineInner();
        } else {
            endLine();
            ImGui::SetCursorPosX(left);
        }
        edit("/max", value.keys[0].max, isOneLine ? half : width);
        if (isOneLine) endLine();
    } else if (value.form == ValueForm::Pick) {
        for (std::size_t i = 0; i < value.keys.size(); i++) {
            ImGui::SetCursorPosX(left);
            edit(fmt::format("/option/{}", i), value.keys[i].min, width);
            if (i == 0) {
                endLine();
            } else {
                sameLineInner();
            }
            if (i == 0 || !iconButton(Icon::Cross, fmt::format("{}/remove/{}", name, i), "Remove this option"))
                continue;
            value.keys.erase(value.keys.begin() + static_cast<std::ptrdiff_t>(i));
            isChanged = true;
        }
        ImGui::SetCursorPosX(left);
        if (toggle("Add option", false, name + "/add", "")) {
            value.keys.push_back(value.keys.back());
            isChanged = true;
        }
    } else if (value.form == ValueForm::Parameter) {
        std::vector<std::string> names = parametersFor(value.kind);
        if (indexOf(names, value.name) == names.size()) names.push_back(value.name);
        if (std::size_t chosen = indexOf(names, value.name); choice(name, chosen, names, width - em(3.2F))) {
            value.name = names[chosen];
            isChanged = true;
        }
        sameLineInner();
        isChanged = numbers(name + "/scale", {&value.scale, 1}, {.unit = "×"},
                            em(3.2F) - ImGui::GetStyle().ItemInnerSpacing.x) ||
                    isChanged;
        endLine();
    } else {
        if (curveButton(name, value, shown, width)) flag(path, "open") = !flag(path, "open");
        tooltip("Click to edit");
        endLine();
        if (!flag(path, "open")) return false;
        isChanged = editCurve(name, value, shown, field);
        isChanged = (field.role != FieldRole::Gradient && curveSettings(value, path)) || isChanged;
        ImGui::Spacing();
    }
    return isChanged;
}

bool Form::curveSettings(AnyValue& value, const Path& path) {
    const std::string usual = isAtBirth_ ? "emitter" : "life";
    std::vector<std::string> clocks = parametersFor(ValueKind::Number);
    clocks.insert(clocks.begin(), "emitter");
    if (usual == "life") clocks.insert(clocks.begin(), usual);
    for (const std::string word : {"speed", "step"}) {
        if ((usual == "life" || word == "step") && std::ranges::count(clocks, word) == 0) clocks.push_back(word);
    }
    std::vector<std::string> labels;
    labels.reserve(clocks.size());
    for (const std::string& clock : clocks)
        labels.push_back(clock == "emitter" ? "Over the emitter's duration" : fmt::format("Over {}", clock));
    std::size_t chosen = indexOf(clocks, value.name.empty() ? usual : value.name);
    const bool isChosen =
        choice(nameOf(path) + "/over", chosen, labels, restOfLine() - em(4.6F) - ImGui::GetStyle().ItemInnerSpacing.x);
    if (isChosen) value.name = clocks[chosen] == usual ? "" : clocks[chosen];
    sameLineInner();
    const bool isScaled = numbers(nameOf(path) + "/scale", {&value.scale, 1}, {.unit = "×"}, em(4.6F));
    tooltip("Multiplies the whole curve");
    return isChosen || isScaled;
}

bool Form::formMenu(AnyValue& value, const FieldInfo& field, const Path& path) {
    const std::array labels{"Constant", "Random between two", "Random pick", value.isColor() ? "Gradient" : "Curve"};
    const glm::vec4 usual = value.keys.empty() ? glm::vec4(1) : value.keys.front().min;
    bool isChanged = false;
    for (std::size_t i = 0; i < labels.size(); i++) {
        const auto form = static_cast<ValueForm>(i);
        if (!menuItem(labels[i], nullptr, value.form == form) || value.form == form) continue;
        value.convert(form, usual, field);
        opensCurve_ = form == ValueForm::Curve;
        isChanged = true;
    }
    if (item_.effect && beginMenu("Parameter")) {
        std::string name;
        for (const std::string& known : parametersFor(value.kind))
            name = menuItem(known, nullptr, value.form == ValueForm::Parameter && value.name == known) ? known : name;
        if (menuItem("New parameter")) {
            const Path declared = *item_.effect / "parameters";
            const std::string stem =
                field.key == "value" && !types_.empty() ? std::string(types_.back().second) : std::string(field.key);
            name = stem;
            for (int number = 2; dataAt(declared / name) != nullptr; number++) name = stem + std::to_string(number);
            const std::array<ParameterValue, 4> byLength{std::isinf(usual.x) ? 1 : usual.x, glm::vec2(usual),
                                                         glm::vec3(usual), Color{usual.r, usual.g, usual.b, usual.a}};
            const std::vector<Parameter> added{{name, byLength.at(static_cast<std::size_t>(value.components() - 1))}};
            // Under the name of the change that follows, to make one step with it.
            workspace_.document.edit(fmt::format("Change {}", path.last()), [&](Data& tree) {
                put(tree, declared / name, written(&added, detail::typeOf<std::vector<Parameter>>()).items.at(0));
            });
        }
        if (!name.empty()) {
            value = {value.kind, ValueForm::Parameter, {}, name};
            isChanged = true;
        }
        endMenu();
    }
    const bool hasAxes = value.kind == ValueKind::Angles || value.kind == ValueKind::PerAxis;
    if (hasAxes || field.allowsForever) ImGui::Separator();
    if (hasAxes) switchesAxes_ = menuItem("Each axis by itself");
    if (field.allowsForever && menuItem("Forever", nullptr, std::isinf(usual.x))) {
        value = {value.kind, ValueForm::Constant, {{0, glm::vec4(std::isinf(usual.x) ? 1 : forever)}}};
        isChanged = true;
    }
    return isChanged;
}

}  // namespace mote::editor
