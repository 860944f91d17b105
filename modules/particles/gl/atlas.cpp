#include "atlas.h"

#include <fmt/core.h>
#include <mote/texture.h>

#include <algorithm>
#include <bit>
#include <glm/glm.hpp>
#include <glm/gtc/bitfield.hpp>

#include "warn.h"

namespace mote::detail {
namespace {

constexpr int smallestPage = 1024;
/// 1 GB with its smaller levels, at most.
constexpr std::size_t maxTexels = 12UL * Atlas::largestSide * Atlas::largestSide;

std::size_t areaOf(int side) { return static_cast<std::size_t>(side) * static_cast<std::size_t>(side); }

int levelOf(int side) { return std::countr_zero(static_cast<unsigned>(side)); }

int cellSideOf(const Image& image) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(image.width(), image.height()))));
}

/// Repeats its last row and column to fill the cell.
Image padded(const Image& image, int side) {
    Image cell(side, side);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++)
            cell.at(x, y) = image.at(std::min(x, image.width() - 1), std::min(y, image.height() - 1));
    }
    return cell;
}

/// Weighs colours by their alpha, so that the colour of what can't be seen doesn't tint what can.
Image halved(const Image& image) {
    Image half(image.width() / 2, image.height() / 2);
    for (int y = 0; y < half.height(); y++) {
        for (int x = 0; x < half.width(); x++) {
            glm::vec4 weighted(0);
            float alpha = 0;
            for (int corner = 0; corner < 4; corner++) {
                const glm::vec4 pixel(image.at(2 * x + corner % 2, 2 * y + corner / 2));
                weighted += glm::vec4(glm::vec3(pixel), 1) * (pixel.a + 0.01F);
                alpha += pixel.a;
            }
            half.at(x, y) = Image::Pixel(glm::vec4(glm::vec3(weighted) / weighted.w, alpha / 4) + 0.5F);
        }
    }
    return half;
}

}  // namespace

std::size_t Atlas::find(const AssetPath& texture) {
    if (const auto known = numbers_.find(texture.path); known != numbers_.end()) return known->second;
    Result<Image> image = loadTexture(texture);
    std::string problem = image ? "" : image.diagnostics().front().message;
    if (image) {
        std::size_t texels = areaOf(cellSideOf(image.value()));
        for (const Entry& entry : entries_) texels += areaOf(entry.side);
        if (texels > maxTexels) problem = "the texture atlas is full";
        if (cellSideOf(image.value()) > largestSide)
            problem = fmt::format("a texture may be at most {} pixels each way", largestSide);
    }
    if (!problem.empty()) {
        warn(onWarning_, {.file = texture.path, .message = problem + "; it is drawn white"});
        image = Image(1, 1, Image::Pixel(255));
    }
    const int side = cellSideOf(image.value());
    entries_.push_back({std::move(image).value(), side});
    return numbers_[texture.path] = entries_.size() - 1;
}

void Atlas::bind() {
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture_);
    for (; uploaded_ < entries_.size(); uploaded_++) {
        if (!place(entries_[uploaded_])) return rebuild();
        upload(entries_[uploaded_]);
    }
}

bool Atlas::place(Entry& entry) {
    const std::size_t area = areaOf(entry.side);
    const std::size_t start = (used_ + area - 1) / area * area;
    if (entry.side > pageSide_ || start + area > areaOf(pageSide_) * static_cast<std::size_t>(pages_)) return false;
    used_ = start + area;
    const glm::ivec2 corner(glm::bitfieldDeinterleave(static_cast<glm::uint32>(start % areaOf(pageSide_))));
    entry.region = {corner,
                    {entry.image.width(), entry.image.height()},
                    static_cast<int>(start / areaOf(pageSide_)),
                    levelOf(entry.side)};
    return true;
}

void Atlas::rebuild() {
    // From the largest down, cells leave no gaps.
    std::vector<Entry*> bySize;
    std::size_t texels = 0;
    for (Entry& entry : entries_) {
        bySize.push_back(&entry);
        texels += areaOf(entry.side);
    }
    std::stable_sort(bySize.begin(), bySize.end(), [](const Entry* a, const Entry* b) { return a->side > b->side; });
    pageSide_ = std::max(smallestPage, bySize.front()->side);
    pages_ = static_cast<int>((texels + texels / 4 + areaOf(pageSide_) - 1) / areaOf(pageSide_));
    used_ = 0;

    for (int level = 0; level <= levelOf(pageSide_); level++) {
        glTexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, pageSide_ >> level, pageSide_ >> level, pages_, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, nullptr);
    }
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    for (Entry* entry : bySize) {
        place(*entry);
        upload(*entry);
    }
    uploaded_ = entries_.size();
}

void Atlas::upload(const Entry& entry) {
    const Region& region = entry.region;
    Image cell = padded(entry.image, entry.side);
    for (int level = 0; level <= region.coarsestLevel; level++, cell = halved(cell)) {
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, region.corner.x >> level, region.corner.y >> level, region.page,
                        cell.width(), cell.height(), 1, GL_RGBA, GL_UNSIGNED_BYTE, cell.data());
    }
}

}  // namespace mote::detail
