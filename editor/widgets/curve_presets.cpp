#include "curve_presets.h"

#include <array>
#include <glm/glm.hpp>

#include "document/tree.h"
#include "reader.h"
#include "records.h"

namespace mote::editor {
namespace {

using Text = std::pair<const char*, const char*>;

constexpr std::array<Text, 9> shapes{{{"Fall", "[[0, 1], [1, 0]]"},
                                      {"Rise", "[[0, 0], [1, 1]]"},
                                      {"In and out", "[[0, 0, smooth], [0.25, 1, smooth], [1, 0]]"},
                                      {"Burst out", "[[0, 0, [0.1, 0.8, 0.2, 1]], [1, 1]]"},
                                      {"Pop", "[[0, 0, [0.3, 1.6, 0.6, 1]], [0.3, 1], [1, 1]]"},
                                      {"Hold, then fall", "[[0, 1], [0.7, 1, smooth], [1, 0]]"},
                                      {"Flash", "[[0, 0], [0.05, 1], [0.3, 0.25], [1, 0]]"},
                                      {"Swell", "[[0, 0.3], [0.3, 0.75], [1, 1]]"},
                                      {"Flicker", "[[0, 1], [0.2, 0.3], [0.4, 0.9], [0.6, 0.2], [0.8, 0.7], [1, 0]]"}}};

constexpr std::array<Text, 7> gradients{
    {{"Fire", "[[0, '#80180800'], [0.15, '#b8300a'], [0.4, '#f0641a'], [0.7, '#ff9c38'], [1, '#ffd890']]"},
     {"Ember", "[[0, '#ffe0a0'], [0.35, '#ff8028'], [1, '#b02008']]"},
     {"Smoke", "[[0, '#38363400'], [0.2, '#585858'], [1, '#a0a4ac00']]"},
     {"Ice", "[[0, '#ffffff'], [0.4, '#90d8ff'], [1, '#3058ff00']]"},
     {"Magic", "[[0, '#80ffff'], [0.5, '#a060ff'], [1, '#ff40a000']]"},
     {"Poison", "[[0, '#f0ff80'], [0.5, '#50d030'], [1, '#10503000']]"},
     {"Fade out", "[[0, '#ffffff'], [1, '#ffffff00']]"}}};

template <class T>
AnyValue valueOf(const char* text, detail::ValueKind kind) {
    Value<T> value;
    Diagnostics said;
    detail::Reader("", {}, said).read(dataOf(text), &value, detail::typeOf<Value<T>>());
    return AnyValue::of(&value, kind);
}

}  // namespace

std::vector<Preset> presetsFor(const AnyValue& like) {
    glm::vec4 peak(0);
    for (const AnyValue::Key& key : like.keys) peak = glm::length(key.max) > glm::length(peak) ? key.max : peak;
    if (peak == glm::vec4(0))
        peak = like.kind == detail::ValueKind::Angles ? glm::vec4(0, 0, 90, 0) : glm::vec4(1, 1, 1, 0);

    std::vector<Preset> presets;
    for (const auto& [name, text] : like.isColor() ? std::span<const Text>(gradients) : shapes) {
        AnyValue& value = presets.emplace_back(Preset{name, like}).value;
        value.keys =
            (like.isColor() ? valueOf<Color>(text, like.kind) : valueOf<float>(text, detail::ValueKind::Number)).keys;
        for (AnyValue::Key& key : value.keys) {
            if (!like.isColor()) key.min = key.max = glm::round(peak * key.min.x * 1e4F) / 1e4F + 0.0F;
        }
    }
    return presets;
}

}  // namespace mote::editor
