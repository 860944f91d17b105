#include "gpu_draw_plan.h"

namespace mote::detail {
namespace {

bool isDrawnApart(const Batch& batch) { return batch.geometry == Batch::Geometry::Trails || batch.render != nullptr; }

}  // namespace

void GpuDrawPlan::clear() {
    inputs.clear();
    sources.clear();
    parts.clear();
    layers.clear();
    cuts.clear();
    keys.clear();
    layerStart_ = 0;
}

void GpuDrawPlan::addLocal(Arrangement& arrangement, Sort sort, std::uint32_t rank,
                           std::optional<std::uint32_t> blockKey, Batch batch) {
    Part part{.rank = rank, .blockKey = blockKey, .apart = batch, .isApart = isDrawnApart(batch)};
    if (batch.geometry != Batch::Geometry::Trails) {
        const std::size_t first = keys.size();
        arrangement.placeAlone(sort, keys);
        if (blockKey) std::fill(keys.begin() + static_cast<std::ptrdiff_t>(first), keys.end(), *blockKey);
        part.apart.first = static_cast<std::uint32_t>(first);
        part.apart.count = static_cast<std::uint32_t>(keys.size() - first);
        if (!part.isApart) part.billboards = {first, keys.size()};
    }
    if (part.apart.count > 0) parts.push_back(part);
}

void GpuDrawPlan::addGpuEmitter(std::uint32_t rank, std::optional<std::uint32_t> blockKey, const Batch& batch) {
    parts.push_back({rank, sources.size() - 1, {}, blockKey, batch, isDrawnApart(batch)});
}

void GpuDrawPlan::addCut(const Cut& cut, Batch batch, std::vector<Batch>& batches) {
    batch.isOnGpu = true;
    batch.first = static_cast<std::uint32_t>(cuts.size());
    batch.count = 1;
    cuts.push_back(cut);
    const auto isPlain = [](const Batch& each) { return each.isOnGpu && !isDrawnApart(each); };
    if (!batches.empty() && isPlain(batch) && isPlain(batches.back()) && batches.back().pass == batch.pass &&
        batches.back().isHalfResolution == batch.isHalfResolution) {
        batches.back().count++;
    } else {
        batches.push_back(batch);
    }
}

void GpuDrawPlan::addApart(Part part, std::vector<Batch>& batches) {
    if (!part.source) return batches.push_back(part.apart);
    if (part.apart.geometry == Batch::Geometry::Trails) return addCut({.trails = part.source}, part.apart, batches);
    // A GPU emitter that isn't drawn as plain quads is a layer by itself.
    addCut({.layer = layers.size(),
            .geometry = part.apart.geometry != Batch::Geometry::Quads ? part.apart.render : nullptr,
            .particles = sources[*part.source].reported},
           part.apart, batches);
    layers.push_back({{parts.size(), parts.size() + 1}});
    parts.push_back({.source = part.source});
}

void GpuDrawPlan::joinLocalParts() {
    const auto isLocal = [](const Part& part) { return !part.source && !part.isApart; };
    std::size_t end = layerStart_;
    for (std::size_t i = layerStart_; i < parts.size(); i++) {
        Part* last = end > layerStart_ ? &parts[end - 1] : nullptr;
        if (last != nullptr && isLocal(*last) && isLocal(parts[i]) &&
            last->billboards.end == parts[i].billboards.begin) {
            last->billboards.end = parts[i].billboards.end;
            last->apart.count += parts[i].apart.count;
        } else {
            parts[end++] = parts[i];
        }
    }
    parts.resize(end);
}

void GpuDrawPlan::endLayer(const Batch& plain, bool isOrderless, std::vector<Batch>& batches) {
    std::sort(parts.begin() + static_cast<std::ptrdiff_t>(layerStart_), parts.end(),
              [](const Part& a, const Part& b) { return a.rank < b.rank; });
    joinLocalParts();
    const Slice own{layerStart_, parts.size()};
    dividers_.clear();
    std::size_t particles = 0;
    for (std::size_t i = own.begin; i < own.end; i++) {
        if (parts[i].isApart) dividers_.push_back(i);
        if (!parts[i].isApart) particles += parts[i].source ? sources[*parts[i].source].reported : parts[i].apart.count;
    }
    std::sort(dividers_.begin(), dividers_.end(), [this](std::size_t a, std::size_t b) {
        return std::pair(parts[a].blockKey, a) < std::pair(parts[b].blockKey, b);
    });

    const bool hasQuads = dividers_.size() < own.end - own.begin;
    Cut cut{.layer = layers.size(), .particles = particles};
    if (hasQuads) layers.push_back({own, isOrderless});
    if (hasQuads && isOrderless) addCut(cut, plain, batches);
    for (const std::size_t divider : dividers_) {
        cut.to = divider;
        if (hasQuads && !isOrderless) addCut(cut, plain, batches);
        addApart(parts[divider], batches);
        cut = {.layer = cut.layer, .from = divider};
    }
    if (hasQuads && !isOrderless) addCut(cut, plain, batches);
    layerStart_ = parts.size();
}

}  // namespace mote::detail
