#include "tree.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "scalar_text.h"
#include "yaml.h"

namespace mote::editor {
namespace {

const Data* stepInto(const Data& data, const std::string& step) {
    if (!data.isList()) return data.find(step);
    std::size_t index = 0;
    const bool isNumber = std::from_chars(step.data(), step.data() + step.size(), index).ec == std::errc();
    return isNumber && index < data.items.size() ? &data.items[index] : nullptr;
}

/// The order in which `put` places a new key among a map's keys: names first, and the long parts last.
int rankOf(std::string_view key) {
    static constexpr std::array<std::string_view, 4> early{"version", "type", "name", "enabled"};
    static constexpr std::array<std::string_view, 12> late{"parameters", "emission",     "shape",    "start",
                                                           "affectors",  "sub_emitters", "render",   "trail",
                                                           "emitters",   "effect",       "children", "nodes"};
    if (const auto index = detail::findWord(key, early)) return static_cast<int>(*index) - 10;
    return static_cast<int>(detail::findWord(key, late).value_or(-1) + 1);
}

}  // namespace

Path Path::operator/(std::string_view key) const {
    Path longer = *this;
    longer.steps.emplace_back(key);
    return longer;
}

Path Path::parent() const { return {{steps.begin(), steps.end() - (steps.empty() ? 0 : 1)}}; }

bool Path::isWithin(const Path& outer) const {
    return steps.size() >= outer.steps.size() && std::equal(outer.steps.begin(), outer.steps.end(), steps.begin());
}

std::string Path::text() const {
    std::string joined;
    for (const std::string& step : steps) joined.append(joined.empty() ? "" : "/").append(step);
    return joined;
}

const Data* find(const Data& tree, const Path& path) {
    const Data* data = &tree;
    for (const std::string& step : path.steps) data = data != nullptr ? stepInto(*data, step) : nullptr;
    return data;
}

Data* find(Data& tree, const Path& path) { return const_cast<Data*>(find(std::as_const(tree), path)); }

std::string textAt(const Data& tree, const Path& path) {
    const Data* data = find(tree, path);
    return data != nullptr ? data->text : "";
}

double numberAt(const Data& tree, const Path& path, double otherwise) {
    return detail::parseNumber(textAt(tree, path)).value_or(otherwise);
}

Data& put(Data& tree, const Path& path, Data value) {
    Data* data = &tree;
    for (const std::string& step : path.steps) {
        if (const Data* known = stepInto(*data, step)) {
            data = const_cast<Data*>(known);
            continue;
        }
        if (!data->isMap()) *data = {.kind = Data::Kind::Map, .key = data->key};
        const auto later = std::find_if(data->items.begin(), data->items.end(),
                                        [&step](const Data& item) { return rankOf(item.key) > rankOf(step); });
        data = &*data->items.insert(later, {.key = step});
    }
    value.key = data->key;
    return *data = std::move(value);
}

std::vector<Data>& listAt(Data& tree, const Path& path) {
    Data* list = find(tree, path);
    return (list != nullptr && list->isList() ? *list : put(tree, path, Data::list())).items;
}

void erase(Data& tree, const Path& path) {
    const Data* item = find(tree, path);
    if (item == nullptr || path.steps.empty()) return;
    std::vector<Data>& items = find(tree, path.parent())->items;
    items.erase(items.begin() + (item - items.data()));
}

bool isSame(const Data& a, const Data& b) {
    if (a.kind != b.kind || a.text != b.text || a.items.size() != b.items.size()) return false;
    if (!a.isMap()) return std::equal(a.items.begin(), a.items.end(), b.items.begin(), isSame);
    return std::all_of(a.items.begin(), a.items.end(), [&b](const Data& item) {
        const auto other =
            std::find_if(b.items.begin(), b.items.end(), [&item](const Data& each) { return each.key == item.key; });
        return other != b.items.end() && isSame(item, *other);
    });
}

namespace {

void forgetPositions(Data& data) {
    data.at = data.keyAt = {};
    for (Data& item : data.items) forgetPositions(item);
}

}  // namespace

Data dataOf(std::string_view yaml) {
    Diagnostics said;
    Data data = detail::parseYaml(yaml, "", said).value_or(Data{});
    forgetPositions(data);
    return data;
}

}  // namespace mote::editor
