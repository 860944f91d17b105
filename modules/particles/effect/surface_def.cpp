#include <mote/surface_def.h>

namespace mote {

void TextureLayer::describe(Fields& fields) {
    fields.add("texture", texture)
        .help("An image file, or a built-in texture. Where it is transparent, it counts as black.");
    fields.add("use", use)
        .help(
            "Multiplies the colour; masks the alpha; is what `dissolve` goes by; shifts the first texture, by its "
            "red and green; or adds to the colour.");
    fields.add("tiling", tiling).between(-1e4, 1e4).help("How often it repeats, across and down.");
    fields.add("offset", offset)
        .help("Moves it to the right and up, in its own widths and heights. A range makes each particle differ.");
    fields.add("scroll", scroll).unit("1/s").help("Moves it further, by this times the age.");
    fields.add("amount", amount)
        .between(-100, 100)
        .help("From no effect at 0 to the full one at 1. For `warp`, the furthest shift.");
    fields.add("wrap", wrap).help("What lies beyond its sides.");
    fields.require(!texture.isEmpty(), "texture", "a layer needs a 'texture'");
}

void DissolveEdge::describe(Fields& fields) {
    fields.add("width", width).above(0).atMost(1).help("On the scale of `dissolve`.");
    fields.add("color", color).between(0, 1).help("Takes the place of the particle's, as far as its alpha says.");
    fields.add("intensity", intensity)
        .between(0, 1e4)
        .help("Multiplies the rim's colour, in linear light, to make it glow.");
}

void Fresnel::describe(Fields& fields) {
    fields.add("center", center).between(0, 1).help("Multiplies the colour where the surface faces the eye.");
    fields.add("edge", edge).between(0, 1).help("The same where it is seen edge on.");
    fields.add("power", power).above(0).atMost(100).help("A higher one keeps `edge` nearer to the outline.");
}

}  // namespace mote
