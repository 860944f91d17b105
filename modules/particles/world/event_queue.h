#pragma once

#include "workspace.h"

namespace mote::detail {

/// The events of one update, on their way to the game.
class EventQueue {
public:
    explicit EventQueue(std::size_t limit) : limit_(limit) { events_.reserve(blockSize); }

    using Handler = std::function<void(const Event&)>;
    std::shared_ptr<const Handler> handler;

    /// Drops those that have been delivered. Any that a throwing handler didn't get to stay.
    void beginUpdate();
    /// Takes one tick's particle events from the workspaces, in an order that doesn't depend on the threads.
    void collect(std::span<Workspace> workspaces, const WarningHandler& onWarning);
    /// Is never lost.
    void addFinished(const Event& event) { (isUpdating_ ? events_ : late_).push_back(event); }
    /// Those of the GPU, which come between updates and wait for the next. It puts them in order.
    void addLate(std::span<Event> arrived, std::size_t lost, const WarningHandler& onWarning);
    void dropLate() { late_.clear(); }
    [[nodiscard]] std::span<Event> late() { return late_; }
    void countLost(std::size_t lost) { lost_ += lost; }
    void deliver();

    [[nodiscard]] std::span<const Event> events() const { return events_; }
    [[nodiscard]] std::uint64_t lost() const { return lost_; }

private:
    void lose(std::size_t count, const WarningHandler& onWarning);

    std::vector<Event> events_;
    std::vector<Event> late_;
    bool isUpdating_ = false;
    bool hasWarned_ = false;
    std::size_t limit_;
    std::size_t particleEvents_ = 0;
    std::size_t delivered_ = 0;
    std::uint64_t lost_ = 0;
};

}  // namespace mote::detail
