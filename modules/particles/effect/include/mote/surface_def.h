#pragma once

#include <mote/asset.h>
#include <mote/value.h>

/// The parts of a surface, which every kind of geometry has. Members match the keys of the file; docs/recipes.md shows
/// each.
namespace mote {

enum class Filter { Linear, Nearest };
constexpr std::array<std::string_view, 2> choiceNames(Filter /*tag*/) { return {"linear", "nearest"}; }

enum class Wrap { Repeat, Clamp, Mirror };
constexpr std::array<std::string_view, 3> choiceNames(Wrap /*tag*/) { return {"repeat", "clamp", "mirror"}; }

enum class LayerUse { Multiply, Mask, Erode, Warp, Add };
constexpr std::array<std::string_view, 5> choiceNames(LayerUse /*tag*/) {
    return {"multiply", "mask", "erode", "warp", "add"};
}

/// A second texture that is combined with the emitter's own: a mask, a noise, a detail map.
struct TextureLayer {
    Asset<Image> texture = "builtin:noise";
    LayerUse use = LayerUse::Multiply;
    glm::vec2 tiling{1};
    Value<glm::vec2> offset = glm::vec2(0);
    Value<glm::vec2> scroll = glm::vec2(0);
    Value<float> amount = 1;
    Wrap wrap = Wrap::Repeat;

    void describe(Fields& fields);
};

/// The rim of what `dissolve` is about to eat.
struct DissolveEdge {
    float width = 0.1F;
    Color color{};
    float intensity = 1;

    void describe(Fields& fields);
};

/// Multiplies colour and alpha by the angle between the surface and the line of sight.
struct Fresnel {
    Color center{1, 1, 1, 0};
    Color edge{};
    float power = 2;

    void describe(Fields& fields);
};

}  // namespace mote
