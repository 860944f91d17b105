#include <mote/geometry_def.h>

#include "effect_limits.h"
#include "sampler.h"

namespace mote {

void Ring::describe(Fields& fields) {
    fields.add("inner", inner).unit("m").between(-1e6, 1e6).help("The radius of the inner edge, at `size: 1`.");
    fields.add("outer", outer)
        .unit("m")
        .between(-1e6, 1e6)
        .help("The radius of the outer edge, where the texture's top lies.");
    fields.add("inner_height", innerHeight)
        .unit("m")
        .between(-1e6, 1e6)
        .help("The height of the inner edge, along the quad's z axis.");
    fields.add("outer_height", outerHeight)
        .unit("m")
        .between(-1e6, 1e6)
        .help("The height of the outer edge. With equal radii, different heights make a tube.");
    fields.add("start", start)
        .unit("degrees")
        .between(-3600, 3600)
        .help("Where the arc begins, counter-clockwise from +X.");
    fields.add("arc", arc)
        .unit("degrees")
        .between(0, 3600)
        .help("How far the arc goes from `start`. The texture's width spans the arc.");
    fields.add("segments", segments).between(1, limits::segments).help("Straight pieces in the arc.");
    fields.add("color", color)
        .role(detail::FieldRole::Gradient)
        .between(0, 1)
        .help("A gradient from the inner edge to the outer.");
    fields.add("middle", middle)
        .between(0, 1)
        .help("How far from the inner edge to the outer the middle of the texture and of `color` lies.");
    fields.add("fade", fade)
        .between(0, 1)
        .help("The fractions of the arc over which it fades in at its start, and out at its end.");
    fields.require(detail::isGradient(color), "color",
                   R"('color' needs a plain gradient, as in [[0, "#f000"], [1, "#ff0"]])");
}

void Beam::describe(Fields& fields) {
    fields.add("to", to).point().unit("m").help(
        "The beam's far end, where the texture's right edge lies. The beam's width is the particle's size.");
    fields.add("space", space)
        .help("What `to` is measured in: the emitter, its effect (as `offset` is), or the world.");
    fields.add("segments", segments).between(1, limits::segments).help("Straight pieces in the beam.");
    fields.add("jitter", jitter)
        .unit("m")
        .between(0, 1e6)
        .help("The furthest that the beam strays to the side. The ends stay pinned.");
    fields.add("jitter_rate", jitterRate).unit("1/s").between(0, 1e4).help("How often the beam takes a new shape.");
    fields.add("bow", bow).unit("m").between(-1e6, 1e6).help("How far the beam's middle bends towards `up`.");
    fields.add("taper", taper)
        .between(-1, 1)
        .help("The fraction of the beam's width that is gone at the far end; if negative, at the near one.");
    fields.add("branches", branches)
        .between(0, limits::branches)
        .help("Shorter, thinner beams that fork off the main one.");
}

void Decal::describe(Fields& fields) {
    fields.add("depth", depth)
        .unit("m")
        .between(0, 1e6)
        .help("How far the decal reaches to each side of the quad. It fades over the last quarter.");
}

}  // namespace mote
