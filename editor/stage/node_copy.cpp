#include "node_copy.h"

#include <algorithm>
#include <tuple>
#include <typeinfo>

#include "effect_links.h"

namespace mote::editor {
namespace {

/// Whether what the node does depends on the time or on other nodes, so that only the whole scene can be replayed.
bool isTiedToOthers(const Node& node) {
    const auto* effect = dynamic_cast<const EffectNode*>(&node);
    return node.animation() != nullptr || dynamic_cast<const ModelNode*>(&node) != nullptr ||
           (effect != nullptr && detail::EffectLinks::of(*effect) != nullptr);
}

template <class Kind, class Copy>
void ifBoth(Node& to, const Node& from, Copy copy) {
    if (auto* own = dynamic_cast<Kind*>(&to)) copy(*own, static_cast<const Kind&>(from));
}

}  // namespace

bool canCopyNodes(const Node& a, const Node& b) {
    if (isTiedToOthers(a) || isTiedToOthers(b) || typeid(a) != typeid(b) || a.children().size() != b.children().size())
        return false;
    if (const auto* effect = dynamic_cast<const EffectNode*>(&a)) {
        const auto& other = static_cast<const EffectNode&>(b);
        if (playedBy(*effect).info.seed != playedBy(other).info.seed || isStopped(*effect) != isStopped(other))
            return false;
    }
    return std::equal(a.children().begin(), a.children().end(), b.children().begin(),
                      [](const auto& x, const auto& y) { return canCopyNodes(*x, *y); });
}

void copyNodes(Node& to, const Node& from) {
    to.name = from.name;
    to.setPosition(from.position());
    to.setRotation(from.rotation());
    to.setScale(from.scale());
    ifBoth<MeshNode>(to, from, [](MeshNode& a, const MeshNode& b) {
        std::tie(a.mesh, a.color, a.glow, a.visible, a.mask) = std::tie(b.mesh, b.color, b.glow, b.visible, b.mask);
        std::tie(a.texture, a.tiling, a.castsShadows) = std::tie(b.texture, b.tiling, b.castsShadows);
    });
    ifBoth<LightNode>(to, from, [](LightNode& a, const LightNode& b) {
        std::tie(a.type, a.color, a.intensity) = std::tie(b.type, b.color, b.intensity);
        std::tie(a.spotAngle, a.spotSoftness, a.castsShadows, a.shadowDistance) =
            std::tie(b.spotAngle, b.spotSoftness, b.castsShadows, b.shadowDistance);
    });
    ifBoth<Camera>(to, from, [](Camera& a, const Camera& b) {
        std::tie(a.projection, a.fieldOfView, a.height, a.nearPlane, a.farPlane, a.mask) =
            std::tie(b.projection, b.fieldOfView, b.height, b.nearPlane, b.farPlane, b.mask);
        if (b.scene()->camera == &b) a.scene()->camera = &a;
    });
    ifBoth<ColliderNode>(to, from, [](ColliderNode& a, const ColliderNode& b) { a.set(b.get()); });
    ifBoth<ForceFieldNode>(to, from, [](ForceFieldNode& a, const ForceFieldNode& b) { a.set(b.get()); });
    ifBoth<EffectNode>(to, from, [](EffectNode& a, const EffectNode& b) {
        const tools::PlayedEffect wanted = playedBy(b);
        a.world().reconfigure(a.handle(), wanted.info.effect);
        wanted.copyInputsTo(a.world(), a.handle());
        if (a.state() == PlayState::Finished) a.restart();
    });
    for (std::size_t i = 0; i < to.children().size(); i++) copyNodes(*to.children()[i], *from.children()[i]);
}

}  // namespace mote::editor
