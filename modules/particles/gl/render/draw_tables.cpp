#include "draw_tables.h"

#include <fmt/format.h>

#include "warn.h"

namespace mote::detail {
namespace {

template <class Record>
void addWords(std::vector<Word>& words, const Record& record) {
    words.resize(words.size() + wordsOf<Record>);
    writeRecord(&words[words.size() - wordsOf<Record>], record);
}

/// For `glsl::Style::gain`. A particle of full alpha hides a background of up to 1, and adds its own light.
float gainOf(const Style& style) {
    float brightest = 1;
    for (const Color& color : style.ramp) {
        if (color.a > 1) return 0;
        brightest = std::max({brightest, color.r, color.g, color.b});
    }
    constexpr float srgbPower = 2.4F;
    return std::max(std::abs(style.render->intensity) * (brightest > 1 ? std::pow(brightest, srgbPower) : 1), 1.0F);
}

}  // namespace

std::uint32_t DrawTables::addFrames(std::span<const Atlas::Frame> frames) {
    for (const auto& [first, at] : sheets_) {
        if (first == frames.data()) return at;
    }
    sheets_.emplace_back(frames.data(), narrowed(styles_.size()));
    for (const Atlas::Frame& frame : frames) {
        addWords(styles_, glsl::Frame{{frame.place.corner, frame.rect.z, frame.rect.w},
                                      static_cast<float>(frame.place.page),
                                      static_cast<float>(frame.coarsestLevel()),
                                      frame.hasFineAlpha});
        addWords(styles_, frame.outlines);
    }
    return sheets_.back().second;
}

void DrawTables::layOutStyles(std::span<const Style> styles, Atlas& atlas) {
    sheets_.clear();
    styles_.resize(styles.size() * wordsOf<glsl::Style>);
    for (std::size_t i = 0; i < styles.size(); i++) {
        const Style& style = styles[i];
        const RenderDef& render = *style.render;
        const std::uint32_t rampAt = style.ramp.empty() ? 0 : narrowed(styles_.size());
        for (const Color& color : style.ramp) addWords(styles_, color);
        const std::span<const Atlas::Frame> frames = atlas.find(style);
        const std::uint32_t framesAt = addFrames(frames);
        writeRecord(&styles_[i * wordsOf<glsl::Style>],
                    glsl::Style{.framesAt = framesAt,
                                .frameCount = narrowed(frames.size()),
                                .rampAt = rampAt,
                                .blend = render.blendMode(),
                                .intensity = render.intensity,
                                .alphaCutoff = render.alphaCutoff,
                                .distortion = render.distortion,
                                .soft = render.soft,
                                .pivot = render.pivot,
                                .minPixels = render.minPixels,
                                .nearFade = render.nearFade,
                                .isLit = render.lit,
                                .wrapsU = style.trail != nullptr && style.trail->uv == TrailUv::Tile,
                                .gain = gainOf(style)});
    }
}

GpuDrawing::Uploaded DrawTables::upload(const DrawList& list, Atlas& atlas) {
    for (const Style& style : list.styles()) atlas.find(style);
    atlas.bind();
    layOutStyles(list.styles(), atlas);
    looks_.fill(LooksUnit, {std::as_bytes(std::span(styles_)), std::as_bytes(list.looks())});
    points_.fill(TrailPointsUnit, {std::as_bytes(list.trailPoints())});
    billboards_.fill(BillboardsUnit, {std::as_bytes(list.billboards())});

    const std::size_t most = context_.limits.bufferTexels;
    const std::size_t needed =
        std::max(styles_.size() + list.looks().size() * wordsOf<Look>, list.trailPoints().size() * wordsOf<TrailPoint>);
    if (needed > most && !std::exchange(hasReportedLimit_, true)) {
        report(onWarning_, {.message = fmt::format("not all particles are drawn, since a view's trails, flipbooks and "
                                                   "turned quads need {} texels, and this OpenGL's buffer textures "
                                                   "hold {}; lower the world's budget",
                                                   needed, most)});
    }
    return {billboards_.buffer, looks_.buffer, styles_.size(), points_.buffer};
}

void DrawTables::bind(const GpuDrawing& prepared) const {
    looks_.bind(LooksUnit, GL_RGBA32UI, prepared.looks);
    points_.bind(TrailPointsUnit, GL_RGBA32UI, prepared.points);
    billboards_.bind(BillboardsUnit, GL_RGBA32UI, prepared.billboards);
    order_.bind(OrderUnit, GL_R32UI, prepared.order());
    context_.state().bindBuffer(GL_DRAW_INDIRECT_BUFFER, prepared.order());
}

}  // namespace mote::detail
