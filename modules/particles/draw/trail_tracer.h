#pragma once

#include "entries.h"

namespace mote::detail {

/// Finds the paths of the trails that are in sight, for one thread. `writeTrails` later gives the points their width
/// and colour, once their place in the draw list is known.
class TrailTracer {
public:
    /// What a particle gives to its trail points.
    struct Source {
        std::array<float, 4> color{};
        glm::vec3 across{0};
        float size = 0;
    };

    struct Place {
        float x;
        float y;
        float z;
        float along;  ///< The distance along the path.
    };

    /// One trail, from its head.
    struct Path {
        std::uint32_t firstPlace = 0;
        std::uint32_t count = 0;
        std::uint32_t firstSource = 0;  ///< A ribbon has a source for each place, and a particle's own trail has one.
        std::uint32_t id = 0;
        float distance = 0;  ///< From the camera to the head.
    };

    Buffer<Place> places;
    std::vector<Source> sources;
    std::vector<Path> paths;

    void clear();
    void reserve(std::size_t pointCount, std::size_t particles);

    /// Adds the trails of a part's particles to its entry, or for a ribbon keeps the particles for `finish`.
    void add(const DrawnBlock& block, const DrawnPart& part, const ViewCamera& camera);

    /// Call after all parts of the entry, and before those of the next ribbon. Sorts the entry's trails from far to
    /// near.
    void finish(const EntryView& view, const ViewCamera& camera, InstructionSet simd, bool isOrderless);

private:
    struct RibbonVertex {
        Source source;
        glm::vec3 position;
        float age;
    };

    /// Sorts a ribbon's particles from the newest to the oldest.
    struct RibbonKey {
        std::uint64_t ribbonAndAge;
        std::uint32_t id;
        std::uint32_t vertex;
    };

    class PathWriter;

    void addRibbons(const EntryView& view, const ViewCamera& camera);

    std::size_t placeCount_ = 0;
    std::vector<RibbonVertex> ribbonVertices_;
    std::vector<RibbonKey> ribbonKeys_;
};

}  // namespace mote::detail
