#include "mesh_sampler.h"

#include <algorithm>
#include <tuple>

#include "pose.h"

namespace mote::detail {
namespace {

constexpr int gridSide = 128;
// Limits on finding a volume. A few large triangles may lie over every column of the grid.
constexpr std::size_t mostCellsVisited = 64'000'000;
constexpr std::size_t mostCrossings = 4'000'000;

void addToTotals(std::vector<double>& totals, float amount) {
    totals.push_back((totals.empty() ? 0 : totals.back()) + amount);
}

std::size_t choose(const std::vector<double>& totals, float draw) {
    return static_cast<std::size_t>(std::upper_bound(totals.begin(), totals.end() - 1, draw * totals.back()) -
                                    totals.begin());
}

/// A point where the centre line of a grid column passes through a triangle.
struct Crossing {
    int column;
    float height;
    int turn;  ///< 1 or -1, by the way the triangle faces.
};

double side(glm::dvec2 a, glm::dvec2 b, glm::dvec2 point) {
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

/// Adds a triangle's crossings. `corners` are in cells along x and z. Returns the number of cells visited.
std::size_t addCrossings(std::vector<Crossing>& crossings, const std::array<glm::vec3, 3>& corners) {
    const auto plan = [&corners](std::size_t i) { return glm::dvec2(corners[i].x, corners[i].z); };
    const double area = side(plan(0), plan(1), plan(2));
    if (area == 0) return 0;
    const glm::ivec2 low = glm::max(glm::ivec2(glm::min(plan(0), glm::min(plan(1), plan(2)))), 0);
    const glm::ivec2 high = glm::min(glm::ivec2(glm::max(plan(0), glm::max(plan(1), plan(2)))), gridSide - 1);
    for (int z = low.y; z <= high.y; z++) {
        for (int x = low.x; x <= high.x; x++) {
            // The sample point is slightly off the cell's centre, so that it misses the edges of regular meshes.
            const glm::dvec2 point(x + 0.5003719, z + 0.4992347);
            const glm::dvec3 weights = glm::dvec3(side(plan(1), plan(2), point), side(plan(2), plan(0), point),
                                                  side(plan(0), plan(1), point)) /
                                       area;
            if (weights.x < 0 || weights.y < 0 || weights.z < 0) continue;
            const double height = glm::dot(weights, glm::dvec3(corners[0].y, corners[1].y, corners[2].y));
            crossings.push_back({z * gridSide + x, static_cast<float>(height), area > 0 ? 1 : -1});
        }
    }
    return static_cast<std::size_t>(std::max(high.x - low.x + 1, 0) * std::max(high.y - low.y + 1, 0));
}

}  // namespace

bool MeshSampler::assign(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices, bool withEdges) {
    const bool inRange =
        std::all_of(indices.begin(), indices.end(), [&](std::uint32_t index) { return index < positions.size(); });
    const bool usable =
        std::all_of(positions.begin(), positions.end(), [](glm::vec3 position) { return isUsable(position); });
    if (!inRange || !usable || indices.size() % 3 != 0) return false;

    positions_.assign(positions.begin(), positions.end());
    indices_.assign(indices.begin(), indices.end());
    areas_.clear();
    for (std::size_t i = 0; i < indices_.size() / 3; i++)
        addToTotals(areas_, static_cast<float>(glm::length(glm::dvec3(normalOf(i)))));
    columns_.clear();
    heights_.clear();
    edges_.clear();
    lengths_.clear();
    if (withEdges) findEdges();
    return true;
}

std::array<glm::vec3, 3> MeshSampler::triangle(std::size_t index) const {
    return {positions_[indices_[index * 3]], positions_[indices_[index * 3 + 1]], positions_[indices_[index * 3 + 2]]};
}

glm::vec3 MeshSampler::normalOf(std::size_t index) const {
    const std::array<glm::vec3, 3> corners = triangle(index);
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
}

void MeshSampler::findEdges() {
    // Edges are compared by position, since files repeat a vertex wherever its normal or its UV changes.
    const auto place = [this](std::uint32_t index) {
        return std::tuple(positions_[index].x, positions_[index].y, positions_[index].z);
    };
    for (std::uint32_t i = 0; i < indices_.size(); i++) {
        Edge edge{indices_[i], indices_[i % 3 == 2 ? i - 2 : i + 1], i / 3};
        if (place(edge.to) < place(edge.from)) std::swap(edge.from, edge.to);
        edges_.push_back(edge);
    }
    const auto ends = [&place](const Edge& edge) { return std::pair(place(edge.from), place(edge.to)); };
    std::sort(edges_.begin(), edges_.end(), [&](const Edge& a, const Edge& b) {
        return std::pair(ends(a), a.triangle) < std::pair(ends(b), b.triangle);
    });
    edges_.erase(
        std::unique(edges_.begin(), edges_.end(), [&](const Edge& a, const Edge& b) { return ends(a) == ends(b); }),
        edges_.end());
    for (const Edge& edge : edges_) addToTotals(lengths_, glm::distance(positions_[edge.from], positions_[edge.to]));
}

bool MeshSampler::findVolume() {
    if (indices_.empty()) return true;
    glm::vec3 low = positions_.front();
    glm::vec3 high = low;
    for (const glm::vec3& position : positions_) {
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    cell_ = {(high.x - low.x) / gridSide, 1, (high.z - low.z) / gridSide};
    low.y = 0;
    if (cell_.x < 1e-12F || cell_.z < 1e-12F) return true;

    std::vector<Crossing> crossings;
    std::size_t visited = 0;
    for (std::size_t i = 0; i < indices_.size() / 3; i++) {
        std::array<glm::vec3, 3> corners = triangle(i);
        for (glm::vec3& corner : corners) corner = (corner - low) / cell_;
        visited += addCrossings(crossings, corners);
        if (visited > mostCellsVisited || crossings.size() > mostCrossings) return false;
    }
    std::sort(crossings.begin(), crossings.end(), [](const Crossing& a, const Crossing& b) {
        return std::tie(a.column, a.height, a.turn) < std::tie(b.column, b.height, b.turn);
    });

    int winding = 0;
    float bottom = 0;
    for (std::size_t i = 0; i < crossings.size(); i++) {
        const Crossing& crossing = crossings[i];
        if (i > 0 && crossing.column != crossings[i - 1].column) winding = 0;
        if (winding == 0) bottom = crossing.height;
        winding += crossing.turn;
        if (winding != 0 || crossing.height <= bottom) continue;
        const glm::ivec2 cell(crossing.column % gridSide, crossing.column / gridSide);
        columns_.push_back({low + glm::vec3(cell.x, bottom, cell.y) * cell_, crossing.height - bottom});
        addToTotals(heights_, crossing.height - bottom);
    }
    return true;
}

MeshSampler::Point MeshSampler::sample(From from, glm::vec4 draws) const {
    if (areas_.empty()) return {};
    if (from == From::Volume && !columns_.empty()) {
        const Column& column = columns_[choose(heights_, draws.w)];
        return {column.corner + glm::vec3(draws) * glm::vec3(cell_.x, column.height, cell_.z)};
    }
    if (from == From::Edge && !edges_.empty()) {
        const Edge& edge = edges_[choose(lengths_, draws.w)];
        return {positions_[edge.from] + (positions_[edge.to] - positions_[edge.from]) * draws.x,
                normalOf(edge.triangle)};
    }
    const std::size_t index = choose(areas_, draws.w);
    const std::array<glm::vec3, 3> corners = triangle(index);
    const glm::vec2 weights = draws.x + draws.y > 1 ? 1.0F - glm::vec2(draws) : glm::vec2(draws);
    return {corners[0] + (corners[1] - corners[0]) * weights.x + (corners[2] - corners[0]) * weights.y,
            normalOf(index)};
}

void MeshSampler::tabulate(From from, std::vector<glm::vec4>& table) const {
    const bool isVolume = from == From::Volume && !columns_.empty();
    const bool isEdge = from == From::Edge && !edges_.empty();
    const std::vector<double>& totals = isVolume ? heights_ : (isEdge ? lengths_ : areas_);
    table.assign(1, glm::vec4(static_cast<float>(totals.size())));
    for (std::size_t i = 0; i < totals.size(); i++) {
        // Random numbers are multiples of 2^-24, so this float threshold splits them exactly as the totals do.
        const auto below =
            static_cast<float>(totals.back() > 0 ? std::ceil(totals[i] / totals.back() * 0x1p24) * 0x1p-24 : 0);
        if (isVolume) {
            table.insert(
                table.end(),
                {{columns_[i].corner, below}, {cell_.x, 0, 0, 0}, {0, columns_[i].height, 0, 0}, {0, 0, cell_.z, 1}});
        } else if (isEdge) {
            const glm::vec3 start = positions_[edges_[i].from];
            table.insert(table.end(), {{start, below},
                                       {positions_[edges_[i].to] - start, 0},
                                       glm::vec4(0),
                                       {normalOf(edges_[i].triangle), 0}});
        } else {
            const std::array<glm::vec3, 3> corners = triangle(i);
            table.insert(
                table.end(),
                {{corners[0], below}, {corners[1] - corners[0], 1}, {corners[2] - corners[0], 0}, {normalOf(i), 0}});
        }
    }
}

}  // namespace mote::detail
