#pragma once

#include "emitter.h"

/// Keeps each particle's `TrailHistory` up to date.
namespace mote::detail {

/// Whether the trail points are stored along the axes of a local emitter, rather than the world's.
bool hasLocalTrails(const Emitter& emitter);

/// The rules for when a particle adds a point to its trail.
struct TrailSpacing {
    explicit TrailSpacing(const Emitter& emitter);

    float lifetime;
    float steps;  ///< The most points per `lifetime` on a straight path, so that the ring spans that time.
    float stepsOnBends;
    float minDistance;

    /// The cosine of 5 degrees. A path counts as bending where two of its segments differ by more.
    static constexpr float bend = 0.9962F;
    /// The corner of a bounce is left out only if the last point is within this fraction of `minDistance`.
    static constexpr float cornerShare = 0.125F;
};

/// Adds points to the trails of some neighbouring particles of an emitter that has per-particle trails.
class TrailRecorder {
public:
    /// The particles of `channels` are those in the slots from `firstSlot` on, or will be. `bounds` is widened to hold
    /// each segment that is added.
    TrailRecorder(const Emitter& emitter, std::size_t firstSlot, const ChannelTable& channels, Bounds& bounds);

    /// Starts the trails of newborn particles that haven't moved yet. Each was born `seconds` before the tick's end.
    void begin(std::size_t count, const float* seconds) const;

    /// Adds the place where particle `i` bounced at this age, `timeLeft` seconds before the end of the tick.
    void addCorner(std::size_t i, glm::vec3 inSim, float age, float timeLeft) const;

    /// Adds each particle's present position to its trail, if a point is due. `simToWorld` is the emitter's just now.
    void record(std::size_t count, const Pose& simToWorld) const;

private:
    [[nodiscard]] glm::vec3 placeAt(glm::vec3 inSim, float timeLeft) const;
    void add(const TrailHistory& trail, TrailPlace place) const;

    const Emitter& emitter_;
    std::size_t firstSlot_;
    ChannelTable channels_;
    Bounds& bounds_;
    TrailSpacing spacing_;
    std::size_t spare_;  ///< The points that each ring should have room for. 0 if the rings have their full length.
};

/// The length that the emitter's rings start with.
std::size_t firstRingLength(const EmitterProgram& program);

/// Call before each tick. Lengthens the rings if a trail could otherwise lose a point that it still shows.
void makeRoomForTrails(Emitter& emitter);

/// Recomputes `Emitter::trailBounds`. Call this after replacing the trail points.
void measureTrails(Emitter& emitter);

void transformTrails(Emitter& emitter, const Pose& change);
void clearTrails(Emitter& emitter);

}  // namespace mote::detail
