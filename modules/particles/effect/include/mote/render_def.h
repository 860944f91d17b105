#pragma once

#include <mote/asset.h>
#include <mote/components.h>
#include <mote/geometry_def.h>
#include <mote/host_macros.h>
#include <mote/surface_def.h>
#include <mote/value.h>

/// How an emitter's particles are drawn. Members match the keys of the file; docs/drawing.md explains them.
namespace mote {

enum class Blend { Alpha, Additive, OneOne, Multiply, MultiplyAdd, Premultiplied, Opaque, Subtract };
constexpr std::array<std::string_view, 8> choiceNames(Blend /*tag*/) {
    return {"alpha", "additive", "one_one", "multiply", "multiply_add", "premultiplied", "opaque", "subtract"};
}

enum class Facing { Camera, YAxis, Stretched, Direction, Fixed };
constexpr std::array<std::string_view, 5> choiceNames(Facing /*tag*/) {
    return {"camera", "y_axis", "stretched", "direction", "fixed"};
}

enum class Sort { Depth, OldestFirst, NewestFirst, None };
constexpr std::array<std::string_view, 4> choiceNames(Sort /*tag*/) {
    return {"depth", "oldest_first", "newest_first", "none"};
}

/// Which faces of a mesh show. `Auto` is the front of a closed mesh, and both of an open one.
enum class Sides { Auto, Front, Back, Both };
constexpr std::array<std::string_view, 4> choiceNames(Sides /*tag*/) { return {"auto", "front", "back", "both"}; }

enum class FrameMode { OverLife, Random, Fixed, Fps };
constexpr std::array<std::string_view, 4> choiceNames(FrameMode /*tag*/) {
    return {"over_life", "random", "fixed", "fps"};
}

/// A flipbook. Without `grid` or `rects`, a built-in texture has its own.
struct Frames {
    std::optional<glm::vec2> grid{};  ///< Whole columns and rows.
    std::vector<glm::vec4> rects{};   ///< x, y, width and height, in pixels from the top left.
    FrameMode mode = FrameMode::OverLife;
    Value<float> frame = 0;
    float fps = 30;
    bool blend = false;

    void describe(Fields& fields);
};

/// How a flipbook texture is cut into frames; the members are those of `Frames`. With neither, a built-in texture has
/// its own frames, and any other texture is a single frame.
struct FrameLayout {
    std::optional<glm::vec2> grid{};
    std::vector<glm::vec4> rects{};

    bool operator==(const FrameLayout&) const = default;
};

/// Stretches `low`..`high` to 0..1.
struct Remap {
    Value<float> low = 0;
    Value<float> high = 1;

    void describe(Fields& fields);
};

/// GLSL, in a file or written out.
struct ShaderSource {
    AssetPath file{};
    std::string code{};  ///< With a `file`, `Effect::create` reads the code from there.
    // Where the code starts, for messages.
    std::string origin{};
    int line = 1;
    bool keepsLines = true;  ///< False makes messages report all of the code as being on `line`.

    bool operator==(const ShaderSource& other) const {
        return file == other.file && (!file.path.empty() || code == other.code);
    }
};

/// A uniform's value, converted to the type that the GLSL declares: a number may be a `float`, an `int`, a `uint` or a
/// `bool`.
struct UniformValue {
    UniformValue(double number = 0) : form(number) {}
    UniformValue(int number) : form(static_cast<double>(number)) {}
    UniformValue(glm::vec2 vector) : form(vector) {}
    UniformValue(glm::vec3 vector) : form(vector) {}
    UniformValue(glm::vec4 vector) : form(vector) {}
    UniformValue(Color color) : form(color) {}
    UniformValue(Asset<Image> texture) : form(std::move(texture)) {}
    UniformValue(Param parameter) : form(std::move(parameter)) {}

    std::variant<double, glm::vec2, glm::vec3, glm::vec4, Color, Asset<Image>, Param> form;

    bool operator==(const UniformValue&) const = default;
};

using UniformCurve = std::variant<Value<float>, Value<glm::vec2>, Value<glm::vec3>, Value<Color>>;

struct Uniform {
    std::string name{};
    UniformValue value{};
    /// A curve over the emitter or a parameter, which takes the place of `value`. `value` must have the curve's type.
    std::optional<UniformCurve> curve{};

    bool operator==(const Uniform&) const = default;
};

/// A uniform as it is for one instance.
struct UniformSetting {
    std::string_view name{};
    glm::dvec4 numbers{0};
    const Asset<Image>* texture = nullptr;
};

/// The user's GLSL; see docs/materials.md.
struct Material {
    ShaderSource vertex{};
    ShaderSource fragment{};
    std::vector<Uniform> uniforms{};

    void describe(Fields& fields);
};

struct RenderDef {
    Asset<Image> texture{};  ///< The default is a soft dot; a soft band for a beam; and white for a mesh or a ring.
    Blend blend = Blend::Alpha;
    bool glow = false;
    float alphaCutoff = 0.5F;
    float intensity = 1;

    Facing facing = Facing::Camera;
    float stretchBySpeed = 0.03F;
    glm::vec3 normal{0, 1, 0};
    glm::vec3 up{0, 1, 0};
    glm::vec2 pivot{0};

    Sort sort = Sort::Depth;
    float sortBias = 0;
    int layer = 0;

    std::optional<Frames> frames{};
    std::optional<Value<Color>> ramp{};
    Remap colorRemap{};
    Remap alphaRemap{};
    Value<glm::vec2> uvScroll = glm::vec2(0);
    Value<float> dissolve = 0;
    float minPixels = 0;

    float soft = 0;
    float nearFade = 0;
    bool lit = false;
    float light = 0;
    float distortion = 0;

    Asset<Mesh> mesh{};  ///< `Effect::create` reads the mesh's file.
    std::optional<Material> material{};

    bool halfResolution = false;

    std::optional<Ring> ring{};
    std::optional<Beam> beam{};
    std::optional<Decal> decal{};

    std::optional<Value<float>> varyingIntensity{};  ///< Multiplies `intensity`, which a file then leaves at 1.
    Filter filter = Filter::Linear;
    std::optional<Wrap> wrap{};
    Value<glm::vec2> uvTiling = glm::vec2(1);
    bool depthTest = true;
    std::vector<TextureLayer> layers{};
    std::optional<DissolveEdge> dissolveEdge{};
    std::optional<Fresnel> fresnel{};
    Value<glm::vec2> uvOffset = glm::vec2(0);
    bool swivel = false;
    Sides sides = Sides::Auto;

    /// `blend`, with `glow` taken into account.
    [[nodiscard]] Blend blendMode() const { return glow ? Blend::Additive : blend; }
    void describe(Fields& fields);
};

enum class TrailMode { PerParticle, Ribbon };
constexpr std::array<std::string_view, 2> choiceNames(TrailMode /*tag*/) { return {"per_particle", "ribbon"}; }

enum class TrailUv { Stretch, Tile };
constexpr std::array<std::string_view, 2> choiceNames(TrailUv /*tag*/) { return {"stretch", "tile"}; }

/// A trail or a ribbon. Curves run along its length, from the head at 0 to the tail at 1.
struct TrailDef {
    TrailMode mode = TrailMode::PerParticle;
    std::optional<float> lifetime{};
    float minDistance = 0.05F;
    std::optional<Value<float>> width{};
    Value<Color> color = Curve<Color>{.keys = {{0, Color{}}, {1, Color{1, 1, 1, 0}}}};
    Asset<Image> texture{};  ///< The default is a band with soft edges.
    TrailUv uv = TrailUv::Stretch;
    float tileLength = 1;
    std::optional<glm::vec3> across{};
    Space space = Space::World;
    int smoothing = 0;
    bool outlives = false;
    std::optional<bool> surface{};
    bool split = true;
    bool swivel = false;

    void describe(Fields& fields);
};

namespace detail {
const FieldType& fieldType(Tag<ShaderSource>);
const FieldType& fieldType(Tag<std::vector<Uniform>>);
}  // namespace detail

}  // namespace mote
