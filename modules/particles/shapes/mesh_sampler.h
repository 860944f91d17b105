#pragma once

#include <mote/components.h>

#include <cstdint>
#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace mote::detail {

/// Samples uniformly distributed points of a triangle mesh, each in a few steps and without rejection.
class MeshSampler {
public:
    struct Point {
        glm::vec3 position{0};
        glm::vec3 normal{0};  ///< Of any length; zero if there is none.
    };

    /// Three indices make a triangle. False, with no change, if an index is out of range or a position isn't usable.
    /// Allocates nothing unless the mesh has grown.
    bool assign(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices, bool withEdges);

    /// Finds the volume that the mesh encloses, for `From::Volume`. Too slow to do every frame. False, with no volume,
    /// if the mesh has too many layers.
    bool findVolume();

    /// A point from four random numbers in [0, 1).
    [[nodiscard]] Point sample(From from, glm::vec4 draws) const;
    /// Writes the table that a shader samples from: the count of pieces, and then four items for each piece. These are
    /// its corner, with the random number below which it is chosen in w; a side, with w = 1 for a triangle; a second
    /// side; and its normal, or with w = 1 a third side.
    void tabulate(From from, std::vector<glm::vec4>& table) const;

    [[nodiscard]] const std::vector<glm::vec3>& positions() const { return positions_; }
    [[nodiscard]] const std::vector<std::uint32_t>& indices() const { return indices_; }

private:
    /// A part of a vertical grid column that lies inside the mesh.
    struct Column {
        glm::vec3 corner;
        float height;
    };
    struct Edge {
        std::uint32_t from;
        std::uint32_t to;
        std::uint32_t triangle;
    };

    [[nodiscard]] std::array<glm::vec3, 3> triangle(std::size_t index) const;
    [[nodiscard]] glm::vec3 normalOf(std::size_t index) const;
    void findEdges();

    std::vector<glm::vec3> positions_;
    std::vector<std::uint32_t> indices_;
    std::vector<Edge> edges_;
    std::vector<Column> columns_;
    glm::vec3 cell_{0};
    // Running totals of the triangles' areas, the edges' lengths and the columns' heights.
    std::vector<double> areas_;
    std::vector<double> lengths_;
    std::vector<double> heights_;
};

}  // namespace mote::detail
