#include "outline.h"

#include <algorithm>
#include <set>

#include "disk.h"
#include "letter_case.h"

namespace mote::editor {
namespace {

/// The default name of a node or a nested effect: its file's name up to the first dot.
std::string stemOf(const std::string& file) {
    const std::string name(
        detail::builtinName(file).value_or(std::string_view(file).substr(file.find_last_of("/\\") + 1)));
    return name.substr(0, name.find('.'));
}

bool triggers(const Data& emitter, const std::string& name) {
    const Data* links = emitter.find("sub_emitters");
    return links != nullptr && std::any_of(links->items.begin(), links->items.end(), [&name](const Data& link) {
               return textAt(link, Path() / "emitter") == name;
           });
}

void addParts(const Data& tree, Item& owner, const Path& effect) {
    const Data* list = find(tree, effect / "emitters");
    if (list == nullptr || !list->isList()) return;
    const std::vector<Data>& parts = list->items;
    const std::vector<std::string> names = partNames(*list);
    std::vector<bool> isPlaced(parts.size());
    const auto place = [&](const auto& self, std::size_t index, Item& parent) -> void {
        isPlaced[index] = true;
        Item item{parts[index].find("file") != nullptr ? Item::Kind::Nested : Item::Kind::Emitter,
                  effect / "emitters" / index,
                  names[index],
                  "",
                  owner.path,
                  effect};
        for (std::size_t i = 0; i < parts.size(); i++) {
            if (!isPlaced[i] && triggers(parts[index], names[i])) self(self, i, item);
        }
        parent.children.push_back(std::move(item));
    };
    // The second round is for emitters that trigger each other in a loop.
    for (const bool takesAny : {false, true}) {
        for (std::size_t i = 0; i < parts.size(); i++) {
            const auto isParent = [&](const Data& other) { return triggers(other, names[i]); };
            if (!isPlaced[i] && (takesAny || std::none_of(parts.begin(), parts.end(), isParent)))
                place(place, i, owner);
        }
    }
}

void addNodes(const Data& tree, Item& parent, const Path& path) {
    const Data* list = find(tree, path);
    for (std::size_t i = 0; list != nullptr && list->isList() && i < list->items.size(); i++) {
        const auto text = [&](std::string_view key) { return textAt(list->items[i], Path() / key); };
        Item item{Item::Kind::Node, path / i, "", lowerCase(text("type"))};
        for (const std::string& label : {item.type, stemOf(text("mesh")), stemOf(text("file")), text("name")}) {
            if (!label.empty()) item.label = label;
        }
        if (list->items[i].find("effect") != nullptr) addParts(tree, item, item.effect.emplace(item.path / "effect"));
        addNodes(tree, item, item.path / "children");
        parent.children.push_back(std::move(item));
    }
}

}  // namespace

Path onlyEmitter() { return Path() / "."; }

Path Item::keys() const { return path == onlyEmitter() ? Path() : path; }

const Item* Item::find(const Path& wanted) const {
    if (path == wanted) return this;
    for (const Item& child : children) {
        if (const Item* found = child.find(wanted)) return found;
    }
    return nullptr;
}

void Item::forEach(const std::function<void(const Item&)>& visit) const {
    visit(*this);
    for (const Item& child : children) child.forEach(visit);
}

std::vector<std::string> partNames(const Data& emitters) {
    std::vector<std::string> names;
    names.reserve(emitters.items.size());
    for (const Data& part : emitters.items) names.push_back(textAt(part, Path() / "name"));
    std::set<std::string> taken(names.begin(), names.end());
    for (std::size_t i = 0; i < names.size(); i++) {
        if (!names[i].empty()) continue;
        const Data* file = emitters.items[i].find("file");
        const std::string stem = names[i] = file != nullptr ? stemOf(file->text) : "emitter";
        for (int number = 2; !taken.insert(names[i]).second; number++) names[i] = stem + std::to_string(number);
    }
    return names;
}

Item outlineOf(const Data& tree, FileKind kind, const std::string& title) {
    Item top{.label = title};
    if (kind == FileKind::Scene) {
        addNodes(tree, top, Path() / "nodes");
        return top;
    }
    top.effect = Path();
    if (kind == FileKind::Effect) addParts(tree, top, {});
    if (kind == FileKind::Emitter)
        top.children.push_back(
            {Item::Kind::Emitter, onlyEmitter(), partNames(Data::list({tree})).front(), "", {}, Path()});
    return top;
}

}  // namespace mote::editor
