#include "event_queue.h"

#include <fmt/format.h>

#include <algorithm>

#include "warn.h"

namespace mote::detail {

namespace {

void putInOrder(std::span<Event> events) {
    const auto key = [](const Event& event) {
        return std::tuple(event.time, event.effect.serial, event.particle.emitter, event.particle.id, event.type,
                          event.particle.age);
    };
    std::sort(events.begin(), events.end(), [&key](const Event& a, const Event& b) { return key(a) < key(b); });
}

}  // namespace

void EventQueue::beginUpdate() {
    events_.erase(events_.begin(), events_.begin() + static_cast<std::ptrdiff_t>(delivered_));
    delivered_ = particleEvents_ = 0;
    events_.insert(events_.end(), late_.begin(), late_.end());
    late_.clear();
    isUpdating_ = true;
}

void EventQueue::collect(std::span<Workspace> workspaces, const WarningHandler& onWarning) {
    const std::size_t first = events_.size();
    for (Workspace& workspace : workspaces) {
        events_.insert(events_.end(), workspace.events.begin(), workspace.events.end());
        workspace.events.clear();
    }
    putInOrder(std::span(events_).subspan(first));
    convert(std::span(events_).subspan(first));

    const std::size_t arrived = events_.size() - first;
    const std::size_t kept = std::min(arrived, limit_ - particleEvents_);
    particleEvents_ += kept;
    if (kept == arrived) return;
    events_.resize(first + kept);
    lose(arrived - kept, onWarning);
}

void EventQueue::addEvicted(const Event& event, Workspace& workspace, const WarningHandler& onWarning) {
    if (isUpdating_) return workspace.events.push_back(event);
    if (late_.size() < limit_) return convert({&late_.emplace_back(event), 1});
    lose(1, onWarning);
}

void EventQueue::addLate(std::span<Event> arrived, std::size_t lost, const WarningHandler& onWarning) {
    putInOrder(arrived);
    convert(arrived);
    late_.insert(late_.end(), arrived.begin(), arrived.end());
    if (lost > 0) lose(lost, onWarning);
}

void EventQueue::convert(std::span<Event> events) const {
    if (toHost) std::ranges::for_each(events, std::ref(toHost));
}

void EventQueue::lose(std::size_t count, const WarningHandler& onWarning) {
    lost_ += count;
    if (std::exchange(hasWarned_, true)) return;
    warn(onWarning,
         {.message = fmt::format(
              "one update had more than {} particle events, and the rest were lost; raise WorldSettings::maxEvents",
              limit_)});
}

void EventQueue::deliver() {
    isUpdating_ = false;
    while (delivered_ < events_.size()) {
        const Event event = events_[delivered_++];
        // A copy, since the handler may replace itself.
        if (const std::shared_ptr<const Handler> running = handler) (*running)(event);
    }
}

}  // namespace mote::detail
