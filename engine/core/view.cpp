#include <mote/view.h>

namespace mote {

View view2d(glm::vec2 size, glm::vec2 corner) {
    View view;
    view.view[3] = {-corner.x, -corner.y, 0, 1};
    view.projection = {{2 / size.x, 0, 0, 0}, {0, -2 / size.y, 0, 0}, {0, 0, -1, 0}, {-1, 1, 0, 1}};
    return view;
}

}  // namespace mote
