#pragma once

#include "stable_math.h"
#include "tracks.h"

/// One of Effekseer's nodes becomes an emitter, with unseen ones before it where it needs them: a *timer* for a random
/// delay, a *spot* for a spawn shape that turns its particles, and a *carrier* where it is turned otherwise than it is
/// drawn. Each lives in the frame of the one before.
namespace mote::foreign::effekseer {

enum class Drawing { None = 0, Sprite = 2, Ribbon = 3, Ring = 4, Model = 5, Track = 6 };
enum class Billboard { Camera, OwnYAxis, Fixed, Rolled, AlongMotion };

/// What a node's children need to know of it. Lengths and angles are typical ones, from the middle of a life.
struct Ancestry {
    std::optional<std::size_t> emitter{};  ///< None for the root.
    float scale = 1;
    glm::vec3 stretch{1};  ///< The uneven part of the scale, which Mote doesn't hand on.
    float roll = 0;
    bool rollVaries = false;
    bool tilts = false;
    bool isStill = true;
    float frames = forever;  ///< The longest that one lives.
    double born = 1;         ///< In all.
    double alive = 1;        ///< At most.
    Track color = steady({glm::vec4(1), glm::vec4(1)});
};

struct Node {
    Node(const Element& own, const Ancestry& inherited);

    /// The track over this node's life.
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
    /// The element with the settings of its kind of drawing.
    [[nodiscard]] Element geometry() const;

    Element element;
    Ancestry parent;  ///< Without what this node doesn't inherit.
    Drawing drawing = Drawing::None;
    Billboard billboard = Billboard::Fixed;
    std::vector<Element> children;  ///< Those that show anything.

    float count = 1;
    float interval = 1;  ///< In frames, as are the rest.
    Range<float> delay{};
    float life = 100;     ///< Where easings end.
    Range<float> frames;  ///< How long it stays.
    float span = 100;     ///< What its curves run over.
    bool isEndless = false;
    bool diesWithParent = false;
    mutable bool hasCurves = false;
};

/// Whether the node or one of its descendants is drawn.
bool showsAnything(const Element& node, int depth = 0);

/// When its particles are born. Returns their number if a link's `count` says all there is to it.
std::optional<float> schedule(const Node& node, float delay, EmitterDef& emitter);
/// Where they are born. Returns the spot, if one is needed; `body` is then placed within that.
std::optional<EmitterDef> place(const Node& node, EmitterDef& body);
/// Gives the emitter's births an even scatter over this box.
void scatter(const Node& node, const Span& box, EmitterDef& emitter);

/// Both return whether anything moves.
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
/// Without `withTilt`, only about z, and by `roll` further.
void addRotation(const Node& node, const Rotation& rotation, bool withTilt, float roll, EmitterDef& emitter);

struct Scale {
    Track size;  ///< What its children take.
    Track axes;  ///< Factors on that.
};
Scale scaleOf(const Node& node, const Rotation& rotation);
void addSize(const Node& node, const Track& size, EmitterDef& emitter);
void addStretch(const Node& node, const Track& axes, EmitterDef& emitter);

/// The part of a texture that shows, in its widths and heights from its top left.
struct Window {
    Track rectangle;  ///< x, y, width and height.
    Span speed{};     ///< In each frame.
};

/// Returns the texture's window, which only a band has yet to apply.
Window addSurface(const Node& node, RenderDef& render);
void addWindow(const Node& node, const Window& window, RenderDef& render);
/// Returns the colour that its children may inherit.
Track addColor(const Node& node, ColorTrack color, EmitterDef& emitter);

/// Each returns the node's colour. `scale` has a sprite's corners worked into it.
ColorTrack addSprite(const Node& node, Scale& scale, RenderDef& render);
ColorTrack addRing(const Node& node, RenderDef& render);
ColorTrack addModel(const Node& node, RenderDef& render);
ColorTrack addBand(const Node& node, const Window& window, const Scale& scale, EmitterDef& emitter);
/// Where a ribbon's left and right edge lie on its x axis.
glm::vec2 edgesOfRibbon(const Node& node);

/// Each writes a mesh file beside the output, and returns its path, or with a warning nothing.
std::string convertModel(const Element& path);
std::string convertProceduralModel(const Element& reference);

}  // namespace mote::foreign::effekseer
