#pragma once

#include "stable_math.h"
#include "tracks.h"

/// One of Effekseer's nodes becomes an emitter, its *body*. Invisible emitters go before the body where needed: a
/// *timer* for a random delay, and a *spot* for a spawn shape that rotates its particles. Where the node's rotation
/// differs from how it is drawn, the body is an invisible *carrier* of one more emitter. Each lives in the frame of the
/// one before.
namespace mote::foreign::effekseer {

enum class Drawing { None = 0, Sprite = 2, Ribbon = 3, Ring = 4, Model = 5, Track = 6 };
enum class Billboard { Camera, OwnYAxis, Fixed, Rolled, AlongMotion };

/// What a node's children need to know about their parent. Lengths and angles are typical ones, from the middle of a
/// life.
struct Ancestry {
    std::optional<std::size_t> emitter{};  ///< The parent's emitter. Nothing for the root.
    float scale = 1;
    glm::vec3 stretch{1};  ///< The non-uniform part of the scale, which Mote's children don't inherit.
    float roll = 0;
    bool rollVaries = false;
    bool tilts = false;
    bool isStill = true;
    float frames = forever;  ///< The longest lifetime of a parent particle.
    double born = 1;         ///< Parent particles born in all.
    double alive = 1;        ///< The most parent particles alive at a time.
    Track color = steady({glm::vec4(1), glm::vec4(1)});
};

struct Node {
    Node(const Element& own, const Ancestry& inherited);

    /// Fits a value to the track over this node's life.
    template <class T, class Convert>
    [[nodiscard]] Value<T> overLife(const Track& track, const Convert& convert) const {
        Value<T> value = fitValue<T>(track, span, convert);
        hasCurves = hasCurves || std::holds_alternative<Curve<T>>(value.form);
        return value;
    }
    [[nodiscard]] Value<float> numberOverLife(const Track& track) const {
        return overLife<float>(track, [](glm::vec4 parts) { return parts.x; });
    }
    [[nodiscard]] glm::vec4 typical(const Track& track) const { return meanOf(track(std::min(life, span) / 2)); }
    [[nodiscard]] bool isBand() const { return drawing == Drawing::Ribbon || drawing == Drawing::Track; }
    /// The element with the settings for the node's kind of drawing.
    [[nodiscard]] Element geometry() const;

    Element element;
    Ancestry parent;  ///< Without what this node doesn't inherit.
    Drawing drawing = Drawing::None;
    Billboard billboard = Billboard::Fixed;
    std::vector<Element> children;  ///< Only the children that show anything.

    float count = 1;
    float interval = 1;  ///< In frames, as are the times below.
    Range<float> delay{};
    float life = 100;     ///< The age at which easings end.
    Range<float> frames;  ///< A particle's lifetime.
    float span = 100;     ///< The time that the node's curves run over.
    bool isEndless = false;
    bool diesWithParent = false;
    mutable bool hasCurves = false;
};

/// Whether the node or one of its descendants is drawn.
bool showsAnything(const Element& node, int depth = 0);

/// Sets when the node's particles are born. Returns their number instead, if a sub-emitter's `count` is enough.
std::optional<float> schedule(const Node& node, float delay, EmitterDef& emitter);
/// Sets where the node's particles are born. Returns the spot, if one is needed; `body` is then placed within that.
std::optional<EmitterDef> place(const Node& node, EmitterDef& body);
/// Gives the emitter's births an even scatter over this box.
void scatter(const Node& node, const Span& box, EmitterDef& emitter);

/// Each of these two returns whether it makes particles move.
bool addTranslation(const Node& node, EmitterDef& body);
bool addForces(const Node& node, bool isInSpot, EmitterDef& body);

struct Rotation {
    Span start;   ///< Euler angles.
    Track speed;  ///< In degrees a second.
    glm::vec3 typical{0};
    bool tilts = false;
    bool turns = false;
    bool rollVaries = false;

    [[nodiscard]] bool isNone() const { return !tilts && !rollVaries && typical.z == 0; }
};
Rotation rotationOf(const Node& node);
/// Without `withTilt`, particles rotate only about z. `roll` is added to their angle about z.
void addRotation(const Node& node, const Rotation& rotation, bool withTilt, float roll, EmitterDef& emitter);

struct Scale {
    Track size;  ///< The uniform size, which the node's children inherit.
    Track axes;  ///< Factors on `size` for each axis.
};
Scale scaleOf(const Node& node, const Rotation& rotation);
void addSize(const Node& node, const Track& size, EmitterDef& emitter);
void addStretch(const Node& node, const Track& axes, EmitterDef& emitter);

/// The part of a texture that shows, in its widths and heights from its top left.
struct Window {
    Track rectangle;  ///< x, y, width and height.
    Span speed{};     ///< Scrolling per frame.
};

/// Reads the texture, blending and layers. Returns the texture's window, which is already applied except for a band.
Window addSurface(const Node& node, RenderDef& render);
void addWindow(const Node& node, const Window& window, RenderDef& render);
/// Adds the colour and the fades. Returns the colour that the node's children may inherit.
Track addColor(const Node& node, ColorTrack color, EmitterDef& emitter);

/// Each of these adds one kind of geometry, and returns the node's colour. A sprite's corners are worked into `scale`.
ColorTrack addSprite(const Node& node, Scale& scale, RenderDef& render);
ColorTrack addRing(const Node& node, RenderDef& render);
ColorTrack addModel(const Node& node, RenderDef& render);
ColorTrack addBand(const Node& node, const Window& window, const Scale& scale, EmitterDef& emitter);
/// Where a ribbon's left and right edge lie on its x axis.
glm::vec2 edgesOfRibbon(const Node& node);

/// Each of these has a mesh file written beside the output, and returns its path. On failure it warns, and the path is
/// empty.
std::string convertModel(const Element& path);
std::string convertProceduralModel(const Element& reference);

}  // namespace mote::foreign::effekseer
