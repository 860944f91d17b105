#pragma once

#include "save_stream.h"
#include "world_state.h"

namespace mote::detail {

/// Version 1 of a saved world's state. Each function writes its part, or reads and checks it. What follows from the
/// rest, such as the pools' rows, is worked out anew.
class SaveFormat {
public:
    /// What an instance, each of its emitters, an effect, a collider or a force field counts as towards the limit.
    static constexpr std::size_t recordBytes = 1024;

    /// `effects` are those that the instances play, which the bytes name by their place in this list.
    SaveFormat(SaveStream& stream, const WorldSettings& settings, std::span<const Effect> effects)
        : stream_(stream), settings_(settings), effects_(effects) {}

    /// For reading, `state` must be empty. No serial is above `lastSerial`.
    void world(WorldState& state, std::uint64_t lastSerial);

private:
    // save_world.cpp
    void instances(WorldState& state, std::uint64_t lastSerial);
    void sets(WorldState& state);
    template <class Thing>
    void placed(PlacedList<Thing>& list, std::uint64_t lastSerial);
    void thing(Collider& collider);
    void thing(ForceField& field);
    void track(Track& track);

    // save_instance.cpp
    void instance(Instance& instance, const WorldState& state);
    void emitter(Emitter& emitter, const Instance& instance);
    void schedule(Schedule& schedule, const Emitter& emitter);
    void subInstance(SubEmitterInstance& own, const Emitter& emitter);
    void particles(Emitter& emitter);
    void trails(Storage& storage);
    void overrides(Emitter& emitter);
    void texture(Asset<Image>& texture);

    /// The most that a count of ticks, or of their millionths, can be: some centuries.
    static constexpr std::int64_t mostTicks = std::int64_t{1} << 40U;
    static constexpr std::int64_t mostUnits = std::int64_t{1} << 61U;

    SaveStream& stream_;
    const WorldSettings& settings_;
    std::span<const Effect> effects_;
};

}  // namespace mote::detail
