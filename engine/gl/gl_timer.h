#pragma once

#include <vector>

#include "gl_objects.h"

namespace mote::gl {

/// Measures the GPU's time between `begin` and `end`. It uses timestamps, so that a host's own `GL_TIME_ELAPSED` query
/// may be running. Where timestamps are all 0, as on macOS, it uses such a query itself, unless the host's is running.
class Timer {
public:
    explicit Timer(const Context& context);

    void begin();
    void end();
    /// The duration of the last interval that the GPU has finished, or 0. Never waits.
    double seconds();

private:
    static constexpr std::size_t intervals = 8;

    std::vector<Object<Kind::Query>> stamps_;  ///< Two for each interval.
    std::vector<Object<Kind::Query>> durations_;
    bool hasStamps_ = true;
    bool isRunning_ = false;
    std::size_t ended_ = 0;
    std::size_t read_ = 0;
    double seconds_ = 0;
};

}  // namespace mote::gl
