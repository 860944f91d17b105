#include "style_buffer.h"

namespace mote::detail {

void layOutStyles(std::span<const Style> styles, Atlas& atlas, std::vector<glm::vec4>& texels) {
    constexpr std::size_t texelsPerStyle = 4;
    texels.resize(styles.size() * texelsPerStyle);
    for (std::size_t i = 0; i < styles.size(); i++) {
        const Style& style = styles[i];
        const RenderDef& render = *style.render;
        const std::size_t ramp = style.ramp.empty() ? 0 : texels.size();
        for (const Color& color : style.ramp) texels.emplace_back(color.r, color.g, color.b, color.a);
        const std::size_t firstFrame = texels.size();
        const std::span<const Atlas::Frame> frames = atlas.find(style);
        for (const Atlas::Frame& frame : frames) {
            texels.emplace_back(frame.place.corner, frame.rect.z, frame.rect.w);
            texels.emplace_back(frame.place.page, frame.coarsestLevel(), frame.hasFineAlpha, 0);
        }
        glm::vec4* own = &texels[i * texelsPerStyle];
        own[0] = {firstFrame, frames.size(), ramp, static_cast<int>(render.blendMode())};
        own[1] = {render.intensity, render.alphaCutoff, render.distortion, render.soft};
        own[2] = {render.pivot, render.minPixels, render.nearFade};
        own[3] = {render.lit, style.trail != nullptr && style.trail->uv == TrailUv::Tile, 0, 0};
    }
}

}  // namespace mote::detail
