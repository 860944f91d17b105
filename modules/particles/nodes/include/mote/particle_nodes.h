#pragma once

#include <mote/host_macros.h>
#include <mote/model_node.h>
#include <mote/scene_renderer.h>
#include <mote/world.h>

#include <functional>

namespace mote {

class WorldNode;
class EffectNode;

namespace detail {
struct EffectLinks;
}

/// A moment of a model's clip at which an effect plays, such as a footfall.
struct ClipCue {
    std::string clip{};
    float time = 0;
    std::optional<float> until{};  ///< Stops the effect at this moment, or when the model changes its clip.

    void describe(Fields& fields);
    bool operator==(const ClipCue&) const = default;
};

/// The `World` that a scene's particle nodes play in. The first node makes it. For other settings, make it yourself
/// before that: `scene.system<ParticleSystem>(settings)`.
class ParticleSystem : public DrawnSystem {
public:
    explicit ParticleSystem(WorldSettings settings = {}) : world_(std::move(settings)) {}

    /// The scene updates this world, and sets its own cameras as the world's viewers.
    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const World& world() const { return world_; }

    void update(Scene& scene, double seconds) override;
    void shiftOrigin(glm::vec3 newOrigin) override;
    void rewindScene(Scene& scene) override;
    [[nodiscard]] std::unique_ptr<RenderPass> makePass(const WarningHandler& onWarning) const override;

private:
    friend class WorldNode;
    friend class EffectNode;

    void tellEvents(bool isSeeking);

    World world_;
    std::vector<WorldNode*> nodes_;
    detail::NodeList moved_;
    detail::NodeList linked_;  ///< Effects with cues, or that follow or emit from other nodes.
    std::uint64_t restores_ = 0;
    float timeScale_ = 1;  ///< The scene's time scale, as last given to the world.
    std::vector<EffectNode*> bySlot_;
    std::vector<View> viewers_;
    std::vector<Event> untold_;
    std::size_t told_ = 0;
};

/// A node that stands for something in its scene's `World`. Make one of the derived classes with `Node::add`.
class WorldNode : public Node {
public:
    ~WorldNode() override;

    /// Throws `std::logic_error` while the node is in no scene.
    [[nodiscard]] World& world() const;

protected:
    void onAttach(Scene& scene) override;

private:
    friend class ParticleSystem;
    friend class EffectNode;
    template <class Thing>
    friend class SurroundingNode;

    WorldNode() = default;
    /// Tells the world where the node is now.
    virtual void synchronize() = 0;
    /// For `Scene::seek`.
    virtual void rewindInWorld() = 0;

    ParticleSystem* system_ = nullptr;
    std::size_t index_ = 0;
};

/// One instance of an effect. It starts out stopped. Its functions do what those of `World` do, and `world()` and
/// `handle()` lead to the rest. When it is removed, its particles in world space live on, unless it was cleared.
class EffectNode : public WorldNode {
public:
    explicit EffectNode(const Effect& effect, std::optional<std::uint32_t> seed = {});
    ~EffectNode() override;

    /// Called once each time the instance finishes.
    std::function<void()> onFinished;
    /// Called for the deaths and collisions that `setEvents` asks for.
    std::function<void(const Event&)> onEvent;
    bool removeWhenFinished = false;

    void play() { placed().play(handle_); }
    void pause() { world().pause(handle_); }
    void stop(const StopOptions& options = {}) { world().stop(handle_, options); }
    void clear() { world().clear(handle_); }
    void restart() { placed().restart(handle_); }
    void seek(double seconds) { placed().seek(handle_, seconds); }
    std::size_t burst(int count, std::string_view emitter = {}) { return placed().burst(handle_, count, emitter); }
    std::size_t fire(std::string_view burstName) { return placed().fire(handle_, burstName); }
    std::size_t emit(std::span<const ParticleDef> particles, std::string_view emitter = {}) {
        return placed().emit(handle_, particles, emitter);
    }
    /// Call after moving the node or an ancestor, so that no particles are born along the way.
    void teleport() { world().teleport(handle_, worldTransform()); }

    bool setParameter(std::string_view parameter, const ParameterValue& value) {
        return world().setParameter(handle_, parameter, value);
    }
    void setTint(Color tint) { world().setTint(handle_, tint); }
    void setMask(std::uint32_t mask) { world().setMask(handle_, mask); }
    bool setTexture(const Asset<Image>& texture, std::string_view emitter = {}) {
        return world().setTexture(handle_, texture, emitter);
    }
    bool setFlipbook(const Asset<Image>& texture, const FrameLayout& layout, std::string_view emitter = {}) {
        return world().setFlipbook(handle_, texture, layout, emitter);
    }
    bool setUniform(std::string_view uniform, const UniformValue& value) {
        return world().setUniform(handle_, uniform, value);
    }
    void setTimeScale(float factor) { world().setTimeScale(handle_, factor); }
    void setRateScale(float factor) { world().setRateScale(handle_, factor); }
    void setEvents(EventFilter filter) { world().setEvents(handle_, filter); }
    void setEvents(EventFilter filter, std::uint64_t tag) { world().setEvents(handle_, filter, tag); }
    bool setBackend(Backend backend, std::string_view emitter = {}) {
        return world().setBackend(handle_, backend, emitter);
    }

    /// Keeps a parameter at the world position of another node of the scene, until that node is removed. Null stops
    /// following.
    /// False if the effect has no vector of that name.
    bool followNode(std::string_view parameter, Node* target);
    /// Makes the emitters whose `mesh` shape has no file emit from the triangles of a `ModelNode`, as it is posed, or
    /// of a `MeshNode`. Null ends the link. False if there is no such emitter, or the node is neither.
    bool emitFromNode(Node* surface);
    /// Plays the effect at these moments of the clips of the nearest `ModelNode` above it.
    void setCues(std::vector<ClipCue> cues);

    [[nodiscard]] BackendChoice backend(std::string_view emitter = {}) const {
        return world().backend(handle_, emitter);
    }
    [[nodiscard]] PlayState state() const { return world().state(handle_); }
    [[nodiscard]] Counts counts(std::string_view emitter = {}) const { return world().counts(handle_, emitter); }
    [[nodiscard]] std::vector<Particle> particles() const { return world().particles(handle_); }
    [[nodiscard]] EffectHandle handle() const { return handle_; }

    /// The seed that the node was made with.
    [[nodiscard]] std::optional<std::uint32_t> seed() const { return seed_; }
    /// The effect that the node plays now, after any edit or reload.
    [[nodiscard]] const Effect& effect() const;
    /// Changes this node's own copy of the effect, while its particles live on. On an error, nothing changes.
    Status edit(const std::function<void(EffectDef&)>& change);

protected:
    void onAttach(Scene& scene) override;

private:
    friend class ParticleSystem;
    friend struct detail::EffectLinks;

    void synchronize() override;
    void rewindInWorld() override;
    detail::EffectLinks& ownLinks();
    World& placed() {
        synchronize();
        return world();
    }

    mutable Effect effect_;
    std::optional<std::uint32_t> seed_;
    EffectHandle handle_;
    std::unique_ptr<detail::EffectLinks> links_;
};

/// An `EffectNode` of exactly one emitter.
class ParticleNode : public EffectNode {
public:
    /// From an emitter file. Throws `Error` if `effect` is anything but one emitter.
    explicit ParticleNode(const Effect& effect, std::optional<std::uint32_t> seed = {});
    /// Throws `Error` with all that is wrong with `emitter`.
    explicit ParticleNode(const EmitterDef& emitter, std::optional<std::uint32_t> seed = {})
        : ParticleNode(Effect::create(emitter).value(), seed) {}

    [[nodiscard]] const EmitterDef& emitter() const;
    /// As `EffectNode::edit`.
    Status edit(const std::function<void(EmitterDef&)>& change);
};

/// A collider or a force field that moves with its node.
template <class Thing>
class SurroundingNode : public WorldNode {
public:
    explicit SurroundingNode(Thing thing = {}) : thing_(std::move(thing)) {}
    ~SurroundingNode() override {
        if (system_ != nullptr) system_->world().destroy(handle_);
    }

    [[nodiscard]] const Thing& get() const { return thing_; }
    void set(const Thing& thing) {
        thing_ = thing;
        world().set(handle_, thing);
    }
    [[nodiscard]] Handle<Thing> handle() const { return handle_; }

protected:
    void onAttach(Scene& scene) override {
        WorldNode::onAttach(scene);
        handle_ = world().add(thing_, worldTransform());
    }

private:
    void synchronize() override { world().setTransform(handle_, worldTransform()); }
    void rewindInWorld() override {
        if constexpr (std::is_same_v<Thing, Collider>) world().teleport(handle_, worldTransform());
    }

    Thing thing_;
    Handle<Thing> handle_;
};

template <>
inline constexpr bool detail::isPassiveNode<EffectNode> = true;
template <>
inline constexpr bool detail::isPassiveNode<ParticleNode> = true;
template <class Thing>
inline constexpr bool detail::isPassiveNode<SurroundingNode<Thing>> = true;

// The library has their type information, which a program without RTTI would leave out.
extern template class SurroundingNode<Collider>;
extern template class SurroundingNode<ForceField>;

/// A solid for the `collision` affector with `scene: true`.
using ColliderNode = SurroundingNode<Collider>;
/// A force field for the `world_forces` affector.
using ForceFieldNode = SurroundingNode<ForceField>;

}  // namespace mote
