#include "gpu_rows.h"

namespace mote::detail {

std::size_t GpuRows::takeIndex() {
    if (freeIndices_.empty()) {
        const std::size_t bytes = counts_.size();
        const std::size_t known = std::max<std::size_t>(bytes / sizeof(glsl::Counters), 1);
        counts_.reserve(std::max<std::size_t>(2 * known, 8) * sizeof(glsl::Counters), 0, bytes);
        counts_.fill(bytes, counts_.size() - bytes);
        for (std::size_t index = counts_.size() / sizeof(glsl::Counters); index-- > known;)
            freeIndices_.push_back(index);
    }
    const std::size_t index = freeIndices_.back();
    freeIndices_.pop_back();
    return index;
}

const std::shared_ptr<const GpuPool>& GpuRows::poolOf(const Effect& effect, const EmitterProgram& program) {
    if (const auto known = pools_.find(&program); known != pools_.end()) return known->second;
    GpuPool pool{effect, &program, fusion_.find(effect, program), poolsMade_++};
    return pools_[&program] = std::make_shared<GpuPool>(std::move(pool));
}

GpuRow& GpuRows::get(std::uint64_t id) {
    if (GpuRow* row = find(id)) return *row;
    return rows_.try_emplace(id, GpuRow::Home{device_, heap_, counts_}, takeIndex()).first->second;
}

GpuRow* GpuRows::find(std::uint64_t id) {
    const auto found = rows_.find(id);
    return found != rows_.end() ? &found->second : nullptr;
}

GpuRow& GpuRows::fit(const RowRef& reference) {
    GpuRow& row = get(reference.id);
    row.fit(reference, poolOf(reference.effect, *reference.program));
    row.isKept = true;
    return row;
}

void GpuRows::keepNone() {
    for (auto& [id, row] : rows_) row.isKept = false;
}

void GpuRows::sweep() {
    std::erase_if(rows_, [this](const auto& item) {
        if (item.second.isKept) return false;
        item.second.forget();
        freeIndices_.push_back(item.second.index());
        return true;
    });
    std::erase_if(pools_, [](const auto& item) { return item.second.use_count() == 1; });
}

void GpuRows::compact(std::vector<GpuRow*>& rows) {
    const auto shareBuffers = [](const GpuRow* a, const GpuRow* b) {
        return a->state.store() == b->state.store() && a->spare.store() == b->spare.store();
    };
    forEachBatch(std::span(rows), shareBuffers, [this](std::span<GpuRow*> batch) {
        jobs_.clear();
        for (const GpuRow* row : batch) jobs_.push_back(row->job());
        device_.takeLanes(jobs_, 1, false);
        counts_.bind(CountsBinding);
        batch.front()->state.bind(StateBinding);
        batch.front()->spare.bind(SpareBinding);
        device_.runInParts(device_.use(Kernel::Compact), jobs_);
        for (GpuRow* row : batch) row->noteCompaction();
    });
    rows.clear();
}

}  // namespace mote::detail
