#include "selection.h"

#include <algorithm>

#include "commands.h"

namespace mote::editor {
namespace {

/// Sorts last to first, so that removing or inserting one item doesn't change the paths of those still to be handled.
bool isLaterInFile(const Path& a, const Path& b) {
    return std::ranges::lexicographical_compare(b.steps, a.steps, [](const std::string& x, const std::string& y) {
        return std::pair(x.size(), std::string_view(x)) < std::pair(y.size(), std::string_view(y));
    });
}

/// Runs `command` on each selected item, last to first, as one undo step. Stops at the first failure.
Status forEachSelected(Document& document, const std::string& name, const std::function<Status(const Path&)>& command) {
    const Item outline = outlineOf(*document.tree(), document.kind(), "");
    std::vector<Path> paths;
    for (const Item* item : outermostSelected(document, outline)) paths.push_back(item->path);
    if (paths.empty()) return command({});
    std::ranges::sort(paths, isLaterInFile);
    Status status;
    document.asOneStep(name, [&] {
        for (std::size_t i = 0; status && i < paths.size(); i++) status = command(paths[i]);
    });
    return status;
}

/// The index in `other` of the counterpart of item `index` of `own`.
std::optional<std::size_t> counterpartIn(const Data& own, std::size_t index, const Data& other) {
    const auto typeOf = [](const Data& item) { return textAt(item, Path() / "type"); };
    const std::string type = typeOf(own.items[index]);
    auto earlier = std::ranges::count(std::span(own.items).first(index), type, typeOf);
    for (std::size_t i = 0; i < other.items.size(); i++) {
        if (typeOf(other.items[i]) == type && earlier-- == 0) return i;
    }
    return std::nullopt;
}

}  // namespace

std::vector<const Item*> selectedItems(const Document& document, const Item& outline) {
    std::vector<const Item*> items;
    const auto add = [&](const Path& path) {
        if (const Item* item = outline.find(path); item != nullptr && item != &outline) items.push_back(item);
    };
    add(document.selection());
    for (const Path& path : document.alsoSelected()) add(path);
    return items;
}

std::vector<const Item*> outermostSelected(const Document& document, const Item& outline) {
    const std::vector<const Item*> all = selectedItems(document, outline);
    std::vector<const Item*> outermost = all;
    std::erase_if(outermost, [&all](const Item* item) {
        return std::ranges::any_of(
            all, [item](const Item* each) { return each != item && item->path.isWithin(each->path); });
    });
    return outermost;
}

void toggleSelected(Document& document, const Path& item) {
    std::vector<Path> all = document.alsoSelected();
    all.push_back(document.selection());
    if (std::erase(all, item) == 0) all.push_back(item);
    std::erase(all, Path());
    document.select(all.empty() ? Path() : all.back(), all);
}

Status removeSelected(Document& document) {
    return forEachSelected(document, "Delete", [&document](const Path& path) { return remove(document, path); });
}

Status duplicateSelected(Document& document) {
    std::vector<Path> copies;
    Status status = forEachSelected(document, "Duplicate", [&](const Path& path) {
        Status made = duplicate(document, path);
        if (!made) return made;
        // The new copy has moved the later ones of its list down.
        const Path& copy = document.selection();
        const std::size_t depth = copy.steps.size() - 1;
        for (Path& later : copies) {
            if (later.isWithin(copy.parent())) later.steps[depth] = std::to_string(std::stoul(later.steps[depth]) + 1);
        }
        copies.push_back(copy);
        return made;
    });
    if (!copies.empty()) document.select(copies.back(), copies);
    return status;
}

std::optional<Path> counterpartOf(const Data& tree, const Path& path, const Path& own, const Path& other) {
    if (!path.isWithin(own)) return std::nullopt;
    Path mine = own;
    Path theirs = other;
    for (const std::string& step : std::span(path.steps).subspan(own.steps.size())) {
        const Data* list = find(tree, mine);
        const Data* otherList = find(tree, theirs);
        if (step != "type" && textAt(tree, mine / "type") != textAt(tree, theirs / "type")) return std::nullopt;
        mine = mine / step;
        if (list == nullptr || !list->isList()) {
            theirs = theirs / step;
            continue;
        }
        if (otherList == nullptr || !otherList->isList() || find(tree, mine) == nullptr) return std::nullopt;
        const std::optional<std::size_t> index = counterpartIn(*list, mine.index(), *otherList);
        if (!index) return std::nullopt;
        theirs = theirs / *index;
    }
    return theirs;
}

Data withSameChange(const Data& other, const Data& before, const Data& after) {
    const auto fits = [&after](const Data& data) {
        return data.isList() && data.items.size() == after.items.size() &&
               std::ranges::all_of(data.items, &Data::isScalar);
    };
    if (!fits(other) || !fits(before) || !fits(after)) return after;
    Data changed = other;
    for (std::size_t i = 0; i < after.items.size(); i++) {
        if (before.items[i].text != after.items[i].text) changed.items[i].text = after.items[i].text;
    }
    return changed;
}

}  // namespace mote::editor
