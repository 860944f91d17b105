#include <fmt/format.h>
#include <mote/affectors.h>

#include "effect_limits.h"
#include "node.h"
#include "scalar_text.h"

namespace mote::foreign::effekseer {
namespace {

const Span wholeTexture{{0, 0, 1, 1}, {0, 0, 1, 1}};

/// The texture that `path` names, or solid white if it names none.
Picture pictureAt(const Element& path) {
    const std::string name = path.text();
    if (name.empty()) return {"builtin:square"};
    const auto [known, isNew] = path.project().pictures.try_emplace(name);
    if (isNew)
        known->second =
            findPicture(path.project().job, name, {}, [&path](const std::string& message) { path.warn(message); });
    return known->second;
}

/// Effekseer takes a missing texture to be 128 pixels wide.
glm::vec2 sizeOf(const Picture& picture) { return picture.isStandIn() ? glm::vec2(128) : glm::vec2(picture.size); }

Element animationOf(const Element& values) {
    return values["UVAnimation/AnimationParams"] ? values["UVAnimation/AnimationParams"] : values["UVAnimation"];
}

/// The part of the texture that shows. For a flipbook, its first cell.
Window windowOf(const Element& values, glm::vec2 size, float life) {
    const auto inTexture = [size](const Span& start, const Span& extent) {
        const glm::vec4 pixels(size, size);
        return Span{glm::vec4(glm::vec2(start.min), glm::vec2(extent.min)) / pixels,
                    glm::vec4(glm::vec2(start.max), glm::vec2(extent.max)) / pixels};
    };
    const auto of = [&](const Element& window) {
        return steady(inTexture(spanOf(window["Start"]), spanOf(window["Size"])));
    };
    switch (values["UV"].whole()) {
        case 0: return {steady(wholeTexture)};
        case 1: return {of(values["UVFixed"])};
        case 2: return {of(animationOf(values))};
        case 3: return {of(values["UVScroll"]), inTexture(spanOf(values["UVScroll/Speed"]), {})};
        case 4:
            return {[inTexture, start = fCurveTrack(values["UVFCurve/Start"], life, "XY"),
                     extent = fCurveTrack(values["UVFCurve/Size"], life, "XY")](float frame) {
                return inTexture(start(frame), extent(frame));
            }};
        default: values["UV"].fail("this type of UV is unknown");
    }
}

/// Converts a window's position to a UV offset: a window that goes right and down moves the image left and up.
Track asPictureShift(Track track, float factor = 1) {
    return changed(std::move(track),
                   [factor](glm::vec4 window, float) { return glm::vec4(-window.x, window.y, 0, 0) * factor; });
}

glm::vec2 asPair(glm::vec4 parts) { return parts; }

Wrap wrapOf(const Element& values) {
    return std::array{Wrap::Repeat, Wrap::Clamp, Wrap::Mirror}.at(
        static_cast<std::size_t>(std::clamp(values["Wrap"].whole(), 0, 2)));
}

/// The window as whole pixels, if all of it lies in the image.
std::optional<glm::vec4> cellOf(glm::vec4 window, glm::vec2 size) {
    const glm::vec4 cell = glm::round(window * glm::vec4(size, size));
    const bool isInside = std::min(cell.x, cell.y) >= 0 && std::min(cell.z, cell.w) >= 1 && cell.x + cell.z <= size.x &&
                          cell.y + cell.w <= size.y;
    return isInside ? std::optional(cell) : std::nullopt;
}

bool addFlipbook(const Node& node, const Element& animation, glm::vec4 first, glm::vec2 size, RenderDef& render) {
    const glm::ivec2 grid =
        glm::clamp(glm::ivec2(animation["FrameCountX"].whole(1), animation["FrameCountY"].whole(1)), 1, 45);
    Frames frames;
    for (int i = 0; i < grid.x * grid.y; i++) {
        const glm::vec2 corner = glm::vec2(first) + glm::vec2(first.z, first.w) * glm::vec2(i % grid.x, i / grid.x);
        // Cells beyond the image wrap around.
        const glm::vec2 wrapped = glm::fract(corner + 1e-6F);
        const std::optional<glm::vec4> cell =
            cellOf({wrapped, glm::min(glm::vec2(first.z, first.w), 1.0F - wrapped)}, size);
        if (!cell) return false;
        frames.rects.push_back(*cell);
    }
    const auto cells = static_cast<float>(frames.rects.size());
    const float length = std::max(animation["FrameLength"].count(1), 1.0F);
    const int loop = animation["LoopType"].whole();
    // Effekseer draws a whole start frame, and the highest is as likely as the others.
    Range<float> start = animation["StartSheet"].range();
    start = {std::clamp(start.min, 0.0F, 1e5F), std::clamp(varies(start) ? start.max + 0.99F : start.max, 0.0F, 1e5F)};
    frames.blend = node.element["RendererCommonValues/UVAnimation/FlipbookInterpolationType"].whole() == 1;
    if (loop == 0 || std::isinf(length)) {
        frames.mode = FrameMode::Fixed;
        frames.frame = node.numberOverLife([=](float frame) {
            const glm::vec2 shown = glm::min(glm::vec2(start.min, start.max) + (frame + 0.25F) / length, cells - 0.5F);
            return Span{glm::vec4(shown.x), glm::vec4(shown.y)};
        });
    } else {
        frames.mode = FrameMode::Fps;
        frames.fps = framesPerSecond / length;
        frames.frame = valueOf(start);
    }
    if (loop == 2) {
        const std::vector<glm::vec4> forwards = frames.rects;
        frames.rects.insert(frames.rects.end(), forwards.rbegin(), forwards.rend());
    } else if (glm::vec2(first) == glm::vec2(0) &&
               glm::vec2(frames.rects[0].z, frames.rects[0].w) * glm::vec2(grid) == size) {
        frames.grid = grid;
        frames.rects.clear();
    }
    render.frames = std::move(frames);
    return true;
}

void addBlending(const Element& values, const Element& blending, RenderDef& render) {
    constexpr std::array modes{Blend::Alpha, Blend::Alpha, Blend::Additive, Blend::Subtract, Blend::Multiply};
    const int mode = blending.whole(1);
    if (mode < 0 || mode > 4) blending.fail("this blend mode is unknown");
    render.blend = modes.at(static_cast<std::size_t>(mode));
    // Effekseer's opaque mode shows all that has any alpha.
    constexpr float leastAlpha = 0.004F;
    if (mode == 0 && values["ZWrite"].flag()) {
        render.blend = Blend::Opaque;
        render.alphaCutoff = leastAlpha;
        return;
    }
    if (mode == 0) render.alphaRemap.high = leastAlpha;
    render.depthTest = values["ZTest"].flag(true);
}

/// Effekseer's green shifts a texture up, and Mote's down.
std::string withGreenInverted(const Element& at, const Picture& picture) {
    Result<Image> image =
        picture.isStandIn() ? Result<Image>(Diagnostic{}) : readPicture(at.project().job, picture.path);
    if (!image) return picture.path;
    for (Image::Pixel& pixel : std::span(image.value().data(), image.value().pixels().size()))
        pixel.g = static_cast<std::uint8_t>(255 - pixel.g);
    const Result<Picture> kept = keepPicture(at.project().job, std::move(image.value()));
    return kept ? kept.value().path : picture.path;
}

void addLayer(const Node& node, const Element& values, LayerUse use, float amount, RenderDef& render) {
    if (values["Texture"].text().empty()) return;
    const Picture picture = pictureAt(values["Texture"]);
    const Window window = windowOf(values, sizeOf(picture), node.life);
    const glm::vec4 typical = glm::clamp(node.typical(window.rectangle), -1e4F, 1e4F);
    render.layers.push_back({use == LayerUse::Warp ? withGreenInverted(values, picture) : picture.path,
                             use,
                             {typical.z, typical.w},
                             node.overLife<glm::vec2>(asPictureShift(window.rectangle), asPair),
                             node.overLife<glm::vec2>(asPictureShift(steady(window.speed), framesPerSecond), asPair),
                             amount,
                             wrapOf(values)});
}

Track thresholdOf(const Node& node, const Element& cutoff) {
    switch (cutoff["Type"].whole()) {
        case 1: {
            const Element points = cutoff["FourPointInterpolation"];
            const auto meanAt = [&points](const char* name) { return meanOf(points[name].range()); };
            return [values = glm::vec4(meanAt("BeginThreshold"), meanAt("No2Threshold"), meanAt("No3Threshold"),
                                       meanAt("EndThreshold")),
                    rise = std::max(meanAt("TransitionFrameNum"), 1e-3F),
                    fall = std::max(meanAt("TransitionFrameNum2"), 1e-3F), life = node.life](float frame) {
                float value = glm::mix(values[1], values[2], (frame - rise) / std::max(life - rise - fall, 1e-3F));
                if (frame > life - fall)
                    value = glm::mix(values[2], values[3], std::min(1 - (life - frame) / fall, 1.0F));
                if (frame < rise) value = glm::mix(values[0], values[1], frame / rise);
                return Span{glm::vec4(value), glm::vec4(value)};
            };
        }
        case 2: return easedTrack(cutoff["Easing"], node.life, singleSpanOf);
        case 3:
            return changed(fCurveTrack(cutoff["FCurve"], node.life, "S"),
                           [](glm::vec4 percent, float) { return percent / 100.0F; });
        default: return steady(singleSpanOf(cutoff["Fixed/Threshold"]));
    }
}

void addAdvanced(const Node& node, const Element& values, RenderDef& render) {
    const auto isOn = [&values](const char* part) { return values[part]["Enabled"].flag(); };
    if (isOn("AlphaTextureParam")) addLayer(node, values["AlphaTextureParam"], LayerUse::Mask, 1, render);
    if (isOn("UVDistortionTextureParam")) {
        const Element warp = values["UVDistortionTextureParam"];
        addLayer(node, warp, LayerUse::Warp, std::clamp(warp["UVDistortionIntensity"].number(0.01F), -100.0F, 100.0F),
                 render);
    }
    if (isOn("BlendTextureParams")) {
        const Element blend = values["BlendTextureParams/BlendTextureParam"];
        const int type = blend["BlendType"].whole();
        if (type == 0) blend.warn("a blend texture that covers the first is left out");
        if (type != 0)
            addLayer(node, blend, type == 3 ? LayerUse::Multiply : LayerUse::Add, type == 2 ? -1 : 1, render);
        if (values["BlendTextureParams/EnableBlendAlphaTexture"].flag() ||
            values["BlendTextureParams/EnableBlendUVDistortionTexture"].flag())
            blend.warn("a blend texture's own alpha and distortion textures are left out");
    }
    if (isOn("FalloffParam")) {
        const Element falloff = values["FalloffParam"];
        // This power makes Mote's fresnel and Effekseer's falloff agree at 45 degrees.
        const float cosine = std::sqrt(0.5F);
        const float power =
            std::log(1 - std::pow(cosine, std::clamp(falloff["Pow"].number(1), 1.0F, 20.0F))) / std::log(1 - cosine);
        if (falloff["ColorBlendType"].whole() == 2 && node.billboard == Billboard::Fixed) {
            render.fresnel = {colorOf(falloff["BeginColor"].color({0, 0, 0, 1})), colorOf(falloff["EndColor"].color()),
                              power};
        } else {
            falloff.warn("a falloff is left out unless it multiplies, on what doesn't face the camera");
        }
    }
    if (isOn("AlphaCutoffParam")) {
        const Element edge = values["AlphaCutoffParam/EdgeParam"];
        render.dissolve =
            node.numberOverLife(changed(thresholdOf(node, values["AlphaCutoffParam"]),
                                        [](glm::vec4 threshold, float) { return glm::clamp(threshold, 0.0F, 1.0F); }));
        if (const float width = edge["EdgeThreshold"].number(); width > 0 && render.dissolve != Value<float>(0))
            render.dissolveEdge = {std::min(width, 1.0F), colorOf(edge["EdgeColor"].color()),
                                   std::clamp(edge["EdgeColorScaling"].number(1), 0.0F, 1e4F)};
    }
    if (isOn("SoftParticleParams")) {
        render.soft = std::max(values["SoftParticleParams/Distance"].number(), 0.0F);
        render.nearFade = std::max(values["SoftParticleParams/DistanceNear"].number(), 0.0F);
    }
}

/// The node's fade in and out, as an alpha from 0 to 1.
Track fadeOf(const Node& node) {
    const Element values = node.element["RendererCommonValues"];
    const int outType = values["FadeOutType"].whole();
    const float inFrames = values["FadeInType"].whole() == 1 ? values["FadeIn/Frame"].number(1) : 0;
    const float outFrames = outType != 0 ? values["FadeOut/Frame"].number(1) : 0;
    const float outStart = (outType == 2 ? node.span : node.life) - outFrames;
    return [=, in = easeOf(values["FadeIn"], std::max(inFrames, 1e-4F)),
            out = easeOf(values["FadeOut"], std::max(outFrames, 1e-4F))](float frame) {
        const float alpha = (inFrames > 0 ? in(frame) : 1) * (outFrames > 0 ? 1 - out(frame - outStart) : 1);
        return Span{glm::vec4(std::clamp(alpha, 0.0F, 1.0F)), glm::vec4(std::clamp(alpha, 0.0F, 1.0F))};
    };
}

}  // namespace

Window addSurface(const Node& node, RenderDef& render) {
    const Element values = node.element["RendererCommonValues"];
    const Project& project = values.project();
    // The oldest files keep the texture and the blend mode with the geometry.
    const auto common = [&](const char* name) { return values ? values[name] : node.geometry()[name]; };
    const int material =
        values["Material"].whole(project.isBefore(Release::V150) && values["Distortion"].flag() ? 6 : 0);
    Element texture = common("ColorTexture");
    if (material == 128) {
        values["Material"].warn(fmt::format("the material {} is left out; its first texture stands in",
                                            detail::quote(values["MaterialFile/Path"].text())));
        if (const Element first = values["MaterialFile/Texture/KeyValue/Value"]; !first.text().empty()) texture = first;
    }
    const Picture picture = pictureAt(texture);
    if (!texture.text().empty() || node.drawing == Drawing::Sprite || node.isBand()) render.texture = picture.path;
    addBlending(values, common("AlphaBlend"), render);
    if (values["Filter"].whole(1) == 0 && !picture.isStandIn()) render.filter = Filter::Nearest;
    render.intensity = std::clamp(values["EmissiveScaling"].number(1), 0.0F, 1e4F);
    render.lit = material == 7 || (node.drawing == Drawing::Model && project.isBefore(Release::V150) &&
                                   node.geometry()["Lighting"].flag(true));
    if (material == 6) {
        values.warn("its distortion goes by the slope of the texture's alpha, and not by its red and green");
        render.distortion = std::max(std::abs(values["DistortionIntensity"].number(1)) * 0.1F, 1e-3F);
        render.blend = Blend::Alpha;
    }
    if (render.blend != Blend::Additive && render.blend != Blend::Opaque &&
        node.element["DepthValues/ZSort"].whole() == 0)
        render.sort = node.geometry()["RenderingOrder"].whole() == 1 ? Sort::NewestFirst : Sort::OldestFirst;
    addAdvanced(node, node.element["AdvancedRendererCommonValuesValues"], render);

    const glm::vec2 size = sizeOf(picture);
    Window window = picture.isStandIn() ? Window{steady(wholeTexture)} : windowOf(values, size, node.life);
    const int type = picture.isStandIn() ? 0 : values["UV"].whole();
    const glm::vec4 first = window.rectangle(0).min;
    if (type != 0 && wrapOf(values) != Wrap::Repeat) render.wrap = wrapOf(values);
    if (type == 2 && (node.isBand() || !addFlipbook(node, animationOf(values), first, size, render)))
        values["UV"].warn("its texture's animation stands still at the first cell");
    if (node.isBand()) return window;
    if (const std::optional<glm::vec4> cell = cellOf(first, size); type == 1 && cell && first != wholeTexture.min)
        render.frames = Frames{.rects = {*cell}};
    if (render.frames) {
        render.wrap.reset();
    } else {
        addWindow(node, window, render);
    }
    return window;
}

void addWindow(const Node& node, const Window& window, RenderDef& render) {
    render.uvTiling = node.overLife<glm::vec2>(
        window.rectangle, [](glm::vec4 parts) { return glm::clamp(glm::vec2(parts.z, parts.w), -1e4F, 1e4F); });
    render.uvOffset = node.overLife<glm::vec2>(asPictureShift(window.rectangle), asPair);
    render.uvScroll = node.overLife<glm::vec2>(asPictureShift(steady(window.speed), framesPerSecond), asPair);
}

Track addColor(const Node& node, ColorTrack color, EmitterDef& emitter) {
    // A typical particle is born half way through its parent's schedule.
    const float birth =
        std::min(meanOf(node.delay) + std::min(node.count - 1, 1e6F) * node.interval / 2, node.parent.frames / 2);
    if (const int inherits = node.element["RendererCommonValues/ColorInheritType"].whole();
        inherits == 1 || inherits == 2) {
        const auto tintAt = [inherits, birth, parent = node.parent.color](float frame) {
            return meanOf(parent(std::max(birth, 0.0F) + (inherits == 2 ? frame : 0)));
        };
        color.track = changed(color.track, [tintAt](glm::vec4 own, float frame) { return own * tintAt(frame); });
        if (!color.drawsTint) color.draws.clear();
    }
    const Value<Color> value = node.overLife<Color>(color.track, colorOf);
    if (color.drawsTint) emitter.start.color = Pick<Color>{color.draws};
    if (color.drawsTint || std::holds_alternative<Curve<Color>>(value.form)) {
        emitter.affectors.emplace_back(ColorOverLife{value});
    } else if (const Span span = color.track(0); span.min != span.max) {
        const Range<Color> opaque{colorOf({glm::vec3(span.min), 1}), colorOf({glm::vec3(span.max), 1})};
        emitter.start.color = color.draws.empty() ? valueOf(opaque) : Value<Color>(Pick<Color>{color.draws});
        emitter.start.alpha = valueOf(between(span.min.a, span.max.a));
    } else {
        emitter.start.color = value;
    }
    const Track fade = fadeOf(node);
    if (const Value<float> alpha = node.numberOverLife(fade); alpha != Value<float>(1))
        emitter.affectors.emplace_back(FadeOverLife{alpha});
    return changed(color.track,
                   [fade](glm::vec4 own, float frame) { return own * glm::vec4(1, 1, 1, fade(frame).min.x); });
}

}  // namespace mote::foreign::effekseer
