#include "draw_tables.h"

#include <fmt/format.h>

#include "effect_limits.h"
#include "styles.h"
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
    const RenderDef& render = *style.render;
    // `wrap` and tiling show texels beyond their frame's outline, and the other two can light up empty texels.
    if (render.wrap || render.uvTiling != Value<glm::vec2>(glm::vec2(1)) ||
        (render.dissolveEdge && render.blendMode() == Blend::OneOne) ||
        std::ranges::count(render.layers, LayerUse::Add, &TextureLayer::use) > 0)
        return 0;
    float brightest = 1;
    for (const Color& color : style.ramp) {
        if (color.a > 1) return 0;
        brightest = std::max({brightest, color.r, color.g, color.b});
    }
    constexpr float srgbPower = 2.4F;
    const float rim = render.dissolveEdge ? std::max(render.dissolveEdge->intensity, 1.0F) : 1;
    return std::max(std::abs(render.intensity) * rim * (brightest > 1 ? std::pow(brightest, srgbPower) : 1), 1.0F);
}

}  // namespace

bool needsSurface(const Style& style) {
    const RenderDef& render = *style.render;
    if (style.trail != nullptr && (style.trail->smoothing > 0 || style.hasSurface)) return true;
    return style.isDetailed || !render.depthTest || (style.hasSurface && hasLayeredSurface(render));
}

std::span<const Atlas::Frame> framesOfLayer(Atlas& atlas, const RenderDef& render, const TextureLayer& layer) {
    return atlas.find(styleOf(render, layer.texture), Weighting::ByAlpha);
}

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

std::uint32_t DrawTables::addSurface(const Style& style, Atlas& atlas) {
    const RenderDef& render = *style.render;
    const auto asVector = [](Color color) { return glm::vec4(color.r, color.g, color.b, color.a); };
    const bool isTrail = style.trail != nullptr;
    glsl::Surface surface{
        .wrap = -1,
        .isDetailed = style.isDetailed,
        .isTube = isTrail ? !style.trail->across : render.beam.has_value(),
        .geometry = isTrail ? GeometryKind::Quad : geometryOf(render),
        .ringColorsAt = narrowed(styles_.size()),
        .pieces = isTrail ? piecesPerBand(style.trail->smoothing) : piecesOf(render),
        .ignoresDepth = (!render.depthTest && render.blendMode() != Blend::Opaque) || (render.decal && !isTrail),
        .isSmooth = isTrail && style.trail->smoothing > 0};
    for (const Color& color : style.ringColors) addWords(styles_, color);
    if (render.ring) {
        surface.ringFade = render.ring->fade;
        surface.ringStart = render.ring->start;
        surface.ringMiddle = std::clamp(render.ring->middle, 1e-3F, 1 - 1e-3F);
    }
    if (render.beam) {
        surface.segments = static_cast<std::uint32_t>(render.beam->segments);
        surface.jitterRate = render.beam->jitterRate;
        surface.taper = render.beam->taper;
    }
    std::array<glsl::Layer, limits::layers> layers;
    if (style.hasSurface) {
        surface.isNearest = render.filter == Filter::Nearest;
        if (render.wrap) surface.wrap = static_cast<int>(*render.wrap);
        for (const TextureLayer& layer : render.layers) {
            layers.at(surface.layerCount++) = {addFrames(framesOfLayer(atlas, render, layer)), layer.use, layer.tiling,
                                               static_cast<int>(layer.wrap)};
        }
    }
    if (style.hasSurface && render.dissolveEdge) {
        surface.edgeColor = asVector(render.dissolveEdge->color);
        surface.edgeWidth = render.dissolveEdge->width;
        surface.edgeIntensity = render.dissolveEdge->intensity;
    }
    if (style.hasSurface && render.fresnel && surface.geometry != GeometryKind::Decal) {
        surface.fresnelPower = render.fresnel->power;
        surface.fresnelCenter = asVector(render.fresnel->center);
        surface.fresnelEdge = asVector(render.fresnel->edge);
    }
    surface.tiles = style.hasSurface;
    const std::uint32_t at = narrowed(styles_.size());
    addWords(styles_, surface);
    for (const glsl::Layer& layer : std::span(layers).first(surface.layerCount)) addWords(styles_, layer);
    return at;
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
        const std::uint32_t surfaceAt = needsSurface(style) ? addSurface(style, atlas) : 0;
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
                                .gain = gainOf(style),
                                .surfaceAt = surfaceAt});
    }
}

GpuDrawing::Uploaded DrawTables::upload(const DrawList& list, Atlas& atlas) {
    for (const Style& style : list.styles()) {
        atlas.find(style);
        for (const TextureLayer& layer : style.render->layers) framesOfLayer(atlas, *style.render, layer);
    }
    gpuBillboards_ = 0;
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

void DrawTables::bindBillboardsOf(const Batch& batch) const {
    if (gpuBillboards_ != 0)
        billboards_.bind(BillboardsUnit, GL_RGBA32UI, batch.isOnGpu ? gpuBillboards_ : GLuint{billboards_.buffer});
}

void DrawTables::bind(const GpuDrawing& prepared) {
    gpuBillboards_ = prepared.billboards;
    looks_.bind(LooksUnit, GL_RGBA32UI, prepared.looks);
    points_.bind(TrailPointsUnit, GL_RGBA32UI, prepared.points);
    billboards_.bind(BillboardsUnit, GL_RGBA32UI, prepared.billboards);
    order_.bind(OrderUnit, GL_R32UI, prepared.order());
    context_.state().bindBuffer(GL_DRAW_INDIRECT_BUFFER, prepared.order());
}

}  // namespace mote::detail
