#pragma once

#include <mote/model.h>
#include <mote/node.h>

namespace mote {

namespace detail {
struct ModelPlayer;
}

struct ClipOptions {
    float fade = 0.2F;  ///< Seconds over which the clip blends in from the one before.
    bool loop = true;   ///< Otherwise the clip's last pose holds.
    float speed = 1;    ///< 0..100.

    bool operator==(const ClipOptions&) const = default;
};

/// A model that plays its animation clips. Children can be attached to its bones, with `Node::setBone`.
///
///     auto& knight = scene.root().add<mote::ModelNode>(mote::loadModel({"knight.glb"}).value());
///     knight.play("walk");
///     knight.add<mote::EffectNode>(torch).setBone("hand");
class ModelNode : public Node {
public:
    explicit ModelNode(const Model& model);
    ~ModelNode() override;

    Color color;          ///< Multiplies the colours of its materials.
    Color glow{0, 0, 0};  ///< Adds to their emissive colours, as for a flash when hit.
    bool visible = true;
    bool castsShadows = true;
    std::uint32_t mask = 1;  ///< A view draws this model if their masks have a bit in common.

    [[nodiscard]] const Model& model() const;
    /// The clip plays on, and children stay on their bones, as far as the new model has those names.
    void setModel(const Model& model);

    /// Starts a clip, or with "" returns to the rest pose. If that clip is playing already, it goes on with these
    /// options, so the call can be made in every frame. False, and no change, if the model has no such clip.
    bool play(std::string_view clip, const ClipOptions& options = {});
    [[nodiscard]] std::string_view clip() const;
    [[nodiscard]] const ClipOptions& clipOptions() const;
    /// Seconds into the clip. A loop starts from 0 again.
    [[nodiscard]] double clipTime() const;
    /// True once a clip that doesn't loop has ended.
    [[nodiscard]] bool isClipFinished() const;
    /// Jumps to a moment of the clip, and ends any blend.
    void seekClip(double seconds);
    /// Whether the last update played past this moment of this clip, such as the one where a blow lands.
    [[nodiscard]] bool hasJustPassed(std::string_view clip, float seconds) const;

    /// The bone's local-to-world matrix now. Nothing if there is no such bone.
    [[nodiscard]] std::optional<glm::mat4> boneTransform(std::string_view bone) const;

private:
    friend struct detail::NodeAccess;
    std::unique_ptr<detail::ModelPlayer> player_;
};

template <>
inline constexpr bool detail::isPassiveNode<ModelNode> = true;

}  // namespace mote
