#include <fmt/format.h>

#include <algorithm>

#include "document/keyframes.h"
#include "document/selection.h"
#include "form.h"

// Writing a field back to each selected item.
namespace mote::editor {

Form::Form(Workspace& workspace, const Item& item) : workspace_(workspace), item_(item) {
    if (item.kind == Item::Kind::Node && item.effect) optionals_.push_back(*item.effect);
    if (workspace.document.alsoSelected().empty()) return;
    for (const Item* other : selectedItems(workspace.document, workspace.outline)) {
        if (other != &item && other->kind == item.kind && other->type == item.type) others_.push_back(other->keys());
    }
}

std::vector<Path> Form::targetsOf(const Path& path) const {
    std::vector<Path> targets{path};
    for (const Path& other : others_) {
        const auto lacks = [&](const Path& record) {
            const std::optional<Path> theirs = counterpartOf(*workspace_.tree, record, item_.keys(), other);
            return path.isWithin(record) && (!theirs || dataAt(*theirs) == nullptr);
        };
        const std::optional<Path> target = counterpartOf(*workspace_.tree, path, item_.keys(), other);
        if (target && std::ranges::none_of(optionals_, lacks)) targets.push_back(*target);
    }
    return targets;
}

void Form::editEach(const std::string& name, const Path& path, const std::function<void(Data&, const Path&)>& change) {
    workspace_.document.edit(name, [&](Data& tree) {
        for (const Path& target : targetsOf(path)) change(tree, target);
    });
}

bool Form::differsInOthers(const Path& path) const {
    if (others_.empty()) return false;
    const auto valueAt = [this](const Path& place) { return dataAt(place) != nullptr ? dataAt(place) : &default_; };
    return std::ranges::any_of(targetsOf(path),
                               [&](const Path& target) { return !isSame(*valueAt(target), *valueAt(path)); });
}

void Form::set(const Path& path, Data value) {
    const bool isIndex = !path.last().empty() && path.last().front() <= '9';
    const auto valueAt = [this](const Path& place) { return dataAt(place) != nullptr ? *dataAt(place) : default_; };
    editEach(fmt::format("Change {}", isIndex ? path.parent().last() : path.last()), path,
             [&](Data& tree, const Path& target) {
                 for (const auto& [outer, type] : types_) {
                     Path record = target;
                     record.steps.resize(target.steps.size() + outer.steps.size() - path.steps.size());
                     if (find(tree, record / "type") == nullptr)
                         put(tree, record / "type", Data::scalar(std::string(type)));
                 }
                 const Data own = target == path ? value : withSameChange(valueAt(target), valueAt(path), value);
                 const std::optional<Channel> channel = channelOf(path.last());
                 const bool isOfNode = item_.kind == Item::Kind::Node && path.parent() == item_.path;
                 if (!isOfNode || !channel || !isKeyed(*find(tree, target.parent()), *channel))
                     return void(put(tree, target, own));
                 workspace_.preview.setPaused(true);
                 const Placement placement = Placement::of(Data::map().set(path.last(), own), glm::mat4(1));
                 putKeyframe(*find(tree, target.parent()), *channel, workspace_.preview.time(), placement,
                             glm::mat4(1));
             });
}

void Form::reset(const Path& path) { editEach(fmt::format("Reset {}", path.last()), path, erase); }

void Form::setText(const Path& path, const std::string& text) {
    if (text.empty()) return reset(path);
    set(path, Data::scalar(text));
}

void Form::setEnabled(const Path& owner, bool isEnabled) { setText(owner / "enabled", isEnabled ? "" : "false"); }

}  // namespace mote::editor
