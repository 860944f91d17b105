#include <mote/surface_def.h>

namespace mote {

void TextureLayer::describe(Fields& fields) {
    fields.add("texture", texture)
        .help("An image file, or a built-in texture. Where it is transparent, it counts as black.");
    fields.add("use", use)
        .help(
            "What the layer does: multiply the colour; mask the alpha; drive `dissolve`; shift the first texture by "
            "its red and green; or add to the colour.");
    fields.add("tiling", tiling).between(-1e4, 1e4).help("How often the layer repeats, across and down.");
    fields.add("offset", offset)
        .help(
            "Moves the layer to the right and up, in its own widths and heights. A range makes each particle differ.");
    fields.add("scroll", scroll).unit("1/s").help("Scrolls the layer further, by this times the particle's age.");
    fields.add("amount", amount)
        .between(-100, 100)
        .help("The layer's strength, from none at 0 to full at 1. For `warp`, the furthest shift.");
    fields.add("wrap", wrap).help("What lies beyond the layer's sides.");
    fields.require(!texture.isEmpty(), "texture", "a layer needs a 'texture'");
}

void DissolveEdge::describe(Fields& fields) {
    fields.add("width", width).above(0).atMost(1).help("The rim's width, on the scale of `dissolve`.");
    fields.add("color", color)
        .between(0, 1)
        .help("The rim's colour. Its alpha says how much of the particle's colour it replaces.");
    fields.add("intensity", intensity)
        .between(0, 1e4)
        .help("Multiplies the rim's colour, in linear light, to make it glow.");
}

void Fresnel::describe(Fields& fields) {
    fields.add("center", center).between(0, 1).help("Multiplies the colour where the surface faces the eye.");
    fields.add("edge", edge).between(0, 1).help("Multiplies the colour where the surface is seen edge on.");
    fields.add("power", power).above(0).atMost(100).help("A higher power keeps `edge` nearer to the outline.");
}

}  // namespace mote
