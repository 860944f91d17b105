#include "view_camera.h"

#include <mote/draw_list.h>

namespace mote {

View overlayView(glm::vec2 size) {
    View overlay;
    overlay.view[1][1] = overlay.view[2][2] = -1;  // Half a turn about x, so that nothing is mirrored.
    overlay.projection = {{2 / size.x, 0, 0, 0}, {0, 2 / size.y, 0, 0}, {0, 0, 0, 0}, {-1, 1, 0, 1}};
    return overlay;
}

detail::ViewCamera detail::ViewCamera::widenedBy(float pixels) const {
    ViewCamera wider = *this;
    for (std::size_t side = 0; side < 4; side += 2) {
        // Each pair of side planes adds up to the one through the eye, or for an orthographic camera to its width.
        const glm::vec4 sum = frustum.planes[side] + frustum.planes[side + 1];
        for (glm::vec4& plane : std::span(wider.frustum.planes).subspan(side, 2)) {
            plane += sum * (pixels / 64);
            if (const float length = glm::length(glm::vec3(plane)); length > 0) plane /= length;
        }
    }
    return wider;
}

detail::ViewCamera detail::ViewCamera::ofOverlay() {
    ViewCamera camera{overlayView({1, 1})};
    camera.frustum.planes.fill({0, 0, 0, 1});
    return camera;
}

}  // namespace mote
