#pragma once

#include <atomic>
#include <exception>

#include "instance_table.h"

namespace mote::detail {

/// Keeps the game's code from calling into a world that is in the middle of an update, a query or a draw list. Hooks,
/// ray casters and warning handlers run at such times.
class CallGuard {
public:
    explicit CallGuard(InstanceTable& instances) : instances_(instances) {}

    /// While a `Busy` exists, calls into the world are ignored.
    class Busy {
    public:
        explicit Busy(CallGuard& guard) : guard_(guard), wasBusy_(std::exchange(guard.isBusy_, true)) {}
        Busy(const Busy&) = delete;
        Busy& operator=(const Busy&) = delete;
        ~Busy() {
            guard_.isBusy_ = wasBusy_;
            // A hook that threw may have left a tick half done, so the particles are counted again.
            if (std::uncaught_exceptions() > exceptions_) guard_.instances_.live = guard_.instances_.countLive();
        }

    private:
        CallGuard& guard_;
        bool wasBusy_;
        int exceptions_ = std::uncaught_exceptions();
    };

    /// Whether a call has to be ignored now.
    [[nodiscard]] bool refusesCall() {
        if (isBusy_) hasRefused_ = true;
        return isBusy_;
    }
    /// True once in a world's life, after the first call that was ignored.
    [[nodiscard]] bool shouldWarn() { return hasRefused_ && !std::exchange(hasWarned_, true); }

private:
    InstanceTable& instances_;
    bool isBusy_ = false;
    std::atomic<bool> hasRefused_ = false;  ///< Hooks run on any thread.
    bool hasWarned_ = false;
};

}  // namespace mote::detail
