#include <mote/color.h>

#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/vector_relational.hpp>

namespace mote {

glm::vec3 Color::linear() const { return glm::convertSRGBToLinear(glm::vec3(r, g, b)); }

}  // namespace mote
