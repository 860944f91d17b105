#include "form.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "disk.h"
#include "particle_node_types.h"
#include "reader.h"
#include "scalar_text.h"

namespace mote::editor {
namespace {

using detail::typeOf;
using Kind = FieldType::Kind;

bool isAt(const Data& data, const Diagnostic& said, bool withItems) {
    const auto isHere = [&said](detail::Position at) { return at.line == said.line && at.column == said.column; };
    return isHere(data.at) || (withItems && std::any_of(data.items.begin(), data.items.end(),
                                                        [&said](const Data& item) { return isAt(item, said, true); }));
}

/// Replaces each 0 that the field's limits forbid with the allowed number that is nearest to 1.
void makeAllowed(Data& data, const FieldInfo& field) {
    for (Data& item : data.items) makeAllowed(item, field);
    if (data.text == "0" && (field.low > 0 || field.excludesLow))
        data.text = detail::formatNumber(static_cast<float>(std::clamp(1.0, field.low, field.high)));
}

std::string helpFor(const FieldInfo& field) {
    std::string help(field.help);
    std::erase(help, '`');
    const std::string limits = detail::limitsInWords(field);
    return fmt::format("{}\n\n{}{}{}{}{}", help, field.key, field.unit.empty() ? "" : ", in ", field.unit,
                       limits.empty() ? "" : ", ", limits);
}

template <class T>
T* as(void* leaf, const FieldType& type) {
    return &type == &typeOf<T>() ? static_cast<T*>(leaf) : nullptr;
}

template <class Whole>
bool editWhole(const std::string& name, Whole& number, double low, double high, float width) {
    std::int64_t wide = number;
    const bool isChanged = wholeNumber(name, wide, low, high, width);
    number = static_cast<Whole>(wide);
    return isChanged;
}

bool editDirection(const std::string& name, Direction& direction, const FieldInfo& field, float width) {
    static const std::vector<std::string> labels{"Default", "Outward", "Inward", "Random", "Vector"};
    const float left = ImGui::GetCursorPosX();
    std::size_t chosen = direction.index() == 0 ? static_cast<std::size_t>(std::get<Heading>(direction)) : 4;
    const bool isChosen = choice(name, chosen, labels, width);
    if (isChosen) direction = chosen < 4 ? Direction(static_cast<Heading>(chosen)) : Direction(glm::vec3(0, 1, 0));
    auto* vector = std::get_if<glm::vec3>(&direction);
    if (vector != nullptr) ImGui::SetCursorPosX(left);
    return (vector != nullptr && numbers(name, {&vector->x, 3}, field, width)) || isChosen;
}

/// Shows the widget for a plain type, and returns whether the value has changed. Nothing for any other type.
std::optional<bool> editPlain(const std::string& name, void* leaf, const FieldType& type, const FieldInfo& field,
                              float width) {
    if (type.kind == Kind::Choice) {
        std::vector<std::string> labels;
        for (const std::string_view word : type.names) labels.push_back(titleOf(word));
        std::size_t chosen = type.chosen(leaf);
        if (!choice(name, chosen, labels, width)) return false;
        type.choose(leaf, chosen);
        return true;
    }
    if (auto* flag = as<bool>(leaf, type)) return checkbox(name, *flag);
    if (auto* number = as<int>(leaf, type)) return editWhole(name, *number, field.low, field.high, width);
    if (auto* number = as<std::uint32_t>(leaf, type)) return editWhole(name, *number, 0, UINT32_MAX, width);
    if (auto* vector = as<glm::vec2>(leaf, type)) return numbers(name, {&vector->x, 2}, field, width);
    if (auto* vector = as<glm::vec3>(leaf, type)) return numbers(name, {&vector->x, 3}, field, width);
    if (auto* vector = as<PerAxis>(leaf, type)) return numbers(name, {&vector->x, 3}, field, width);
    if (auto* vector = as<glm::vec4>(leaf, type)) return numbers(name, {&vector->x, 4}, field, width);
    if (auto* color = as<Color>(leaf, type)) return colorField(name, *color, width);
    if (auto* text = as<std::string>(leaf, type)) return textField(name, *text, width);
    if (auto* direction = as<Direction>(leaf, type)) return editDirection(name, *direction, field, width);
    auto* number = as<float>(leaf, type);
    if (number == nullptr) return std::nullopt;
    const bool isChanged = numbers(name, {number, 1}, field, width - (field.allowsForever ? iconWidth() : 0));
    if (field.isWhole && std::isfinite(*number)) *number = std::round(*number);
    if (!field.allowsForever) return isChanged;
    sameLineInner();
    if (!iconButton(Icon::Forever, name + "/forever", "Forever", std::isinf(*number) ? theme::accent : theme::quiet))
        return isChanged;
    *number = std::isinf(*number) ? std::max(static_cast<float>(field.low), 2.0F) : forever;
    return true;
}

}  // namespace

std::string Form::nameOf(const Path& path) const {
    const std::size_t own = path.isWithin(item_.keys()) ? item_.keys().steps.size() : 0;
    return Path{{path.steps.begin() + static_cast<std::ptrdiff_t>(own), path.steps.end()}}.text();
}

void Form::problemsAt(const Data* data, bool withItems) const {
    for (const Diagnostic& said : workspace_.preview.problems()) {
        if (data == nullptr || said.file != detail::toUtf8(workspace_.document.path()) || !isAt(*data, said, withItems))
            continue;
        note(said.message, said.severity == Severity::Error ? theme::error : theme::warning);
        landmark("problem");
    }
}

void Form::label(const std::string& text, const FieldInfo& field, const Path& path, bool canReset) {
    const float column = std::min(ImGui::GetWindowWidth() * 0.38F, em(10.5F));
    const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
    const glm::vec2 size(std::max(column - ImGui::GetCursorPosX() - em(0.3F), em()), ImGui::GetFrameHeight());
    const bool isSet = dataAt(path) != nullptr;
    const bool offersReset = isSet && canReset &&
                             ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                             ImGui::IsMouseHoveringRect(toIm(corner), toIm(corner + size));
    const float width = size.x - (offersReset ? size.y : 0);
    ImGui::Dummy({width, size.y});
    landmark(nameOf(path) + "/label");
    const bool differs = canReset && differsInOthers(path);
    if (differs) landmark(nameOf(path) + "/differs");
    tooltip((differs ? "The selected items differ in this.\n\n" : "") + helpFor(field));
    const bool isListed = field.type != nullptr && field.type->kind == Kind::List && path.last() == field.key &&
                          field.type->item->kind == Kind::Record;
    clipboardMenu(path, isListed ? Pasted::Items : Pasted::Value);
    ImGui::GetWindowDrawList()->AddText({corner.x, corner.y + ImGui::GetStyle().FramePadding.y},
                                        differs ? theme::warning : (isSet ? theme::text : theme::quiet),
                                        fitted(text, width).c_str());
    if (offersReset) {
        ImGui::SameLine(0, 0);
        if (iconButton(Icon::Cross, nameOf(path) + "/reset", "Back to the default")) reset(path);
    }
    ImGui::SameLine(column);
}

void Form::fields(void* record, const FieldType& type, const Path& path,
                  const std::function<bool(const FieldInfo&)>& isShown) {
    const detail::Description description = detail::describe(record, type);
    const std::shared_ptr<void> blank = others_.empty() ? nullptr : type.defaults(record);
    const detail::Description defaults = blank ? detail::describe(blank.get(), type) : detail::Description();
    const auto show = [&](const FieldInfo& each) {
        const auto usual = std::ranges::find(defaults.fields, each.key, &FieldInfo::key);
        const bool isKnown = usual != defaults.fields.end() && usual->type->kind == Kind::Leaf;
        default_ = isKnown ? written(usual->member, *usual->type) : Data();
        field(each, path / each.key);
    };
    std::vector<const FieldInfo*> advanced;
    for (const FieldInfo& each : description.fields) {
        if (each.role == FieldRole::Header || each.role == FieldRole::Structure || (isShown && !isShown(each)) ||
            !isFound(each.member, *each.type, path / each.key))
            continue;
        // A field moves out of the advanced ones only while those are collapsed, so that no row jumps from under the
        // mouse.
        if (!flag(path, "more"))
            flag(path / each.key, "waits") =
                each.isAdvanced && description.fields.size() > 5 && dataAt(path / each.key) == nullptr;
        if (flag(path / each.key, "waits") && workspace_.search.empty()) {
            advanced.push_back(&each);
        } else {
            show(each);
        }
    }
    if (advanced.empty()) return;
    const bool showsMore = flag(path, "more");
    if (toggle(showsMore ? "Fewer" : fmt::format("{} more…", advanced.size()), false, nameOf(path / "more"), ""))
        flag(path, "more") = !showsMore;
    if (!showsMore) return;
    for (const FieldInfo* each : advanced) show(*each);
}

void Form::record(void* record, const FieldType& type, const Path& path) {
    const bool isTyped = type.typeName != nullptr && !type.typeName(record).empty();
    if (isTyped) types_.emplace_back(path, type.typeName(record));
    problemsAt(dataAt(path), false);
    if (&type == &typeOf<Shape>() || &type == &typeOf<Collider>()) typeChoice(record, type, path);
    fields(record, type, path);
    if (isTyped) types_.pop_back();
}

void Form::switchOptional(const FieldInfo& field, const Path& path) {
    const FieldType& type = *field.type;
    bool isOn = type.size(field.member) > 0;
    if (!checkbox(nameOf(path) + "/on", isOn)) return;
    if (!isOn) return reset(path);
    type.resize(field.member, 1);
    Data data = written(field.member, type);
    type.resize(field.member, 0);
    makeAllowed(data, field);
    set(path, field.starter.empty() ? data : dataOf(field.starter));
}

void Form::either(const FieldInfo& field, const Path& path) {
    const bool isWide = field.member != field.plain;
    if (detail::valueKindOf(*field.plainType)) {
        // Both members are values, and the wider one has a third number.
        bool hasThird = isWide;
        const bool isSwitched = checkbox(nameOf(path) + "/third", hasThird);
        if (isSwitched && hasThird) set(path, dataOf("[1, 1, 1]"));
        if (isSwitched && !hasThird) reset(path);
        tooltip("Adds a third number, for depth");
        sameLineInner();
    } else if (!isWide) {
        // The plain member is shown as a constant of the wider type, so that the menu offers the other forms.
        Diagnostics ignored;
        detail::Reader("", {}, ignored).read(written(field.plain, *field.plainType), field.wider, *field.widerType);
        leaf(field, field.widerType->at(field.wider, 0), field.widestType(), path, restOfLine());
        field.widerType->resize(field.wider, 0);
        return problemsAt(dataAt(path), true);
    }
    leaf(field, field.member, *field.type, path, restOfLine());
    problemsAt(dataAt(path), true);
}

void Form::choiceSet(void* list, const FieldType& type, const Path& path) {
    Data chosen = Data::list();
    bool isChanged = false;
    ImGui::NewLine();
    for (std::size_t choice = 0; choice < type.item->names.size(); choice++) {
        const std::string name(type.item->names[choice]);
        bool isOn = false;
        for (std::size_t i = 0; i < type.size(list); i++) isOn = isOn || type.item->chosen(type.at(list, i)) == choice;
        isChanged = checkbox(nameOf(path) + '/' + name, isOn) || isChanged;
        sameLineInner();
        ImGui::TextUnformatted(name.c_str());
        if (choice + 1 < type.item->names.size()) ImGui::SameLine();
        if (isOn) chosen.items.push_back(Data::scalar(name));
    }
    if (isChanged) set(path, std::move(chosen));
    problemsAt(dataAt(path), true);
}

void Form::field(const FieldInfo& field, const Path& path) {
    const FieldType* type = field.type;
    void* member = field.member;
    const bool isNamed = type == &typeOf<std::vector<Parameter>>() || type == &typeOf<std::vector<Argument>>() ||
                         type == &typeOf<std::vector<Uniform>>() || type == &typeOf<detail::NodeArguments>();
    label(titleOf(field.key), field, path);
    if (isNamed) return namedValues(field, path);
    if (type->kind == Kind::List) return list(field, path);
    if (field.wider != nullptr) return either(field, path);
    if (type->kind == Kind::Optional) {
        switchOptional(field, path);
        if (type->size(member) == 0) return;
        member = type->at(member, 0);
        type = type->item;
        sameLineInner();
    }
    if (type->kind == Kind::List) return choiceSet(member, *type, path);
    if (type->kind != Kind::Record) {
        leaf(field, member, *type, path, restOfLine());
        return problemsAt(dataAt(path), true);
    }
    ImGui::NewLine();
    ImGui::Indent();
    const std::size_t depth = optionals_.size();
    if (field.type->kind == Kind::Optional) optionals_.push_back(path);
    record(member, *type, path);
    optionals_.resize(depth);
    ImGui::Unindent();
}

void Form::section(const FieldInfo& field, const Path& owner, bool startsOpen) {
    const Path path = owner / field.key;
    const FieldType& type = *field.type;
    if (!isFound(field.member, type, path)) return;
    const bool isOptional = type.kind == Kind::Optional;
    const bool isEmpty = type.item != nullptr && type.size(field.member) == 0;
    ImGui::Spacing();
    const bool isOpen =
        header(titleOf(field.key), nameOf(path), startsOpen, true, type.item != nullptr ? iconWidth() : 0, isEmpty) ||
        !workspace_.search.empty();
    tooltip(helpFor(field));
    clipboardMenu(path, type.kind == Kind::List ? Pasted::Items : Pasted::Record);
    if (type.item != nullptr) sameLineInner();
    if (type.kind == Kind::List && isOpen) return list(field, path);
    if (type.kind == Kind::List) return addButton(field, path);
    if (isOptional) switchOptional(field, path);
    if (!isOpen || isEmpty) return;
    isAtBirth_ = field.role == FieldRole::BirthSection;
    if (isOptional) optionals_.push_back(path);
    record(isOptional ? type.at(field.member, 0) : field.member, isOptional ? *type.item : type, path);
    if (isOptional) optionals_.pop_back();
    isAtBirth_ = false;
}

void Form::leaf(const FieldInfo& field, void* leaf, const FieldType& type, const Path& path, float width) {
    if (detail::valueKindOf(type)) return value(field, leaf, type, path, width);
    if (field.role == FieldRole::ImageFile || &type == &typeOf<AssetPath>()) return assetFile(field.role, path, width);
    if (const auto* image = as<Asset<Image>>(leaf, type)) return texture(field, image->path, path, width);
    if (const auto* source = as<ShaderSource>(leaf, type)) return shader(field, *source, path, width);
    if (&type == &typeOf<Asset<Mesh>>()) return assetFile(FieldRole::MeshFile, path, width);
    if (field.role == FieldRole::EmitterName) return linkChoice(path, width);
    const bool isBone = field.role == FieldRole::BoneName;
    if ((isBone || field.role == FieldRole::ClipName) && modelChoice(isBone, path, width)) return;
    // `glow` is short for `blend: additive`, so the blend mode shows as additive. Choosing another mode removes `glow`.
    const bool glows = &type == &typeOf<Blend>() &&
                       detail::parseFlag(textAt(*workspace_.tree, path.parent() / "glow")).value_or(false);
    if (glows) *static_cast<Blend*>(leaf) = Blend::Additive;
    const std::optional<bool> isChanged = editPlain(nameOf(path), leaf, type, field, width);
    if (!isChanged) ImGui::TextDisabled("in the file only");
    if (!isChanged.value_or(false)) return;
    set(path, written(leaf, type));
    if (glows) editEach("Change blend", path.parent() / "glow", erase);
}

}  // namespace mote::editor
