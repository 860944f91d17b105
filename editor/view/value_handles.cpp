#include "value_handles.h"

#include "document/described.h"
#include "document/placement.h"
#include "item_geometry.h"
#include "played_effect.h"
#include "records.h"
#include "scalar_text.h"
#include "stable_math.h"
#include "widgets/widgets.h"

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
    HandleFinder(const EmitterDef& emitter, const glm::mat4& effect, const glm::mat4& own)
        : effect_(effect), own_(own) {
        forEachValue(&emitter, detail::typeOf<EmitterDef>(), {}, [&](const FoundValue& found) {
            const bool isOffset = emitter.varyingOffset && found.value == &*emitter.varyingOffset;
            const bool* isEnabled =
                found.field.role >= FieldRole::Point ? found.nearest<bool>(FieldRole::Header) : nullptr;
            if (isOffset || (isEnabled != nullptr && *isEnabled)) add(found, isOffset);
        });
    }

    /// The handles' paths are relative to the emitter, and their values may name parameters.
    std::vector<ValueHandle> handles;

private:
    [[nodiscard]] glm::mat4 spaceOf(const FoundValue& found) const {
        if (const auto* space = found.nearest<BeamSpace>())
            return *space == BeamSpace::World ? glm::mat4(1) : (*space == BeamSpace::Effect ? effect_ : own_);
        const auto* space = found.nearest<Space>();
        return space != nullptr && *space == Space::World ? glm::mat4(1) : own_;
    }

    void add(const FoundValue& found, bool isOffset) {
        const ValueHandle whole{found.path.text(), found.path, detail::Writer{}.write(found.value, found.type),
                                isOffset ? effect_ : spaceOf(found), glm::vec3(0)};
        const auto* plane = found.nearest<Plane>();
        std::vector<int> axes{-1};
        const FieldRole role = found.field.role;
        if (role == FieldRole::Radius) axes = {0};
        if (role == FieldRole::Radii) axes = {0, plane != nullptr && *plane == Plane::Xy ? 1 : 2};
        if (role == FieldRole::Height) axes = {1};
        if (role == FieldRole::Extents) axes = {0, 1, 2};
        for (std::size_t i = 0; i < axes.size(); i++) {
            ValueHandle& handle = handles.emplace_back(whole);
            if (axes.size() > 1) handle.name += '/' + std::to_string(i);
            handle.title = titleOf(found.title);
            handle.axis = axes[i];
            handle.component = i;
            handle.sizePerMetre = role == FieldRole::Height || role == FieldRole::Extents ? 2 : 1;
        }
    }

    glm::mat4 effect_;
    glm::mat4 own_;
};

/// Redirects a handle whose value is a parameter: to the node's value for that parameter, or else to the parameter's
/// default.
void resolveParameter(ValueHandle& handle, const Workspace& workspace, const tools::PlayedEffect& played) {
    const Item& item = workspace.selected();
    const std::string name = handle.value.text.substr(1);
    for (const Parameter& parameter : played.info.parameters) {
        if (parameter.name != name) continue;
        const glm::vec3 numbers = detail::toVec4(parameter.value);
        handle.value = dataOfVector(numbers, 1e4);
        if (detail::kindOf(parameter.value) == detail::ValueKind::Number)
            handle.value = Data(handle.value.items.front());
        if (detail::kindOf(parameter.value) == detail::ValueKind::Pair) handle.value.items.pop_back();
    }
    const Path argument = (item.isPart() ? item.node : item.path) / "parameters" / name;
    const bool isOfNode =
        workspace.document.kind() == FileKind::Scene && (!item.isPart() || find(*workspace.tree, argument) != nullptr);
    handle.path = isOfNode ? argument : item.effect.value_or(Path()) / "parameters" / name;
    if (find(*workspace.tree, handle.path / "default") != nullptr) handle.path = handle.path / "default";
    // A parameter that follows a node has no handle, since the user moves that node instead.
    if (find(*workspace.tree, handle.path / "node") != nullptr) handle.value = {};
    if (!item.isPart()) handle.name = name;
    handle.title = "Parameter " + name;
}

/// Sets the handle's `place` from its value. False if the value is no constant point or size.
bool findPlace(ValueHandle& handle) {
    const std::vector<float> numbers = constantsOf(handle.value);
    if (handle.axis < 0 && numbers.size() == 3) handle.place = {numbers[0], numbers[1], numbers[2]};
    if (handle.axis < 0) return numbers.size() == 3;
    // A size of 0 would hide the handle that moves the emitter.
    if (handle.component >= numbers.size() || numbers[handle.component] == 0) return false;
    handle.place[handle.axis] = numbers[handle.component] / handle.sizePerMetre;
    return true;
}

/// The selection's handles: all of an emitter's, or for a whole effect, those of the parameters that are points.
std::vector<ValueHandle> handlesOf(const Workspace& workspace) {
    const Item& item = workspace.selected();
    const auto* node = dynamic_cast<const EffectNode*>(workspace.preview.nodeAt(item.path));
    // With errors, an older version is playing, whose list indices may not match the document.
    if (item.kind == Item::Kind::Nested || node == nullptr || !Status(workspace.preview.problems())) return {};
    const tools::PlayedEffect played(node->world(), node->handle());
    if (!item.isPart() && played.info.parameters.empty()) return {};
    std::vector<ValueHandle> handles;
    for (const detail::EmitterProgram& program : played.program().emitters) {
        const bool isOwn = item.isPart() ? program.name == item.label : program.name.find('/') == std::string::npos;
        const glm::mat4 own = isOwn ? emitterTransform(*node, played, program) : glm::mat4(0);
        if (program.isOverlay() || !(std::abs(glm::determinant(own)) > 1e-18F)) continue;
        for (ValueHandle& handle : HandleFinder(*program.definition, node->worldTransform(), own).handles) {
            const bool isParameter = handle.value.text.starts_with('$');
            if (!item.isPart() && (!isParameter || handle.axis >= 0)) continue;
            handle.path.steps.insert(handle.path.steps.begin(), item.path.steps.begin(),
                                     item.path.steps.begin() + std::ssize(item.keys().steps));
            if (isParameter) resolveParameter(handle, workspace, played);
            // An item of a list can only be edited if the file has that item.
            const bool isListed = std::ranges::any_of(handle.path.steps.back(), [](char c) { return c > '9'; }) ||
                                  find(*workspace.tree, handle.path) != nullptr;
            const auto isSame = [&handle](const ValueHandle& known) {
                return known.path == handle.path && known.axis == handle.axis;
            };
            if (isListed && findPlace(handle) && std::ranges::none_of(handles, isSame))
                handles.push_back(std::move(handle));
        }
    }
    return handles;
}

/// The points of the stage's path, and the effect's place in a scene that is its stage.
void addStageHandles(Workspace& workspace, std::vector<ValueHandle>& handles) {
    if (workspace.document.kind() == FileKind::Scene) return;
    Carrier& carrier = workspace.showing.carrier;
    for (std::size_t i = 0; carrier.followsPath() && i < carrier.path.size(); i++)
        handles.push_back({.name = "path/" + std::to_string(i),
                           .transform = detail::composeTransform(carrier.place, {1, 0, 0, 0}, glm::vec3(1)),
                           .place = carrier.path.at(i),
                           .stagePoint = &carrier.path.at(i),
                           .title = "A point of the path that the effect is moved along"});
    if (!workspace.showing.stageScene.empty() && workspace.selected().kind == Item::Kind::Top)
        handles.push_back({.name = "place",
                           .transform = glm::mat4(1),
                           .place = carrier.place,
                           .stagePoint = &carrier.place,
                           .title = "Where the effect is in the scene"});
}

Data draggedValue(const Sketch& sketch, const ValueHandle& handle, glm::vec2 from, glm::vec2 to) {
    const glm::vec3 place = handle.transform * glm::vec4(handle.place, 1);
    glm::vec3 back = glm::inverse(sketch.view.view)[2];
    // The stage's points slide along the floor, unless that is seen edge on.
    if (handle.stagePoint != nullptr && std::abs(back.y) > 0.1F) back = {0, 1, 0};
    const auto onPlane = [&](glm::vec2 point) {
        const Ray ray = sketch.rayThrough(point);
        return ray.origin + ray.direction * (glm::dot(place - ray.origin, back) / glm::dot(ray.direction, back));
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
    std::vector<ValueHandle> handles = handlesOf(workspace);
    addStageHandles(workspace, handles);
    for (const ValueHandle& handle : handles) {
        const std::optional<glm::vec2> point = sketch.project(handle.transform * glm::vec4(handle.place, 1));
        if (!point) continue;
        const bool isLit =
            drag_ ? drag_->handle.name == handle.name : mayGrab && !isOnOne && glm::distance(*point, mouse) < em(0.45F);
        ImGui::GetWindowDrawList()->AddCircleFilled(toIm(*point), em(isLit ? 0.45F : 0.34F), theme::well);
        ImGui::GetWindowDrawList()->AddCircleFilled(
            toIm(*point), em(isLit ? 0.35F : 0.24F),
            isLit ? theme::white : (handle.stagePoint != nullptr ? theme::axis(2) : theme::accent));
        landmark("dot/" + handle.name, *point);
        if (!isLit || drag_) continue;
        isOnOne = true;
        ImGui::SetTooltip("%s", handle.title.c_str());
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) drag_ = {handle, mouse};
    }
    if (drag_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
        const Data value = draggedValue(sketch, drag_->handle, drag_->mouse, mouse);
        if (glm::vec3* point = drag_->handle.stagePoint) {
            *point = glm::clamp(vectorIn(&value, *point), -1000.0F, 1000.0F);
            return true;
        }
        workspace.document.edit("Change " + drag_->handle.name,
                                [&value, &path = drag_->handle.path](Data& tree) { put(tree, path, value); });
    }
    return isOnOne;
}

}  // namespace mote::editor
