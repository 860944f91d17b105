#pragma once

#include <array>
#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace mote::detail {

/// Cuts a flat polygon into triangles that keep its outline and its winding, and returns their corners as indices into
/// `corners`. `work` counts the tests that concave polygons take.
std::vector<std::array<std::size_t, 3>> triangulate(std::span<const glm::vec3> corners, std::size_t& work);

}  // namespace mote::detail
