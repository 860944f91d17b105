#pragma once

#include <mote/draw_list.h>

#include <array>

namespace mote::detail {

/// Neighbouring batches of trails and of plain quads, which trail.glsl draws in one call.
class JoinedDraw {
public:
    static constexpr std::size_t mostRuns = 64;

    JoinedDraw() { runs_.fill({endless, 0}); }

    /// The trails from this point on, as far as an indirect command says.
    static JoinedDraw ofTrailsFrom(std::size_t point) {
        JoinedDraw draw;
        draw.runs_.front().y = 2 * static_cast<std::uint32_t>(point) + 1;
        return draw;
    }

    /// Takes as many of the first batches as can be drawn together. Without `takesQuads`, those are only trails.
    static JoinedDraw of(std::span<const Batch> batches, bool takesQuads) {
        JoinedDraw draw;
        for (const Batch& batch : batches.first(std::min(batches.size(), mostRuns))) {
            const bool isTrail = batch.geometry == Batch::Geometry::Trails;
            if (batch.pass != batches.front().pass || batch.isOnGpu || batch.render != nullptr ||
                !(isTrail || takesQuads))
                break;
            draw.instances_ += isTrail ? 2 * (batch.count - 1) : batch.count;
            draw.runs_.at(draw.count_++) = {draw.instances_, 2 * batch.first + (isTrail ? 1 : 0)};
            draw.hasTrails_ = draw.hasTrails_ || isTrail;
        }
        return draw;
    }

    /// Quads alone are quicker with their own program.
    [[nodiscard]] bool hasTrails() const { return hasTrails_; }
    [[nodiscard]] std::size_t batchCount() const { return count_; }
    [[nodiscard]] std::uint32_t instances() const { return instances_; }
    /// For the uniform `moteRuns`.
    [[nodiscard]] std::span<const glm::uvec2> runs() const { return runs_; }

private:
    static constexpr std::uint32_t endless = 0x7ffffffe;

    std::array<glm::uvec2, mostRuns> runs_;
    std::size_t count_ = 0;
    std::uint32_t instances_ = 0;
    bool hasTrails_ = false;
};

}  // namespace mote::detail
