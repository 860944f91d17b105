#pragma once

#include <mote/particle_nodes.h>

namespace mote::detail {

/// What ties an `EffectNode` to other nodes of its scene.
struct EffectLinks {
    struct Followed {
        std::string parameter;
        std::weak_ptr<Node> node;
    };

    std::vector<Followed> followed;
    std::weak_ptr<Node> surface;
    std::vector<ClipCue> cues;
    bool restartsAtNextCue = false;  ///< After a rewind, so that the effect plays as it did the first time.
    ListPlace place;

    static const EffectLinks* of(const EffectNode& node) { return node.links_.get(); }

    /// Gives the world the followed positions.
    void updateParameters(EffectNode& node) const;
    /// Gives the world the surface, if that has changed since the last call.
    void updateSurface(EffectNode& node);
    void obeyCues(EffectNode& node);

private:
    /// All that the emitters' triangles depend on.
    struct SurfaceState {
        const void* shape = nullptr;
        std::uint64_t pose = 0;
        glm::mat4 towardsEffect{1};
        const void* effect = nullptr;

        bool operator==(const SurfaceState&) const = default;
    };

    SurfaceState given_;
    std::vector<glm::vec3> positions_;
    std::vector<std::uint32_t> indices_;
    std::optional<std::size_t> heldCue_;  ///< The one with an `until` that is keeping the effect playing.
};

/// Null if no ancestor is a model.
const ModelNode* modelAbove(const Node& node);

/// Whether an emitter has a `mesh` shape without a file.
bool awaitsSurface(const Effect& effect);

}  // namespace mote::detail
