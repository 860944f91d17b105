#pragma once

#include <mote/value.h>

#include <algorithm>

namespace mote::detail {

/// The control points of an eased key, as x1, y1, x2 and y2. Nothing for an ease that isn't a Bézier curve.
inline std::optional<glm::vec4> bezierOf(Ease ease, glm::vec4 own) {
    switch (ease) {
        case Ease::In: return glm::vec4(0.42F, 0, 1, 1);
        case Ease::Out: return glm::vec4(0, 0, 0.58F, 1);
        case Ease::InOut: return glm::vec4(0.42F, 0, 0.58F, 1);
        case Ease::Bezier: return own;
        default: return std::nullopt;
    }
}

/// One coordinate of a Bézier curve from 0 to 1, as a polynomial.
struct Cubic {
    Cubic() = default;
    Cubic(float first, float second) : a(1 + 3 * (first - second)), b(3 * second - 6 * first), c(3 * first) {}

    float a = 0;
    float b = 0;
    float c = 1;

    [[nodiscard]] float at(float t) const { return ((t * a + b) * t + c) * t; }
};

/// CSS's `cubic-bezier`, as a polyline through `pieces + 1` of its points. The GPU gets those points as keys, so both
/// back ends follow the same polyline.
struct Easing {
    static constexpr int pieces = 64;

    Cubic x{};
    Cubic y{};
    /// How far the fraction may overshoot 0 and 1 before the value would leave its field's limits.
    float least = 0;
    float most = 1;

    [[nodiscard]] float fractionAt(float t) const { return std::min(std::max(y.at(t), least), most); }

    /// The eased fraction at `progress`. The kernels have a SIMD version, which must give the same bits.
    [[nodiscard]] float operator()(float progress) const {
        float low = 0;
        for (int step = pieces / 2; step > 0; step /= 2) {
            const float middle = low + static_cast<float>(step) / pieces;
            low = x.at(middle) <= progress ? middle : low;
        }
        const float high = low + 1.0F / pieces;
        const float within = (progress - x.at(low)) / std::max(x.at(high) - x.at(low), 1e-12F);
        return fractionAt(low) + (fractionAt(high) - fractionAt(low)) * within;
    }
};

}  // namespace mote::detail
