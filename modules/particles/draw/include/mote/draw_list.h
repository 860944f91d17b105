#pragma once

#include <mote/look_detail.h>
#include <mote/view.h>
#include <mote/world.h>

#include <bit>
#include <memory>
#include <span>

/// What a renderer for any graphics API needs. docs/drawing.md has the formulas.
namespace mote {

namespace detail {
class GpuDrawPlan;
struct ListHost;
}  // namespace detail

/// One quad, or one of the other kinds of geometry. From its pivot, it is scaled by `size`, turned by `rotation` and
/// then by its look's `orientation`, and put at `position`. A quad lies in the xy plane, one unit wide; a mesh's z is
/// scaled as its x is.
struct Billboard {
    glm::vec3 position;   ///< In world space.
    float rotation;       ///< Degrees, counter-clockwise about its z axis.
    glm::vec2 size;       ///< Full width and height. A negative one mirrors it.
    std::uint32_t color;  ///< sRGB with straight alpha; red is the lowest byte.
    std::uint32_t look;   ///< In `DrawList::looks()`.
};

/// A particle's data beyond its `Billboard`. Where none of that varies, an emitter's particles share one look.
struct Look {
    std::uint32_t style = 0;  ///< In `DrawList::styles()`.
    float scale = 1;          ///< The emitter's scale, for the style's lengths.
    glm::vec2 uvOffset{0};    ///< To add to the texture coordinates, which count from the top left and wrap.
    float frame = 0;          ///< Flipbook frame. Its fraction blends in the next frame, which wraps to the first.
    float dissolve = 0;
    float age = 0;  ///< This, `life`, `id`, `velocity` and `custom` are only set for a material or a detailed style.
    float life = 0;
    glm::vec4 remaps{0, 1, 0, 1};  ///< The colour's low and high, and then the alpha's.
    glm::vec4 orientation{0};      ///< A unit quaternion as x, y, z, w. All zero stands for the camera's own.
    glm::vec3 velocity{0};
    std::uint32_t id = 0;
    glm::vec4 custom{0};
};

/// One emitter's settings, with one texture.
struct Style {
    const RenderDef* render = nullptr;
    /// Only for a trail, which always takes blending, intensity, fades, lighting and distortion from `render`.
    const TrailDef* trail = nullptr;
    const Asset<Image>* texture = nullptr;
    glm::ivec2 grid{1};                   ///< Columns and rows of the flipbook.
    std::span<const glm::vec4> rects{};   ///< The flipbook's frames, in place of `grid`.
    std::span<const Color> ramp{};        ///< The colour ramp, evenly from 0 to 1. May be empty.
    std::span<const Color> ringColors{};  ///< A ring's gradient, from its inner edge to its outer.
    bool isDetailed = false;              ///< Each look of this style has a `LookDetail`.
    bool hasSurface = true;               ///< False for a trail that takes no layers, filter or the like from `render`.

    [[nodiscard]] int frameCount() const { return rects.empty() ? grid.x * grid.y : static_cast<int>(rects.size()); }
};

/// A band joins each point to the next, unless that one `startsTrail`.
struct TrailPoint {
    glm::vec3 position{0};
    float width = 0;
    glm::vec3 across{0};  ///< A unit vector along the width, or zero to face the camera.
    float u = 0;          ///< The texture's x.
    std::uint32_t color = 0;
    std::uint32_t look = 0;
    std::uint32_t startsTrail = 0;
    std::uint32_t unused = 0;  ///< Holds `dissolve`.

    /// The point's dissolve threshold, which takes the place of `Look::dissolve`.
    [[nodiscard]] float dissolve() const { return std::bit_cast<float>(unused); }
};

/// The emitter and the instance that a batch's material belongs to.
struct MaterialUser {
    std::string_view emitter{};
    EffectHandle instance{};
    bool isFromFile = false;  ///< The effect is as `loadEffect` read it.
};

/// What one draw call can draw. `ParticleRenderer` also joins neighbouring batches of plain quads and trails.
struct Batch {
    enum class Pass { Opaque, Transparent, Distortion, Overlay };
    enum class Geometry { Quads, Meshes, Trails, Rings, Beams, Decals };

    Pass pass = Pass::Transparent;
    Geometry geometry = Geometry::Quads;
    std::uint32_t first = 0;  ///< Among the billboards, or for trails among their points.
    std::uint32_t count = 0;
    /// The list has emitters on the GPU, so only `ParticleRenderer` can draw this batch or use `first` and `count`.
    bool isOnGpu = false;

    /// The settings that the whole batch shares. Null for quads and trails that have no material and don't subtract.
    const RenderDef* render = nullptr;
    MaterialUser user{};  ///< `user`, the uniforms and `time` are only for a material.
    std::uint32_t firstUniform = 0;
    std::uint32_t uniformCount = 0;
    float time = 0;  ///< Seconds that the emitter has played.

    /// The emitters ask for `half_resolution`. A renderer may ignore that, and only loses speed.
    bool isHalfResolution = false;
    int smoothing = 0;  ///< For trails: the points that are to be added between each two.

    /// Null unless the batch is drawn with a material.
    [[nodiscard]] const Material* material() const {
        return user.emitter.empty() ? nullptr : &render->material.value();
    }
};

/// The most that a `DrawList` will be asked to hold.
struct DrawCapacity {
    std::size_t billboards = 0;   ///< The particles of all emitters that are in view, wholly or in part.
    std::size_t trailPoints = 0;  ///< The points in view.
    std::size_t emitters = 0;     ///< The emitters of all instances that are playing.
};

/// A view's particles, culled and sorted. It owns its data, so one thread may draw it while another updates the world.
/// Keep it from frame to frame: it allocates only when it has to grow.
class DrawList {
public:
    DrawList();
    DrawList(const DrawList&) = delete;
    DrawList& operator=(const DrawList&) = delete;
    ~DrawList();

    /// Empties the list and makes room ahead, so that `build` allocates nothing while a frame fits. docs/programming.md
    /// lists the few exceptions. Room that is never used costs only address space. Without this call, the list keeps
    /// room for twice what the world holds.
    void reserve(const DrawCapacity& capacity);

    /// Culls and sorts the particles, extrapolated from the last tick to the present. The call changes nothing in the
    /// world, and runs on the world's threads.
    void build(const World& world, const View& view);
    /// As `build`, with only the `opaque` particles, as for a shadow map.
    void buildOpaque(const World& world, const View& view);

    /// In the order to draw them. Transparent quads share a batch unless other geometry or a material comes between.
    [[nodiscard]] std::span<const Batch> batches() const;
    /// By pass, by layer, and from far to near across all emitters. A layer that only adds light is left unsorted.
    [[nodiscard]] std::span<const Billboard> billboards() const;
    [[nodiscard]] std::span<const TrailPoint> trailPoints() const;
    [[nodiscard]] std::span<const Look> looks() const;
    /// Only for a look whose style `isDetailed`. The detail takes the place of the next look.
    [[nodiscard]] LookDetail detailOf(std::uint32_t look) const { return std::bit_cast<LookDetail>(looks()[look + 1]); }
    [[nodiscard]] std::span<const Style> styles() const;
    [[nodiscard]] std::span<const UniformSetting> uniforms() const;
    /// What particles with `light` give off, in view or not, gathered into a few for each emitter. Unlike
    /// the rest of the list, they are in the host's axes and units.
    [[nodiscard]] std::span<const Light> lights() const;
    /// The camera to draw the list with. The list is in metres and right-handed whatever the world's convention, and
    /// this is the given view converted to that, without zoom and looking down its -Z.
    [[nodiscard]] const View& view() const;

private:
    friend class detail::GpuDrawPlan;
    friend struct detail::ListHost;
    struct Data;
    std::unique_ptr<Data> data_;
};

/// The camera of the overlay pass, for a viewport of `size` pixels.
View overlayView(glm::vec2 size);

}  // namespace mote
