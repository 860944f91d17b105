#include "effect_limits.h"
#include "mesh_writing.h"
#include "node.h"

namespace mote::foreign::effekseer {
namespace {

/// Before 1.70, each kind of drawing has a colour of its own.
ColorTrack mainColorOf(const Node& node, const char* oldName) {
    if (node.element.project().isBefore(Release::V170)) return colorTrack(node.geometry(), oldName, node.life);
    return colorTrack(node.element["DrawingValues"], "ColorAll", node.life);
}

/// One edge of a ring, with the radius in x and the height in y.
Track edgeOf(const Node& node, const std::string& name, glm::vec3 fallback) {
    const Element ring = node.geometry();
    if (ring[name].whole() == 1) return pvaTrack(ring[name + "_PVA"], "Location", spanOf);
    if (ring[name].whole() == 2) return easedTrack(ring[name + "_Easing"], node.life, spanOf);
    const glm::vec4 place(ring[name + "_Fixed/Location"].vector(fallback), 0);
    return steady({place, place});
}

Track numberOf(const Node& node, const Element& owner, const std::string& name, float fallback) {
    if (owner[name].whole() == 2) return easedTrack(owner[name + "_Easing"], node.life, singleSpanOf, fallback);
    return steady(singleSpanOf(owner[name + (owner[name].whole() == 1 ? "_Random" : "_Fixed")], fallback));
}

void addArc(const Node& node, Ring& ring) {
    const Element crescent = node.geometry()["RingShape/Crescent"];
    const auto asArc = [](glm::vec4 angle, float) { return glm::min(glm::abs(angle), 3600.0F); };
    ring.start = 90;
    if (node.element.project().isBefore(Release::V150)) {
        const Track arc = changed(numberOf(node, node.geometry(), "ViewingAngle", 360), asArc);
        ring.arc = node.numberOverLife(arc);
        if (ring.arc != Value<float>(360)) ring.start = -node.typical(arc).x / 2;
    } else if (node.geometry()["RingShape/Type"].whole() == 1) {
        const Track start = numberOf(node, crescent, "StartingAngle", 0);
        const Track end = numberOf(node, crescent, "EndingAngle", 360);
        const Track arc =
            changed(end, [=](glm::vec4 angle, float frame) { return asArc(angle - meanOf(start(frame)), frame); });
        ring.arc = node.numberOverLife(arc);
        ring.start = std::fmod(90 + std::min(node.typical(start).x, node.typical(end).x), 360.0F);
        ring.fade = glm::clamp(glm::vec2(crescent["StartingFade"].number(), crescent["EndingFade"].number()) /
                                   std::max(node.typical(arc).x, 1.0F),
                               0.0F, 1.0F);
    }
}

}  // namespace

ColorTrack addSprite(const Node& node, Scale& scale, RenderDef& render) {
    const Element sprite = node.geometry();
    Mesh quad{.normals = std::vector(4, glm::vec3(0, 0, 1)), .indices = {0, 1, 2, 2, 1, 3}};
    for (const std::string corner : {"LL", "LR", "UL", "UR"}) {
        const glm::vec3 usual(corner[1] == 'L' ? -0.5F : 0.5F, corner[0] == 'L' ? -0.5F : 0.5F, 0);
        quad.positions.push_back(sprite["Position"].whole() == 1 ? sprite["Position_Fixed_" + corner].vector(usual)
                                                                 : usual);
        quad.uvs.emplace_back(0.5F + usual.x, 0.5F - usual.y);
        quad.colors.push_back(sprite["Color"].whole() == 1 ? sprite["Color_Fixed_" + corner].color() : glm::vec4(1));
    }
    ColorTrack color = mainColorOf(node, "ColorAll");
    const std::vector<glm::vec3>& p = quad.positions;
    const bool isPlain = p[0].x == p[2].x && p[1].x == p[3].x && p[0].y == p[1].y && p[2].y == p[3].y &&
                         std::ranges::count(quad.colors, quad.colors[0]) == 4;
    if (!isPlain && render.facing == Facing::Fixed) {
        render.mesh = keepMesh(sprite.project().job, quad);
        return color;
    }
    if (!isPlain) sprite.warn("a sprite that faces the camera becomes a rectangle of one colour");
    const glm::vec2 size = glm::vec2(p[1].x + p[3].x - p[0].x - p[2].x, p[2].y + p[3].y - p[0].y - p[1].y) / 2.0F;
    const glm::vec2 middle = (p[0] + p[1] + p[2] + p[3]) / 4.0F;
    for (int i = 0; i < 2; i++) render.pivot[i] = size[i] != 0 ? std::clamp(0 - middle[i] / size[i], -1e3F, 1e3F) : 0;
    scale.axes = changed(scale.axes, [size](glm::vec4 axes, float) { return axes * glm::vec4(size, 1, 1); });
    const glm::vec4 tint = (quad.colors[0] + quad.colors[1] + quad.colors[2] + quad.colors[3]) / 4.0F;
    if (tint != glm::vec4(1)) color = {changed(color.track, [tint](glm::vec4 own, float) { return own * tint; })};
    return color;
}

ColorTrack addRing(const Node& node, RenderDef& render) {
    const Element values = node.geometry();
    Ring& ring = render.ring.emplace();
    const auto radiusOf = [&node](const Track& edge) {
        return node.numberOverLife(
            changed(partOf(edge, 0), [](glm::vec4 radius, float) { return glm::clamp(radius, -1e6F, 1e6F); }));
    };
    const auto heightOf = [&radiusOf](const Track& edge) { return radiusOf(partOf(edge, 1)); };
    const Track inner = edgeOf(node, "Inner", {1, 0, 0});
    const Track outer = edgeOf(node, "Outer", {2, 0, 0});
    ring = {radiusOf(inner), radiusOf(outer), heightOf(inner), heightOf(outer)};
    ring.segments = std::clamp(values["VertexCount"].whole(16), 1, limits::segments);
    ring.middle = std::clamp(node.typical(numberOf(node, values, "CenterRatio", 0.5F)).x, 0.0F, 1.0F);
    addArc(node, ring);

    const glm::vec4 clear(1, 1, 1, 0);
    const std::array colors{colorTrack(values, "InnerColor", node.life, clear).track,
                            colorTrack(values, "CenterColor", node.life).track,
                            colorTrack(values, "OuterColor", node.life, clear).track};
    // A ring's gradient can't be animated, so the particle's colour takes the maximum of the three at each moment.
    Track most = [colors](float frame) {
        Span span = colors[0](frame);
        for (const Track& color : colors)
            span = {glm::max(span.min, color(frame).min), glm::max(span.max, color(frame).max)};
        return span;
    };
    if (const std::vector<Key<glm::vec4>> keys = fitKeys(most, node.span);
        keys.size() == 1 && keys[0].range.min == keys[0].range.max)
        most = steady({glm::vec4(1), glm::vec4(1)});
    std::vector<Key<Color>> gradient;
    gradient.reserve(colors.size());
    for (const Track& color : colors)
        gradient.emplace_back(static_cast<float>(gradient.size()) / 2,
                              colorOf(node.typical(color) / glm::max(node.typical(most), 1e-3F)));
    ring.color = valueOf(gradient);
    return {most};
}

ColorTrack addModel(const Node& node, RenderDef& render) {
    const Element model = node.geometry();
    const std::string file = model["ModelReference"].whole() == 1 ? convertProceduralModel(model["Reference"])
                                                                  : convertModel(model["Model"]);
    render.mesh = file.empty() ? "builtin:sphere" : file;
    render.sides = std::array{Sides::Front, Sides::Back, Sides::Both}.at(
        static_cast<std::size_t>(std::clamp(model["Culling"].whole(), 0, 2)));
    return mainColorOf(node, "Color");
}

}  // namespace mote::foreign::effekseer
