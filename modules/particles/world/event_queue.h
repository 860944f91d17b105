#pragma once

#include "workspace.h"

namespace mote::detail {

/// The events of one update, on their way to the game.
class EventQueue {
public:
    EventQueue(std::size_t limit, std::pmr::memory_resource* memory) : events_(memory), late_(memory), limit_(limit) {}

    using Handler = std::function<void(const Event&)>;
    std::shared_ptr<const Handler> handler;
    /// Converts an event to the host's axes and units as it joins the queue. Empty if no conversion is needed.
    std::function<void(Event&)> toHost;

    /// Drops the events that have been delivered. Any that a throwing handler didn't get to stay.
    void beginUpdate();
    /// Takes one tick's particle events from the workspaces, in an order that doesn't depend on the threads.
    void collect(std::span<Workspace> workspaces, const WarningHandler& onWarning);
    /// A `Finished` event is never lost.
    void addFinished(const Event& event) { convert({&(isUpdating_ ? events_ : late_).emplace_back(event), 1}); }
    /// Adds the death of a particle that the budget has removed. Outside an update, the event waits for the next one.
    void addEvicted(const Event& event, Workspace& workspace, const WarningHandler& onWarning);
    /// Adds the GPU's events, which arrive between updates and wait for the next. Sorts `arrived`.
    void addLate(std::span<Event> arrived, std::size_t lost, const WarningHandler& onWarning);
    void dropLate() { late_.clear(); }
    [[nodiscard]] std::span<Event> late() { return late_; }
    void countLost(std::size_t lost) { lost_ += lost; }
    /// Ends the update, and calls the handler for each event.
    void deliver();

    [[nodiscard]] std::span<const Event> events() const { return events_; }
    [[nodiscard]] std::uint64_t lost() const { return lost_; }

private:
    void convert(std::span<Event> events) const;
    void lose(std::size_t count, const WarningHandler& onWarning);

    std::pmr::vector<Event> events_;
    std::pmr::vector<Event> late_;  ///< Events from between updates.
    bool isUpdating_ = false;
    bool hasWarned_ = false;
    std::size_t limit_;
    std::size_t particleEvents_ = 0;
    std::size_t delivered_ = 0;
    std::uint64_t lost_ = 0;
};

}  // namespace mote::detail
