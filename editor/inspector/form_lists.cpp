#include <fmt/format.h>

#include <algorithm>

#include "component_access.h"
#include "document/letter_case.h"
#include "effect_links.h"
#include "form.h"
#include "scalar_text.h"

// Lists of affectors, bursts, sub-emitters and colliders, and the drop-down lists of types and names.
namespace mote::editor {
namespace {

using detail::typeOf;

struct Offer {
    std::string type;
    std::string help{};
};

std::vector<Offer> offersFor(const FieldType& type, const Registry& registry) {
    if (&type == &typeOf<Collider>()) return {{"plane"}, {"sphere"}, {"box"}, {"capsule"}, {"mesh"}};
    using detail::ComponentAccess;
    ComponentAccess::Family family;
    if (&type == &typeOf<Affector>()) family = ComponentAccess::affectors(registry);
    if (&type == &typeOf<Shape>()) family = ComponentAccess::shapes(registry);
    if (&type == &typeOf<Spawner>()) family = ComponentAccess::spawners(registry);
    std::vector<Offer> offers;
    for (const detail::ComponentType* each : family) {
        std::string help(each->help.substr(0, each->help.find(" It needs [")));
        std::erase(help, '`');
        offers.push_back({std::string(each->name), help});
    }
    return offers;
}

/// A record of this type, with the starting values of its fields.
Data starterFor(const std::string& name, const FieldInfo& list, const Workspace& workspace) {
    Data data = Data::map().set("type", Data::scalar(name));
    const std::size_t count = list.type->size(list.member);
    list.type->resize(list.member, count + 1);
    void* record = list.type->at(list.member, count);
    readLeniently(workspace.document, data, record, *list.type->item, &workspace.settings.registry);
    for (const FieldInfo& field : detail::describe(record, *list.type->item).fields) {
        if (!field.starter.empty()) data.set(field.key, dataOf(field.starter));
    }
    list.type->resize(list.member, count);
    return data;
}

/// The key with which a record names another emitter, as a sub-emitter does. Empty if the record has none.
std::string_view emitterKeyOf(const detail::Description& description) {
    const auto field = std::ranges::find(description.fields, FieldRole::EmitterName, &FieldInfo::role);
    return field != description.fields.end() ? field->key : std::string_view();
}

/// "Burst" for an item of `bursts`. A plural in -es has no simple singular, and gives "Item".
std::string itemTitleOf(std::string_view listKey) {
    const bool isSimplePlural = listKey.ends_with('s') && !listKey.ends_with("es");
    return isSimplePlural ? titleOf(listKey.substr(0, listKey.size() - 1)) : "Item";
}

/// The heading of the list item at `path`: its type, or the emitter that it names with its choices, or else its
/// name or number.
std::string cardTitleOf(const void* record, const FieldType& type, const Data& tree, const Path& path) {
    if (type.typeName != nullptr) return titleOf(textAt(tree, path / "type"));
    const detail::Description description = detail::describe(record, type);
    if (const std::string_view key = emitterKeyOf(description); !key.empty()) {
        std::string title = textAt(tree, path / key);
        for (const FieldInfo& field : description.fields) {
            if (field.type->kind == FieldType::Kind::Choice)
                title.append(", ").append(field.type->names[field.type->chosen(field.member)]);
        }
        return title;
    }
    const std::string name = textAt(tree, path / "name");
    return fmt::format("{} {}", itemTitleOf(path.parent().last()),
                       name.empty() ? std::to_string(path.index() + 1) : name);
}

bool matches(const Offer& offer, const std::string& wanted) {
    return searchForm(fmt::format("{} {}", offer.type, offer.help)).find(searchForm(wanted)) != std::string::npos;
}

/// Fills the open popup with a search field and the matching types. Returns the type that is chosen.
std::optional<std::string> search(std::vector<Offer> offers) {
    std::string& typed = Gui::current().typed;
    if (ImGui::IsWindowAppearing()) {
        typed.clear();
        ImGui::SetKeyboardFocusHere();
    }
    std::string shown = typed;
    textField("search", shown, em(17), "Search");
    std::erase_if(offers, [&typed](const Offer& offer) { return !matches(offer, typed); });
    std::stable_partition(offers.begin(), offers.end(),
                          [&typed](const Offer& offer) { return matches({offer.type}, typed); });
    if (offers.empty()) ImGui::TextDisabled("There is none.");
    std::optional<std::string> chosen;
    for (const Offer& offer : offers) {
        if (menuItem(titleOf(offer.type)) || (!chosen && Gui::current().wasPressed('\r'))) chosen = offer.type;
        tooltip(offer.help);
    }
    if (chosen) ImGui::CloseCurrentPopup();
    return chosen;
}

}  // namespace

void Form::typeChoice(void* record, const FieldType& type, const Path& path) {
    const std::vector<Offer> offers = offersFor(type, workspace_.settings.registry);
    std::vector<std::string> labels;
    std::size_t chosen = 0;
    for (const Offer& offer : offers) {
        if (offer.type == type.typeName(record)) chosen = labels.size();
        labels.push_back(titleOf(offer.type));
    }
    label("Type", {.key = "type", .help = offers.at(chosen).help}, path / "type", false);
    if (!choice(nameOf(path / "type"), chosen, labels, restOfLine())) return;
    // Keep only the keys that the new type has too.
    Data data = dataAt(path) != nullptr && dataAt(path)->isMap() ? *dataAt(path) : Data::map();
    put(data, Path() / "type", Data::scalar(offers[chosen].type));
    const std::shared_ptr<void> other = type.defaults(record);
    readLeniently(workspace_.document, data, other.get(), type, &std::as_const(workspace_.settings.registry));
    const detail::Description description = detail::describe(other.get(), type);
    std::erase_if(data.items, [&description](const Data& item) {
        return item.key != "type" &&
               std::none_of(description.fields.begin(), description.fields.end(),
                            [&item](const FieldInfo& each) { return detail::sameWord(each.key, item.key); });
    });
    set(path, data);
}

std::vector<std::string> Form::otherEmitters() const {
    const Data* parts = item_.path == onlyEmitter() ? nullptr : dataAt(item_.path.parent());
    std::vector<std::string> names = parts != nullptr ? partNames(*parts) : std::vector<std::string>();
    std::erase(names, item_.label);
    return names;
}

void Form::linkChoice(const Path& path, float width) {
    const std::vector<std::string> names = otherEmitters();
    auto chosen =
        static_cast<std::size_t>(std::find(names.begin(), names.end(), textAt(*workspace_.tree, path)) - names.begin());
    if (choice(nameOf(path), chosen, names, width)) set(path, Data::scalar(names[chosen]));
}

bool Form::modelChoice(bool isBone, const Path& path, float width) {
    const Node* node = item_.kind == Item::Kind::Node ? workspace_.preview.nodeAt(item_.path) : nullptr;
    // A node plays its own clip. Its bone is one of its parent's, and its cues follow the nearest model above it.
    if (node != nullptr && path != item_.path / "clip") node = isBone ? node->parent() : detail::modelAbove(*node);
    const auto* model = dynamic_cast<const ModelNode*>(node);
    if (model == nullptr) return false;
    std::vector<std::string> names{"None"};
    for (const std::string_view name : isBone ? model->model().bones() : model->model().clips())
        names.emplace_back(name);
    const std::string own = textAt(*workspace_.tree, path);
    auto chosen =
        own.empty() ? 0 : static_cast<std::size_t>(std::find(names.begin() + 1, names.end(), own) - names.begin());
    if (!choice(nameOf(path), chosen, names, width)) return true;
    if (chosen == 0) {
        reset(path);
    } else {
        set(path, Data::scalar(names[chosen]));
    }
    // A node that is first attached to a bone loses its own position, so that it sits on that bone.
    if (isBone && chosen > 0 && own.empty()) editEach("Change bone", path.parent() / "position", erase);
    return true;
}

void Form::addButton(const FieldInfo& field, const Path& path) {
    const FieldType& item = *field.type->item;
    const std::string name = nameOf(path) + "/add";
    std::optional<Data> added;
    std::string_view emitterKey;
    if (iconButton(Icon::Plus, name, "Add an item", theme::accent)) {
        if (item.typeName != nullptr) ImGui::OpenPopup(name.c_str());
        if (item.typeName == nullptr) {
            const std::size_t count = field.type->size(field.member);
            field.type->resize(field.member, count + 1);
            const void* blank = field.type->at(field.member, count);
            added = written(blank, item);
            if (item.kind == FieldType::Kind::Record) emitterKey = emitterKeyOf(detail::describe(blank, item));
            field.type->resize(field.member, count);
        }
    }
    if (ImGui::BeginPopup(name.c_str())) {
        if (const std::optional<std::string> type = search(offersFor(item, workspace_.settings.registry)))
            added = starterFor(*type, field, workspace_);
        ImGui::EndPopup();
    }
    if (!added) return;
    if (item.typeName == nullptr && !field.starter.empty()) added = dataOf(field.starter).items.at(0);
    if (!emitterKey.empty()) {
        const std::vector<std::string> names = otherEmitters();
        if (names.empty())
            return workspace_.say("A sub-emitter is another emitter of this effect, so add one first.",
                                  Severity::Error);
        put(*added, Path() / emitterKey, Data::scalar(names.back()));
    }
    flag(path / field.type->size(field.member), "new") = true;
    workspace_.document.endGesture();
    if (dataAt(path) == nullptr && others_.empty()) return set(path, Data::list({*added}));
    editEach(fmt::format("Change {}", field.key), path,
             [&added](Data& tree, const Path& target) { listAt(tree, target).push_back(*added); });
}

void Form::list(const FieldInfo& field, const Path& path) {
    const FieldType& type = *field.type;
    addButton(field, path);
    problemsAt(dataAt(path), false);
    for (std::size_t i = 0; i < type.size(field.member); i++) {
        if (!isFound(type.at(field.member, i), *type.item, path / i)) continue;
        if (type.item->kind == FieldType::Kind::Record) {
            card(type.at(field.member, i), *type.item, path / i, type.size(field.member));
            continue;
        }
        ImGui::Indent();
        label(std::to_string(i + 1), field, path / i);
        leaf(field, type.at(field.member, i), *type.item, path / i, restOfLine());
        problemsAt(dataAt(path / i), true);
        ImGui::Unindent();
    }
}

void Form::card(void* record, const FieldType& type, const Path& path, std::size_t count) {
    const std::string name = nameOf(path);
    auto* affector = &type == &typeOf<Affector>() ? static_cast<Affector*>(record) : nullptr;
    const std::string title = cardTitleOf(record, type, *workspace_.tree, path);
    const bool isOpen = header(title, name, true, false, iconWidth() * (affector != nullptr ? 2 : 1),
                               affector != nullptr && !affector->enabled);
    if (std::exchange(flag(path, "new"), false)) ImGui::SetScrollHereY(0.4F);
    const std::string kind = fmt::format("{:x}", std::hash<std::string>()(path.parent().text()));
    if (ImGui::BeginDragDropSource()) {
        const std::size_t index = path.index();
        ImGui::SetDragDropPayload(kind.c_str(), &index, sizeof(index));
        ImGui::TextUnformatted(title.c_str());
        ImGui::EndDragDropSource();
    }
    if (ImGui::BeginDragDropTarget()) {
        if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(kind.c_str()))
            reorder(workspace_.document, path.parent() / *static_cast<const std::size_t*>(payload->Data), path.index());
        ImGui::EndDragDropTarget();
    }
    if (affector != nullptr) {
        sameLineInner();
        if (checkbox(name + "/enabled", affector->enabled)) setEnabled(path, affector->enabled);
    }
    sameLineInner();
    if (iconButton(Icon::Dots, name + "/menu", "Copy, move or remove this item")) ImGui::OpenPopup(name.c_str());
    if (ImGui::BeginPopup(name.c_str())) {
        clipboardItems(path, Pasted::Items);
        if (menuItem("Move up", nullptr, false, path.index() > 0)) reorder(workspace_.document, path, path.index() - 1);
        if (menuItem("Move down", nullptr, false, path.index() + 1 < count))
            reorder(workspace_.document, path, path.index() + 1);
        if (menuItem("Remove"))
            editEach("Remove", path, [](Data& tree, const Path& target) {
                erase(tree, listAt(tree, target.parent()).size() > 1 ? target : target.parent());
            });
        ImGui::EndPopup();
    }
    if (!isOpen) return;
    ImGui::Indent();
    this->record(record, type, path);
    ImGui::Unindent();
}

}  // namespace mote::editor
