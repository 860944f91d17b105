#pragma once

#include <mote/draw_list.h>

namespace mote::detail {

/// The conversion from a draw list, which is in the simulation's space, to the host's axes and units.
struct ListHost {
    glm::mat4 fromList{1};  ///< From the list's space to the host's.
    float depthScale = 1;   ///< The host's camera's depth for one metre.
    bool isFlat = false;    ///< The view is a 2D one.

    static const ListHost& of(const DrawList& list);
    /// `DrawList::lights` in the list's own space.
    static std::span<const Light> ownLightsOf(const DrawList& list);
};

}  // namespace mote::detail
