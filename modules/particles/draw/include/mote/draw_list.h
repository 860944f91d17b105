#pragma once

#include <mote/view.h>
#include <mote/world.h>

#include <memory>
#include <span>

namespace mote {

/// One quad, parallel to the screen.
struct Billboard {
    glm::vec3 position;   ///< Of its middle, in world space.
    float rotation;       ///< Degrees, counter-clockwise on the screen.
    glm::vec2 size;       ///< Full width and height. A negative one mirrors the texture.
    std::uint32_t color;  ///< sRGB with straight alpha; red is the lowest byte.
    std::uint32_t style;  ///< In `DrawList::styles()`.
};

/// A view's particles, culled and sorted, for any graphics API. It owns its data, so one thread may draw it while
/// another updates the world. Keep it from frame to frame: it allocates only when it has to grow.
class DrawList {
public:
    DrawList();
    DrawList(const DrawList&) = delete;
    DrawList& operator=(const DrawList&) = delete;
    ~DrawList();

    /// Carries the particles to the present moment, between ticks. It changes nothing in the world.
    void build(const World& world, const View& view);

    /// Of all emitters together, from far to near.
    [[nodiscard]] std::span<const Billboard> billboards() const;
    [[nodiscard]] std::span<const RenderDef* const> styles() const;
    [[nodiscard]] const View& view() const;

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace mote
