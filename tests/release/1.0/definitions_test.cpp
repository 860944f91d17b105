// Every member of the structs that describe an effect, and what each key of the file means for them.
#include <mote/affectors.h>
#include <mote/effect_file.h>
#include <mote/shader_affector.h>
#include <mote/shapes.h>

#include "release.h"

namespace release1::definitions {

using namespace mote;
using glm::vec2;
using glm::vec3;

std::vector<Affector> affectors() {
    const vec3 place(1, 2, 3);
    std::vector<Affector> all{
        Acceleration{.value = Param{"wind"}, .space = Space::Local},
        Drag{.value = Curve<float>{.keys = {{0, 1}, {1, 2}}, .over = "emitter"}},
        LimitSpeed{.value = 2, .damping = 3},
        VelocityOverLife{.value = place, .speedScale = 2, .space = Space::World},
        TowardsPoint{.point = place, .strength = 2, .radius = 3, .killRadius = 0.5, .space = Space::World},
        AwayFromPoint{.point = place, .strength = 2, .radius = 3, .killRadius = 0.5, .space = Space::World},
        Orbit{.center = place, .axis = vec3(1, 0, 0), .speed = 2, .radial = 3, .space = Space::World},
        Vortex{.center = place, .axis = vec3(1, 0, 0), .strength = 2, .space = Space::World},
        Turbulence{.strength = 2, .frequency = 3, .octaves = 4, .scrollSpeed = 5, .positionAmount = 6, .seed = 7},
        WorldForces{.strength = 2, .windDrag = 3},
        DiePastAxis{.axis = Axis::X, .below = -1, .above = 2, .space = Space::Local},
        Collision{.colliders = {Collider::plane(place, {1, 0, 0}), Collider::sphere(place, 2),
                                Collider::box(place, {4, 5, 6}), Collider::capsule(place, {4, 5, 6}, 2)},
                  .scene = true,
                  .bounce = 0.25,
                  .friction = 2,
                  .radius = 3,
                  .kill = true,
                  .space = Space::Local,
                  .depth = true,
                  .thickness = 4},
        FadeOverLife{.value = Curve<float>{{{0, 0}, {1, 1}}, "life"}},
        ScaleOverLife{.value = 2, .x = 3, .y = 4},
        ColorOverLife{.value = Param{"hue"}},
        ColorOverSpeed{.value = Color::hex(0xff0000), .range = {1, 2}},
        RotateOverLife{.value = 2}};
    all[0].enabled = false;
    return all;
}

RenderDef render() {
    return {
        .texture = pathOf("green.png"),
        .blend = Blend::Opaque,
        .glow = false,
        .alphaCutoff = 0.25,
        .intensity = 2,
        .facing = Facing::Fixed,
        .stretchBySpeed = 3,
        .normal = {1, 0, 0},
        .up = {0, 0, 1},
        .pivot = {1, 2},
        .sort = Sort::None,
        .sortBias = 4,
        .layer = 5,
        .frames = Frames{.grid = vec2(2, 1), .rects = {}, .mode = FrameMode::Fps, .frame = 1, .fps = 12, .blend = true},
        .ramp = Curve<Color>{{{0, Color{0, 0, 0}}, {1, Color{.r = 1, .g = 1, .b = 1, .a = 0.5}}}},
        .colorRemap = Remap{.low = 0.25, .high = 0.5},
        .alphaRemap = {0.5, 0.75},
        .uvScroll = vec2(1, 2),
        .dissolve = 0.5,
        .minPixels = 6,
        .soft = 7,
        .nearFade = 8,
        .lit = true,
        .light = 9,
        .distortion = 10,
        .mesh = pathOf("triangle.obj"),
        .material = Material{.vertex = ShaderSource{.file = {pathOf("vertex.glsl")}},
                             .fragment = {.code = "void fragment(Particle particle, inout Fragment pixel) {}",
                                          .origin = "here",
                                          .line = 1,
                                          .keepsLines = true},
                             .uniforms = {Uniform{.name = "a", .value = 1},
                                          {"b", vec2(1, 2)},
                                          {"c", vec3(1, 2, 3)},
                                          {"d", glm::vec4(1, 2, 3, 4)},
                                          {"e", Color{0, 1, 0}},
                                          {"f", Asset<Image>(pathOf("green.png"))},
                                          {"g", Param{"power"}}}}};
}

EmitterDef mainEmitter() {
    EmitterDef e;
    static_cast<Part&>(e) = {
        .name = "main", .enabled = false, .offset = {1, 2, 3}, .rotation = {10, 20, 30}, .scale = PerAxis(2, 3, 4)};
    e.space = Space::Local;
    e.maxParticles = 99;
    e.duration = 5;
    e.loop = true;
    e.delay = 0.5;
    e.prewarm = 0.25;
    e.tickRate = 120;
    e.backend = Backend::Cpu;
    e.bounds = Box{.min = {-1, -2, -3}, .max = {1, 2, 3}};
    e.priority = 2;
    e.lod = Lod{.nearDistance = 5, .farDistance = 50, .farShare = 0.5};
    e.offscreen = Offscreen::Sleep;
    e.emission = Emission{.rate = Range<float>{.min = 1, .max = 2},
                          .rateOverDistance = Param{.name = "power"},
                          .bursts = {Burst{.time = 1,
                                           .count = Pick<float>{.options = {2, 3}},
                                           .cycles = forever,
                                           .interval = 2,
                                           .probability = 0.5,
                                           .name = "pop"}},
                          .spawners = {}};
    e.shape = SphereShape{.radius = 2};
    e.shape.from = From::Surface;
    e.shape.direction = Direction(Heading::Inward);
    e.shape.spread = 10;
    e.shape.arc = 90;
    e.shape.plane = Plane::Xy;
    e.start = Start{
        .lifetime = forever,
        .speed =
            Curve<float>{{Key<float>(0, 1, Ease::Smooth), {0.5, Range<float>{2, 3}, Ease::Step}, {1, 4, Ease::Linear}}},
        .size = Curve<float>{.keys = {{0, 1}, {3, 2}}, .over = "power", .scale = 2},
        .velocity = Range<vec3>{{1, 2, 3}, {4, 5, 6}},
        .velocityJitter = PerAxis(1, 2, 3),
        .inheritVelocity = Param{.name = "power", .scale = 0.5},
        .stretch = Param{"pair"},
        .rotation = Angles(1, 2, 3),
        .spin = 45,
        .color = Color{0.25, 0.5, 0.75},
        .alpha = 0.5,
        .custom = {1, Range<float>{2, 3}}};
    e.affectors = affectors();
    e.subEmitters = {SubEmitter{.when = When::Birth,
                                .emitter = "child",
                                .count = 2,
                                .probability = 0.5,
                                .group = 3,
                                .inheritVelocity = 4,
                                .inheritDirection = true,
                                .inheritColor = true,
                                .inheritSize = true},
                     {When::Death, "child"},
                     {When::Collision, "child"},
                     {When::Attached, "child"}};
    e.render = render();
    e.trail = TrailDef{.mode = TrailMode::Ribbon,
                       .lifetime = 2,
                       .minDistance = 3,
                       .width = 4,
                       .color = Color{0, 0, 1},
                       .texture = "builtin:band",
                       .uv = TrailUv::Tile,
                       .tileLength = 5,
                       .across = vec3(1, 0, 0),
                       .space = Space::Local};
    return e;
}

std::vector<EffectPart> parts() {
    std::vector<EmitterDef> e(10);
    e[0] = mainEmitter();
    e[1].name = "child";
    e[1].emission.bursts = {Burst{.count = 10, .cycles = 1, .interval = 1, .probability = 1}};
    e[1].shape = HemisphereShape{.radius = 2};
    e[1].shape.from = From::Edge;
    e[1].shape.direction = Heading::Outward;
    e[1].render = {.glow = true,
                   .facing = Facing::YAxis,
                   .sort = Sort::OldestFirst,
                   .frames = Frames{.rects = {{0, 0, 1, 1}}, .mode = FrameMode::Random}};
    e[2].channel = DrawChannel::Overlay;
    e[2].backend = Backend::Gpu;
    e[2].shape = BoxShape{.size = vec3(1, 2, 3)};
    e[2].shape.direction = Heading::Random;
    e[2].affectors = {ShaderAffector{.file = {pathOf("process.glsl")}, .uniforms = {{"a", 1}}, .motion = false}};
    e[2].render = {.blend = Blend::Additive,
                   .facing = Facing::Stretched,
                   .sort = Sort::NewestFirst,
                   .frames = Frames{.grid = vec2(1), .mode = FrameMode::Fixed}};
    e[3].offscreen = Offscreen::Stop;
    e[3].shape = ConeShape{.radius = 2, .angle = 3};
    e[3].shape.direction = vec3(1, 0, 0);
    e[3].affectors = {ShaderAffector{.code = {.code = "void start(inout Particle p) {}"}}};
    e[3].render = {.blend = Blend::OneOne, .facing = Facing::Direction};
    e[4].shape = DonutShape{.radius = 2, .tubeRadius = 3};
    e[4].render.blend = Blend::Multiply;
    e[5].shape = EllipseShape{.radii = vec2(2, 3), .innerRadius = 0.5};
    e[5].render.blend = Blend::MultiplyAdd;
    e[6].shape = CylinderShape{.radius = 2, .height = 3};
    e[6].render.blend = Blend::Premultiplied;
    e[7].shape = LineShape{.start = vec3(1, 2, 3), .end = vec3(4, 5, 6)};
    e[8].shape = MeshShape{.file = AssetPath{.path = pathOf("triangle.obj")}};
    e[9].affectors = {DiePastAxis{.below = 0}, DiePastAxis{.axis = Axis::Z, .below = 0}};
    e[9].render.frames = Frames{.grid = vec2(1)};
    e[9].trail.emplace();

    NestedEffect nested;
    static_cast<Part&>(nested) = {"part", false, {1, 2, 3}, {4, 5, 6}, 2};
    nested.file = {pathOf("part.emitter.yaml")};
    nested.parameters = {Argument{.name = "size", .value = ParameterValue(3)}, {"push", Param{"wind"}}};
    nested.effect = loadEffect(nested.file.path).value();
    std::vector<EffectPart> all(e.begin(), e.end());
    all.emplace_back(nested);
    return all;
}

TEST_CASE("1.0: a file with every key is the effect that code with every member makes") {
    EffectDef made{.name = "Every key",
                   .seed = 7,
                   .parameters = {Parameter{.name = "power", .value = 1.0F, .min = 0, .max = 3},
                                  {"pair", vec2(1, 2)},
                                  {"wind", vec3(1, 2, 3)},
                                  {"hue", Color::hex(0xff0000, 0.2F)}},
                   .emitters = parts()};
    const Result<Effect> loaded = loadEffect(pathOf("every_key.effect.yaml"), Registry(), Files());
    CHECK_EQ(loaded.message(), "");
    const Effect& effect = loaded.value();
    CHECK(effect.definition() == made);
    CHECK_EQ(effect.emitterCount(), 11);
    const auto& shaded = std::get<EmitterDef>(effect.definition().emitters[2]);
    CHECK(shaded.affectors[0].as<ShaderAffector>()->source.code.starts_with("uniform float a;"));
    CHECK_EQ(effect.emitterName(10), "part/dot");
    CHECK_EQ(effect.file().path, pathOf("every_key.effect.yaml"));

    const std::filesystem::path path = scratch(".effect.yaml");
    saveEffect(Effect::create(made, effect.files()).value(), path).check();
    CHECK(loadEffect(path).value().definition() == made);
    CHECK(parseEffect(formatEffect(effect, path).value(), path, {}, {}).value().definition() == made);
    remove(path);

    const EmitterDef& first = *made.findEmitter("main");
    CHECK_EQ(first.shape.type(), SphereShape::type);
    CHECK(first.affectors[0].as<Drag>() == nullptr);
    const Key<float>& key = std::get<Curve<float>>(first.affectors[1].as<Drag>()->value.form).keys[1];
    CHECK((key.at == 1 && key.range.max == 2 && key.ease == Ease::Linear));
    CHECK(made.findEmitter("child")->render.blendMode() == Blend::Additive);
    CHECK((std::get<float>(made.parameters[0].value.form) == 1 && std::get<double>(UniformValue(2).form) == 2));
}

TEST_CASE("1.0: the defaults that have names") {
    const EmitterDef e;
    CHECK((e.space == Space::World && e.channel == DrawChannel::World && e.backend == Backend::Auto &&
           e.offscreen == Offscreen::Simulate));
    CHECK((e.shape.as<PointShape>() != nullptr && e.shape.from == From::Volume && e.shape.plane == Plane::None &&
           e.shape.direction == Direction(Heading::Own)));
    CHECK((e.render.blend == Blend::Alpha && e.render.facing == Facing::Camera && e.render.sort == Sort::Depth &&
           e.render.texture.isEmpty()));
    CHECK((Frames().mode == FrameMode::OverLife && TrailDef().mode == TrailMode::PerParticle &&
           TrailDef().uv == TrailUv::Stretch && DiePastAxis().axis == Axis::Y));
    CHECK_EQ(Effect().emitterCount(), 0);
}

}  // namespace release1::definitions
