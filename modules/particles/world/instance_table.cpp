#include "instance_table.h"

#include "heap.h"

namespace mote::detail {

Instance* InstanceTable::find(EffectHandle handle) {
    const bool isLive = handle.serial != 0 && handle.slot < slots_.size() && slots_[handle.slot].handle == handle;
    return isLive ? &slots_[handle.slot] : nullptr;
}

template <class Use>
void InstanceTable::takeRows(const Effect& effect, Use use) {
    const EffectProgram* program = &EffectProgram::of(effect);
    const EmitterRows rows = pools_.try_emplace(program, effect, memory()).first->second.takeRows();
    try {
        use(rows);
    } catch (...) {
        giveBack(program, rows);
        throw;
    }
}

void InstanceTable::giveBack(const EffectProgram* effect, EmitterRows rows) {
    const auto found = pools_.find(effect);
    MOTE_ASSERT(found != pools_.end());
    found->second.giveBack(rows);
    if (found->second.instanceCount() == 0) pools_.erase(found);
}

void InstanceTable::makeBlank(Instance& instance) const {
    Instance blank(noEffect_, memory());
    blank.handle.slot = instance.handle.slot;
    blank.set = instance.set;
    instance = std::move(blank);
}

Instance& InstanceTable::add(const Effect& effect, std::uint64_t serial, std::uint32_t seed,
                             const WorldSettings& settings, const Pose& pose) {
    // The argument may be another instance's own, which growing the table would move.
    const Effect kept = effect;  // NOLINT(performance-unnecessary-copy-initialization)
    if (freeSlots_.empty()) {
        // With room to list every slot, no instance's change of state can fail.
        for (auto* list : {&freeSlots_, &ticking}) list->reserve(std::bit_ceil(slots_.size() + 1));
        const auto slot = static_cast<std::uint32_t>(slots_.size());
        slots_.emplace_back(noEffect_, memory()).handle.slot = slot;
        freeSlots_.push_back(slot);
    }
    Instance& instance = slots_[freeSlots_.back()];
    try {
        takeRows(kept, [&](EmitterRows rows) { instance.begin(kept, rows, seed, settings, pose); });
    } catch (...) {
        makeBlank(instance);
        throw;
    }
    freeSlots_.pop_back();
    instance.handle.serial = serial;
    return instance;
}

void InstanceTable::destroy(Instance& instance) {
    MOTE_ASSERT(instance.handle.serial != 0);
    if (instance.set == Instance::Set::Sleeping) sleepers.remove(instance, slots_);
    live -= instance.load();
    giveBack(&instance.program(), instance.emitters);
    makeBlank(instance);
    freeSlots_.push_back(instance.handle.slot);
}

void InstanceTable::reconfigure(Instance& instance, const Effect& effect, const WorldSettings& settings) {
    const EffectProgram* oldEffect = &instance.program();
    const EmitterRows oldRows = instance.emitters;
    const std::size_t before = instance.load();
    takeRows(effect, [&](EmitterRows rows) { instance.reconfigure(effect, rows, settings); });
    giveBack(oldEffect, oldRows);
    live += instance.load() - before;
}

void InstanceTable::startTicking(Instance& instance) {
    MOTE_ASSERT(instance.set != Instance::Set::Sleeping);
    if (std::exchange(instance.set, Instance::Set::Ticking) == Instance::Set::None)
        ticking.push_back(instance.handle.slot);
}

void InstanceTable::clear(Instance& instance) {
    for (Emitter& emitter : instance.emitters) clear(emitter);
}

void InstanceTable::clear(Emitter& emitter) {
    live -= emitter.load();
    emitter.clear();
}

std::size_t InstanceTable::countLive() const {
    std::size_t sum = 0;
    for (const Instance& instance : slots_) sum += instance.load();
    return sum;
}

void InstanceTable::assign(const InstanceTable& other) {
    reset();
    for (auto* list : {&freeSlots_, &ticking}) list->reserve(other.slots_.size());
    ticking = other.ticking;
    sleepers = other.sleepers;
    live = other.live;
    freeSlots_ = other.freeSlots_;
    pools_.reserve(other.pools_.size());
    for (const auto& [program, pools] : other.pools_) pools_.try_emplace(program, pools, memory());
    slots_.reserve(other.slots_.size());
    for (const Instance& original : other.slots_) {
        Instance& copy = slots_.emplace_back(noEffect_, memory()) = original;
        if (copy.handle.serial != 0) copy.emitters = pools_.at(&copy.program()).rowsAt(original.emitters.row());
    }
}

void InstanceTable::reset() {
    release(ticking);
    sleepers = Sleepers(memory());
    live = 0;
    release(slots_);
    release(freeSlots_);
    release(pools_);
}

}  // namespace mote::detail
