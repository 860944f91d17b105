#include <mote/render_def.h>

#include <algorithm>
#include <glm/common.hpp>

#include "effect_limits.h"
#include "sampler.h"

namespace mote {
namespace {

constexpr std::string_view vertexStarter = R"(|
  void vertex(Particle particle, inout Vertex point) {
      point.position.x += 0.2 * sin(time * 4.0);
  }
)";

constexpr std::string_view fragmentStarter = R"(|
  void fragment(Particle particle, inout Fragment pixel) {
      pixel.color.rgb *= vec3(pixel.uv, 1.0);
  }
)";

bool isWholeRectangle(glm::vec4 rect) { return rect == glm::floor(rect) && rect.z >= 1 && rect.w >= 1; }

}  // namespace

void Frames::describe(Fields& fields) {
    fields.add("grid", grid).atLeast(1).help("`[columns, rows]` of equal cells, counted in rows from the top left.");
    fields.add("rects", rects)
        .startsAs("[[0, 0, 64, 64]]")
        .advanced()
        .between(0, 8192)
        .help("In place of `grid`: each frame's `[x, y, width, height]`, in pixels from the top left.");
    fields.add("mode", mode)
        .help("How frames play: all once in a life; one at random; `frame` alone; or looping at `fps`.");
    fields.add("frame", frame)
        .between(0, 1e6)
        .help("The frame, counted from 0, that `fixed` shows, or that `over_life` and `fps` start at.");
    fields.add("fps", fps).unit("1/s").between(-1e4, 1e4).help("Frames per second, for `mode: fps`.");
    fields.add("blend", blend).help("Fades each frame into the next.");
    fields.require(!grid || rects.empty(), "rects", "give 'grid' or 'rects', not both");
    fields.require(!grid || *grid == glm::floor(*grid), "grid", "'grid' needs whole numbers");
    fields.require(!grid || !(grid->x * grid->y > limits::frames), "grid", "a flipbook has at most 4096 frames");
    fields.require(rects.size() <= limits::frames, "rects", "a flipbook has at most 4096 frames");
    fields.require(std::all_of(rects.begin(), rects.end(), isWholeRectangle), "rects",
                   "each of 'rects' needs whole numbers, with a width and a height of at least 1");
}

void Remap::describe(Fields& fields) {
    fields.add("low", low).help("The input value that becomes 0.");
    fields.add("high", high).help("The input value that becomes 1.");
}

void Material::describe(Fields& fields) {
    fields.add("vertex", vertex).startsAs(vertexStarter).help("A file, or the GLSL itself, with a function `vertex`.");
    fields.add("fragment", fragment)
        .startsAs(fragmentStarter)
        .help("A file, or the GLSL itself, with a function `fragment`.");
    fields.add("uniforms", uniforms)
        .help("`name: value`: a number, a vector, a colour, a texture, `$parameter`, or a curve over the emitter.");
}

void RenderDef::describe(Fields& fields) {
    fields.add("texture", texture)
        .help(
            "An image file, or a built-in texture. Left out: a soft dot; a soft band for a beam; white for a mesh or a "
            "ring.");
    fields.add("blend", blend).help("How a particle blends with what is behind it.");
    fields.add("glow", glow).advanced().help("Short for `blend: additive`.");
    fields.add("alpha_cutoff", alphaCutoff)
        .advanced()
        .between(0, 1)
        .help("With `blend: opaque`, pixels with less alpha than this are discarded.");
    fields.add("intensity", intensity, varyingIntensity).between(0, 1e4).help("Multiplies colour, in linear light.");

    fields.add("facing", facing).help("Which way a particle faces.");
    fields.add("stretch_by_speed", stretchBySpeed)
        .advanced()
        .unit("s")
        .between(0, 1e3)
        .help("With `facing: stretched`, a particle grows by the distance that it travels in this time.");
    fields.add("normal", normal)
        .advanced()
        .help("With `facing: fixed`, the direction that a particle faces, along the emitter's axes at its birth.");
    fields.add("up", up).advanced().help(
        "Where a particle's top points: along the emitter's axes with `facing: fixed`, and otherwise along the "
        "world's.");
    fields.add("swivel", swivel)
        .advanced()
        .help(
            "With `facing: fixed`, a particle also turns about its own y axis to face the camera, as a shaft of light "
            "does.");
    fields.add("pivot", pivot)
        .advanced()
        .between(-1e3, 1e3)
        .help("The point that a particle is placed and rotated by, in widths and heights from its middle.");
    fields.require(normal != glm::vec3(0), "normal", "'normal' can't be [0, 0, 0]");
    fields.require(up != glm::vec3(0), "up", "'up' can't be [0, 0, 0]");

    fields.add("sort", sort)
        .advanced()
        .help("The order in which particles are drawn. All but `depth` keep the emitter together as one block.");
    fields.add("sort_bias", sortBias).advanced().unit("m").help("Sorts particles as if they were this much nearer.");
    fields.add("layer", layer).advanced().help("A higher layer draws over every lower one, however far away it is.");

    fields.add("frames", frames).help("Makes the texture a flipbook.");
    fields.add("ramp", ramp)
        .role(detail::FieldRole::Gradient)
        .startsAs("[[0, '#ffffff00'], [1, '#ffffff']]")
        .between(0, 1)
        .help("A gradient that multiplies colour, by the texture's alpha times the particle's.");
    fields.add("color_remap", colorRemap).advanced().help("Remaps the position on the `ramp`.");
    fields.add("alpha_remap", alphaRemap).advanced().help("Remaps the final alpha.");
    fields.add("uv_offset", uvOffset)
        .advanced()
        .help("Moves the texture to the right and up, in its own widths and heights.");
    fields.add("uv_scroll", uvScroll)
        .advanced()
        .unit("1/s")
        .help("Scrolls the texture further, by this times the particle's age.");
    fields.add("dissolve", dissolve)
        .advanced()
        .between(0, 1)
        .help("Removes the pixels where the texture's alpha, or a layer that erodes, is below this value.");
    fields.add("dissolve_edge", dissolveEdge).help("Colours the rim that `dissolve` is about to remove.");
    fields.add("uv_tiling", uvTiling)
        .advanced()
        .between(-1e4, 1e4)
        .help("How often the texture repeats, across and down.");
    fields.add("wrap", wrap)
        .advanced()
        .help("What lies beyond the texture's sides. Left out, the texture repeats where it scrolls or tiles.");
    fields.add("filter", filter).advanced().help("`nearest` keeps the texels of pixel art square.");
    fields.add("layers", layers)
        .help("Up to three more textures, which multiply, mask, erode, warp or add to the first.");
    fields.add("fresnel", fresnel)
        .advanced()
        .help("Colour and alpha by the angle to the eye, for shields and soft tubes.");
    fields.add("depth_test", depthTest).advanced().help("Off, particles show through solids.");
    fields.require(layers.size() <= limits::layers, "layers", "there are at most three 'layers'");
    fields.add("min_pixels", minPixels)
        .advanced()
        .between(0, 1e3)
        .help("A particle that is smaller on screen is drawn this many pixels large, and fainter to match.");
    fields.require(!ramp || detail::isGradient(*ramp), "ramp",
                   R"('ramp' needs a plain gradient, as in [[0, "#f00"], [1, "#ff0"]]; vary 'color_remap' instead)");

    fields.add("soft", soft)
        .unit("m")
        .atLeast(0)
        .help("Soft particles: they fade out over this depth in front of what is solid.");
    fields.add("near_fade", nearFade)
        .advanced()
        .unit("m")
        .atLeast(0)
        .help("Particles fade out over this depth in front of the camera.");
    fields.add("lit", lit).help("Particles are lit by the scene's lights.");
    fields.add("light", light)
        .between(0, 1e6)
        .help("Each particle lights the scene: at one metre, by this times its colour and alpha.");
    fields.add("distortion", distortion)
        .advanced()
        .unit("m")
        .help("Particles aren't seen themselves, but shift what is behind them by up to this distance.");

    fields.add("half_resolution", halfResolution)
        .advanced()
        .help(
            "Shades a quarter of the pixels, for large soft smoke. The emitter is then drawn behind the rest of its "
            "`layer`.");

    fields.add("mesh", mesh).advanced().help("OBJ, glTF or GLB, or a built-in mesh, to draw in place of a quad.");
    fields.add("sides", sides)
        .advanced()
        .help("Which faces of a mesh show. `auto`: the front of a closed one, and both of an open one.");
    fields.add("ring", ring).help("A disc, an arc, a tube or a cone, in place of a quad.");
    fields.add("beam", beam).help("A band from the particle to another point, in place of a quad.");
    fields.add("decal", decal).help("Projects the quad onto what is solid.");
    fields.require(int{!mesh.isEmpty()} + int{ring.has_value()} + int{beam.has_value()} + int{decal.has_value()} <= 1,
                   decal ? "decal" : (beam ? "beam" : "ring"), "give only one of 'mesh', 'ring', 'beam' and 'decal'");
    fields.require(!decal || blendMode() != Blend::Opaque, "decal",
                   "a decal lies on what is solid, so its 'blend' can't be opaque");
    fields.add("material", material).advanced().help("Your own GLSL.");
}

void TrailDef::describe(Fields& fields) {
    fields.add("mode", mode)
        .help("A trail behind each particle, or one ribbon through all of them from the newest to the oldest.");
    fields.add("lifetime", lifetime)
        .unit("s")
        .between(limits::shortestTime, limits::seconds)
        .help("How far back in time the trail reaches. Left out: 0.5, or for a ribbon to its oldest particle.");
    fields.add("min_distance", minDistance)
        .advanced()
        .unit("m")
        .atLeast(0)
        .help("The least distance between the points of a particle's trail.");
    fields.add("width", width)
        .startsAs("0.05")
        .unit("m")
        .atLeast(0)
        .help("The trail's width. Left out, it is the particle's size.");
    fields.add("color", color).between(0, 1).help("Multiplies the particle's colour along the trail.");
    fields.add("texture", texture)
        .startsAs("builtin:band")
        .help("The trail's texture, whose left edge is the head. Left out: a band with soft edges.");
    fields.add("uv", uv).advanced().help(
        "Stretches the texture along the whole trail, or repeats it in each `tile_length`.");
    fields.add("tile_length", tileLength)
        .advanced()
        .unit("m")
        .atLeast(1e-4)
        .help("The length of one repeat of the texture, for `uv: tile`.");
    fields.add("across", across)
        .startsAs("[0, 1, 0]")
        .advanced()
        .help(
            "The direction of the trail's width, along the emitter's axes at birth. Left out, the trail faces the "
            "camera.");
    fields.add("space", space).help("`local`: the trails of local particles follow the node too.");
    fields.add("smoothing", smoothing)
        .between(0, limits::smoothing)
        .help("Points that are added between each two trail points, along a smooth curve.");
    fields.add("outlives", outlives)
        .help(
            "The trail stays after its particle has died, until it has run out. The particle counts as alive that "
            "long.");
    fields.add("swivel", swivel)
        .advanced()
        .help("Makes `across` an axis that the trail's width turns about, to face the camera.");
    fields.add("split", split)
        .advanced()
        .help("A sub-emitter has a ribbon for each parent. Off, one ribbon joins all its particles.");
    fields.add("surface", surface)
        .advanced()
        .help(
            "Whether the trail takes `dissolve`, `ramp`, `frames`, `material` and the rest of the surface from "
            "`render`. Left out, it does if `render` has `layers`, `dissolve_edge`, `fresnel`, `uv_tiling`, `wrap` or "
            "`filter`.");
    fields.require(across != glm::vec3(0), "across", "'across' can't be [0, 0, 0]");
}

}  // namespace mote
