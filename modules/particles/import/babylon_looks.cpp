#include <fmt/format.h>
#include <mote/affectors.h>

#include "babylon.h"
#include "effect_limits.h"
#include "pictures.h"

namespace mote::foreign {
namespace {

Value<Color> readColors(const Keys& system, bool dropsAlpha) {
    std::vector<Key<Color>> keys{{0, Range<Color>{system.color("color1"), system.color("color2")}},
                                 {1, system.color("colorDead", Color::hex(0))}};
    const std::vector<Keys> entries = system.children("colorGradients");
    if (!entries.empty()) keys.clear();
    for (const Keys& entry : entries) {
        const Color first = entry.color("color1");
        keys.emplace_back(entry.number("gradient"), Range<Color>{first, entry.color("color2", first)});
    }
    for (Key<Color>& key : keys) {
        if (dropsAlpha) key.range.min.a = key.range.max.a = 1;
    }
    return valueOf(keys);
}

Remap readRemap(const Keys& system, std::string_view key) {
    std::vector<Key<float>> lows;
    std::vector<Key<float>> highs;
    for (const Keys& entry : system.children(key)) {
        lows.emplace_back(entry.number("gradient"), entry.number("factor1"));
        highs.emplace_back(entry.number("gradient"), entry.number("factor2", 1));
    }
    return lows.empty() ? Remap{} : Remap{valueOf(lows), valueOf(highs)};
}

/// Babylon's ramps start at full alpha.
void readRamp(const Keys& system, RenderDef& render) {
    system.skip("rampGradients colorRemapGradients alphaRemapGradients");
    if (!system.flag("useRampGradients")) return;
    std::vector<Key<Color>> keys;
    for (const Keys& entry : system.children("rampGradients"))
        keys.insert(keys.begin(), {1 - entry.number("gradient"), entry.color("color")});
    if (keys.empty()) return;
    render.ramp = valueOf(keys);
    render.colorRemap = readRemap(system, "colorRemapGradients");
    render.alphaRemap = readRemap(system, "alphaRemapGradients");
}

void readFacing(const Keys& system, RenderDef& render) {
    const int mode = system.whole("billboardMode", 7);
    if (!system.flag("isBillboardBased", true)) {
        render.facing = Facing::Direction;
    } else if (mode == 2) {
        render.facing = Facing::YAxis;
    } else if (mode == 8 || mode == 9) {
        render.facing = Facing::Stretched;
        render.stretchBySpeed = 0;
    } else if (mode != 7) {
        system.warn("billboardMode", fmt::format("'billboardMode' {} is unknown, so particles face the camera", mode));
    }
}

Picture readPicture(const Keys& system) {
    const Keys texture = system.child("texture");
    system.skip("textureName");
    if (system.numbers("textureMask", glm::vec4(1)) != glm::vec4(1))
        system.warn("textureMask", "'textureMask' is left out");
    if (!texture.exists()) return findPicture(system, "textureName");
    texture.skipAll();
    for (const std::string_view key : {"uOffset", "vOffset", "uAng", "vAng", "wAng", "uScale", "vScale", "level"}) {
        const float neutral = key.ends_with("Scale") || key == "level" ? 1 : 0;
        if (texture.number(key, neutral) != neutral)
            texture.warn(key, fmt::format("the texture's '{}' is left out", key));
    }
    return findPicture(texture, texture.has("base64String") ? "base64String" : (texture.has("url") ? "url" : "name"));
}

void readPlayback(const Keys& system, Range<float> life, int count, Frames& frames) {
    const float cycles = system.number("spriteCellChangeSpeed", 1);
    const bool startsAnywhere = system.flag("spriteRandomStartCell");
    if (cycles == 0) {
        frames.mode = startsAnywhere ? FrameMode::Random : FrameMode::Fixed;
        return;
    }
    if (startsAnywhere) frames.frame = Range<float>{0, static_cast<float>(count)};
    if (cycles == 1) return;
    if (!system.flag("spriteCellLoop", true) && cycles > 1) {
        frames.mode = FrameMode::Fixed;
        frames.frame = Curve<float>{{{0, 0}, {1 / cycles, static_cast<float>(count - 1)}}};
        return;
    }
    frames.mode = FrameMode::Fps;
    frames.fps = std::clamp(cycles * static_cast<float>(count) / std::max(meanOf(life), 0.001F), -1e4F, 1e4F);
    if (varies(life)) system.warn("spriteCellChangeSpeed", "the sheet plays at the pace of the mean lifetime");
}

std::optional<Frames> readSheet(const Keys& system, glm::ivec2 size, bool isMirrored, Range<float> life) {
    const glm::ivec2 cell(system.whole("spriteCellWidth"), system.whole("spriteCellHeight"));
    const glm::ivec2 grid = size / glm::max(cell, 1);
    const int first = system.whole("startSpriteCellID", 0, notNegative);
    const int last = std::min(system.whole("endSpriteCellID", 0, notNegative), grid.x * grid.y - 1);
    if (cell.x < 1 || cell.y < 1 || last < first || static_cast<std::size_t>(last - first) >= limits::frames) {
        system.warn("spriteCellWidth", "these cells don't fit the texture, so all of it is drawn");
        return std::nullopt;
    }
    Frames frames;
    if (first == 0 && last + 1 == grid.x * grid.y && grid * cell == size && (!isMirrored || grid.y == 1)) {
        frames.grid = grid;
    } else {
        for (int index = first; index <= last; index++) {
            const glm::ivec2 corner = glm::ivec2(index % grid.x, index / grid.x) * cell;
            frames.rects.emplace_back(corner.x, isMirrored ? size.y - cell.y - corner.y : corner.y, cell.x, cell.y);
        }
    }
    readPlayback(system, life, last - first + 1, frames);
    return frames;
}

void mirror(Value<glm::vec2>& stretch) {
    if (auto* range = std::get_if<Range<glm::vec2>>(&stretch.form)) {
        *range = {{range->min.x, -range->max.y}, {range->max.x, -range->min.y}};
    } else {
        std::get<glm::vec2>(stretch.form).y *= -1;
    }
}

}  // namespace

void readBabylonLooks(const Keys& system, Range<float> life, EmitterDef& emitter) {
    static constexpr std::array blends{Blend::OneOne, Blend::Alpha, Blend::Additive, Blend::Multiply,
                                       Blend::MultiplyAdd};
    RenderDef& render = emitter.render;
    render.blend = blends.at(static_cast<std::size_t>(system.whole("blendMode", 0, {0, 4})));
    render.layer = system.whole("renderingGroupId");
    readRamp(system, render);
    readFacing(system, render);

    const Picture picture = readPicture(system);
    render.texture = picture.path;
    const bool showsSquares = render.blend == Blend::OneOne && picture.hidesColor;
    if (showsSquares) {
        render.blend = Blend::Additive;
        system.warn("blendMode", "this mode would show the texture's clear parts too, so it becomes 'additive'");
    }
    emitter.affectors.emplace_back(ColorOverLife{readColors(system, showsSquares)});
    const bool isSheet = system.flag("isAnimationSheetEnabled");
    const bool invertsY = system.child("texture").flag("invertY", system.flag("invertY", true));
    system.skip("startSpriteCellID endSpriteCellID spriteCellWidth spriteCellHeight");
    system.skip("spriteCellChangeSpeed spriteCellLoop spriteRandomStartCell");
    if (picture.isStandIn()) return;
    if (isSheet) render.frames = readSheet(system, picture.size, invertsY, life);
    // Babylon's v runs down a sheet's cell, but up a whole texture.
    if (isSheet == invertsY) mirror(emitter.start.stretch);
}

}  // namespace mote::foreign
