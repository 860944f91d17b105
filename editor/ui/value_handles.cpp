#include "value_handles.h"

#include "played_effect.h"
#include "records.h"
#include "scalar_text.h"
#include "widgets.h"

namespace mote::editor {
namespace {

/// Empty unless `data` is a number or a list of numbers.
std::vector<float> constantsOf(const Data& data) {
    std::vector<float> numbers;
    for (const Data& item : data.isList() ? std::span(data.items) : std::span(&data, 1)) {
        const std::optional<double> number = detail::parseNumber(item.text);
        if (!number) return {};
        numbers.push_back(static_cast<float>(*number));
    }
    return numbers;
}

/// Gathers the handles of one emitter. Ranges and curves have none.
class HandleFinder {
public:
    HandleFinder(const Workspace& workspace, const EmitterDef& emitter, const glm::mat4& effect, const glm::mat4& own)
        : workspace_(workspace), item_(workspace.selected()), effect_(effect), own_(own) {
        const Data offset = Data::scalar(textAt(*workspace.tree, item_.keys() / "offset"));
        if (offset.text.starts_with('$')) addPoint(Path() / "offset", offset, effect_);
        addShape(keysOf(emitter.shape));
        for (std::size_t i = 0; i < emitter.affectors.size(); i++) {
            if (emitter.affectors[i].enabled) addPoints(Path() / "affectors" / i, keysOf(emitter.affectors[i]));
        }
        if (emitter.render.beam) addPoints(Path() / "render" / "beam", keysOf(*emitter.render.beam));
    }

    std::vector<ValueHandle> handles;

private:
    /// The keys of a record that can matter here, defaults too.
    template <class Record>
    static Data keysOf(const Record& record) {
        constexpr std::array keys{"space",  "start",  "end",    "point", "center", "to",
                                  "points", "radius", "height", "size",  "radii",  "plane"};
        Data map = Data::map();
        for (const detail::FieldInfo& field : detail::describe(&record, typeOf<Record>()).fields) {
            if (std::ranges::count(keys, field.key) > 0)
                map.set(field.key, detail::Writer{}.write(field.member, *field.type));
        }
        return map;
    }

    [[nodiscard]] ValueHandle handleFor(const Path& inner, const Data& value, const glm::mat4& transform) const {
        ValueHandle handle{inner.text(), item_.keys(), value, transform, glm::vec3(0)};
        handle.path.steps.insert(handle.path.steps.end(), inner.steps.begin(), inner.steps.end());
        if (!value.text.starts_with('$') || !item_.effect) return handle;
        handle.path = *item_.effect / "parameters" / value.text.substr(1);
        if (find(*workspace_.tree, handle.path / "default") != nullptr) handle.path = handle.path / "default";
        if (const Data* declared = find(*workspace_.tree, handle.path)) handle.value = *declared;
        return handle;
    }

    void addPoint(const Path& inner, const Data& value, const glm::mat4& transform) {
        ValueHandle handle = handleFor(inner, value, transform);
        const std::vector<float> numbers = constantsOf(handle.value);
        if (numbers.size() != 3) return;
        handle.place = {numbers[0], numbers[1], numbers[2]};
        handles.push_back(std::move(handle));
    }

    void addPoints(const Path& inner, const Data& keys) {
        const std::string space = textAt(keys, Path() / "space");
        const glm::mat4 transform = space == "world" ? glm::mat4(1) : (space == "effect" ? effect_ : own_);
        for (const char* key : {"start", "end", "point", "center", "to"}) {
            if (const Data* value = keys.find(key)) addPoint(inner / key, *value, transform);
        }
        // Only a list that is written out has places to write to.
        const Data* points = find(*workspace_.tree, handleFor(inner / "points", {}, transform).path);
        for (std::size_t i = 0; points != nullptr && i < points->items.size(); i++)
            addPoint(inner / "points" / i, points->items[i], transform);
    }

    void addSize(const Data& keys, const char* key, const std::vector<int>& axes, float sizePerMetre) {
        const Data* value = keys.find(key);
        if (value == nullptr) return;
        const ValueHandle whole = handleFor(Path() / "shape" / key, *value, own_);
        const std::vector<float> numbers = constantsOf(whole.value);
        for (std::size_t i = 0; numbers.size() == axes.size() && i < axes.size(); i++) {
            // It would hide the handle that moves the emitter.
            if (numbers[i] == 0) continue;
            ValueHandle& handle = handles.emplace_back(whole);
            if (axes.size() > 1) handle.name += '/' + std::to_string(i);
            handle.axis = axes[i];
            handle.component = i;
            handle.sizePerMetre = sizePerMetre;
            handle.place[axes[i]] = numbers[i] / sizePerMetre;
        }
    }

    void addShape(const Data& keys) {
        addPoints(Path() / "shape", keys);
        addSize(keys, "radius", {0}, 1);
        addSize(keys, "height", {1}, 2);
        addSize(keys, "size", {0, 1, 2}, 2);
        addSize(keys, "radii", {0, textAt(keys, Path() / "plane") == "xy" ? 1 : 2}, 1);
    }

    const Workspace& workspace_;
    const Item& item_;
    glm::mat4 effect_;
    glm::mat4 own_;
};

std::vector<ValueHandle> handlesOf(const Workspace& workspace) {
    const Item& item = workspace.selected();
    const auto* node = dynamic_cast<const EffectNode*>(workspace.preview.nodeAt(item.path));
    // With errors, an older version is playing, whose lists may be others.
    if (item.kind != Item::Kind::Emitter || node == nullptr || !Status(workspace.preview.problems())) return {};
    const tools::PlayedEffect played(node->world(), node->handle());
    for (const detail::EmitterProgram& program : played.program().emitters) {
        if (program.name != item.label || program.isOverlay()) continue;
        const glm::mat4 own = node->worldTransform() * glm::mat4(program.placement.inEffect);
        if (std::abs(glm::determinant(own)) > 1e-18F)
            return HandleFinder(workspace, *program.definition, node->worldTransform(), own).handles;
    }
    return {};
}

Data draggedValue(const Sketch& sketch, const ValueHandle& handle, glm::vec2 from, glm::vec2 to) {
    const glm::vec3 place = handle.transform * glm::vec4(handle.place, 1);
    const glm::vec3 back = glm::inverse(sketch.view.view)[2];
    const auto onPlane = [&](glm::vec2 point) {
        const Ray ray = sketch.rayThrough(point);
        return ray.from + ray.way * (glm::dot(place - ray.from, back) / glm::dot(ray.way, back));
    };
    const auto written = [](float number) {
        return Data::scalar(
            detail::formatNumber(roundedTo(ImGui::GetIO().KeyCtrl ? std::round(number * 4) / 4 : number, 0.01)));
    };
    if (handle.axis < 0) {
        const glm::vec3 moved =
            handle.place + glm::inverse(glm::mat3(handle.transform)) * (onPlane(to) - onPlane(from));
        return Data::list({written(moved.x), written(moved.y), written(moved.z)});
    }
    // A size follows the mouse along its axis as that is seen, so an axis that points at the eye can't be dragged.
    const glm::vec3 axis = handle.transform[handle.axis];
    const glm::vec2 seen =
        (sketch.project(place + axis * 0.01F).value_or(from) - sketch.project(place).value_or(from)) * 100.0F;
    const float metres = glm::dot(seen, seen) > 1 ? glm::dot(to - from, seen) / glm::dot(seen, seen) : 0;
    Data value = handle.value;
    (value.isList() ? value.items[handle.component].text : value.text) =
        written(std::max((handle.place[handle.axis] + metres) * handle.sizePerMetre, 0.01F)).text;
    return value;
}

}  // namespace

bool ValueHandles::run(const Sketch& sketch, Workspace& workspace, bool mayGrab) {
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) drag_.reset();
    const glm::vec2 mouse = toGlm(ImGui::GetMousePos());
    bool isOnOne = drag_.has_value();
    for (const ValueHandle& handle : handlesOf(workspace)) {
        const std::optional<glm::vec2> point = sketch.project(handle.transform * glm::vec4(handle.place, 1));
        if (!point) continue;
        const bool isLit =
            drag_ ? drag_->handle.name == handle.name : mayGrab && !isOnOne && glm::distance(*point, mouse) < em(0.45F);
        ImGui::GetWindowDrawList()->AddCircleFilled(toIm(*point), em(isLit ? 0.45F : 0.34F), theme::well);
        ImGui::GetWindowDrawList()->AddCircleFilled(toIm(*point), em(isLit ? 0.35F : 0.24F),
                                                    isLit ? theme::white : theme::accent);
        landmark("dot/" + handle.name, *point);
        if (!isLit || drag_) continue;
        isOnOne = true;
        ImGui::SetTooltip("%s", handle.name.c_str());
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) drag_ = {handle, mouse};
    }
    if (drag_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
        const Data value = draggedValue(sketch, drag_->handle, drag_->mouse, mouse);
        workspace.document.edit("Change " + drag_->handle.name,
                                [&value, &path = drag_->handle.path](Data& tree) { put(tree, path, value); });
    }
    return isOnOne;
}

}  // namespace mote::editor
