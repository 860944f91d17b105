#include "atlas.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <glm/glm.hpp>
#include <glm/gtc/bitfield.hpp>

#include "disk.h"

namespace mote::detail {
namespace {

/// A sheet that has been unused for this many calls of `bind` makes way when the atlas is full.
constexpr std::uint64_t longUnused = 600;
constexpr int smallestPage = 1024;
constexpr std::size_t mostPages = 256;  // What OpenGL 3.3 promises.
/// At four bytes each, with a third more for the smaller levels.
constexpr std::size_t texelsPerMegabyte = (1U << 20U) * 3 / 16;
constexpr std::size_t mostMegabytes = 16384;

std::size_t areaOf(int side) { return static_cast<std::size_t>(side) * static_cast<std::size_t>(side); }

int levelOf(int side) { return std::countr_zero(static_cast<unsigned>(side)); }

int roundedUp(int length) { return static_cast<int>(std::bit_ceil(static_cast<unsigned>(length))); }

Weighting weightingOf(const Style& style) {
    const Blend blend = style.render->blendMode();
    if (blend != Blend::Premultiplied && blend != Blend::OneOne) return Weighting::ByAlpha;
    // Built-in textures have their shape in their alpha alone.
    return builtinName(style.texture->path) ? Weighting::Premultiply : Weighting::None;
}

}  // namespace

int Atlas::Frame::coarsestLevel() const { return levelOf(std::min(cell.x, cell.y)); }

std::string Atlas::Sheet::cut(const Image& whole) {
    const glm::ivec2 size(whole.width(), whole.height());
    for (const glm::vec4& rect : rects) frames.push_back({rect});
    for (int i = 0; rects.empty() && i < grid.x * grid.y; i++) {
        const glm::ivec2 place(i % grid.x, i / grid.x);
        frames.push_back({{place * size / grid, (place + 1) * size / grid - place * size / grid}});
    }
    for (std::size_t i = 0; i < frames.size(); i++) {
        const glm::ivec4 rect = frames[i].rect;
        if (rect.z < 1 || rect.w < 1 || rect.x + rect.z > size.x || rect.y + rect.w > size.y)
            return fmt::format("frame {} doesn't lie within the image, which is {}x{}", i, size.x, size.y);
        if (std::max(rect.z, rect.w) > largestSide)
            return fmt::format("a texture, or a frame of one, may be at most {} pixels each way", largestSide);
        const glm::ivec2 cell = frames[i].cell = {roundedUp(rect.z), roundedUp(rect.w)};
        const int side = std::max(cell.x, cell.y);
        if (i == 0 || frames[i - 1].cell != cell ||
            static_cast<int>(tiles.back().frameCount) == side / std::min(cell.x, cell.y))
            tiles.push_back({side, i});
        tiles.back().frameCount++;
    }
    return {};
}

std::size_t Atlas::Sheet::area() const {
    std::size_t texels = 0;
    for (const Tile& tile : tiles) texels += areaOf(tile.side);
    return texels;
}

Atlas::Atlas(const gl::Context& context, Images& images, std::size_t megabytes)
    : images_(images),
      maxTexels_(std::clamp<std::size_t>(megabytes, 1, mostMegabytes) * texelsPerMegabyte),
      texture_(context) {
    load({.texture = &white_}, Weighting::ByAlpha);
}

std::size_t Atlas::area() const {
    std::size_t texels = 0;
    for (const auto& [key, sheet] : sheets_) texels += key.isGone() ? 0 : sheet.area();
    return texels;
}

Atlas::Sheet& Atlas::load(const Style& style, Weighting weighting) {
    Sheet sheet{.grid = style.grid, .rects = {style.rects.begin(), style.rects.end()}, .weighting = weighting};
    if (const std::shared_ptr<const Image> image = images_.find(*style.texture)) {
        sheet.image = image;
        std::string problem = sheet.cut(*image);
        if (problem.empty() && area() + sheet.area() > maxTexels_) {
            std::erase_if(sheets_, [this](const auto& old) {
                return old.second.lastUsed + longUnused < binds_ && old.second.image.lock() != white_.data;
            });
        }
        if (problem.empty() && area() + sheet.area() > maxTexels_)
            problem = fmt::format("the texture atlas is full at {} MB", maxTexels_ / texelsPerMegabyte);
        if (!problem.empty()) {
            images_.warnOfWhite(*style.texture, problem);
            sheet.frames.clear();
            sheet.tiles.clear();
        }
    }
    hasNews_ = true;
    return sheets_.emplace(*style.texture, std::move(sheet))->second;
}

std::span<const Atlas::Frame> Atlas::find(const Style& style) {
    const Weighting weighting = weightingOf(style);
    const auto [first, last] = sheets_.equal_range(*style.texture);
    const auto known = std::find_if(first, last, [&](const auto& item) {
        const Sheet& sheet = item.second;
        return sheet.weighting == weighting && sheet.grid == style.grid &&
               std::equal(sheet.rects.begin(), sheet.rects.end(), style.rects.begin(), style.rects.end());
    });
    Sheet& sheet = known != last ? known->second : load(style, weighting);
    sheet.lastUsed = binds_;
    return sheet.frames.empty() ? sheets_.find(white_)->second.frames : sheet.frames;
}

void Atlas::bind() {
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture_);
    binds_++;
    if (!std::exchange(hasNews_, false)) return;
    std::erase_if(sheets_, [](const auto& item) { return item.first.isGone(); });
    for (auto& [key, sheet] : sheets_) {
        if (std::exchange(sheet.isUploaded, true)) continue;
        for (const Tile& tile : sheet.tiles) {
            if (!upload(sheet, tile)) return rebuild();
        }
    }
}

bool Atlas::upload(Sheet& sheet, const Tile& tile) {
    const std::size_t texels = areaOf(tile.side);
    const std::size_t start = (used_ + texels - 1) / texels * texels;
    if (tile.side > pageSide_ || start + texels > areaOf(pageSide_) * static_cast<std::size_t>(pages_)) return false;
    used_ = start + texels;
    const std::shared_ptr<const Image> image = sheet.image.lock();
    glm::ivec2 corner(glm::bitfieldDeinterleave(static_cast<glm::uint32>(start % areaOf(pageSide_))));
    for (Frame& frame : std::span(sheet.frames).subspan(tile.firstFrame, image ? tile.frameCount : 0)) {
        frame.corner = corner;
        frame.page = static_cast<int>(start / areaOf(pageSide_));
        forEachLevel(*image, frame.rect, frame.cell, sheet.weighting, [&frame](int level, const Image& picture) {
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, frame.corner.x >> level, frame.corner.y >> level, frame.page,
                            picture.width(), picture.height(), 1, GL_RGBA, GL_UNSIGNED_BYTE, picture.data());
        });
        corner += frame.cell % tile.side;
    }
    return true;
}

void Atlas::rebuild() {
    // From the largest down, tiles leave no gaps.
    std::vector<std::pair<Sheet*, const Tile*>> bySize;
    std::size_t needed = 0;
    for (auto& [key, sheet] : sheets_) {
        sheet.isUploaded = true;
        needed += sheet.area();
        for (const Tile& tile : sheet.tiles) bySize.emplace_back(&sheet, &tile);
    }
    std::stable_sort(bySize.begin(), bySize.end(),
                     [](const auto& a, const auto& b) { return a.second->side > b.second->side; });
    const std::size_t texels = std::max(needed, std::min(needed + needed / 2, maxTexels_));
    pageSide_ = std::max(smallestPage, bySize.front().second->side);
    while (texels > mostPages * areaOf(pageSide_)) pageSide_ *= 2;
    pages_ = static_cast<int>((texels + areaOf(pageSide_) - 1) / areaOf(pageSide_));
    used_ = 0;

    for (int level = 0; level <= levelOf(pageSide_); level++) {
        glTexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, pageSide_ >> level, pageSide_ >> level, pages_, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, nullptr);
    }
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, levelOf(pageSide_));
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    for (const auto& [sheet, tile] : bySize) upload(*sheet, *tile);
}

}  // namespace mote::detail
