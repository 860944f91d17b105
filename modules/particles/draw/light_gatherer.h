#pragma once

#include <mote/view.h>

#include "block_viewer.h"

namespace mote::detail {

/// Sums the light of one emitter's particles into a few lights. A particle belongs to the same light for all its life,
/// so no light jumps; and an emitter with few particles gets a light for each.
class LightGatherer {
public:
    static constexpr std::size_t mostLights = 8;

    /// The linear colour that each particle of a block gives off at one metre, in scratch arrays. Black for particles
    /// that are dead or whose numbers aren't usable.
    static VectorArray glowOf(const DrawnBlock& block, const Colors& tints, float strength);

    void gather(const DrawnBlock& block, const DrawnPart& part, const VectorArray& glow);
    /// Sets one of the sums to what a shader has worked out.
    void set(std::size_t index, glm::dvec3 color, glm::dvec3 places, double squares) {
        sums_.at(index) = {color, places, squares};
    }
    /// Adds the sums to `lights`, and merges those that overlap.
    void finish(std::vector<Light>& lights) const;

private:
    /// A sum of colours, and of positions weighted by brightness.
    struct Sum {
        glm::dvec3 color{0};
        glm::dvec3 places{0};
        double squares = 0;

        [[nodiscard]] double weight() const { return color.r + color.g + color.b; }
        [[nodiscard]] Light light() const;
    };

    std::array<Sum, mostLights> sums_{};
};

}  // namespace mote::detail
