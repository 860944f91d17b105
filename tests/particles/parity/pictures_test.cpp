#include <fmt/format.h>

#include <set>

#include "support/every_field.h"
#include "support/gpu.h"

using namespace test;

namespace {

/// A cloud with these keys, which cuts a lit solid and another cloud.
EffectDef cloudWith(const std::string& keys) {
    const std::string cloud =
        "shape: {type: sphere, radius: 0.7}, start: {lifetime: [0.5, 0.9], speed: [0.4, 1.2], size: [0.2, 0.6], "
        "rotation: [0, 360], color: {min: '#ff2000d0', max: '#00ffffa0'}}";
    return effectOf(fmt::format("{{emission: {{rate: 40}}, {0}, affectors: [{{type: vortex, strength: 2}}], {1}}}, "
                                "{{backend: cpu, emission: {{rate: 20}}, {0}}}, "
                                "{{backend: cpu, offset: [0, -0.3, 0], emission: {{bursts: [{{count: 1}}]}}, start: "
                                "{{size: 2, lifetime: 9, color: '#888'}}, render: {{texture: 'builtin:square', facing: "
                                "fixed, blend: opaque, lit: true}}}}",
                                cloud, keys),
                    exampleParameters)
        .definition();
}

/// On the move, with a tick each 0.1 s.
Image pictureOf(const EffectDef& definition, Backend backend, double seconds = 0.75) {
    GpuRig rig(Effect::create(definition).value(), glm::mat4(1), {.tickRate = 10, .budget = noBudget});
    REQUIRE(rig.world.setBackend(rig.handle, backend, rig.effect.emitterName(0)));
    rig.run(seconds, 4 / seconds, [&rig](double time) {
        rig.world.setTransform(rig.handle, at({time * 0.4 - 0.3, 0, 0}));
    });
    rig.canvas.renderer.finish(rig.world);
    View view = viewFrom({0.5F, 1, 2.5F});
    view.ambient = glm::vec3(0.4F);
    return rig.canvas.draw(rig.world, view).picture;
}

}  // namespace

TEST_CASE("every key of render and trail, in every form, gives the CPU's picture on the GPU") {
    // A key waits for the first of these in which it changes the picture.
    const std::array clouds{
        "render: {texture: 'builtin:flame', frames: {}}, trail: {min_distance: 0.01, texture: 'builtin:ring'}",
        "render: {texture: 'builtin:flame', frames: {mode: fps}, facing: stretched, ramp: [[0, '#f00'], [1, '#0ff']]}, "
        "trail: {min_distance: 0.01, texture: 'builtin:ring', uv: tile}",
        "render: {texture: 'builtin:dot', facing: fixed, blend: opaque, frames: {}, material: {fragment: 'uniform "
        "float a; void fragment(Particle p, inout Fragment f) { f.color.g = min(a, 1.0); }'}}",
        "space: local, render: {texture: 'builtin:flame', facing: y_axis}, trail: {min_distance: 0.01}",
        "render: {ring: {arc: 270}, texture: 'builtin:flame', facing: fixed, dissolve: 0.3, layers: [{tiling: [2.5, "
        "1]}], "
        "dissolve_edge: {color: '#ff0'}, fresnel: {center: '#fff8'}}, trail: {min_distance: 0.01, surface: false}",
        "render: {beam: {jitter: 0.2}, texture: 'builtin:flame', uv_tiling: [2.5, 1]}, offset: [0.2, 0, 0]",
        "render: {decal: {}, facing: fixed}",
        "render: {mesh: 'builtin:cube'}, trail: {min_distance: 0.01, across: [0, 1, 0]}"};
    std::set<std::string> keys;
    std::set<std::string> compared;
    for (const char* cloud : clouds) {
        const EffectDef base = cloudWith(cloud);
        const Image unchanged = pictureOf(base, Backend::Cpu);
        const auto isWanted = [&, done = compared, seen = std::set<std::string>()](const std::string& path) mutable {
            // That key is for sub-emitters, and has the next test.
            if (path == ".emitters.trail.split") return false;
            if (!path.starts_with(".emitters.render.") && !path.starts_with(".emitters.trail.")) return false;
            keys.insert(path);
            return !done.contains(path) && seen.insert(path).second;
        };
        for (const Variant& variant : variantsOf(base, isWanted)) {
            INFO(variant.change);
            // That order is unspecified.
            if (variant.change.ends_with("sort = none")) continue;
            if (differenceOf(pictureOf(variant.changed, Backend::Cpu), unchanged) <= 4) continue;
            // The GPU reports its lights as they are at a tick. All else is compared between two.
            const double seconds = variant.path.ends_with(".light") ? 0.8 : 0.75;
            checkAlike(pictureOf(variant.changed, Backend::Cpu, seconds),
                       pictureOf(variant.changed, Backend::Gpu, seconds));
            compared.insert(variant.path);
        }
    }
    CHECK_GT(keys.size(), 40);
    for (const std::string& key : keys) CHECK_MESSAGE(compared.contains(key), "no example shows ", key);
}

TEST_CASE("a sub-emitter's ribbons are split or joined on the GPU as on the CPU") {
    const auto pictureWith = [](bool splits, Backend backend) {
        const Effect effect =
            effectOf(fmt::format("{{emission: {{rate: 23}}, shape: {{type: sphere}}, sub_emitters: [{{when: birth, "
                                 "emitter: b, count: 1}}]}}, "
                                 "{{name: b, trail: {{mode: ribbon, split: {}}}}}",
                                 splits));
        return pictureOf(effect.definition(), backend, 0.8);
    };
    CHECK_GT(pixelsUnlike(pictureWith(true, Backend::Cpu), pictureWith(false, Backend::Cpu)), 10);
    for (const bool splits : {true, false})
        checkAlike(pictureWith(splits, Backend::Cpu), pictureWith(splits, Backend::Gpu));
}
