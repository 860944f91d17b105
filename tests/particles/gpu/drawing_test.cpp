#include <fmt/format.h>

#include "support/gpu.h"

using namespace test;

namespace {

const std::string cloud =
    "shape: {type: sphere, radius: 0.7}, emission: {rate: 70}, start: {lifetime: [0.5, 0.9], speed: [0.1, 0.6], size: "
    "[0.2, 0.5], rotation: [0, 360], spin: [-90, 90], color: {min: '#ff2000d0', max: '#00ffffa0'}, custom: [[0, 1]]}, "
    "affectors: [{type: vortex, strength: 2}, {type: scale_over_life, value: [[0, 0.5], [1, 1]], x: 0.8}, {type: "
    "fade_over_life}]";

/// On the move and between two ticks, so that particles are carried on, and the unborn are shown.
void checkSamePicture(const Effect& effect, const std::vector<std::string>& onGpu = {""},
                      const View& view = viewFrom({0.5F, 1, 2.5F})) {
    Rig cpu(effect);
    GpuRig mixed(effect, glm::mat4(1), {.budget = noBudget});
    for (const std::string& emitter : onGpu) REQUIRE(mixed.world.setBackend(mixed.handle, Backend::Gpu, emitter));
    const auto mover = [](Rig& rig) {
        return [&rig](double time) {
            const auto share = static_cast<float>(time);
            rig.world.setTransform(rig.handle, at({share * 0.6F - 0.4F, 0, 0}) * turned(share * 100, {1, 1, 0}));
        };
    };
    cpu.play(0.76, 25, mover(cpu));
    mixed.run(0.76, 25, mover(mixed));
    Canvas& canvas = mixed.canvas;
    const Image expected = canvas.draw(cpu.world, view).picture;
    checkAlike(expected, canvas.draw(mixed.world, view).picture);
    CHECK(canvas.warnings.empty());
}

}  // namespace

TEST_CASE("CPU and GPU emitters that interleave in depth give the CPU's own picture, in one call") {
    const Effect effect = effectOf(fmt::format(
        "{{name: a, {0}}}, {{name: b, {0}, render: {{texture: 'builtin:ring', blend: multiply}}}}, {{name: c, {0}, "
        "render: "
        "{{texture: 'builtin:star', blend: additive}}}}, {{name: d, {0}, render: {{sort_bias: 0.2}}}}, {{name: e, {0}, "
        "render: {{texture: 'builtin:ring', layer: -1}}}}",
        cloud));
    for (const View& view : {viewFrom({0, 1, 2.5F}), viewFrom({0, 0, -0.5F}), flatViewFrom({-3, 0, -4})}) {
        for (const std::vector<std::string>& onGpu : {std::vector<std::string>{"a", "c"}, {"b", "d", "e"}, {""}}) {
            checkSamePicture(effect, onGpu, view);
            CHECK_EQ(sharedCanvas().stats.drawCalls, 1);
        }
    }
}

TEST_CASE("particles at equal depth keep the CPU's order across back ends") {
    const std::string flat =
        "emission: {bursts: [{count: 9}]}, shape: {type: box, size: [1, 1, 0]}, start: {lifetime: 9, size: 0.8, color: "
        "{min: '#f00', max: '#0ff'}}, render: {texture: 'builtin:square'}";
    const Effect effect = effectOf(fmt::format("{{name: a, {0}}}, {{name: b, {0}}}, {{name: c, {0}}}", flat));
    Rig cpu(effect);
    GpuRig mixed(effect, glm::mat4(1), {});
    mixed.world.setBackend(mixed.handle, Backend::Gpu, "b");
    const Image expected = mixed.canvas.draw(cpu.play(0.1).world).picture;
    checkAlike(expected, mixed.canvas.draw(mixed.run(0.1).world).picture);
}

TEST_CASE("every way of drawing gives the CPU's picture on the GPU") {
    const char* material =
        "render: {material: {fragment: 'void fragment(Particle p, inout Fragment f) { f.color.rgb = "
        "vec3(p.custom.x, p.life, length(p.velocity) + float(p.id % 2u) * 0.3); }'}}";
    const char* localTrail =
        "space: local, trail: {space: local, min_distance: 0.01, uv: tile, tile_length: 0.1, texture: "
        "'builtin:dot', across: [0, 1, 0]}";
    for (const char* keys : {
             "render: {blend: additive}",
             "render: {blend: opaque, alpha_cutoff: 0.1}",
             "render: {sort: oldest_first}",
             "render: {sort: newest_first}",
             "render: {facing: stretched, stretch_by_speed: 0.5}",
             "render: {facing: y_axis, texture: 'builtin:star'}",
             "render: {facing: direction, pivot: [0.3, 0]}",
             "render: {facing: fixed, normal: [0, 1, 1]}",
             "space: local, render: {facing: fixed}",
             "render: {texture: 'builtin:smoke'}",
             "render: {texture: 'builtin:flame', frames: {mode: random}}",
             "render: {texture: 'builtin:flame', frames: {mode: fps, fps: 30, frame: [0, 9], blend: true}}",
             "render: {uv_scroll: [0.5, 0.2], dissolve: [[0, 0], [1, 0.6]]}",
             "render: {ramp: [[0, '#f00'], [1, '#ff0']], color_remap: {low: [[0, 0], [1, 0.4]]}}",
             "render: {alpha_remap: {high: [0.5, 1]}}",
             "render: {mesh: 'builtin:rock'}",
             "render: {mesh: 'builtin:cone', facing: stretched, blend: opaque, lit: true}",
             material,
             "trail: {lifetime: 0.3, min_distance: 0.01, width: [[0, 0.1], [1, 0]], color: [[0, '#fff'], [1, '#00f']]}",
             localTrail,
             "trail: {mode: ribbon, lifetime: 0.2, width: [[0, 0.2], [1, 0]]}",
         }) {
        INFO(std::string(keys));
        checkSamePicture(emitterOf(fmt::format("{}, {}", cloud, keys)));
    }
}

TEST_CASE("ribbons, led by their emitter or by parents, and the overlay give the CPU's picture on the GPU") {
    const std::string ribbon =
        "emission: {rate: 50}, start: {lifetime: 0.6, size: 0, color: {min: '#f00', max: '#ff0'}}, trail: {mode: "
        "ribbon, width: 0.25, color: [[0, '#fff'], [1, '#00f8']]}";
    checkSamePicture(emitterOf(ribbon), {""}, viewFrom({0, 0, 1}));
    checkSamePicture(
        emitterOf("channel: overlay, offset: [20, 20, 0], emission: {rate: 30}, shape: {type: sphere, plane: xy}, "
                  "start: {size: 12, speed: 20}"));

    // Children show from their first tick on, so this one is drawn at the end of a tick.
    const Effect effect = effectOf(
        "{emission: {bursts: [{count: 7}]}, shape: {type: sphere, radius: 0.4}, start: {speed: 1, size: 0}, affectors: "
        "[{type: vortex, strength: 5}], sub_emitters: [{when: attached, emitter: tail}]}, {name: tail, " +
        ribbon + "}");
    Rig cpu(effect);
    GpuRig gpu(effect);
    const View view = viewFrom({0, 1, 2});
    const Image expected = gpu.canvas.draw(cpu.play(0.5).world, view).picture;
    checkAlike(expected, gpu.canvas.draw(gpu.run(0.5).world, view).picture);
}

TEST_CASE("meshes and trails of either back end cut the other's quads at their depth") {
    const Effect effect =
        effectOf(fmt::format("{{name: quads, {0}}}, {{name: rocks, offset: [0, 0, 0.2], {0}, render: {{mesh: "
                             "'builtin:rock'}}}}, {{name: lines, "
                             "offset: [0, 0, -0.2], {0}, trail: {{min_distance: 0.01}}}}, {{name: block, {0}, render: "
                             "{{sort: oldest_first}}}}",
                             cloud));
    for (const std::vector<std::string>& onGpu : {std::vector<std::string>{"quads"}, {"rocks", "lines", "block"}})
        checkSamePicture(effect, onGpu);
}

TEST_CASE("particles on the GPU give off the CPU's light, and have its bounds") {
    const Effect effect = emitterOf(cloud + ", render: {light: 0.5}, trail: {min_distance: 0.01}");
    Rig cpu(effect, at({300, 0, 0}));
    GpuRig gpu(effect, at({300, 0, 0}));
    cpu.play(0.5);
    gpu.canvas.renderer.finish(gpu.run(0.5).world);
    CHECK_NEAR(gpu.world.bounds(gpu.handle).value().min, cpu.world.bounds(cpu.handle).value().min, 1e-3);
    CHECK_NEAR(gpu.world.bounds(gpu.handle).value().max, cpu.world.bounds(cpu.handle).value().max, 1e-3);

    DrawList expected;
    DrawList list;
    expected.build(cpu.world, frontView());
    list.build(gpu.world, frontView());
    REQUIRE_EQ(list.lights().size(), expected.lights().size());
    REQUIRE_FALSE(list.lights().empty());
    for (std::size_t i = 0; i < list.lights().size(); i++) {
        CHECK_NEAR(list.lights()[i].position, expected.lights()[i].position, 1e-3);
        CHECK_NEAR(list.lights()[i].color, expected.lights()[i].color, 1e-3);
        CHECK_NEAR(list.lights()[i].radius, expected.lights()[i].radius, 1e-3);
    }
}

TEST_CASE("drawing changes nothing on the GPU") {
    const Effect effect = emitterOf(cloud + ", trail: {}");
    GpuRig unseen(effect);
    GpuRig seen(effect);
    unseen.play(0.5, 144);
    seen.play(0.5, 144, [&seen](double) { seen.canvas.draw(seen.world); });
    CHECK_EQ(seen.world.hash(), unseen.world.hash());
    CHECK(seen.counts() == unseen.counts());
}

TEST_CASE("a texture that is set at run time goes to the GPU's new particles only") {
    const Effect effect = emitterOf(cloud);
    Rig cpu(effect);
    GpuRig gpu(effect);
    for (Rig* rig : std::initializer_list<Rig*>{&cpu, &gpu}) {
        rig->play(0.3);
        rig->world.setTexture(rig->handle, "builtin:flame");
        rig->world.setTint(rig->handle, {0.5F, 1, 1, 0.8F});
        rig->play(0.2);
    }
    const Image expected = gpu.canvas.draw(cpu.world).picture;
    checkAlike(expected, gpu.canvas.draw(gpu.world).picture);
}

TEST_CASE("particles collide with what the camera saw, and pass it where it didn't look") {
    const Effect effect = emitterOf(
        "offset: [0, 1, 0], emission: {bursts: [{count: 50}]}, shape: {type: box, size: [1, 0, 1]}, start: {lifetime: "
        "9}, "
        "affectors: [{type: acceleration, value: [0, -9.81, 0]}, {type: collision, depth: true, bounce: 0}]");
    const Effect floor = oneParticle(
        "size: 6", "", "offset: [0, -0.5, 0], render: {facing: fixed, blend: opaque, texture: 'builtin:square'}");
    for (const bool looksAway : {false, true}) {
        GpuRig rain(effect, glm::mat4(1), {});
        CHECK_EQ(rain.world.backend(rain.handle).reason, "it collides with the depth buffer");
        const View view = viewFrom({0, 2, 3}, {0, 0, looksAway ? 9 : 0});
        rain.play(1.2, 30, [&](double) { rain.canvas.draw(floor, view).add(rain.world, view); });
        REQUIRE_EQ(rain.particles().size(), 50);
        for (const Particle& particle : rain.particles())
            CHECK_NEAR(particle.position.y, looksAway ? 1 - 9.81 * 1.2 * 1.2 / 2 : -0.5, 0.01);
    }
}

TEST_CASE("on the GPU too, nothing is drawn inside a wall, a trail reaches it, and what rests keeps its heading") {
    const std::string wall =
        "{type: collision, bounce: 1, colliders: [{type: plane, point: [0.5, 0, 0], normal: [-1, 0, 0]}]}";
    const std::string solid = "render: {texture: 'builtin:square'}, trail: {width: 0.1, texture: 'builtin:square'}";
    for (const Effect& effect :
         {oneParticle("velocity: [29, 9, 0], size: 0.3", wall, "offset: [-0.55, -0.6, 0], " + solid),
          oneParticle("velocity: [29, 9, 0], size: 0.3", wall, "offset: [-0.55, -0.6, 0], space: local, " + solid),
          oneParticle("velocity: [3, 1, 0], size: 0.4, stretch: [0.5, 2]",
                      "{type: limit_speed, value: [[0.0002, 5], [0.0003, 0]]}",
                      "render: {facing: stretched, texture: 'builtin:square'}")}) {
        Rig cpu(effect);
        GpuRig gpu(effect, glm::mat4(1), {.budget = noBudget});
        REQUIRE(gpu.world.setBackend(gpu.handle, Backend::Gpu));
        for (int frame = 0; frame < 14; frame++) {
            const Image expected = gpu.canvas.draw(cpu.play(0.005, 200).world).picture;
            checkAlike(expected, gpu.run(0.005, 200).canvas.draw(gpu.world).picture);
            CHECK_LT(gpu.canvas.covered().z, 0.68);
        }
    }
}

TEST_CASE("on the GPU too, a long trail gets more points where it bends") {
    checkSamePicture(emitterOf(
        "emission: {bursts: [{count: 3}]}, max_particles: 3, shape: {type: sphere, radius: 0.8, from: surface}, "
        "start: {lifetime: 20, size: 0}, affectors: [{type: orbit, speed: 700}], trail: {lifetime: 10, width: 0.1}"));
}

TEST_CASE("on the GPU too, each of 20 textures that are set at run time plays its own number of frames") {
    const Effect effect = emitterOf(cloud);
    Rig cpu(effect);
    GpuRig gpu(effect);
    for (Rig* rig : std::initializer_list<Rig*>{&cpu, &gpu}) {
        for (std::uint8_t i = 0; i < 19; i++) {
            rig->world.setTexture(rig->handle, Image(2, 2, Image::Pixel(255, 13 * i, 0, 255)));
            rig->play(1.0 / 60);
        }
        rig->world.setTexture(rig->handle, "builtin:flame");
        rig->play(0.3);
    }
    const Image expected = gpu.canvas.draw(cpu.world).picture;
    checkAlike(expected, gpu.canvas.draw(gpu.world).picture);
}
