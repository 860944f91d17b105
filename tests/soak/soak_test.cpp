#include <fmt/format.h>
#include <fmt/ranges.h>
#include <malloc.h>
#include <mote/effect_library.h>

#include "sanitizer.h"
#include "support/canvas.h"

using namespace test;

namespace {

std::size_t heapBytes() {
    if (isSanitized()) return __sanitizer_get_current_allocated_bytes();
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/// Effects whose files an artist keeps saving.
struct Studio {
    std::uint64_t version = 0;
    std::map<std::string, std::string> texts;  ///< `{}` stands for a number that changes with each version.
    EffectLibrary library{
        "",
        {.files = Files(
             [this](const std::string& path) { return fmt::format(fmt::runtime(texts.at(path)), version % 97 + 1); },
             [this](const std::string&) { return version; }),
         .onWarning = [](const Diagnostic& said) { FAIL_CHECK(said.toString()); },
         .pollSeconds = 0}};

    void save(World& world) {
        version++;
        library.reload(world);
        REQUIRE_GT(library.reload(world), 0);
    }
};

/// Over the next minute, the root mean squares of how far a particle goes in a tick, and of how much that changes.
glm::dvec2 roughnessOf(World& world, EffectHandle handle) {
    glm::dvec2 squares(0);
    std::array<Particle, 3> last{};
    for (int tick = 0; tick < 3600; tick++) {
        world.step();
        last = {last[1], last[2], world.particles(handle).at(0)};
        if (tick < 2 || last[0].id != last[2].id) continue;
        const glm::dvec2 lengths(glm::length(last[2].position - last[1].position),
                                 glm::length(last[2].position - 2.0F * last[1].position + last[0].position));
        squares += lengths * lengths;
    }
    return glm::sqrt(squares / 3600.0);
}

/// Mesa may hold on to a program that is deleted and no longer in use.
GLboolean isLiveProgram(GLuint name) {
    GLint isDeleted = 1;
    if (glIsProgram(name) != 0) glGetProgramiv(name, GL_DELETE_STATUS, &isDeleted);
    return isDeleted == 0 || name == gl::nameOf(GL_CURRENT_PROGRAM) ? GL_TRUE : GL_FALSE;
}

GLboolean isLiveShader(GLuint name) {
    GLint isDeleted = 1;
    if (glIsShader(name) != 0) glGetShaderiv(name, GL_DELETE_STATUS, &isDeleted);
    return isDeleted == 0 ? GL_TRUE : GL_FALSE;
}

std::string countOpenGlObjects() {
    const std::array<GLboolean (*)(GLuint), 9> tests{glIsBuffer,      glIsTexture,      glIsVertexArray,
                                                     glIsFramebuffer, glIsRenderbuffer, glIsSampler,
                                                     glIsQuery,       isLiveProgram,    isLiveShader};
    std::array<int, 9> counts{};
    for (std::size_t kind = 0; kind < tests.size(); kind++) {
        for (GLuint name = 1; name < 100'000; name++) counts.at(kind) += tests.at(kind)(name);
    }
    return fmt::format("{}", counts);
}

}  // namespace

TEST_CASE(
    "after a day of effects starting, stopping and reloading, memory is flat, births are exact and noise is smooth") {
    const std::uint64_t minutes = isSanitized() ? 90 : 24 * 60;
    Studio studio{.texts = {{"steady.effect.yaml",
                             "emitters: [{{name: rate, emission: {{rate: 7.3}}, start: {{size: {}}}}},"
                             "{{name: loop, duration: 0.3, loop: true, tick_rate: 20, emission: {{bursts: [{{count: 2, "
                             "time: 0.1}}]}}}}]"},
                            {"noise.effect.yaml",
                             "emitters: [{{emission: {{rate: 0.5}}, start: {{lifetime: 2.1, size: {}}},"
                             " affectors: [{{type: turbulence, strength: 0, position_amount: 1, scroll_speed: 1}}]}}]"},
                            {"shot.effect.yaml",
                             "emitters: [{{emission: {{bursts: [{{count: 5}}]}}, trail: {{}}, sub_emitters: "
                             "[{{emitter: b, count: 3}}]}},"
                             "{{name: b, start: {{lifetime: 0.2, speed: {}}}}}]"}}};
    World world;
    const EffectHandle steady = world.spawn(studio.library.get("steady"));
    const EffectHandle noise = world.spawn(studio.library.get("noise"));
    std::uint64_t deaths = 0;
    std::uint64_t finishes = 0;
    world.setEventHandler([&](const Event& event) { (event.type == Event::Type::Death ? deaths : finishes)++; });

    const glm::dvec2 atFirst = roughnessOf(world, noise);
    std::size_t afterAnHour = 0;
    for (std::uint64_t minute = 2; minute < minutes; minute++) {
        const EffectHandle shot = world.spawn(studio.library.get("shot"), glm::mat4(1),
                                              {.destroyWhenFinished = true, .events = {.deaths = true}});
        const EffectHandle passing = world.spawn(studio.library.get("steady"));
        for (int frame = 0; frame < 300; frame++) {
            if (frame == 2) studio.save(world);
            if (frame == 10) world.release(passing);
            world.update(0.2);
        }
        REQUIRE_FALSE(world.contains(shot));
        if (minute == 60) afterAnHour = heapBytes();
    }
    const glm::dvec2 atLast = roughnessOf(world, noise);

    CHECK_EQ(world.time(), static_cast<double>(minutes * 60));
    CHECK_EQ(world.counts(steady, "rate").spawned, minutes * 438);
    CHECK_EQ(world.counts(steady, "loop").spawned, minutes * 400);
    CHECK_EQ(deaths, (minutes - 2) * 20);
    CHECK_EQ(finishes, (minutes - 2) * 2);
    CHECK_NEAR(heapBytes(), afterAnHour, 16'384);
    CHECK_NEAR(atLast / atFirst, glm::vec2(1), 0.2);
    CHECK_LT(atLast.y, atLast.x / 8);
}

TEST_CASE("drawing effects that start, stop and reload, on both back ends, leaks no OpenGL object") {
    Studio studio{.texts = {{"a.effect.yaml",
                             "emitters: [{{emission: {{rate: 60}}, start: {{speed: 1, lifetime: 0.3}}, trail: {{}}, "
                             "sub_emitters: [{{emitter: b, count: 1}}],"
                             " render: {{soft: 0.{0}}}}}, {{name: b, start: {{lifetime: 0.1}}, render: {{mesh: "
                             "'builtin:cube', distortion: 0.1,"
                             " material: {{uniforms: {{a: {0}}}, fragment: 'uniform float a; void fragment(Particle p, "
                             "inout Fragment f) {{ f.color.r = a; }}'}}}}}}]"}}};
    needContext();
    const std::string before = countOpenGlObjects();
    {
        Canvas canvas;
        World world;
        const auto round = [&] {
            const std::array handles{world.spawn(studio.library.get("a")), world.spawn(studio.library.get("a"))};
            world.setBackend(handles[1], Backend::Gpu);
            world.setTexture(handles[0], Image(8, 8, Image::Pixel(255)));
            for (int frame = 0; frame < 7; frame++) {
                if (frame == 2) studio.save(world);
                if (frame == 4) world.release(handles[0]), world.release(handles[1]);
                world.update(0.2);
                canvas.draw(world).renderer.finish(world);
                if (frame == 3) CHECK_GT(canvas.stats.particles, 30);
            }
            REQUIRE_FALSE(world.contains(handles[1]));
        };
        for (int i = 0; i < 10; i++) round();
        const std::string warm = countOpenGlObjects();
        for (int i = 0; i < 150; i++) round();
        CHECK_EQ(countOpenGlObjects(), warm);
        CHECK_NE(warm, before);
        CHECK(canvas.warnings.empty());
    }
    CHECK_EQ(countOpenGlObjects(), before);
}
