#include <mote/draw_list.h>

#include "list_builder.h"

namespace mote {

struct DrawList::Data : detail::ListBuilder {};

DrawList::DrawList() : data_(std::make_unique<Data>()) {}
DrawList::~DrawList() = default;

void DrawList::reserve(const DrawCapacity& capacity) { data_->reserve(capacity); }
void DrawList::build(const World& world, const View& view) { data_->build(detail::Simulation::of(world), view, false); }

void DrawList::buildOpaque(const World& world, const View& view) {
    data_->build(detail::Simulation::of(world), view, true);
}

const detail::GpuDrawPlan& detail::GpuDrawPlan::of(const DrawList& list) { return list.data_->plan; }

const detail::ListHost& detail::ListHost::of(const DrawList& list) { return list.data_->host; }

std::span<const Light> detail::ListHost::ownLightsOf(const DrawList& list) { return list.data_->lights; }

std::span<const Batch> DrawList::batches() const { return data_->arrangement.batches; }
std::span<const Billboard> DrawList::billboards() const {
    return {data_->arrangement.packed.sorted.data(), data_->arrangement.billboardCount()};
}
std::span<const TrailPoint> DrawList::trailPoints() const {
    return {data_->trailPoints.data(), data_->trailPointCount};
}
std::span<const Look> DrawList::looks() const { return {data_->looks.items.data(), data_->looks.count}; }
std::span<const Style> DrawList::styles() const { return data_->table.styles; }
std::span<const UniformSetting> DrawList::uniforms() const { return data_->table.uniforms.settings; }
std::span<const Light> DrawList::lights() const { return data_->hostLights; }
const View& DrawList::view() const { return data_->view; }

}  // namespace mote
