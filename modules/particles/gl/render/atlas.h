#pragma once

#include <mote/draw_list.h>

#include "cell_packer.h"
#include "gl_objects.h"
#include "images.h"
#include "outlines.h"

namespace mote::detail {

/// All of a renderer's textures, in the pages of one mipmapped array. Each frame has a cell to itself, whose sides are
/// powers of two and divide its position, so no mip level mixes two frames.
class Atlas {
public:
    static constexpr int largestSide = 4096;

    struct Frame {
        glm::ivec4 rect{0};  ///< Within the source image.
        glm::ivec2 cell{0};
        CellPacker::Place place{};
        bool hasFineAlpha = false;  ///< The frame's texels are as `Weighting::FineAlpha` says.
        Outlines outlines{};

        [[nodiscard]] int coarsestLevel() const;
    };

    Atlas(const gl::Context& context, Images& images, std::size_t megabytes);

    /// Loads the style's texture on first use. A texture that can't be used is a single white frame. The frames get
    /// their places in `bind`, and may move in each later call of `bind`.
    std::span<const Frame> find(const Style& style);
    /// As above, with a weighting that doesn't depend on the style's blend mode.
    std::span<const Frame> find(const Style& style, Weighting weighting);
    /// Uploads what is new, and binds the array to its unit.
    void bind();

private:
    /// An image, cut into frames by one grid or list of rectangles.
    struct Sheet {
        glm::ivec2 grid{1};
        std::vector<glm::vec4> rects{};
        Weighting weighting = Weighting::ByAlpha;  ///< As its styles ask for it.

        std::weak_ptr<const Image> image{};
        std::vector<Frame> frames{};  ///< Empty if the sheet is drawn white.
        bool isUploaded = false;
        std::uint64_t lastUsed = 0;  ///< The value of `binds_` at the last use.

        /// Cuts the image into frames. Returns an error message, or an empty string.
        std::string cut(const Image& whole);
        [[nodiscard]] std::size_t area() const;
    };

    Sheet& load(const Style& style, Weighting weighting);
    [[nodiscard]] std::size_t area() const;
    /// Finds room for a new sheet's frames. False if the pages are full or too small.
    bool place(Sheet& sheet);
    static void upload(const Sheet& sheet);
    /// Places all frames anew, in pages of this size. Returns how many pages that takes.
    int placeAll(glm::ivec2 pageSize);
    void rebuild();

    Images& images_;
    std::size_t maxTexels_;
    std::multimap<ImageKey, Sheet, ImageKey::Less> sheets_;
    Asset<Image> white_{Image(1, 1, Image::Pixel(255))};
    bool hasNewSheets_ = false;
    std::uint64_t binds_ = 0;
    gl::Texture texture_;
    CellPacker packer_;
    int pages_ = 0;
};

}  // namespace mote::detail
