#include <cmath>

#include "easing.h"
#include "model_player.h"
#include "node_access.h"
#include "records.h"

namespace mote {
namespace {

constexpr std::size_t mostKeyframes = 4096;

template <class T>
void requireKeyframes(Fields& fields, std::string_view key, const std::optional<Value<T>>& value) {
    if (!value || std::holds_alternative<T>(value->form)) return;
    const auto* curve = std::get_if<Curve<T>>(&value->form);
    const auto isPlain = [](const Key<T>& each) { return each.range.min == each.range.max; };
    fields.require(
        curve != nullptr && curve->over.empty() && std::ranges::all_of(curve->keys, isPlain), key,
        "a node takes a curve such as [[0, [0, 0, 0]], [1, [2, 0, 0]]], without ranges, parameters or 'over'");
    if (curve == nullptr) return;
    const std::vector<Key<T>>& keys = curve->keys;
    fields.require(!keys.empty() && keys.size() <= mostKeyframes, key, "a node's curve needs 1 to 4096 keys");
    fields.require(std::ranges::all_of(keys, [](const Key<T>& each) { return each.at >= 0 && each.at <= 1; }) &&
                       std::ranges::is_sorted(keys, {}, &Key<T>::at),
                   key, "keys must rise from 0 to 1, which stands for the 'duration'");
    const auto isTame = [](const Key<T>& each) {
        const glm::vec4 bezier = each.bezier;
        return std::min(bezier.x, bezier.z) >= 0 && std::max(bezier.x, bezier.z) <= 1 &&
               std::abs(bezier.y) + std::abs(bezier.w) <= 200;
    };
    fields.require(std::ranges::all_of(keys, isTame), key,
                   "in [x1, y1, x2, y2], each x must be from 0 to 1, and each y from -100 to 100");
}

float eased(Ease ease, glm::vec4 own, float progress) {
    if (const std::optional<glm::vec4> bezier = detail::bezierOf(ease, own))
        return detail::Easing{{bezier->x, bezier->z}, {bezier->y, bezier->w}, -forever, forever}(progress);
    if (ease == Ease::Step) return 0;
    return ease == Ease::Smooth ? progress * progress * (3 - 2 * progress) : progress;
}

template <class T>
glm::vec3 valueAt(const Value<T>& value, float at) {
    if (const auto* constant = std::get_if<T>(&value.form)) return *constant;
    const auto& curve = std::get<Curve<T>>(value.form);
    const auto next = std::ranges::upper_bound(curve.keys, at, {}, &Key<T>::at);
    const Key<T>& last = next == curve.keys.begin() ? *next : *(next - 1);
    const glm::vec3 from = last.range.min;
    if (next == curve.keys.begin() || next == curve.keys.end()) return from * curve.scale;
    const float progress = eased(last.ease, last.bezier, (at - last.at) / (next->at - last.at));
    return glm::mix(from, glm::vec3(next->range.min), progress) * curve.scale;
}

void applyKeyframes(Node& node, const NodeAnimation& keys, const detail::NodeExtras& state) {
    const double rounds = std::max(state.animationTime - keys.delay, 0.0) / keys.duration;
    const auto at = static_cast<float>(keys.loop ? rounds - std::floor(rounds) : std::min(rounds, 1.0));
    if (keys.position) node.setPosition(valueAt(*keys.position, at) - state.originShift);
    if (keys.rotation) node.setEulerAngles(valueAt(*keys.rotation, at));
    if (keys.scale) node.setScale(valueAt(*keys.scale, at));
}

double lengthOf(const NodeAnimation& keys) { return keys.loop ? forever : keys.delay + keys.duration; }

}  // namespace

void NodeAnimation::describe(Fields& fields) {
    fields.add("duration", duration).unit("s").atLeast(0.001).help("The time from a key at 0 to a key at 1.");
    fields.add("loop", loop).help("Starts over at the end. Otherwise the last keys hold.");
    fields.add("delay", delay).unit("s").atLeast(0).help("The first keys hold for this long.");
    fields.add("position", position).unit("m").help("A curve for the node's position.");
    fields.add("rotation", rotation)
        .unit("degrees")
        .help("A curve for the node's three angles. From 0 to 720 is two turns.");
    fields.add("scale", scale).between(-1e6, 1e6).help("A curve for the node's scale.");
    requireKeyframes(fields, "position", position);
    requireKeyframes(fields, "rotation", rotation);
    requireKeyframes(fields, "scale", scale);
}

Status Node::setAnimation(std::optional<NodeAnimation> animation) {
    Diagnostics problems;
    const std::string noFile;
    if (animation) detail::checkFields(&*animation, detail::typeOf<NodeAnimation>(), {&noFile, &problems});
    if (!problems.empty() || (!animation && !extras_)) return problems;
    detail::NodeExtras& state = detail::NodeAccess::extrasOf(*this);
    state.animation = std::move(animation);
    state.animationTime = 0;
    state.originShift = glm::vec3(0);
    if (!state.animation) return {};
    detail::NodeAccess::listAsAnimated(*this);
    applyKeyframes(*this, *state.animation, state);
    return {};
}

const NodeAnimation* Node::animation() const { return extras_ && extras_->animation ? &*extras_->animation : nullptr; }

void detail::animate(Node& node, std::optional<double> seconds) {
    NodeExtras& state = NodeAccess::extrasOf(node);
    if (state.animation && (!seconds || (*seconds > 0 && state.animationTime <= lengthOf(*state.animation)))) {
        state.animationTime = seconds ? state.animationTime + *seconds : 0;
        applyKeyframes(node, *state.animation, state);
    }
    if (NodeAccess::roleOf(node) != NodeAccess::Role::Model) return;
    auto& model = static_cast<ModelNode&>(node);
    if (!seconds) return model.seekClip(0);
    if (NodeAccess::playerOf(model).advance(*seconds)) reportNewPose(model);
}

double detail::animationLengthOf(const Scene& scene) {
    double longest = 0;
    NodeAccess::listsOf(scene).animated.forEach([&longest](const Node& node) {
        if (node.animation() != nullptr) longest = std::max(longest, lengthOf(*node.animation()));
        if (const auto* model = dynamic_cast<const ModelNode*>(&node))
            longest = std::max(longest, NodeAccess::playerOf(*model).length());
    });
    return longest;
}

}  // namespace mote
