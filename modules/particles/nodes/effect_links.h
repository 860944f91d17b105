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
    bool restartsAtNextCue = false;  ///< Set by a rewind, so that the effect plays as it did the first time.
    ListPlace place;

    static const EffectLinks* of(const EffectNode& node) { return node.links_.get(); }

    /// Sets each followed parameter to its node's position.
    void updateParameters(EffectNode& node) const;
    /// Gives the world the triangles of the node that is emitted from, if they have changed since the last call.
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
    std::optional<std::size_t> heldCue_;  ///< The cue with an `until` that is keeping the effect playing.
};

/// The node's nearest ancestor that is a model, or null.
const ModelNode* modelAbove(const Node& node);

/// Whether an emitter has a `mesh` shape without a file.
bool awaitsSurface(const Effect& effect);

}  // namespace mote::detail
