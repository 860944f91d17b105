#include "lens.h"

#include <mote/draw_list.h>

namespace mote {

View overlayView(glm::vec2 size) {
    View overlay;
    overlay.view[1][1] = overlay.view[2][2] = -1;  // Half a turn about x, so that nothing is mirrored.
    overlay.projection = {{2 / size.x, 0, 0, 0}, {0, 2 / size.y, 0, 0}, {0, 0, 0, 0}, {-1, 1, 0, 1}};
    return overlay;
}

detail::Lens detail::Lens::ofOverlay() {
    Lens lens{overlayView({1, 1})};
    lens.frustum.planes.fill({0, 0, 0, 1});
    return lens;
}

}  // namespace mote
