#include "commands.h"

#include <algorithm>

#include "disk.h"
#include "keyframes.h"
#include "scalar_text.h"
#include "yaml.h"

namespace mote::editor {
namespace {

constexpr std::string_view newEmitter =
    "{name: emitter, emission: {rate: 30}, shape: {type: cone, angle: 15}, start: {lifetime: [1, 1.5], speed: [1, "
    "1.5], "
    "size: 0.2}, affectors: [{type: fade_over_life}]}";

Status refusal(std::string message) { return Diagnostic{.message = std::move(message)}; }

Item outlineOf(const Document& document) { return outlineOf(*document.tree(), document.kind(), ""); }

/// The item at `path`, or the top item if there is none.
Item itemAt(const Document& document, const Path& path) {
    const Item top = outlineOf(document);
    const Item* item = top.find(path);
    return item != nullptr ? *item : top;
}

void step(Document& document, const std::string& name, const std::function<void(Data&)>& change) {
    document.endGesture();
    document.edit(name, change);
    document.endGesture();
}

/// `name` if it isn't taken, or else `name` ending in the first number that is free.
std::string freeName(const std::vector<std::string>& taken, const std::string& name) {
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    std::string free = name;
    for (int number = 2; std::find(taken.begin(), taken.end(), free) != taken.end(); number++)
        free = stem + std::to_string(number);
    return free;
}

template <class Visit>
void forEachLinkList(std::vector<Data>& parts, Visit visit) {
    for (Data& part : parts) {
        Data* links = find(part, Path() / "sub_emitters");
        if (links == nullptr || links->items.empty()) continue;
        visit(links->items);
        if (links->items.empty()) erase(part, Path() / "sub_emitters");
    }
}

void unlink(std::vector<Data>& parts, const std::string& name) {
    forEachLinkList(parts, [&name](std::vector<Data>& links) {
        std::erase_if(links, [&name](const Data& link) { return textAt(link, Path() / "emitter") == name; });
    });
}

/// Inserts and selects `item`: behind `after` if that is in the list, and else at the list's end.
void insert(Document& document, Data& tree, const Path& list, const Path& after, Data item) {
    std::vector<Data>& items = listAt(tree, list);
    const std::size_t place = !after.steps.empty() && after.parent() == list ? after.index() + 1 : items.size();
    items.insert(items.begin() + static_cast<std::ptrdiff_t>(place), std::move(item));
    document.select(list / place);
}

Status addNode(Document& document, const std::string& name, Data node, bool mayGoInside = true) {
    if (document.kind() != FileKind::Scene) return refusal("only a scene can hold that; File > New > Scene makes one");
    Item beside = itemAt(document, document.selection());
    if (beside.isPart()) beside = itemAt(document, beside.node);
    const Path list = beside.kind == Item::Kind::Top
                          ? Path() / "nodes"
                          : (mayGoInside && beside.type == "group" ? beside.path / "children" : beside.path.parent());
    step(document, name, [&](Data& tree) { insert(document, tree, list, beside.path, std::move(node)); });
    return {};
}

Status addPart(Document& document, const std::string& name, Data part) {
    if (document.kind() == FileKind::Emitter)
        return refusal("an emitter file holds one emitter; save it as an .effect.yaml to add more");
    const Item beside = itemAt(document, document.selection());
    if (!beside.effect || beside.type == "emitter" ||
        (beside.isPart() && itemAt(document, beside.node).type == "emitter")) {
        erase(part, Path() / "sub_emitters");
        Data node =
            dataOf("{type: effect}").set("name", Data::scalar(partNames(Data::list({part})).front() + " effect"));
        listAt(node, Path() / "effect" / "emitters").push_back(std::move(part));
        Status added = addNode(document, name, std::move(node));
        document.select(document.selection() / "effect" / "emitters" / 0);
        return added;
    }
    const Path list = beside.effect.value() / "emitters";
    step(document, name, [&](Data& tree) {
        const std::vector<std::string> taken = partNames(Data::list(listAt(tree, list)));
        put(part, Path() / "name", Data::scalar(freeName(taken, partNames(Data::list({part})).front())));
        // Links to what this effect doesn't have would only be errors.
        if (Data* links = find(part, Path() / "sub_emitters")) {
            std::erase_if(links->items, [&taken](const Data& link) {
                return std::count(taken.begin(), taken.end(), textAt(link, Path() / "emitter")) == 0;
            });
        }
        insert(document, tree, list, beside.path, std::move(part));
    });
    return {};
}

/// Adds `part`, and declares those of `parameters` that the effect lacks.
Status addPartWithParameters(Document& document, const std::string& name, const Data& part, const Data& parameters) {
    Status added;
    document.asOneStep(name, [&] {
        added = addPart(document, name, part);
        if (!added) return;
        document.edit(name, [&](Data& tree) {
            const Path declared = document.selection().parent().parent() / "parameters";
            for (const Data& parameter : parameters.items) {
                if (find(tree, declared / parameter.key) == nullptr) put(tree, declared / parameter.key, parameter);
            }
        });
    });
    return added;
}

/// The default sub-emitter entry for `child`. An emitter with a rate over distance is attached to its parent. Any other
/// starts where its parent dies, with a count unless it has bursts or is a nested effect.
Data usualLinkTo(const Data& child) {
    if (find(child, Path() / "emission" / "rate_over_distance") != nullptr) return dataOf("{when: attached}");
    const bool playsOnce = child.find("file") != nullptr || find(child, Path() / "emission" / "bursts") != nullptr;
    return dataOf(playsOnce ? "{when: death}" : "{when: death, emitter: '', count: 5}");
}

Status relink(Document& document, const Item& item, const Item& parent) {
    if (item.effect != parent.effect || document.kind() == FileKind::Emitter)
        return refusal("an emitter stays in its effect; copy and paste it to another");
    if (parent.kind == Item::Kind::Nested) return refusal("only an emitter of this file can set another off");
    step(document, "Reparent", [&](Data& tree) {
        std::vector<Data>& parts = listAt(tree, item.path.parent());
        Data link = usualLinkTo(*find(tree, item.path));
        forEachLinkList(parts, [&](const std::vector<Data>& links) {
            for (const Data& known : links) {
                if (textAt(known, Path() / "emitter") == item.label) link = known;
            }
        });
        unlink(parts, item.label);
        if (!parent.isPart()) return;
        put(link, Path() / "emitter", Data::scalar(item.label));
        put(tree, item.path / "name", Data::scalar(item.label));
        listAt(tree, parent.path / "sub_emitters").push_back(link);
    });
    document.select(item.path);
    return {};
}

/// What `path` becomes once the item at `removed` has left its list.
Path afterRemoving(Path path, const Path& removed) {
    const std::size_t depth = removed.steps.size() - 1;
    if (path.steps.size() > depth && path.isWithin(removed.parent()) && std::stoul(path.steps[depth]) > removed.index())
        path.steps[depth] = std::to_string(std::stoul(path.steps[depth]) - 1);
    return path;
}

void takeOut(Data& tree, const Path& path) {
    erase(tree, path);
    if (path.parent().last() == "children" && listAt(tree, path.parent()).empty()) erase(tree, path.parent());
}

void renameReferences(Data& data, const std::string& from, const std::string& to) {
    if ((data.key == "param" || data.key == "over") && data.text == from) data.text = to;
    if (data.text.starts_with('$') && data.text.substr(1) == from) data.text.replace(1, from.size(), to);
    for (Data& item : data.items) renameReferences(item, from, to);
}

/// Adds to `used` the entries of `declared` that `data` refers to.
void findReferences(const Data& data, const Data& declared, Data& used) {
    const std::string name =
        data.text.starts_with('$') ? data.text.substr(1) : (data.key == "param" || data.key == "over" ? data.text : "");
    if (const Data* parameter = declared.find(name)) put(used, Path() / name, *parameter);
    for (const Data& item : data.items) findReferences(item, declared, used);
}

/// Makes the paths in `data` absolute.
void makePathsAbsolute(Data& data, const Document& document) { rebase(data, document.path().parent_path(), {}); }

void makePathsRelative(Data& data, const std::filesystem::path& folder) {
    for (Data& item : data.items) makePathsRelative(item, folder);
    const std::filesystem::path path = detail::fromUtf8(data.text.find('\n') == std::string::npos ? data.text : "");
    if (path.is_absolute()) data.text = detail::toUtf8(path.lexically_proximate(folder));
}

}  // namespace

Status add(Document& document, Addition addition) {
    if (addition == Addition::Emitter) return addPart(document, "Add emitter", dataOf(newEmitter));
    constexpr std::array<std::string_view, 8> nodes{
        "{type: group, name: group}",
        "{type: mesh, name: cube, mesh: 'builtin:cube', position: [0, 0.5, 0], color: '#a0a4b0'}",
        "{type: mesh, name: sphere, mesh: 'builtin:sphere', position: [0, 0.5, 0], color: '#a0a4b0'}",
        "{type: mesh, name: plane, mesh: 'builtin:plane', position: [0, 0.01, 0], scale: [4, 1, 4], color: '#a0a4b0'}",
        "{type: light, name: light, position: [0, 2, 0], intensity: 2}",
        "{type: camera, name: camera, position: [0, 1.5, 4]}",
        "{type: collider, name: collider, position: [0, 0.5, 0], collider: {type: sphere}}",
        "{type: force_field, name: wind, position: [0, 1, 0]}"};
    const Data node = dataOf(nodes.at(static_cast<std::size_t>(addition) - 1));
    return addNode(document, std::string("Add ").append(textAt(node, Path() / "name")), node);
}

Status add(Document& document, const EmitterTemplate& start) {
    return addPartWithParameters(document, "Add emitter", dataOf(start.yaml), dataOf(start.parameters));
}

Status addModel(Document& document, const std::filesystem::path& file) {
    const bool isMesh = detail::sameWord(detail::toUtf8(file.extension()), ".obj");
    Data added = dataOf(isMesh ? "{type: mesh}" : "{type: model}");
    added.set("name", Data::scalar(detail::toUtf8(file.stem())));
    added.set(isMesh ? "mesh" : "file", Data::scalar(detail::toUtf8(detail::absolutePath(file))));
    makePathsRelative(added, document.path().parent_path());
    return addNode(document, "Add model", added);
}

Status addBuiltinMesh(Document& document, std::string_view name) {
    Data added = dataOf("{type: mesh}");
    added.set("name", Data::scalar(std::string(name))).set("mesh", Data::scalar(std::string("builtin:").append(name)));
    return addNode(document, "Add mesh", added.set("color", Data::scalar("#a0a4b0")));
}

Status addBelow(Document& document, const Path& parent, const std::function<Status()>& command) {
    Status status;
    document.asOneStep("Add", [&] {
        const Item holder = itemAt(document, parent);
        document.select(holder.path);
        status = command();
        if (!status || holder.kind == Item::Kind::Top) return;
        const Item added = itemAt(document, document.selection());
        const Path moved = added.isPart() && !holder.isPart() ? added.node : added.path;
        if (moved == holder.path || (holder.isPart() && !added.isPart())) return;
        const Data keys = *find(*document.tree(), moved);
        status = reparent(document, moved, holder.path);
        // `reparent` keeps the world transform, but a new node should start at its parent, so its own keys are put
        // back.
        if (status && !holder.isPart())
            document.edit("Add", [&](Data& tree) { put(tree, document.selection(), keys); });
    });
    return status;
}

Status addAt(Document& document, glm::vec3 place, const std::function<Status()>& command) {
    if (document.kind() != FileKind::Scene) return command();
    Status status;
    document.asOneStep("Add", [&] {
        document.select({});
        status = command();
        if (!status) return;
        const Item added = itemAt(document, document.selection());
        document.edit("Add", [&](Data& tree) {
            put(tree, (added.isPart() ? added.node : added.path) / "position", dataOfVector(place, 100));
        });
    });
    return status;
}

Status addEffect(Document& document, const std::filesystem::path& file) {
    if (detail::absolutePath(file) == document.path()) return refusal("an effect can't hold itself");
    Data added = document.kind() == FileKind::Scene ? dataOf("{type: effect}") : Data::map();
    added.set("file", Data::scalar(detail::toUtf8(detail::absolutePath(file))));
    makePathsRelative(added, document.path().parent_path());
    return document.kind() == FileKind::Scene ? addNode(document, "Add effect", added)
                                              : addPart(document, "Add effect", added);
}

Status rename(Document& document, const Path& path, const std::string& name) {
    const Item item = itemAt(document, path);
    if (item.kind == Item::Kind::Top) return refusal("File > Save as gives it another name");
    if (name == item.label) return {};
    const bool hasSiblings = item.isPart() && path != onlyEmitter();
    const std::vector<std::string> taken =
        hasSiblings ? partNames(*find(*document.tree(), path.parent())) : std::vector<std::string>();
    if (item.isPart() && (name.empty() || name.find('/') != std::string::npos))
        return refusal("an emitter needs a name, without '/'");
    if (std::count(taken.begin(), taken.end(), name) > 0)
        return refusal(std::string("there already is an emitter called ").append(detail::quote(name)));
    step(document, "Rename", [&](Data& tree) {
        put(tree, item.keys() / "name", Data::scalar(name));
        if (!hasSiblings) return;
        forEachLinkList(listAt(tree, path.parent()), [&](std::vector<Data>& links) {
            for (Data& link : links) {
                if (textAt(link, Path() / "emitter") == item.label) put(link, Path() / "emitter", Data::scalar(name));
            }
        });
    });
    return {};
}

Status remove(Document& document, const Path& path) {
    const Item item = itemAt(document, path);
    if (item.keys().steps.empty()) return refusal("that is the file itself");
    step(document, "Delete", [&](Data& tree) {
        if (item.isPart()) unlink(listAt(tree, path.parent()), item.label);
        takeOut(tree, path);
        document.select(item.isPart() ? item.node : Path());
    });
    return {};
}

Status duplicate(Document& document, const Path& path) {
    const Item item = itemAt(document, path);
    if (item.kind == Item::Kind::Top) return refusal("that is the file itself");
    document.select(path);
    Data twin = *find(*document.tree(), item.keys());
    if (item.isPart()) put(twin, Path() / "name", Data::scalar(item.label));
    return item.isPart() ? addPart(document, "Duplicate", twin) : addNode(document, "Duplicate", twin, false);
}

std::string copy(const Document& document, const Path& path) {
    const Item item = itemAt(document, path);
    if (item.kind == Item::Kind::Top) return {};
    Data copied = *find(*document.tree(), item.keys());
    for (const std::string_view key : {"version", "seed", "parameters"}) {
        if (path == onlyEmitter()) erase(copied, Path() / key);
    }
    Data whole = Data::map();
    const Data* declared = item.isPart() ? find(*document.tree(), item.effect.value() / "parameters") : nullptr;
    Data used = Data::map();
    if (declared != nullptr) findReferences(copied, *declared, used);
    if (!used.items.empty()) whole.set("parameters", used);
    makePathsAbsolute(copied, document);
    return detail::formatYaml(whole.set(item.isPart() ? "emitters" : "nodes", Data::list({copied})));
}

Status paste(Document& document, const std::string& copied) {
    Data whole = dataOf(copied);
    makePathsRelative(whole, document.path().parent_path());
    if (const Data* node = find(whole, Path() / "nodes" / 0); node != nullptr && node->isMap())
        return addNode(document, "Paste", *node);
    const Data* part = find(whole, Path() / "emitters" / 0);
    if (part == nullptr || !part->isMap()) return refusal("the clipboard holds no emitter or node");
    const Data* used = whole.find("parameters");
    return addPartWithParameters(document, "Paste", *part, used != nullptr ? *used : Data());
}

std::string copyValue(const Document& document, std::string_view key, const Data& value) {
    Data whole = Data::map();
    whole.set(key, value);
    makePathsAbsolute(whole, document);
    return detail::formatYaml(whole);
}

Data pastedValue(const Document& document, const std::string& copied) {
    Data whole = dataOf(copied);
    if (!whole.isMap() || whole.items.size() != 1) return {};
    makePathsRelative(whole, document.path().parent_path());
    return whole.items.front();
}

Status reparent(Document& document, const Path& path, const Path& parentPath) {
    const Item item = itemAt(document, path);
    const Item parent = itemAt(document, parentPath);
    if (item.find(parent.path) != nullptr) return refusal("nothing can go below itself");
    if (item.isPart()) return relink(document, item, parent);
    if (parent.isPart()) return refusal("a node can't go below an emitter");
    const Path list = parent.path / (parent.kind == Item::Kind::Top ? "nodes" : "children");
    if (list == path.parent()) return {};
    const std::shared_ptr<const Data> before = document.tree();
    const glm::mat4 holder = worldTransformOf(*before, parent.path);
    Data node = *find(*before, path);
    if (std::abs(glm::determinant(holder)) > 1e-18F) {
        Placement::of(glm::inverse(holder) * worldTransformOf(*before, path))
            .write(node, Placement::of(node, holder), false);
        if (holder != parentTransformOf(*before, path))
            transformKeyframes(node, glm::inverse(holder) * parentTransformOf(*before, path));
    }
    step(document, "Reparent", [&](Data& tree) {
        takeOut(tree, path);
        insert(document, tree, afterRemoving(list, path), {}, std::move(node));
    });
    return {};
}

void reorder(Document& document, const Path& item, std::size_t place) {
    step(document, "Reorder", [&](Data& tree) {
        std::vector<Data>& items = listAt(tree, item.parent());
        if (item.index() >= items.size() || place >= items.size()) return;
        Data moved = items[item.index()];
        erase(tree, item);
        items.insert(items.begin() + static_cast<std::ptrdiff_t>(place), std::move(moved));
        if (document.selection() == item) document.select(item.parent() / place);
    });
}

Status embed(Document& document, const Path& node) {
    const Result<Document> source =
        Document::open(document.path().parent_path() / detail::fromUtf8(textAt(*document.tree(), node / "file")));
    if (!source) return source.diagnostics();
    Data effect = dataOf(detail::formatYaml(asKind(*source.value().tree(), source.value().kind(), FileKind::Effect)));
    erase(effect, Path() / "version");
    rebase(effect, source.value().path().parent_path(), document.path().parent_path());
    const std::string label = itemAt(document, node).label;
    step(document, "Embed", [&](Data& tree) {
        put(tree, node / "name", Data::scalar(label));
        erase(tree, node / "file");
        put(tree, node / "effect", effect);
    });
    return {};
}

void renameParameter(Document& document, const Path& effect, const std::string& from, const std::string& to) {
    step(document, "Rename parameter", [&](Data& tree) {
        Data* parameter = find(tree, effect / "parameters" / from);
        if (parameter == nullptr || to.empty() || find(tree, effect / "parameters" / to) != nullptr) return;
        parameter->key = to;
        renameReferences(*find(tree, effect), from, to);
    });
}

}  // namespace mote::editor
