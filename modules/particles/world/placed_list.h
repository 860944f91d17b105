#pragma once

#include <mote/surroundings.h>

#include <mote/particle.h>
#include <tuple>

#include <algorithm>
#include <memory_resource>

#include "placed.h"
#include "track.h"

namespace mote::detail {

/// Whether all numbers are usable: finite, and not too large.
inline bool isSound(const Collider& c) {
    return isUsable(glm::abs(c.center) + glm::abs(c.normal) + glm::abs(c.size) + glm::abs(c.start) + glm::abs(c.end) +
                    c.radius);
}

inline bool isSound(const ForceField& field) {
    return isUsable(glm::abs(field.direction) + std::abs(field.strength)) && field.radius >= 0;
}

/// A world's colliders or force fields, in the order they were added. One that stands still costs a tick nothing.
template <class Thing>
class PlacedList {
public:
    explicit PlacedList(std::pmr::memory_resource* memory) : entries_(memory), awake_(memory) {}

    /// Serials must rise.
    Handle<Thing> add(std::uint64_t serial, const Thing& thing, const Pose& pose) {
        awake_.reserve(std::bit_ceil(entries_.size() + 1));
        Entry& entry = entries_.emplace_back(Entry{serial, thing});
        entry.track.jump(pose);
        wake(entry);
        markAllChanged();
        return {0, serial};
    }

    /// For loading a saved world. `size` and `entry` are for saving one.
    void add(std::uint64_t serial, const Thing& thing, const Track& track) {
        add(serial, thing, track.target);
        entries_.back().track = track;
    }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] std::tuple<std::uint64_t, Thing, Track> entry(std::size_t index) const {
        return {entries_[index].serial, entries_[index].thing, entries_[index].track};
    }

    template <class Holds>
    [[nodiscard]] bool hasAny(Holds holds) const {
        return std::ranges::any_of(entries_, holds, &Entry::thing);
    }

    void remove(Handle<Thing> handle) {
        const Entry* entry = find(handle);
        if (entry == nullptr) return;
        const auto index = static_cast<std::uint32_t>(entry - entries_.data());
        entries_.erase(entries_.begin() + index);
        std::erase(awake_, index);
        for (std::uint32_t& other : awake_) other -= other > index ? 1 : 0;
        markAllChanged();
    }

    void set(Handle<Thing> handle, const Thing& thing) {
        Entry* entry = find(handle);
        if (entry == nullptr) return;
        entry->thing = thing;
        wake(*entry);
    }

    void move(Handle<Thing> handle, const glm::mat4& transform, bool jumps) {
        Entry* entry = find(handle);
        if (entry == nullptr || !isUsable(transform)) return;
        if (jumps || entry->track.isNew) {
            entry->track.jump(Pose::of(transform));
        } else {
            entry->track.moveTo(Pose::of(transform));
            if (!entry->track.moves) return;
        }
        wake(*entry);
    }

    void shift(glm::vec3 by) {
        for (Entry& entry : entries_) entry.track.shift(by);
        markAllChanged();
    }

    /// `fraction` is where in the frame the tick ends.
    void beginTick(float fraction) {
        for (const std::uint32_t index : awake_) {
            Entry& entry = entries_[index];
            entry.isChanged = entry.isChanged || entry.track.moves;
            entry.track.beginTick(fraction);
        }
    }

    void endFrame() {
        std::erase_if(awake_, [this](std::uint32_t index) {
            Entry& entry = entries_[index];
            entry.track.endFrame();
            entry.isAwake = entry.track.moves || entry.isChanged;
            return !entry.isAwake;
        });
    }

    /// Makes the next `publish` copy every entry.
    void markAllChanged() { areAllChanged_ = true; }

    /// Brings `placed` up to date with the changes since the last call.
    void publish(PlacedSet<Thing>& placed) {
        const auto update = [&](std::size_t index) {
            Entry& entry = entries_[index];
            // Member by member, since a temporary copy of a mesh's file name would allocate.
            placed.all[index].thing = entry.thing;
            placed.all[index].from = entry.track.tickStart;
            placed.all[index].to = entry.track.tickEnd;
            placed.tree.move(index, reachOf(placed.all[index]));
            entry.isChanged = false;
        };
        if (areAllChanged_) {
            placed.all.resize(entries_.size());
            placed.tree.reset(entries_.size());
            for (std::size_t index = 0; index < entries_.size(); index++) update(index);
        }
        placed.hasMovers = false;
        for (const std::uint32_t index : awake_) {
            if (entries_[index].isChanged) update(index);
            placed.hasMovers = placed.hasMovers || placed.all[index].from != placed.all[index].to;
        }
        placed.tree.update();
        areAllChanged_ = false;
    }

private:
    struct Entry {
        std::uint64_t serial = 0;
        Thing thing{};
        Track track{};
        bool isAwake = false;
        bool isChanged = false;  ///< Since the entry was last published.
    };

    Entry* find(Handle<Thing> handle) {
        const auto found =
            std::lower_bound(entries_.begin(), entries_.end(), handle.serial,
                             [](const Entry& entry, std::uint64_t serial) { return entry.serial < serial; });
        return found != entries_.end() && found->serial == handle.serial ? &*found : nullptr;
    }

    void wake(Entry& entry) {
        if (!entry.isAwake) awake_.push_back(static_cast<std::uint32_t>(&entry - entries_.data()));
        entry.isAwake = entry.isChanged = true;
    }

    std::pmr::vector<Entry> entries_;
    std::pmr::vector<std::uint32_t> awake_;  ///< The entries that are new, moving or changed.
    bool areAllChanged_ = true;
};

}  // namespace mote::detail
