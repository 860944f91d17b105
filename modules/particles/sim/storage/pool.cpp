#include "pool.h"

namespace mote::detail {

EffectPools::EffectPools(const Effect& effect, std::pmr::memory_resource* memory)
    : effect_(effect), pools_(memory), freeRows_(memory) {
    const std::vector<EmitterProgram>& emitters = EffectProgram::of(effect).emitters;
    pools_.reserve(emitters.size());
    for (const EmitterProgram& program : emitters) pools_.push_back({&program, std::pmr::vector<Emitter>(memory)});
}

EffectPools::EffectPools(const EffectPools& other, std::pmr::memory_resource* memory)
    : EffectPools(other.effect_, memory) {
    rowCount_ = other.rowCount_;
    freeRows_.reserve(rowCount_);
    freeRows_ = other.freeRows_;
    for (std::size_t i = 0; i < pools_.size(); i++) {
        EmitterPool& pool = pools_[i];
        pool.ticks = other.pools_[i].ticks;
        pool.seconds = other.pools_[i].seconds;
        pool.rows.reserve(rowCount_);
        for (const Emitter& row : other.pools_[i].rows) pool.rows.emplace_back(memory) = row;
    }
}

EmitterRows EffectPools::takeRows() {
    if (!freeRows_.empty()) {
        const std::uint32_t row = freeRows_.back();
        freeRows_.pop_back();
        return rowsAt(row);
    }
    // With room to list every row as free, giving one back can't fail.
    if (freeRows_.capacity() <= rowCount_) freeRows_.reserve(2 * rowCount_ + 1);
    for (EmitterPool& pool : pools_) {
        if (pool.rows.size() == rowCount_) pool.rows.emplace_back(pools_.get_allocator().resource());
    }
    return rowsAt(rowCount_++);
}

void EffectPools::giveBack(EmitterRows rows) {
    MOTE_ASSERT(rows.pools().data() == pools_.data() && instanceCount() > 0);
    for (Emitter& emitter : rows) emitter = Emitter(pools_.get_allocator().resource());
    freeRows_.push_back(rows.row());
}

}  // namespace mote::detail
