#include "keyframes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "scalar_text.h"
#include "stable_math.h"

namespace mote::editor {
namespace {

/// Two keyframes within this many seconds count as one.
constexpr double sameMoment = 0.005;

Path curveOf(Channel channel) {
    return Path() / "animate" / std::array{"position", "rotation", "scale"}.at(static_cast<std::size_t>(channel));
}

Data dataOfTime(double number) { return Data::scalar(fmt::format("{:.6g}", number)); }

double fractionOf(const Data& keyframe) { return numberAt(keyframe, Path() / 0, 0); }

/// The keyframes of a curve, in either of its forms. Null for a constant.
Data* keyframesOf(Data& value) {
    Data* list = value.isMap() ? find(value, Path() / "curve") : &value;
    return list != nullptr && list->isList() && !list->items.empty() &&
                   std::ranges::all_of(list->items,
                                       [](const Data& each) { return each.isList() && each.items.size() > 1; })
               ? list
               : nullptr;
}

/// The value of a keyframe. Angles are within half a turn of `near`, so that the node turns the short way.
Data valueOf(Channel channel, const Placement& placement, const Data& near) {
    if (channel != Channel::Rotation)
        return dataOfVector(channel == Channel::Position ? placement.position : placement.scale, 1e3);
    const glm::dvec3 angles = detail::eulerOf(placement.rotation);
    const glm::dvec3 wanted = vectorIn(&near, glm::vec3(0));
    const auto nearest = [&wanted](glm::dvec3 each) { return each + glm::round((wanted - each) / 360.0) * 360.0; };
    const glm::dvec3 plain = nearest(angles);
    const glm::dvec3 flipped = nearest({180 - angles.x, angles.y + 180, angles.z + 180});
    return dataOfVector(glm::distance(plain, wanted) <= glm::distance(flipped, wanted) ? plain : flipped, 10);
}

/// Changes an animation's duration, and rescales its keyframes so that they stay at the same seconds.
void lengthen(Data& animation, double from, double to) {
    for (Data& value : animation.items) {
        Data* keyframes = keyframesOf(value);
        if (keyframes == nullptr) continue;
        for (Data& keyframe : keyframes->items)
            keyframe.items[0].text = dataOfTime(fractionOf(keyframe) * from / to).text;
    }
    put(animation, Path() / "duration", dataOfTime(to));
}

}  // namespace

std::optional<Channel> channelOf(std::string_view key) {
    for (const Channel channel : {Channel::Position, Channel::Rotation, Channel::Scale}) {
        if (curveOf(channel).last() == key) return channel;
    }
    return std::nullopt;
}

void moveKeyframe(Data& tree, const Path& keyframe, double fraction) {
    put(tree, keyframe / 0, dataOfTime(fraction));
    Data& animation = *find(tree, keyframe.parent().parent());
    const double duration = numberAt(animation, Path() / "duration", 1);
    if (fraction > 1) lengthen(animation, duration, duration * fraction);
}

void transformKeyframes(Data& node, const glm::mat4& change) {
    for (const Channel channel : {Channel::Position, Channel::Rotation, Channel::Scale}) {
        Data* curve = find(node, curveOf(channel));
        if (curve == nullptr) continue;
        const auto transform = [&](Data& value) {
            Data keys = Data::map();
            keys.set(curve->key, value);
            value.items =
                valueOf(channel, Placement::of(change * Placement::of(keys, glm::mat4(1)).matrix()), value).items;
            value.kind = Data::Kind::List;
            value.text.clear();
        };
        Data* keyframes = keyframesOf(*curve);
        if (keyframes == nullptr) transform(*curve);
        for (std::size_t i = 0; keyframes != nullptr && i < keyframes->items.size(); i++)
            transform(keyframes->items[i].items[1]);
    }
}

bool isKeyed(const Data& node, Channel channel) { return find(node, curveOf(channel)) != nullptr; }

void putKeyframe(Data& node, Channel channel, double seconds, const Placement& placement, const glm::mat4& parent) {
    const Path path = curveOf(channel);
    Data* value = find(node, path);
    if (value == nullptr || keyframesOf(*value) == nullptr) {
        const Data first = value != nullptr ? *value : valueOf(channel, Placement::of(node, parent), {});
        value = &put(node, path, Data::list({Data::list({dataOfTime(0), first})}));
        value->items[0].items[1].key.clear();
    }
    Data& animation = *find(node, path.parent());
    double duration = std::max(numberAt(animation, Path() / "duration", 1), 0.001);
    seconds = std::max(seconds - numberAt(animation, Path() / "delay", 0), 0.0);
    if (seconds > duration + sameMoment) {
        if (detail::parseFlag(textAt(animation, Path() / "loop")).value_or(false)) {
            seconds = std::fmod(seconds, duration);
        } else {
            lengthen(animation, duration, seconds);
            duration = seconds;
        }
    }
    std::vector<Data>& keyframes = keyframesOf(*find(node, path))->items;
    const auto next = std::ranges::find_if(
        keyframes, [&](const Data& each) { return fractionOf(each) * duration > seconds - sameMoment; });
    const Data written = valueOf(channel, placement, (next == keyframes.begin() ? next : next - 1)->items[1]);
    if (next != keyframes.end() && fractionOf(*next) * duration < seconds + sameMoment) {
        next->items[1] = written;
    } else {
        keyframes.insert(next, Data::list({dataOfTime(std::min(seconds / duration, 1.0)), written}));
    }
}

void removeKeyframe(Data& tree, const Path& keyframe) {
    const Path curve = keyframe.parent();
    erase(tree, keyframe);
    if (const Data* left = find(tree, curve); left == nullptr || !left->items.empty()) return;
    erase(tree, curve);
    const Data& node = *find(tree, curve.parent().parent());
    if (!isKeyed(node, Channel::Position) && !isKeyed(node, Channel::Rotation) && !isKeyed(node, Channel::Scale))
        erase(tree, curve.parent());
}

}  // namespace mote::editor
