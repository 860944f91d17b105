#include "cell_packer.h"

#include <utility>

namespace mote::detail {

std::optional<CellPacker::Place> CellPacker::place(glm::ivec2 cell) {
    const auto holds = [cell](glm::ivec2 size) { return size.x >= cell.x && size.y >= cell.y; };
    if (!holds(pageSize_)) return std::nullopt;
    const auto rankOf = [](const Gap& gap) { return std::pair(gap.size.y, gap.size.x); };
    Gap* smallest = nullptr;
    for (Gap& gap : gaps_) {
        if (holds(gap.size) && (smallest == nullptr || rankOf(gap) < rankOf(*smallest))) smallest = &gap;
    }
    if (smallest == nullptr) smallest = &gaps_.emplace_back(Gap{{{0, 0}, pages_++}, pageSize_});
    Gap taken = std::exchange(*smallest, gaps_.back());
    gaps_.pop_back();
    // Halving the height first leaves shelves of the full width, for lower cells of any width.
    for (const int axis : {1, 0}) {
        while (taken.size[axis] > cell[axis]) {
            taken.size[axis] /= 2;
            gaps_.emplace_back(taken).place.corner[axis] += taken.size[axis];
        }
    }
    return taken.place;
}

}  // namespace mote::detail
