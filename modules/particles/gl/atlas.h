#pragma once

#include <mote/fields.h>
#include <mote/image.h>

#include <map>

#include "gl_objects.h"

namespace mote::detail {

/// All of a renderer's textures, in the pages of one mipmapped array. Each has a square cell to itself whose side is a
/// power of two and divides its position, so no level mixes two of them.
class Atlas {
public:
    static constexpr int largestSide = 4096;

    struct Region {
        glm::ivec2 corner{0};
        glm::ivec2 size{0};
        int page = 0;
        int coarsestLevel = 0;
    };

    explicit Atlas(WarningHandler onWarning) : onWarning_(std::move(onWarning)) {}

    /// Loads it on first use. One that can't be loaded is white. Returns a number for `region`.
    std::size_t find(const AssetPath& texture);
    /// Uploads what is new and binds the array to the active unit. Regions may move until this is called.
    void bind();
    [[nodiscard]] const Region& region(std::size_t number) const { return entries_[number].region; }

private:
    struct Entry {
        Image image;
        int side = 0;
        Region region{};
    };

    /// Gives the entry the next free cell. False if the pages are full or too small.
    bool place(Entry& entry);
    void rebuild();
    static void upload(const Entry& entry);

    WarningHandler onWarning_;
    std::map<std::string, std::size_t> numbers_;
    std::vector<Entry> entries_;
    std::size_t uploaded_ = 0;
    gl::Texture texture_;
    int pageSide_ = 0;
    int pages_ = 0;
    std::size_t used_ = 0;  ///< Texels, along a Z-shaped curve through the pages.
};

}  // namespace mote::detail
