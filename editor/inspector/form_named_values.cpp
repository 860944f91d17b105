#include <fmt/format.h>

#include "form.h"
#include "scalar_text.h"

// Maps from names to values: an effect's parameters, the values given to another effect's, and uniforms.
namespace mote::editor {

using detail::typeOf;

void Form::namedValue(const Path& path, bool isDeclaration, float width) {
    const Data& data = *dataAt(path);
    const std::string name = nameOf(path);
    if (isDeclaration && data.find("default") != nullptr) return namedValue(path / "default", false, width);
    if (std::optional<Color> color = detail::parseHexColor(data.text)) {
        if (colorField(name, *color, width)) set(path, written(&*color, typeOf<Color>()));
        return;
    }
    std::vector<float> parts;
    for (const Data& item : data.isList() ? data.items : std::vector{data}) {
        if (const std::optional<float> number = detail::parseFloat(item.text)) parts.push_back(*number);
    }
    if (parts.empty() || parts.size() > 4) {
        const Path own = data.isMap() ? path / (data.find("node") != nullptr ? "node" : "param") : path;
        if (std::string text = textAt(*workspace_.tree, own); textField(name, text, width))
            set(own, Data::scalar(text));
        return;
    }
    const std::vector<float> before = parts;
    numbers(name, parts, {}, width);
    for (std::size_t i = 0; i < parts.size(); i++) {
        if (parts[i] != before[i]) set(data.isList() ? path / i : path, Data::scalar(detail::formatNumber(parts[i])));
    }
}

void Form::namedValues(const FieldInfo& field, const Path& path) {
    const bool isDeclaration = field.type == &typeOf<std::vector<Parameter>>();
    const bool isArguments = !isDeclaration && field.type != &typeOf<std::vector<Uniform>>();
    const std::string name = nameOf(path);
    const float column = ImGui::GetCursorPosX();
    std::vector<std::pair<std::string, Data>> offers{{"number", dataOf("1")},
                                                     {"pair", dataOf("[0, 0]")},
                                                     {"vector", dataOf("[0, 0, 0]")},
                                                     {"color", dataOf("'#ffffff'")}};
    if (field.type == &typeOf<std::vector<Uniform>>()) offers.emplace_back("image", dataOf("'builtin:dot'"));

    if (iconButton(Icon::Plus, name + "/add", "Add an item", theme::accent)) ImGui::OpenPopup(name.c_str());
    if (ImGui::BeginPopup(name.c_str())) {
        if (isArguments) offers = workspace_.parametersOf(item_);
        if (offers.empty()) ImGui::TextDisabled("Its effect has no parameters.");
        for (const auto& [stem, value] : offers) {
            std::string key = stem;
            for (int number = 2; !isArguments && dataAt(path / key) != nullptr; number++)
                key = stem + std::to_string(number);
            if (menuItem(titleOf(stem))) set(path / key, value);
        }
        ImGui::EndPopup();
    }
    for (const Data& item :
         dataAt(path) != nullptr && dataAt(path)->isMap() ? dataAt(path)->items : std::vector<Data>()) {
        const Path own = path / item.key;
        const std::string menu = nameOf(own) + "/menu";
        if (std::string key = item.key;
            textField(nameOf(own) + "/name", key, column - ImGui::GetCursorPosX() - em(0.3F)) && !key.empty() &&
            dataAt(path / key) == nullptr) {
            if (isDeclaration) renameParameter(workspace_.document, path.parent(), item.key, key);
            if (!isDeclaration) workspace_.document.edit("Rename", [&](Data& tree) { find(tree, own)->key = key; });
        }
        ImGui::SameLine(column);
        namedValue(own, isDeclaration, restOfLine() - iconWidth());
        sameLineInner();
        if (iconButton(Icon::Dots, menu, "")) ImGui::OpenPopup(menu.c_str());
        if (ImGui::BeginPopup(menu.c_str())) {
            if (isDeclaration && menuItem("Limits", nullptr, item.isMap()))
                set(own, item.find("default") != nullptr ? *item.find("default")
                                                         : Data::map()
                                                               .set("default", item)
                                                               .set("min", Data::scalar("-10"))
                                                               .set("max", Data::scalar("10")));
            for (const std::string& parameter :
                 isDeclaration || !item_.isPart() ? std::vector<std::string>() : parametersFor(std::nullopt)) {
                if (menuItem(fmt::format("Follow {}", parameter)))
                    set(own, Data::scalar(fmt::format("${}", parameter)));
            }
            if (menuItem("Remove")) reset(dataAt(path)->items.size() > 1 ? own : path);
            ImGui::EndPopup();
        }
        ImGui::Indent();
        for (const std::string_view key : {"min", "max", "scale"}) {
            if (item.find(key) == nullptr) continue;
            label(titleOf(key),
                  {.key = key,
                   .help = key == "scale" ? "Multiplies the parameter."
                                          : "Values that the game sets are clamped to these limits."},
                  own / key);
            namedValue(own / key, false, restOfLine() - iconWidth());
        }
        ImGui::Unindent();
        problemsAt(&item, true);
    }
}

}  // namespace mote::editor
