#pragma once

#include <mote/draw_list.h>

#include "appearance.h"
#include "view_camera.h"

namespace mote::detail {

/// Turns one emitter at a time into trail points.
class TrailBuilder {
public:
    std::vector<TrailPoint> points;

    void clear();
    void reserve(std::size_t pointCount);
    /// Makes room for the trails of as many particles as the emitter has room for, beside those of earlier calls.
    void expect(const Emitter& emitter);
    /// Collects the trail vertices of one block of particles.
    void gather(const DrawnBlock& block, const Emitter& emitter);
    /// Adds the gathered trails that are in view to `points`, from far to near. Returns the box around them.
    std::optional<Box> finish(const Instance& instance, const Emitter& emitter, const ViewCamera& camera,
                              std::uint32_t look);

private:
    /// What a particle gives to the points that come from it.
    struct TrailVertex {
        glm::vec3 position{0};
        glm::vec3 across{0};
        glm::vec4 color{1};
        float size = 0;
        float age = 0;
        float ribbon = 0;
        std::uint32_t id = 0;
    };

    struct Path {
        Slice vertices{};
        float distance = 0;
        std::uint32_t id = 0;
    };

    void threadRibbons(const Emitter& emitter);
    /// Appends `vertex` unless it coincides with the last one, which would give the band no direction.
    void extend(Path& path, const TrailVertex& vertex);
    void addPoints(const Path& path, const Instance& instance, const Emitter& emitter, std::uint32_t look);

    std::vector<TrailVertex> loose_;  ///< Ribbon vertices, before they are put in order.
    std::vector<TrailVertex> vertices_;
    std::vector<Path> paths_;
    std::size_t expected_ = 0;
    Frame frame_;
    float phase_ = 0;
};

}  // namespace mote::detail
