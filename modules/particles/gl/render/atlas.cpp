#include "atlas.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <glm/glm.hpp>

#include "disk.h"
#include "gl_state_guard.h"
#include "programs.h"

namespace mote::detail {
namespace {

/// A sheet that has been unused for this many calls of `bind` makes way when the atlas is full.
constexpr std::uint64_t longUnused = 600;
constexpr int smallestPage = 1024 * 1024;             // Texels.
constexpr std::size_t leastSpare = 3 * smallestPage;  // Enough for all built-in textures.
constexpr int mostPages = 256;                        // What OpenGL 3.3 promises.
/// At four bytes each, with a third more for the smaller levels.
constexpr std::size_t texelsPerMegabyte = (1U << 20U) * 3 / 16;
constexpr std::size_t mostMegabytes = 16384;

std::size_t areaOf(glm::ivec2 size) { return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y); }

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
        frames[i].cell = {roundedUp(rect.z), roundedUp(rect.w)};
    }
    return {};
}

std::size_t Atlas::Sheet::area() const {
    std::size_t texels = 0;
    for (const Frame& frame : frames) texels += areaOf(frame.cell);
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
    const std::shared_ptr<const Image> fine = style.frameCount() == 1 ? images_.findFineAlpha(*style.texture) : nullptr;
    if (const std::shared_ptr<const Image> image = fine ? fine : images_.find(*style.texture)) {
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
        }
        for (Frame& frame : sheet.frames) {
            frame.hasFineAlpha = fine != nullptr;
            frame.outlines = outlinesOf(*image, frame.rect, fine ? Weighting::FineAlpha : weighting);
        }
    }
    hasNewSheets_ = true;
    return sheets_.emplace(*style.texture, std::move(sheet))->second;
}

std::span<const Atlas::Frame> Atlas::find(const Style& style) { return find(style, weightingOf(style)); }

std::span<const Atlas::Frame> Atlas::find(const Style& style, Weighting weighting) {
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
    gl::StateGuard& state = texture_.context().state();
    state.activate(AtlasUnit, GL_TEXTURE_2D_ARRAY, 0);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture_);
    binds_++;
    if (!std::exchange(hasNewSheets_, false)) return;
    state.prepareUploads();
    std::erase_if(sheets_, [](const auto& item) { return item.first.isGone(); });
    for (auto& [key, sheet] : sheets_) {
        if (std::exchange(sheet.isUploaded, true)) continue;
        if (!place(sheet)) return rebuild();
        upload(sheet);
    }
}

bool Atlas::place(Sheet& sheet) {
    for (Frame& frame : sheet.frames) {
        const std::optional<CellPacker::Place> place = packer_.place(frame.cell);
        if (!place || place->page >= pages_) return false;
        frame.place = *place;
    }
    return true;
}

void Atlas::upload(const Sheet& sheet) {
    const std::shared_ptr<const Image> image = sheet.image.lock();
    if (!image) return;
    for (const Frame& frame : sheet.frames) {
        const Weighting weighting = frame.hasFineAlpha ? Weighting::FineAlpha : sheet.weighting;
        forEachLevel(*image, frame.rect, frame.cell, weighting, [&frame](int level, const Image& picture) {
            const glm::ivec2 corner = frame.place.corner >> level;
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, corner.x, corner.y, frame.place.page, picture.width(),
                            picture.height(), 1, GL_RGBA, GL_UNSIGNED_BYTE, picture.data());
        });
    }
}

int Atlas::placeAll(glm::ivec2 pageSize) {
    std::vector<Frame*> frames;
    for (auto& [key, sheet] : sheets_) {
        for (Frame& frame : sheet.frames) frames.push_back(&frame);
    }
    std::stable_sort(frames.begin(), frames.end(), [](const Frame* a, const Frame* b) {
        return std::pair(a->cell.y, a->cell.x) > std::pair(b->cell.y, b->cell.x);
    });
    packer_ = CellPacker(pageSize);
    for (Frame* frame : frames) frame->place = packer_.place(frame->cell).value_or(CellPacker::Place{});
    return packer_.pagesInUse();
}

void Atlas::rebuild() {
    glm::ivec2 page(1);
    for (const auto& [key, sheet] : sheets_) {
        for (const Frame& frame : sheet.frames) page = glm::max(page, frame.cell);
    }
    const auto grow = [&page] { (page.x <= page.y ? page.x : page.y) *= 2; };
    while (page.x * page.y < smallestPage) grow();
    while (placeAll(page) > mostPages) grow();
    // Growing uploads everything again, so the atlas gets room to spare.
    const std::size_t wanted = std::min(std::max(area() * 3 / 2, area() + leastSpare), maxTexels_);
    pages_ = std::clamp(static_cast<int>(wanted / areaOf(page)), packer_.pagesInUse(), mostPages);

    const int coarsest = levelOf(std::min(page.x, page.y));
    for (int level = 0; level <= coarsest; level++) {
        glTexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, page.x >> level, page.y >> level, pages_, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, nullptr);
    }
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, coarsest);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    for (auto& [key, sheet] : sheets_) {
        sheet.isUploaded = true;
        upload(sheet);
    }
}

}  // namespace mote::detail
