#pragma once

#include <mote/effect.h>
#include <mote/particle.h>
#include <mote/surroundings.h>
#include <mote/view.h>
#include <mote/world_info.h>
#include <mote/world_settings.h>

#include <functional>
#include <memory>
#include <span>

namespace mote {

namespace detail {
class Simulation;
struct SavedWorld;
}  // namespace detail

/// What a renderer's OpenGL can do for the GPU back end.
struct GpuInfo {
    bool isAvailable = false;  ///< The renderer has OpenGL 4.3.
    bool isHardware = false;
    std::string name{};
};

struct BackendChoice {
    Backend backend = Backend::Cpu;
    std::string_view reason{};  ///< For people, as in "it is small".
};

struct SpawnOptions {
    bool play = true;
    bool destroyWhenFinished = false;
    std::optional<std::uint32_t> seed{};  ///< Overrides the effect's seed.
    std::uint64_t tag = 0;                ///< Comes back in the instance's events.
    EventFilter events{};
};

struct StopOptions {
    float fade = 0;            ///< Seconds over which the live particles fade out and go. 0 lets them finish.
    bool subEmitters = false;  ///< Also ends the sub-emitters. Otherwise a rocket in flight still bursts.
};

enum class PlayState {
    Stopped,  ///< Not emitting, though particles may still be finishing. Also the answer for a stale handle.
    Playing,
    Paused,
    Finished,  ///< The instance has played, emits no more, and has no particles left.
};

/// All that a world simulates, at one moment. A snapshot never changes, and copies share its data.
class Snapshot {
    friend class World;
    std::shared_ptr<const detail::SavedWorld> state_;
};

/// Plays instances of effects. It needs no window and no graphics API.
///
///     mote::World world;
///     const mote::EffectHandle fire = world.spawn(effect, transform);
///     while (running) {
///         world.setTransform(fire, torch);
///         world.update(dt);
///         renderer.draw(world, view);
///     }
///
/// Use a world from one thread at a time, `const` calls included. The event handler may call into it, though `update`
/// and `step` do nothing there; calls from hooks, ray casters and the warning handler are ignored. If any of those
/// throws, the exception passes through, that tick is cut short, and the world can go on. Calls ignore numbers that
/// aren't finite. An `emitter` argument is a name from `Effect::emitterName`.
class World {
public:
    explicit World(WorldSettings settings = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    // Time.

    /// Runs the ticks that are due after `seconds` more. What has moved since the last call moves evenly over them.
    void update(double seconds);
    /// Runs whole ticks, however many.
    void step(int ticks = 1);
    /// Seconds at the end of the last whole tick.
    [[nodiscard]] double time() const;
    /// Seconds that have passed since the last whole tick. Drawing extrapolates the particles by this much.
    [[nodiscard]] double timeSinceTick() const;
    [[nodiscard]] int tickRate() const;
    /// Multiplies the speed of all instances but those on unscaled time: 0 is a pause, and 0.2 slow motion. At most
    /// 100. The world's own clock runs on.
    void setTimeScale(float scale);
    [[nodiscard]] float timeScale() const;

    [[nodiscard]] Snapshot snapshot() const;
    /// Handles that were live in the snapshot are live again, and later ones are stale. A snapshot of another
    /// world only gets a warning.
    void restore(const Snapshot& snapshot);

    /// All that a snapshot holds, as bytes for a save game. With emitters on the GPU, call `ParticleRenderer::capture`
    /// right before, or the save is refused. So is a world past the limit in docs/limits.md.
    [[nodiscard]] Result<std::vector<std::byte>> save() const;
    /// Replaces all that the world has by what `save` gave, in any process, on any machine. `effects` must hold the
    /// effects that were playing, unchanged. The saved world's handles are valid again; forget this world's earlier
    /// ones. A refusal changes nothing.
    Status load(std::span<const std::byte> bytes, std::span<const Effect> effects);

    // Instances.

    EffectHandle spawn(const Effect& effect, const glm::mat4& transform = glm::mat4(1),
                       const SpawnOptions& options = {});
    /// Destroys the instance at once, with its particles.
    void destroy(EffectHandle handle);
    /// Stops the instance, and destroys it once its particles in world space have finished their lives.
    void release(EffectHandle handle);
    [[nodiscard]] bool contains(EffectHandle handle) const;

    /// Resumes the instance if paused. Otherwise starts its emission anew, keeping live particles, unless it is still
    /// emitting.
    void play(EffectHandle handle);
    void pause(EffectHandle handle);
    void stop(EffectHandle handle, const StopOptions& options = {});
    /// Removes the instance's particles, without events. Emission goes on.
    void clear(EffectHandle handle);
    /// Plays the instance from nothing, exactly as the first time.
    void restart(EffectHandle handle);
    /// Puts the instance where it would be `seconds` after a restart, under its current transform and parameters. The
    /// call takes as long as simulating that (at most an hour), sends no events, and leaves a paused instance paused.
    void seek(EffectHandle handle, double seconds);
    /// Switches the instance to another effect. Emitters and parameters are matched by name, and keep their particles
    /// and values.
    void reconfigure(EffectHandle handle, const Effect& effect);

    // Births on request. They happen at once, where the instance is now, even while it is stopped. Each call returns
    // how many found room; on the GPU, at most so many did.

    /// Spawns `count` particles from one emitter, or from each that isn't a sub-emitter.
    std::size_t burst(EffectHandle handle, int count, std::string_view emitter = {});
    /// Fires one cycle of every burst with this name.
    std::size_t fire(EffectHandle handle, std::string_view burst);
    /// Spawns `particles` from one emitter, or from the first. If not all fit, the first ones do. A member that is no
    /// number, or is 10¹² or more and no lifetime, counts as left out.
    std::size_t emit(EffectHandle handle, std::span<const ParticleDef> particles, std::string_view emitter = {});

    // An instance's inputs.

    /// The instance travels to `transform` during the next update. Right after it starts, it is there at once.
    void setTransform(EffectHandle handle, const glm::mat4& transform);
    /// Moves the instance at once: nothing is born on the way, and no velocity is inherited from the jump. A later
    /// `setTransform` travels from there.
    void teleport(EffectHandle handle, const glm::mat4& transform);
    /// False if there is no parameter of that name and type.
    bool setParameter(EffectHandle handle, std::string_view name, const ParameterValue& value);
    /// As `setParameter`, for a vector that stands for a place of the world, given in the host's own axes and units.
    bool setPoint(EffectHandle handle, std::string_view name, glm::vec3 point);
    /// Playback speed, 0..100, where 1 is normal. The particles are the same at any speed.
    void setTimeScale(EffectHandle handle, float scale);
    /// Makes the instance ignore the world's time scale, as a HUD does during a pause.
    void setUnscaledTime(EffectHandle handle, bool isUnscaled);
    /// Multiplies `rate` and `rate_over_distance`.
    void setRateScale(EffectHandle handle, float scale);
    /// Without a `tag`, the instance keeps the one it has.
    void setEvents(EffectHandle handle, EventFilter filter);
    void setEvents(EffectHandle handle, EventFilter filter, std::uint64_t tag);
    /// Copies triangles for a `mesh` shape to emit from, along the emitter's axes; call it each frame for a skinned
    /// one. False if the emitter has another shape, or an index is out of range.
    bool setMesh(EffectHandle handle, std::string_view emitter, std::span<const glm::vec3> positions,
                 std::span<const std::uint32_t> indices);

    /// Moves one emitter with those linked to it, or all, and keeps their particles. Leaving the GPU takes effect in
    /// the renderer's next call, and waits for it. False if there is no such emitter.
    bool setBackend(EffectHandle handle, Backend backend, std::string_view emitter = {});

    // How an instance looks.

    void setTint(EffectHandle handle, Color tint);
    /// A view draws the instance if their masks share a bit. The mask starts as 1.
    void setMask(EffectHandle handle, std::uint32_t mask);
    /// Sets the texture of the particles that one emitter, or each, spawns from now on. An empty texture restores the
    /// effect's own. False if there is no such emitter.
    bool setTexture(EffectHandle handle, const Asset<Image>& texture, std::string_view emitter = {});
    /// As `setTexture`, for a flipbook with another layout than the emitter's own. The frames play as the emitter's
    /// `render.frames` says. An empty texture stands for the effect's own. False too if the layout is invalid.
    bool setFlipbook(EffectHandle handle, const Asset<Image>& texture, const FrameLayout& layout,
                     std::string_view emitter = {});
    /// Sets a uniform in each of the instance's materials and shaders that lists it. False if none does, or a texture
    /// is given for numbers or the other way round.
    bool setUniform(EffectHandle handle, std::string_view name, const UniformValue& value);

    // What an instance is doing, as of the last whole tick. Of emitters on the GPU, counts and bounds are a few frames
    // old, and particles are only there right after `ParticleRenderer::capture`.

    /// Where that emitter, or the first, runs from now on, and why.
    [[nodiscard]] BackendChoice backend(EffectHandle handle, std::string_view emitter = {}) const;
    [[nodiscard]] PlayState state(EffectHandle handle) const;
    /// The particle counts of one emitter, or of all.
    [[nodiscard]] Counts counts(EffectHandle handle, std::string_view emitter = {}) const;
    /// Whether that emitter, or any, has particles or is still to emit some.
    [[nodiscard]] bool isActive(EffectHandle handle, std::string_view emitter = {}) const;
    /// Copies of the instance's live particles, sorted by emitter and then by id.
    [[nodiscard]] std::vector<Particle> particles(EffectHandle handle) const;
    /// One number for each particle of that emitter, in no set order but the same for all channels. The span lasts
    /// until the next call that isn't `const`. Empty if there is no such channel.
    [[nodiscard]] std::span<const float> channel(EffectHandle handle, std::string_view emitter,
                                                 std::string_view name) const;
    /// A box that holds every quad, mesh and trail of that emitter, or of all, as it would be drawn now, from any side.
    /// The overlay is left out. Nothing if there are none.
    [[nodiscard]] std::optional<Box> bounds(EffectHandle handle, std::string_view emitter = {}) const;
    /// The instance's effect, time and inputs. Nothing for a stale handle.
    [[nodiscard]] std::optional<InstanceInfo> info(EffectHandle handle) const;

    // Memory. It follows the live particles: what one effect frees serves the next, and the world keeps its peak.

    [[nodiscard]] MemoryUsage memory() const;
    /// Makes the world hold at least this much, so that it allocates nothing until it needs more. A good figure is
    /// `memory().held` after the busiest scene. Throws `std::bad_alloc` if the allocator does.
    void reserveMemory(std::size_t bytes);
    /// Frees the memory that isn't in use, reserved or not. The call takes about as long as a snapshot and a restore.
    void trimMemory();

    // The whole world.

    /// All instances that have been spawned and not destroyed, from the oldest.
    [[nodiscard]] std::vector<EffectHandle> instances() const;
    /// Statistics for each effect that has an instance, in the order of their oldest instances.
    [[nodiscard]] std::vector<EffectStatistics> statistics() const;

    /// The events of the last `update` or `step`, in the order they happened.
    [[nodiscard]] std::span<const Event> events() const;
    /// `handler` is called once for each event, at the end of the update that made it.
    void setEventHandler(std::function<void(const Event&)> handler);
    [[nodiscard]] std::uint64_t lostEvents() const;

    [[nodiscard]] std::size_t liveParticles() const;
    /// Sets the limit on live particles. Lowering it kills nothing by itself. In a full world, a birth takes the place
    /// of a particle with a lower `priority`, or of one from a much larger emitter, or else is dropped.
    void setBudget(std::size_t particles);

    /// A setting for the game's graphics menu, from 0 to 1. It multiplies rates, bursts and the points of trails from
    /// now on. Each emitter keeps a few particles, and a parent a few dozen, so effects stay recognisable even at 0.
    void setQuality(float quality);
    [[nodiscard]] float quality() const;
    /// Sets the cameras that `lod` and `offscreen` go by. With none, everything counts as near and in sight.
    void setViewers(std::span<const View> viewers);
    /// Makes `point` the origin: it is subtracted from everything in the world but the overlay.
    ///
    /// Keep the origin within a kilometre or so of what is seen. Positions are floats, so a tick's step is rounded to
    /// about a ten-millionth of the distance from the origin. At 60 ticks a second, a particle that is slower than 2
    /// mm/s stands still at 1 km, and one slower than 3 cm/s at 10 km.
    void shiftOrigin(glm::vec3 point);

    ColliderHandle add(const Collider& collider, const glm::mat4& transform = glm::mat4(1));
    ForceFieldHandle add(const ForceField& field, const glm::mat4& transform = glm::mat4(1));
    void set(ColliderHandle handle, const Collider& collider);
    void set(ForceFieldHandle handle, const ForceField& field);
    /// The collider travels to `transform` during the next update, and pushes what is in its way.
    void setTransform(ColliderHandle handle, const glm::mat4& transform);
    void setTransform(ForceFieldHandle handle, const glm::mat4& transform);
    void teleport(ColliderHandle handle, const glm::mat4& transform);
    void destroy(ColliderHandle handle);
    void destroy(ForceFieldHandle handle);
    /// The host's physics, for `collision` with `scene: true`. See also `WorldSettings::castsRaysBetweenTicks`.
    void setRayCaster(RayCaster caster);

    /// A hash of every live particle. Equal worlds give equal hashes on any machine, whatever their particles' order.
    [[nodiscard]] std::uint64_t hash() const;
    /// The instruction set in use, such as "AVX2" or "scalar".
    [[nodiscard]] std::string_view simd() const;

private:
    friend class detail::Simulation;
    std::unique_ptr<detail::Simulation> simulation_;
};

}  // namespace mote
