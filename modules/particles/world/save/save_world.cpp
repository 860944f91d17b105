#include <set>

#include "save_format.h"
#include "triangle_tree.h"

namespace mote::detail {

void SaveFormat::world(WorldState& state, std::uint64_t lastSerial) {
    state.clock.tickRate = settings_.tickRate;
    stream_.within(state.clock.ticks, 0, mostTicks);
    stream_.within(state.clock.fraction, 0, 1);
    std::uint64_t budget = state.budget == noBudget ? UINT64_MAX : state.budget;
    stream_(state.origin, state.spawns, budget);
    stream_.require(glm::all(glm::lessThan(glm::abs(state.origin), glm::dvec3(1e30))));
    state.budget = static_cast<std::size_t>(std::min<std::uint64_t>(budget, noBudget));
    stream_.within(state.quality, 0, 1);
    stream_.within(state.timeScale, 0, 100);
    instances(state, lastSerial);
    sets(state);
    placed(state.colliders, lastSerial);
    placed(state.fields, lastSerial);
    const std::size_t viewers = stream_.count(state.viewers.size(), sizeof(Frustum));
    stream_.claim(viewers, recordBytes);
    state.viewers.resize(viewers, Frustum(View()));
    for (Frustum& viewer : state.viewers) {
        for (glm::vec4& plane : viewer.planes) stream_(plane);
        stream_(viewer.eye, viewer.forward);
        stream_.require(isUsable(viewer.eye));
    }
    stream_(state.forecast.isTight_);
    stream_.list(state.forecast.classes_, 28, [this](BudgetForecast::Class& each) {
        stream_(each.priority, each.thinnable, each.other);
        stream_.within(each.fraction, 0, 1);
    });
}

void SaveFormat::instances(WorldState& state, std::uint64_t lastSerial) {
    InstanceTable& table = state.instances;
    std::vector<std::uint32_t> free(table.freeSlots().begin(), table.freeSlots().end());
    stream_.plainList(free);
    // A free slot has no further bytes, so the bytes that are left don't limit this count.
    auto slots = static_cast<std::uint32_t>(table.all().size());
    stream_(slots);
    stream_.claim(slots, recordBytes);
    std::vector<bool> isFree(slots);
    for (const std::uint32_t slot : free) {
        stream_.require(slot < slots && !isFree[slot]);
        isFree[slot] = true;
    }
    const Effect placeholder;
    std::set<std::uint64_t> serials;
    for (std::uint32_t slot = 0; slot < slots; slot++) {
        if (isFree[slot]) {
            if (stream_.isReading()) table.add(placeholder, 1, 0, settings_, {});
            continue;
        }
        std::uint64_t serial = 0;
        std::uint32_t seed = 0;
        std::uint32_t effect = 0;
        if (!stream_.isReading()) {
            std::tie(serial, seed) = std::tie(table[slot].handle.serial, table[slot].seed);
            while (&EffectProgram::of(effects_[effect]) != &table[slot].program()) effect++;
        }
        stream_(serial, seed, effect);
        stream_.require(serial > 0 && serial <= lastSerial && serials.insert(serial).second &&
                        effect < effects_.size());
        stream_.claim(effects_[effect].emitterCount(), recordBytes);
        instance(stream_.isReading() ? table.add(effects_[effect], serial, seed, settings_, {}) : table[slot], state);
    }
    if (!stream_.isReading()) return;
    table.live = table.countLive();
    // In this order, the slots are used again in the order that the saved world would have used them.
    for (const std::uint32_t slot : free) table.destroy(table[slot]);
}

void SaveFormat::sets(WorldState& state) {
    InstanceTable& table = state.instances;
    const auto isInNoSet = [&table](std::uint32_t slot) {
        return slot < table.all().size() && table[slot].set == Instance::Set::None;
    };
    std::vector<std::uint32_t> ticking(table.ticking.begin(), table.ticking.end());
    stream_.plainList(ticking);
    std::vector<Sleepers::Sleeper> sleepers(table.sleepers.all().begin(), table.sleepers.all().end());
    stream_.list(sleepers, 36, [&](Sleepers::Sleeper& each) {
        stream_(each.slot, each.box.min, each.box.max);
        stream_.within(each.since, 0, state.clock.ticks + 1);
    });
    if (!stream_.isReading()) return;
    for (const std::uint32_t slot : ticking) {
        stream_.require(isInNoSet(slot));
        table.startTicking(table[slot]);
    }
    for (const Sleepers::Sleeper& each : sleepers) {
        stream_.require(isInNoSet(each.slot) && table[each.slot].life == Instance::Life::Running &&
                        table[each.slot].watchesViewers);
        table.sleepers.add(table[each.slot], each.box, each.since);
    }
    for (const Instance& each : table.all()) stream_.require(!each.isLive() || each.set != Instance::Set::None);
}

template <class Thing>
void SaveFormat::placed(PlacedList<Thing>& list, std::uint64_t lastSerial) {
    std::uint64_t earlier = 0;
    const std::size_t count = stream_.count(list.size(), 4 * sizeof(Pose));
    stream_.claim(count, recordBytes);
    for (std::size_t i = 0; i < count; i++) {
        auto [serial, own, way] = stream_.isReading() ? std::tuple<std::uint64_t, Thing, Track>() : list.entry(i);
        stream_.within(serial, earlier + 1, lastSerial);
        earlier = serial;
        thing(own);
        track(way);
        stream_.require(isSound(own));
        if (stream_.isReading()) list.add(serial, own, way);
    }
}

void SaveFormat::thing(Collider& collider) {
    stream_.choice(collider.type, Collider::Type::Mesh);
    stream_(collider.center, collider.normal, collider.size, collider.start, collider.end, collider.radius,
            collider.file.path);
    if (!stream_.flag(collider.triangles != nullptr)) return;
    std::vector<glm::vec4> items;
    if (collider.triangles) items.assign(collider.triangles->items().begin(), collider.triangles->items().end());
    stream_.plainList(items);
    stream_.claim(items.size(), 32);
    if (!stream_.isReading()) return;
    collider.triangles = TriangleTree::ofItems(std::move(items));
    stream_.require(collider.triangles != nullptr);
}

void SaveFormat::thing(ForceField& field) {
    stream_.choice(field.type, ForceField::Type::Vortex);
    stream_(field.direction, field.strength, field.radius);
}

void SaveFormat::track(Track& track) {
    stream_(track.moves, track.isNew);
    for (Pose* pose : {&track.target, &track.frameStart, &track.tickStart, &track.tickEnd}) {
        stream_(*pose);
        stream_.require(isUsable(pose->matrix() / 1024.0F));
    }
}

}  // namespace mote::detail
