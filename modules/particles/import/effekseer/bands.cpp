#include <mote/shapes.h>

#include "disk.h"
#include "effect_limits.h"
#include "node.h"

// Ribbons and tracks. Effekseer's textures run down them from the oldest particle, and Mote's across from the newest.
namespace mote::foreign::effekseer {
namespace {

/// A band's colours at its left edge, its middle and its right edge.
using CrossSection = std::array<glm::vec4, 3>;

/// A copy of the texture, rotated for a trail, and multiplied by the band's colours from side to side.
std::string turnedTexture(const Node& node, const std::string& path, const CrossSection& colors, glm::vec4 window) {
    const bool isWhite = std::ranges::count(colors, glm::vec4(1)) == 3;
    const bool isBuiltin = detail::builtinName(path).has_value();
    if (isBuiltin && isWhite) return path;
    const Result<Image> loaded =
        isBuiltin ? Result<Image>(Image(64, 2, Image::Pixel(255))) : readPicture(node.element.project().job, path);
    if (!loaded) return path;
    const Image& source = loaded.value();
    Image turned(source.height(), source.width());
    for (int x = 0; x < source.width(); x++) {
        const float u = (static_cast<float>(x) + 0.5F) / static_cast<float>(source.width());
        const float across = 2 * std::clamp(window.z != 0 ? (u - window.x) / window.z : 0.5F, 0.0F, 1.0F) - 1;
        const glm::vec4 tint = glm::mix(colors[1], colors[across < 0 ? 0 : 2], std::abs(across));
        for (int y = 0; y < source.height(); y++)
            turned.at(source.height() - 1 - y, source.width() - 1 - x) = glm::round(glm::vec4(source.at(x, y)) * tint);
    }
    const Result<Picture> kept = keepPicture(node.element.project().job, std::move(turned));
    if (!kept) node.element.fail(kept.diagnostics().front().message);
    return kept.value().path;
}

glm::vec4 mostOf(const CrossSection& colors) { return glm::max(colors[0], glm::max(colors[1], colors[2])); }

/// A track's colours become a gradient along it, times the cross-section that this returns.
CrossSection addTrackColors(const Node& node, TrailDef& trail) {
    const bool isOld = node.element.project().isBefore(Release::V170);
    const auto sectionOf = [&](const std::string& where) {
        CrossSection colors{};
        std::ranges::transform(
            std::array<std::string, 3>{"Left", "Center", "Right"}, colors.begin(), [&](const std::string& side) {
                return node.typical(colorTrack(isOld ? node.geometry() : node.element["DrawingValues"],
                                               (isOld ? "Color" : "TrailColor") + side + where, node.life)
                                        .track);
            });
        return colors;
    };
    const CrossSection ends = sectionOf("");
    CrossSection middle = sectionOf("Middle");
    trail.color = valueOf(std::vector<Key<Color>>{
        {0, colorOf(mostOf(ends))}, {0.5F, colorOf(mostOf(middle))}, {1, colorOf(mostOf(ends))}});
    const glm::vec4 most = glm::max(mostOf(ends) + mostOf(middle), 1e-3F);
    for (std::size_t i = 0; i < middle.size(); i++) middle.at(i) = (middle.at(i) + ends.at(i)) / most;
    return middle;
}

}  // namespace

glm::vec2 edgesOfRibbon(const Node& node) {
    const Element ribbon = node.geometry();
    if (node.drawing != Drawing::Ribbon || ribbon["Position"].whole() != 1) return {-0.5F, 0.5F};
    return {ribbon["Position_Fixed_L"].number(-0.5F), ribbon["Position_Fixed_R"].number(0.5F)};
}

ColorTrack addBand(const Node& node, const Window& window, const Scale& scale, EmitterDef& emitter) {
    const Element values = node.geometry();
    TrailDef& trail = emitter.trail.emplace();
    trail.mode = TrailMode::Ribbon;
    trail.color = Color{};
    trail.smoothing = std::clamp(values["SplineDivision"].whole(1) - 1, 0, limits::smoothing);
    // Only the ribbon shows, and not its particles' own quads.
    emitter.start.stretch = glm::vec2(0);

    ColorTrack color{steady({glm::vec4(1), glm::vec4(1)})};
    CrossSection section{glm::vec4(1), glm::vec4(1), glm::vec4(1)};
    const glm::vec2 edges = edgesOfRibbon(node);
    glm::vec3 widths(std::abs(edges.y - edges.x));
    if (node.drawing == Drawing::Track) {
        section = addTrackColors(node, trail);
        widths = {values["TrackSizeBack_Fixed"].number(1), values["TrackSizeMiddle_Fixed"].number(1),
                  values["TrackSizeFor_Fixed"].number(1)};
    } else {
        color = colorTrack(values, "ColorAll", node.life);
        if (values["Color"].whole() == 1)
            section = {values["Color_Fixed_L"].color(),
                       (values["Color_Fixed_L"].color() + values["Color_Fixed_R"].color()) / 2.0F,
                       values["Color_Fixed_R"].color()};
        trail.swivel = values["ViewpointDependent"].flag();
        trail.across =
            (trail.swivel ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0)) * (edges.y < edges.x ? -1.0F : 1.0F) + 0.0F;
    }
    const Track width = changed(scale.size, [axes = scale.axes](glm::vec4 size, float frame) {
        return glm::abs(size * meanOf(axes(frame)).x);
    });
    if (node.drawing == Drawing::Ribbon && node.children.empty()) {
        addSize(node, changed(width, [widths](glm::vec4 size, float) { return size * widths.x; }), emitter);
    } else {
        // The band's oldest particle is taken to be as old as the schedule and the lifetime allow.
        const float oldest = std::min(std::min(node.count, 1e6F) * node.interval, node.span);
        const float youngest = (node.span - oldest) / 3;
        trail.width = fitValue<float>(
            [&](float percent) {
                const float along = percent / 100;
                const glm::vec4 own =
                    meanOf(width(youngest + along * oldest)) * node.parent.scale *
                    std::abs(glm::mix(widths.y, along < 0.5F ? widths.x : widths.z, std::abs(2 * along - 1)));
                return Span{own, own};
            },
            100, [](glm::vec4 parts) { return parts.x; });
    }

    const Element uvType = node.element["DrawingValues/TextureUVType/Type"];
    if (uvType.whole() != 0) uvType.warn("its texture is stretched along it, and not tiled; try `uv: tile`");
    trail.texture =
        turnedTexture(node, std::exchange(emitter.render.texture, {}).path, section, node.typical(window.rectangle));
    const auto turn = [](glm::vec4 own, float) {
        return glm::vec4(1 - own.y - own.w, 1 - own.x - own.z, own.w, own.z);
    };
    addWindow(node,
              {changed(window.rectangle, turn), ordered({-glm::vec4(window.speed.min.y, window.speed.min.x, 0, 0),
                                                         -glm::vec4(window.speed.max.y, window.speed.max.x, 0, 0)})},
              emitter.render);
    return color;
}

}  // namespace mote::foreign::effekseer
