#pragma once

#include <list>

#include "gpu_launcher.h"
#include "simulation.h"

namespace mote::detail {

/// What the GPU reports after running one queue of a world's commands.
struct Report {
    struct Entry {
        RowTicket ticket{};
        std::size_t index = 0;  ///< Of the row's counters.
        /// The indices of the row's bounds and lights among the measurements, or `noPlace`.
        std::uint32_t bounds = noPlace;
        std::uint32_t lights = noPlace;
        glm::vec3 origin{0};  ///< The positions of the emitter's lights are relative to this.
    };

    explicit Report(const gl::Context& context)
        : counts(context, GL_STREAM_READ), events(context, GL_STREAM_READ), fence(context) {}

    gl::Store counts;  ///< All rows' counters, and then the measurements.
    std::size_t counterBytes = 0;
    std::size_t bytes = 0;
    gl::Store events;
    gl::Fence fence;
    std::size_t eventRoom = 0;
    glm::dvec3 worldOrigin{0};
    std::uint64_t timeline = 0;
    std::vector<Entry> entries;
    std::vector<EventOrigin> origins;
};

/// Hands reports to their world in order, once the GPU has passed their fences.
class Reports {
public:
    explicit Reports(const gl::Context& context) : context_(context) {}

    /// Returns an empty report, to fill until `send`.
    Report& open();
    void send(const gl::Store& counts, const gl::Store& measurements, std::size_t measuredBytes);
    /// Delivers the finished reports. Blocks only if `waits` is set, or if the GPU is far behind.
    void deliver(Simulation& simulation, bool waits);

private:
    void deliver(Simulation& simulation, const Report& report);
    void deliverEvents(Simulation& simulation, const Report& report);

    const gl::Context& context_;
    std::list<Report> sent_;
    std::list<Report> free_;
    std::vector<std::uint32_t> counts_;
    std::vector<glsl::Trigger> records_;
    std::vector<Event> events_;
    std::vector<Light> lights_;
};

}  // namespace mote::detail
