#include <fmt/format.h>

#include <algorithm>

#include "support/canvas.h"

using namespace test;

namespace {

/// A library effect, in which only this emitter shows.
Effect libraryPart(const std::string& effect, const std::string& emitter) {
    EffectDef definition = projectEffect("assets/effects/" + effect + ".effect.yaml").definition();
    const EmitterDef kept = *definition.findEmitter(emitter);
    definition.emitters = {kept};
    return Effect::create(definition).value();
}

int brightnessOf(const Image& picture, int x, int y) {
    const Image::Pixel pixel = picture.at(x, y);
    return std::max({pixel.r, pixel.g, pixel.b});
}

int litPixels(const Image& picture, int firstColumn = 0, int endColumn = side) {
    int count = 0;
    for (int n = 0; n < side * side; n++)
        count +=
            n % side >= firstColumn && n % side < endColumn && brightnessOf(picture, n % side, n / side) > 40 ? 1 : 0;
    return count;
}

}  // namespace

TEST_CASE("the library's slash wipes in from the right, and erodes away") {
    Canvas canvas;
    canvas.background = glm::vec3(0);
    Rig rig(libraryPart("slash", "cut"));
    const auto halvesAfter = [&](double seconds) {
        const Image& picture =
            canvas.draw(rig.play(seconds).world, flatViewFrom({0, 5, 0.01F}, glm::vec3(0), 2)).picture;
        return glm::ivec2(litPixels(picture, 0, side / 2), litPixels(picture, side / 2));
    };
    const glm::ivec2 early = halvesAfter(7.0 / 60);
    CHECK_GT(early.y, 30);
    CHECK_EQ(early.x, 0);
    const glm::ivec2 peak = halvesAfter(7.0 / 60);
    CHECK_GT(peak.x, 150);
    const glm::ivec2 late = halvesAfter(12.0 / 60);
    CHECK_GT(late.x + late.y, 0);
    CHECK_LT(late.x + late.y, (peak.x + peak.y) / 2);
}

TEST_CASE("the library's lightning stays between two points that the game moves, from the front and from above") {
    Canvas canvas;
    canvas.background = glm::vec3(0);
    for (const glm::vec3 eye : {glm::vec3(0, 0, 5), {0, 5, 0.001F}}) {
        Rig rig(libraryPart("lightning", "bolt"));
        rig.play(0.1);
        for (const glm::vec2 ends : {glm::vec2(-0.75F, 0.75F), {-0.25F, 0.5F}, {-0.5F, 0}}) {
            rig.world.setParameter(rig.handle, "from", glm::vec3(ends.x * 2, 0, 0));
            rig.world.setParameter(rig.handle, "to", glm::vec3(ends.y * 2, 0, 0));
            canvas.draw(rig.play(1.0 / 60).world, flatViewFrom(eye, glm::vec3(0), 2));
            for (const float end : {ends.x, ends.y}) {
                const int column = static_cast<int>((end + 1) * 32);
                int brightest = 0;
                for (int n = 0; n < 16; n++)
                    brightest = std::max(brightest, brightnessOf(canvas.picture, column - 2 + n % 4, 30 + n / 4));
                CHECK_GT(brightest, 200);
            }
            CHECK_NEAR(canvas.covered().x, ends.x, 0.1);
        }
    }
}

TEST_CASE("the column of the library's aura has no hard edge") {
    constexpr int size = 256;
    Canvas canvas({}, GL_RGBA8, 1, size);
    canvas.background = glm::vec3(0);
    const Image& picture = canvas
                               .draw(Rig(libraryPart("healing_aura", "column")).play(0.9).world,
                                     flatViewFrom({0, 2.5F, 5}, {0, 1.2F, 0}, 1.7F))
                               .picture;
    int brightest = 0;
    int steepestBorder = 0;
    for (int n = size; n < size * (size - 1); n++) {
        const int x = n % size;
        const int y = n / size;
        if (x == 0 || x == size - 1) continue;
        brightest = std::max(brightest, brightnessOf(picture, x, y));
        if (brightnessOf(picture, x, y) > 0) continue;
        for (const glm::ivec2 way : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}})
            steepestBorder = std::max(steepestBorder, brightnessOf(picture, x + way.x, y + way.y));
    }
    CHECK_GT(brightest, 150);
    CHECK_LT(steepestBorder, brightest / 5);
}

TEST_CASE("the library's fireball steers to its target, and sets off the explosion there while its trail runs out") {
    for (const glm::vec3 target : {glm::vec3(2, 0, -7), {-6, 1, 4}}) {
        Rig rig(projectEffect("assets/effects/fireball.effect.yaml"));
        rig.world.setParameter(rig.handle, "target", target);
        for (int frame = 0; frame < 240 && rig.counts("scorch").alive == 0; frame++) rig.play(1.0 / 60);
        CHECK_NEAR(rig.only("scorch").position, target, 0.25);
        const auto trailLength = [&rig] {
            DrawList list;
            list.build(rig.world, flatViewFrom({0, 0, 50}, glm::vec3(0), 50));
            return std::ranges::count_if(list.trailPoints(), [&](const TrailPoint& point) {
                return list.styles()[list.looks()[point.look].style].trail->outlives;
            });
        };
        const auto atImpact = trailLength();
        rig.play(0.25);
        CHECK_GT(trailLength(), 1);
        CHECK_LT(trailLength(), atImpact);
        const std::vector<Particle> all = rig.particles();
        CHECK_GT(std::ranges::count_if(all,
                                       [&](const Particle& one) {
                                           return rig.effect.emitterName(one.emitter).starts_with("blast/") &&
                                                  glm::distance(one.position, target) < 2;
                                       }),
                 10);
        rig.play(0.4);
        CHECK_EQ(trailLength(), 0);
    }
}

TEST_CASE("the fireball's scorch lies on each step of a stair") {
    Canvas canvas;
    Rig rig(libraryPart("fireball", "scorch"));
    rig.world.emit(rig.handle, std::array{ParticleDef{}});
    for (const float stair : {-1.0F, 0.0F, 1.0F})
        rig.world.spawn(quadOf("size: 0.4, stretch: [1, 9]", "blend: opaque, facing: fixed"),
                        at({0.4F * stair, 0.25F * stair, 0}));
    canvas.draw(rig.play(0.5).world, flatViewFrom({0, 5, 0.001F}));
    for (const float x : {-0.35F, 0.0F, 0.35F}) CHECK_LT(canvas.colorAt({x, 0}).r, 0.4);
    CHECK_NEAR(canvas.colorAt({0.7F, 0}), backdrop, step);
}
