#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <vector>

namespace mote::detail {

/// Finds room in the pages of an atlas for rectangles whose sides are powers of two, as the pages' are. Each side
/// divides the rectangle's position. Placed from the tallest down, the rectangles leave almost no gaps.
class CellPacker {
public:
    struct Place {
        glm::ivec2 corner{0};
        int page = 0;
    };

    explicit CellPacker(glm::ivec2 pageSize = glm::ivec2(0)) : pageSize_(pageSize) {}

    /// Opens another page if needed. Returns nothing if the cell is larger than a page.
    std::optional<Place> place(glm::ivec2 cell);

    [[nodiscard]] int pagesInUse() const { return pages_; }

private:
    struct Gap {
        Place place;
        glm::ivec2 size;
    };

    glm::ivec2 pageSize_;
    int pages_ = 0;
    std::vector<Gap> gaps_;
};

}  // namespace mote::detail
