#include "event_queue.h"

#include <fmt/core.h>

#include <algorithm>

#include "warn.h"

namespace mote::detail {

void EventQueue::beginUpdate() {
    events_.erase(events_.begin(), events_.begin() + static_cast<std::ptrdiff_t>(delivered_));
    delivered_ = particleEvents_ = 0;
}

void EventQueue::collect(std::span<Workspace> workspaces, const WarningHandler& onWarning) {
    const std::size_t first = events_.size();
    for (Workspace& workspace : workspaces) {
        if (!workspace.events.empty()) events_.reserve(std::min<std::size_t>(limit_, 1U << 16U));
        events_.insert(events_.end(), workspace.events.begin(), workspace.events.end());
        workspace.events.clear();
    }
    const auto key = [](const Event& event) {
        return std::tuple(event.time, event.effect.serial, event.particle.emitter, event.particle.id, event.type,
                          event.particle.age);
    };
    std::sort(events_.begin() + static_cast<std::ptrdiff_t>(first), events_.end(),
              [&key](const Event& a, const Event& b) { return key(a) < key(b); });

    const std::size_t arrived = events_.size() - first;
    const std::size_t kept = std::min(arrived, limit_ - particleEvents_);
    particleEvents_ += kept;
    if (kept == arrived) return;
    events_.resize(first + kept);
    if (std::exchange(lost_, lost_ + arrived - kept) > 0) return;
    warn(onWarning,
         {.message = fmt::format(
              "one update had more than {} particle events, and the rest were lost; raise WorldSettings::maxEvents",
              limit_)});
}

void EventQueue::deliver() {
    while (delivered_ < events_.size()) {
        const Event event = events_[delivered_++];
        // A copy, since the handler may replace itself.
        if (const std::shared_ptr<const Handler> running = handler) (*running)(event);
    }
}

}  // namespace mote::detail
