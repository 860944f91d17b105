#include "curve_plot.h"

#include <algorithm>
#include <cmath>

#include "widgets.h"

namespace mote::editor {
namespace {

void drawGradient(const AnyValue& value, const Plot& plot) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    constexpr int steps = 48;
    const bool hasRanges =
        std::any_of(value.keys.begin(), value.keys.end(), [](const AnyValue::Key& key) { return key.min != key.max; });
    for (int i = 0; i < steps; i++) {
        const glm::vec2 fractions = glm::vec2(i, i + 1) / float{steps};
        const float left = std::round(plot.corner.x + plot.size.x * fractions.x);
        const float right = std::round(plot.corner.x + plot.size.x * fractions.y);
        for (const int half : {0, 1}) {
            const float top = plot.corner.y + plot.size.y / 2 * static_cast<float>(half);
            const ImU32 from = toColor(value.at(plot.xAt(fractions.x), hasRanges && half == 1));
            const ImU32 to = toColor(value.at(plot.xAt(fractions.y), hasRanges && half == 1));
            list.AddRectFilled({left, top}, {right, top + plot.size.y / 2},
                               (i / 2 + half) % 2 == 0 ? IM_COL32(70, 72, 78, 255) : IM_COL32(44, 46, 52, 255));
            list.AddRectFilledMultiColor({left, top}, {right, top + plot.size.y / 2}, from, to, to, from);
        }
    }
}

}  // namespace

Components Components::of(const AnyValue& value, bool showsAll) {
    const bool isAngles = value.kind == detail::ValueKind::Angles;
    const auto isOne = [isAngles](glm::vec4 v) { return isAngles ? v.x == 0 && v.y == 0 : v.x == v.y && v.y == v.z; };
    const bool areOne = std::all_of(value.keys.begin(), value.keys.end(),
                                    [&](const AnyValue::Key& key) { return isOne(key.min) && isOne(key.max); });
    if (showsAll || !areOne || !(isAngles || value.kind == detail::ValueKind::PerAxis)) return {0, value.components()};
    return {isAngles ? 2 : 0, 1, !isAngles};
}

bool isOpenEnded(const AnyValue& value) {
    return !value.name.empty() && value.name != "life" && value.name != "emitter" && value.name != "step";
}

glm::vec2 spanOf(const AnyValue& value) {
    if (!isOpenEnded(value)) return {0, 1};
    return {std::min(value.keys.front().at, 0.0F), std::max(value.keys.back().at, 1.0F)};
}

ImU32 toColor(glm::vec4 parts) { return toIm(Color{parts.r, parts.g, parts.b, parts.a}); }

glm::vec2 extentOf(const AnyValue& value, Components shown) {
    glm::vec2 extent(0);
    for (const AnyValue::Key& key : value.keys) {
        for (int c = shown.first; c < shown.first + shown.count; c++)
            extent = {std::min({extent.x, key.min[c], key.max[c]}), std::max({extent.y, key.min[c], key.max[c]})};
    }
    // An ease may overshoot its keys.
    for (std::size_t i = 0; i + 1 < value.keys.size(); i++) {
        for (int step = 1; value.keys[i].ease == Ease::Bezier && step < 8; step++) {
            const glm::vec4 between =
                value.at(glm::mix(value.keys[i].at, value.keys[i + 1].at, static_cast<float>(step) / 8));
            for (int c = shown.first; c < shown.first + shown.count; c++)
                extent = {std::min(extent.x, between[c]), std::max(extent.y, between[c])};
        }
    }
    return extent.y > extent.x ? extent : glm::vec2(0, 1);
}

ImU32 lineColor(Components shown, int component, ImU32 color) {
    return shown.count == 1 ? color : theme::axis(component);
}

void drawCurve(const AnyValue& value, Components shown, const Plot& plot, ImU32 color, float alpha) {
    if (value.isColor()) return drawGradient(value, plot);
    const int steps = static_cast<int>(plot.size.x / 3) + 1;
    for (const bool isHigh : {false, true}) {
        glm::vec4 before = value.at(plot.low.x, isHigh);
        for (int i = 1; i <= steps; i++) {
            const glm::vec2 x(plot.xAt(static_cast<float>(i - 1) / static_cast<float>(steps)),
                              plot.xAt(static_cast<float>(i) / static_cast<float>(steps)));
            const glm::vec4 now = value.at(x.y, isHigh);
            for (int c = shown.first; c < shown.first + shown.count; c++)
                ImGui::GetWindowDrawList()->AddLine(toIm(plot.place(x.x, before[c])), toIm(plot.place(x.y, now[c])),
                                                    theme::faded(lineColor(shown, c, color), alpha), em(0.09F));
            before = now;
        }
    }
}

}  // namespace mote::editor
