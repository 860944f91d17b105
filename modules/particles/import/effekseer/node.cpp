#include "node.h"

#include <fmt/format.h>

namespace mote::foreign::effekseer {
namespace {

constexpr int mostGenerations = 32;
/// What stands for an endless life where curves need an end.
constexpr float longLife = 3600;

Drawing drawingOf(const Element& node) {
    const Element type = node["DrawingValues/Type"];
    if (type.whole(2) < 0 || type.whole(2) == 1 || type.whole(2) > 6) type.fail("this type of drawing is unknown");
    return node["IsRendered"].flag(true) ? static_cast<Drawing>(type.whole(2)) : Drawing::None;
}

Element timeOf(const Element& node, const std::string& name) {
    return node[(node.project().isBefore(Release::V180) ? "CommonValues/" : "CommonValues/Generation/") + name];
}

bool isRemovedWhen(const Element& node, const std::string& event, bool fallback = false) {
    return node[(node.project().isBefore(Release::V180) ? "CommonValues/RemoveWhen" : "CommonValues/Removal/When") +
                event]
        .flag(fallback);
}

/// The age of the node's parent, in frames, at which the last of the node's particles dies.
float endOf(const Element& node) {
    const float interval = meanOf(timeOf(node, "GenerationTime").range(1));
    const float births = interval > 0 ? (node["CommonValues/MaxGeneration"].count(1) - 1) * interval : 0;
    if (!isRemovedWhen(node, "LifeIsExtinct", true)) return forever;
    return std::max(timeOf(node, "GenerationTimeOffset").range().max + births, 0.0F) +
           node["CommonValues/Life"].range(100).max;
}

}  // namespace

bool showsAnything(const Element& node, int depth) {
    if (depth > mostGenerations) node.fail(fmt::format("nodes nest more than {} deep", mostGenerations));
    if (node["CommonValues/MaxGeneration"].count(1) == 0) return false;
    bool shows = drawingOf(node) != Drawing::None;
    for (const Element& child : node["Children"].children()) shows = showsAnything(child, depth + 1) || shows;
    return shows;
}

Node::Node(const Element& own, const Ancestry& inherited)
    : element(own),
      parent(inherited),
      drawing(drawingOf(own)),
      count(own["CommonValues/MaxGeneration"].count(1)),
      interval(std::max(meanOf(timeOf(own, "GenerationTime").range(1)), 0.0F)),
      delay(timeOf(own, "GenerationTimeOffset").range()),
      frames(own["CommonValues/Life"].range(100)),
      diesWithParent(inherited.emitter && isRemovedWhen(own, "ParentIsRemoved")) {
    for (const Element& child : own["Children"].children()) {
        if (showsAnything(child)) children.push_back(child);
    }
    if (drawing != Drawing::None && !isBand()) {
        const int chosen = geometry()["Billboard"].whole(drawing == Drawing::Sprite ? 0 : 2);
        if (chosen < 0 || chosen > 4) geometry()["Billboard"].fail("this type of billboard is unknown");
        billboard = static_cast<Billboard>(chosen);
    }

    frames = {std::max(frames.min, 0.0F), std::max(frames.max, 0.0F)};
    life = std::max(meanOf(frames), 1.0F);
    float end = diesWithParent ? parent.frames : forever;
    if (isRemovedWhen(own, "AllChildrenAreRemoved")) {
        float last = 0;
        for (const Element& child : own["Children"].children()) last = std::max(last, endOf(child));
        end = std::min(end, last);
        frames = {std::min(frames.min, last), std::min(frames.max, last)};
    }
    if (!isRemovedWhen(own, "LifeIsExtinct", true)) {
        isEndless = std::isinf(end);
        frames.min = frames.max = isEndless ? std::max(life, longLife) : end;
    }
    float more = 0;
    if (own["RendererCommonValues/FadeOutType"].whole() == 2)
        more = std::max(own["RendererCommonValues/FadeOut/Frame"].number(1), 0.0F);
    // Effekseer still draws a particle whose age equals its lifetime, which is visible for short lifetimes.
    if (frames.min < 30) more += 0.5F;
    frames = {frames.min + more, frames.max + more};
    span = meanOf(frames);
}

Element Node::geometry() const {
    constexpr std::array names{"", "", "Sprite", "Ribbon", "Ring", "Model", "Track"};
    const Element found = element["DrawingValues"][names.at(static_cast<std::size_t>(drawing))];
    return drawing == Drawing::Ribbon && !found ? element["DrawingValues/Stripe"] : found;
}

}  // namespace mote::foreign::effekseer
