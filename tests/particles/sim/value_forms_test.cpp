#include <fmt/format.h>
#include <mote/blocks.h>

#include <algorithm>

#include "support/support.h"

using namespace test;

namespace {

/// CSS's cubic-bezier, by bisection.
double cssEase(glm::dvec4 handles, double x) {
    const auto cubic = [](double a, double b, double t) { return 3 * t * (1 - t) * (a * (1 - t) + b * t) + t * t * t; };
    double t = 0.5;
    for (int i = 2; i < 40; i++) t += std::ldexp(cubic(handles.x, handles.z, t) < x ? 1 : -1, -i);
    return cubic(handles.y, handles.w, t);
}

struct ThirdFrame {
    static constexpr std::string_view type = "third_frame";

    void describe(Fields& /*fields*/) {}
    [[nodiscard]] std::vector<std::string> channels() const { return {"flipbook.frame"}; }
    void apply(ParticleBlock& particles) const {
        std::fill_n(particles.channel("flipbook.frame"), particles.count, 2.0F);
    }
};

/// Of each particle, from the smallest to the largest: its frame, and its texture's number of frames.
std::map<float, glm::vec2> framesBySize(const World& world) {
    DrawList list;
    list.build(world, flatViewFrom({0, 0, 5}));
    std::map<float, glm::vec2> frames;
    for (const Billboard& one : list.billboards()) {
        const Look& look = list.looks()[one.look];
        frames[one.size.x] = {look.frame, list.styles()[look.style].frameCount()};
    }
    return frames;
}

}  // namespace

TEST_CASE("eases are those of CSS") {
    const std::map<std::string, glm::dvec4> eases{{"ease_in", {0.42, 0, 1, 1}},
                                                  {"ease_out", {0, 0, 0.58, 1}},
                                                  {"ease_in_out", {0.42, 0, 0.58, 1}},
                                                  {"[0.3, 1.6, 0.6, -0.2]", {0.3, 1.6, 0.6, -0.2}},
                                                  {"[0.05, 0.9, 0.1, 1]", {0.05, 0.9, 0.1, 1}}};
    for (const auto& [name, handles] : eases) {
        Rig rig(oneParticle("lifetime: 1, size: 1", "{type: scale_over_life, value: [[0, 1, " + name + "], [1, 2]]}"));
        for (int tenths = 1; tenths < 10; tenths++)
            CHECK_NEAR(rig.play(0.1).only().size, 1 + cssEase(handles, tenths / 10.0), 2e-3);
    }
}

TEST_CASE("a curve over speed has its keys at metres a second, unless a parameter has that name") {
    const auto sizeWith = [](const std::string& top) {
        return Rig(emitterOf("emission: {bursts: [{count: 1}]}, start: {size: 1, velocity: [3, 4, 0]}, "
                             "affectors: [{type: scale_over_life, value: {curve: [[4, 1], [8, 5]], over: speed}}]",
                             top))
            .play(0.1)
            .only()
            .size;
    };
    CHECK_NEAR(sizeWith(""), 2, 1e-3);
    CHECK_NEAR(sizeWith("parameters: {speed: 7}"), 4, 1e-3);
}

TEST_CASE("an emitter's offset and rotation follow their parameters") {
    Rig rig(
        emitterOf("space: local, offset: $place, rotation: $turn, emission: {bursts: [{count: 1}]}, start: {lifetime: "
                  "9, velocity: [1, 0, 0]}",
                  "parameters: {place: [0, 0, 3], turn: [0, 0, 0]}"));
    CHECK_NEAR(rig.play(1).only().position, glm::vec3(1, 0, 3), 1e-4);
    rig.world.setParameter(rig.handle, "place", glm::vec3(5, 0, 0));
    rig.world.setParameter(rig.handle, "turn", glm::vec3(0, 0, 90));
    CHECK_NEAR(rig.play(1).only().position, glm::vec3(5, 2, 0), 1e-4);
}

TEST_CASE("a particle that is emitted by hand takes a spin, a stretch and a frame") {
    Rig rig(
        emitterOf("start: {lifetime: 9, size: 1}, render: {texture: 'builtin:square', frames: {grid: [2, 2], mode: "
                  "fps, fps: 0.001}}"));
    rig.world.emit(rig.handle,
                   std::array{ParticleDef{.spin = 40.0F, .stretch = glm::vec2(2, 3), .frame = 3.0F}, ParticleDef{}});
    std::vector<Billboard> drawn = rig.play(1).drawn();
    REQUIRE_EQ(drawn.size(), 2);
    std::ranges::sort(drawn, {}, &Billboard::rotation);
    CHECK_NEAR(glm::vec3(drawn[0].size, drawn[0].rotation), glm::vec3(1, 1, 0), 1e-3);
    CHECK_NEAR(glm::vec3(drawn[1].size, drawn[1].rotation), glm::vec3(2, 3, 40), 1e-3);
    CHECK_NEAR(framesBySize(rig.world).at(1).x, 0, 0.01);
    CHECK_NEAR(framesBySize(rig.world).at(2).x, 3, 0.01);
}

TEST_CASE("an affector sets a particle's frame through a channel") {
    Rig rig(oneParticle("size: 1", "{type: third_frame}", "render: {texture: 'builtin:square', frames: {grid: [2, 2]}}",
                        Registry().add<ThirdFrame>()));
    CHECK_NEAR(framesBySize(rig.play(0.1).world).at(1).x, 2, 0.01);
}

TEST_CASE("a new flipbook is for new particles only, and a layout that no file could have is refused") {
    Rig rig(emitterOf("start: {lifetime: 9}, render: {texture: 'builtin:square', frames: {grid: [2, 2]}}"));
    rig.world.emit(rig.handle, std::array{ParticleDef{.size = 1.0F}});
    REQUIRE(rig.world.setFlipbook(rig.handle, Image(12, 4), {.grid = glm::vec2(3, 1)}));
    rig.world.emit(rig.handle, std::array{ParticleDef{.size = 2.0F}});
    const std::map<float, glm::vec2> frames = framesBySize(rig.play(0.1).world);
    CHECK_EQ(frames.at(1).y, 4);
    CHECK_EQ(frames.at(2).y, 3);
    CHECK_FALSE(rig.world.setFlipbook(rig.handle, Image(12, 4), {.grid = glm::vec2(0, 1)}));
}
