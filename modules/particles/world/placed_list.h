#pragma once

#include <mote/particle.h>

#include <algorithm>

#include "block_context.h"
#include "track.h"

namespace mote::detail {

/// A world's colliders or force fields, in the order they were added.
template <class Thing>
class PlacedList {
public:
    struct Entry {
        std::uint64_t serial = 0;
        Thing thing{};
        Track track{};
    };

    explicit PlacedList(std::pmr::memory_resource* memory) : entries_(memory) {}

    /// Serials must rise.
    Handle<Thing> add(std::uint64_t serial, const Thing& thing, const Pose& pose) {
        entries_.emplace_back(Entry{serial, thing}).track.jump(pose);
        return {0, serial};
    }

    Entry* find(Handle<Thing> handle) {
        const auto found =
            std::lower_bound(entries_.begin(), entries_.end(), handle.serial,
                             [](const Entry& entry, std::uint64_t serial) { return entry.serial < serial; });
        return found != entries_.end() && found->serial == handle.serial ? &*found : nullptr;
    }

    void remove(Handle<Thing> handle) {
        if (const Entry* entry = find(handle)) entries_.erase(entries_.begin() + (entry - entries_.data()));
    }

    void move(Handle<Thing> handle, const glm::mat4& transform, bool jumps) {
        Entry* entry = find(handle);
        if (entry == nullptr || !isUsable(transform)) return;
        if (jumps || entry->track.isNew) {
            entry->track.jump(Pose::of(transform));
        } else {
            entry->track.moveTo(Pose::of(transform));
        }
    }

    template <class Change>
    void forEachTrack(Change change) {
        for (Entry& entry : entries_) change(entry.track);
    }

    /// Replaces `placed` by the entries as kernels read them.
    void publish(std::vector<Placed<Thing>>& placed) const {
        placed.clear();
        for (const Entry& entry : entries_) placed.push_back({entry.thing, entry.track.tickStart, entry.track.tickEnd});
    }

private:
    std::pmr::vector<Entry> entries_;
};

}  // namespace mote::detail
