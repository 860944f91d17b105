// The members of an effect's structs, and the keys that they stand for.
#include <mote/affectors.h>
#include <mote/shapes.h>

#include "release.h"

namespace release11::definitions {

using namespace mote;
using glm::vec2;
using glm::vec3;

/// Whether `made` is what the keys say.
bool isWrittenAs(const EmitterDef& made, const std::string& keys) {
    const Effect read = parseEffect("{parameters: {p: [0, 0, 0]}, emitters: [{" + keys + "}]}").value();
    return read.definition() == EffectDef{.parameters = {{"p", vec3(0)}}, .emitters = {made}};
}

TEST_CASE("1.1: rings, beams and decals") {
    EmitterDef made;
    made.render.ring = Ring{.inner = 1,
                            .outer = 2,
                            .innerHeight = 3,
                            .outerHeight = 4,
                            .arc = 5,
                            .segments = 6,
                            .color = Color{1, 0, 0},
                            .fade = {0.25F, 0.5F},
                            .start = 7,
                            .middle = 0.75F};
    made.start.stretchWithDepth = vec3(1, 2, 3);
    CHECK(isWrittenAs(made,
                      "start: {stretch: [1, 2, 3]}, render: {ring: {inner: 1, outer: 2, inner_height: 3, outer_height: "
                      "4, arc: 5, segments: 6, "
                      "color: '#f00', fade: [0.25, 0.5], start: 7, middle: 0.75}}"));
    made = {};
    made.render.beam = Beam{.to = vec3(1),
                            .space = BeamSpace::Effect,
                            .segments = 2,
                            .jitter = 3,
                            .jitterRate = 4,
                            .bow = 5,
                            .taper = 0.5F,
                            .branches = 6};
    CHECK(isWrittenAs(made,
                      "render: {beam: {to: [1, 1, 1], space: effect, segments: 2, jitter: 3, jitter_rate: 4, bow: 5, "
                      "taper: 0.5, branches: 6}}"));
    made = {};
    made.render.decal = Decal{.depth = 2};
    CHECK(isWrittenAs(made, "render: {decal: {depth: 2}}"));
    CHECK((choiceNames(BeamSpace::Local)[0] == "local" && BeamSpace::World != Beam{}.space));
}

TEST_CASE("1.1: surfaces and trails") {
    EmitterDef made;
    made.duration = 1;
    RenderDef& render = made.render;
    render.blend = Blend::Subtract;
    render.halfResolution = true;
    render.varyingIntensity = Curve<float>{
        .keys = {{0, 1, Ease::In}, {0.25F, 2, Ease::Out}, {0.5F, 3, Ease::InOut}, {0.75F, 4, Ease::Bezier}, {1, 5}},
        .over = "speed"};
    std::get<Curve<float>>(render.varyingIntensity->form).keys[3].bezier = {0.25F, 0, 0.5F, 1};
    render.filter = Filter::Nearest;
    render.wrap = Wrap::Mirror;
    render.uvTiling = vec2(2);
    render.depthTest = false;
    render.layers = {TextureLayer{.texture = "builtin:cells",
                                  .use = LayerUse::Erode,
                                  .tiling = vec2(3),
                                  .offset = vec2(4),
                                  .scroll = vec2(5),
                                  .amount = 6,
                                  .wrap = Wrap::Clamp}};
    render.dissolveEdge = DissolveEdge{.width = 0.5F, .color = Color{1, 0, 0}, .intensity = 7};
    render.fresnel = Fresnel{.center = Color{0, 1, 0}, .edge = Color{0, 0, 1}, .power = 8};
    render.uvOffset = vec2(9);
    render.swivel = true;
    render.sides = Sides::Back;
    render.material = Material{
        .uniforms = {Uniform{
            .name = "a", .value = 1.0, .curve = UniformCurve(Value<float>(Curve<float>{.keys = {{0, 1}, {1, 2}}}))}}};
    TrailDef& trail = made.trail.emplace();
    trail.smoothing = 2;
    trail.outlives = true;
    trail.surface = false;
    trail.split = false;
    trail.swivel = true;
    CHECK(isWrittenAs(
        made,
        "duration: 1, render: {blend: subtract, half_resolution: true, filter: nearest, wrap: mirror, uv_tiling: [2, "
        "2], "
        "depth_test: false, "
        "intensity: {curve: [[0, 1, ease_in], [0.25, 2, ease_out], [0.5, 3, ease_in_out], [0.75, 4, [0.25, 0, 0.5, "
        "1]], [1, 5]], over: speed}, "
        "layers: [{texture: 'builtin:cells', use: erode, tiling: [3, 3], offset: [4, 4], scroll: [5, 5], amount: 6, "
        "wrap: clamp}], "
        "dissolve_edge: {width: 0.5, color: '#f00', intensity: 7}, fresnel: {center: '#0f0', edge: '#00f', power: 8}, "
        "uv_offset: [9, 9], swivel: true, sides: back, material: {uniforms: {a: {curve: [[0, 1], [1, 2]]}}}}, "
        "trail: {smoothing: 2, outlives: true, surface: false, split: false, swivel: true}"));
    CHECK((RenderDef{}.filter == Filter::Linear && RenderDef{}.sides == Sides::Auto && Sides::Front != Sides::Both));
    CHECK((TextureLayer{}.wrap == Wrap::Repeat && TextureLayer{}.use == LayerUse::Multiply));
    CHECK((LayerUse::Mask != LayerUse::Warp && LayerUse::Warp != LayerUse::Add && ShaderSource{}.keepsLines));
}

TEST_CASE("1.1: paths, guided motion and parents") {
    const std::vector<Value<vec3>> points{vec3(0), vec3(1), Param{"p"}};
    EmitterDef made;
    made.varyingOffset = Param{"p"};
    made.varyingRotation = Param{"p"};
    made.shape = PathShape{.points = points, .closed = true};
    made.shape.steps = 3;
    ScaleOverLife growth;
    growth.z = 2;
    made.affectors = {MoveOverLife{.value = vec3(1), .space = Space::World},
                      FollowPath{.points = points, .closed = true, .progress = 0.5F, .space = Space::World},
                      Home{.target = vec3(2), .turnRate = 3, .space = Space::World}, growth};
    made.space = Space::Parent;
    made.follow = {Follow::Position, Follow::Rotation, Follow::Scale};
    made.ignoreRotation = true;
    made.ignoreScale = true;
    CHECK(isWrittenAs(
        made,
        "offset: $p, rotation: $p, shape: {type: path, points: [[0, 0, 0], [1, 1, 1], $p], closed: true, steps: 3}, "
        "affectors: [{type: move_over_life, value: [1, 1, 1], space: world}, "
        "{type: follow_path, points: [[0, 0, 0], [1, 1, 1], $p], closed: true, progress: 0.5, space: world}, "
        "{type: home, target: [2, 2, 2], turn_rate: 3, space: world}, {type: scale_over_life, z: 2}], "
        "space: parent, follow: [position, rotation, scale], ignore_rotation: true, ignore_scale: true"));
}

TEST_CASE("1.1: the file with every new key loads without a warning, and is saved whole") {
    const Result<Effect> effect = loadEffect(pathOf("every_new_key.effect.yaml"));
    REQUIRE_EQ(effect.message(), "");
    EffectDef definition = effect.value().definition();
    const std::vector<SubEmitter>& links = definition.findEmitter("hub")->subEmitters;
    CHECK((definition.sortAsOne && links.at(0).diesWithParent && links.at(1).inheritRotation));
    CHECK_EQ(std::get<NestedEffect>(definition.emitters.back()).delay, 0.25F);
    const std::string path = pathOf("saved_again.effect.yaml");
    CHECK(parseEffect(formatEffect(effect.value(), path).value(), path).value().definition() == definition);
}

}  // namespace release11::definitions
