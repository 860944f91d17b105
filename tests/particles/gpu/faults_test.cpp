#include <fmt/format.h>
#include <mote/particle_nodes.h>

#include "allocation_count.h"
#include "support/gpu.h"
#include "support/shim.h"

using namespace test;

namespace {

Effect sparks(const std::string& drag = "1", const std::string& radius = "0.3") {
    return effectOf(
        fmt::format("{{backend: gpu, emission: {{rate: 300}}, shape: {{type: donut, radius: {}}}, start: {{lifetime: "
                    "0.2, speed: 1}}, affectors: "
                    "[{{type: drag, value: {}}}, {{type: vortex}}, {{type: drag}}], render: {{light: 1}}, trail: {{}}, "
                    "sub_emitters: [{{emitter: "
                    "ash}}]}}, {{name: ash, duration: 0.1, emission: {{rate: 20}}, start: {{lifetime: 0.2}}, render: "
                    "{{texture: 'builtin:smoke'}}, trail: {{mode: ribbon}}}}",
                    radius, drag));
}

Effect dyingAtOnce(int count, const std::string& more = "") {
    return effectOf(fmt::format(
        "{{max_particles: {0}, emission: {{bursts: [{{count: {0}}}]}}, start: {{lifetime: 0.04}}{1}}}", count, more));
}

std::size_t deathsIn(const Rig& rig) {
    return static_cast<std::size_t>(std::count_if(rig.events.begin(), rig.events.end(),
                                                  [](const Event& event) { return event.type == Event::Type::Death; }));
}

}  // namespace

TEST_CASE("the first play of a loaded effect compiles no shader, and nor does changing its values") {
    Canvas canvas;
    const DebugOutput debugOutput;
    const Shim<__glewCompileShader> compiles;
    canvas.renderer.preload(sparks());
    REQUIRE_GT(compiles.count, 10);
    const int loaded = compiles.count;

    Rig rig(sparks(), glm::mat4(1), {}, {.events = {.deaths = true}});
    const auto show = [&](double) { canvas.draw(rig.world); };
    rig.play(0.3, 50, show);
    for (const char* drag : {"2", "[1, 3]", "[[0, 0], [1, 5]]"}) {
        rig.world.reconfigure(rig.handle, sparks(drag, "[0.1, 0.5]"));
        rig.play(0.1, 50, show);
    }
    CHECK(rig.world.backend(rig.handle).backend == Backend::Gpu);
    CHECK_GT(rig.counts("ash").alive, 0);
    CHECK_EQ(compiles.count, loaded);
}

TEST_CASE("a one-shot burst that is started in the frame of loading isn't lost") {
    const Effect effect = oneParticle("size: 2", "", "backend: gpu, render: {texture: 'builtin:square'}");
    for (const double seconds : {0.0, 0.001, 0.1}) {
        for (const bool knowsRenderer : {false, true}) {
            Canvas& canvas = sharedCanvas();
            const DebugOutput debugOutput;
            World world;
            if (knowsRenderer) canvas.renderer.simulate(world);
            const EffectHandle handle = world.spawn(effect, glm::mat4(1), {.destroyWhenFinished = true});
            world.update(seconds);
            CHECK_NEAR(canvas.draw(world).color(), glm::vec3(1), step);
            for (int frame = 0; frame < 5; frame++) {
                world.update(0.02);
                CHECK_NEAR(canvas.draw(world).color(), glm::vec3(1), step);
            }
            CHECK(world.backend(handle).backend == Backend::Gpu);
            CHECK(world.counts(handle) == Counts{1, 1, 0, 0});
        }
    }
}

TEST_CASE("10,000 deaths in one tick give 10,000 events, or a counted overflow that warns once") {
    for (const std::size_t room : {16384U, 1000U}) {
        std::vector<Diagnostic> warnings;
        GpuRig rig(dyingAtOnce(10000), glm::mat4(1),
                   {.maxEvents = room,
                    .backend = Backend::Gpu,
                    .onWarning = [&](const Diagnostic& said) { warnings.push_back(said); }},
                   {.events = {.deaths = true}});
        for (std::size_t round = 1; round <= 2; round++) {
            rig.run(0.3).world.play(rig.handle);
            CHECK_EQ(deathsIn(rig), round * std::min<std::size_t>(room, 10000));
            CHECK_EQ(deathsIn(rig) + rig.world.lostEvents(), round * 10000);
        }
        CHECK_EQ(warnings.size(), room < 10000 ? 1 : 0);
    }
}

TEST_CASE("more deaths in one tick than the GPU can note are counted, and warn once") {
    std::vector<Diagnostic> warnings;
    GpuRig rig(dyingAtOnce(300000), glm::mat4(1),
               {.budget = noBudget,
                .maxEvents = 400000,
                .backend = Backend::Gpu,
                .onWarning = [&](const Diagnostic& said) { warnings.push_back(said); }},
               {.events = {.deaths = true}});
    rig.run(0.1).canvas.renderer.finish(rig.world);
    rig.run(0.02);
    CHECK_GT(rig.world.lostEvents(), 0);
    CHECK_EQ(deathsIn(rig) + rig.world.lostEvents(), 300000);
    REQUIRE_EQ(warnings.size(), 1);
    checkContains(warnings[0].message, "some children and events are lost");
}

TEST_CASE("a steady frame on the GPU allocates nothing, and reads back nothing but reports that are ready") {
    GpuRig rig(sparks(), glm::mat4(1), {}, {.events = {.deaths = true}});
    const auto frames = [&rig](int count) {
        for (int frame = 0; frame < count; frame++) {
            rig.world.update(1.0 / 60);
            rig.canvas.target.bind();
            rig.canvas.renderer.draw(rig.world, frontView());
        }
    };
    frames(60);
    const Shim<__glewGetBufferSubData> reads;
    const Shim<__glewGenBuffers> made;
    const Shim<__glewMapBufferRange> maps;
    const std::uint64_t allocations = cli::allocationCount();
    frames(10);
    CHECK_EQ(cli::allocationCount(), allocations);
    CHECK_EQ(made.count + maps.count, 0);
    CHECK_LE(reads.count, 2 * 12);  // The counters and the events of each report.

    // While the GPU is behind, nothing is read, and the frames go on.
    const auto realWait = std::exchange(__glewClientWaitSync, [](GLsync, GLbitfield, GLuint64 timeout) -> GLenum {
        CHECK_EQ(timeout, 0);
        return GL_TIMEOUT_EXPIRED;
    });
    const int before = reads.count;
    const std::uint64_t spawned = rig.counts().spawned;
    frames(8);
    __glewClientWaitSync = realWait;
    CHECK_EQ(reads.count, before);
    CHECK_EQ(rig.counts().spawned, spawned);
    frames(1);
    CHECK_GT(rig.counts().spawned, spawned);
}

TEST_CASE("an emitter that is too large for the driver's buffers is a clear error, and holds what fits") {
    needContext();
    // The driver is made to say that it has small ones.
    sharedCanvas();
    const Shim<__glewGetInteger64v> small([](GLenum question, GLint64* answer) {
        Shim<__glewGetInteger64v>::real(question, answer);
        if (question == GL_MAX_SHADER_STORAGE_BLOCK_SIZE) *answer = 1 << 20;
    });
    Canvas canvas;
    const DebugOutput debugOutput;
    Rig rig(emitterOf("name: big, backend: gpu, max_particles: 50000, emission: {bursts: [{count: 50000}]}"),
            glm::mat4(1), {.onWarning = [](const Diagnostic&) {}});
    canvas.renderer.simulate(rig.world);
    canvas.renderer.finish(rig.play(0.1).world);
    canvas.draw(rig.world, viewFrom({0, 0, 500}));
    REQUIRE_EQ(canvas.warnings.size(), 1);
    CHECK(canvas.warnings[0].severity == Severity::Error);
    checkContains(canvas.warnings[0].toString(),
                  "error: 'big' is too large for this OpenGL, whose buffers of 1 MiB hold 26176 of "
                  "its particles");
    CHECK(rig.counts() == Counts{26176, 26176, 0, 50000 - 26176});
}

TEST_CASE("the GPU back end leaves the host's buffer bindings as they were") {
    GpuRig rig(sparks());
    const gl::Buffer buffer(rig.canvas.context);
    gl::upload<char>(GL_COPY_READ_BUFFER, buffer, std::array<char, 1024>{}, GL_STATIC_DRAW);
    for (const GLenum target : std::array<GLenum, 2>{GL_SHADER_STORAGE_BUFFER, GL_UNIFORM_BUFFER}) {
        for (GLuint i = 1; i < 8; i++) glBindBufferRange(target, i, buffer, 256, 16 * GLsizeiptr{i});
        glBindBufferBase(target, 0, buffer);
        glBindBuffer(target, 0);
    }
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, buffer);
    const auto state = [] {
        std::vector<GLint64> values;
        for (const GLenum question :
             std::array<GLenum, 6>{GL_SHADER_STORAGE_BUFFER_BINDING, GL_UNIFORM_BUFFER_BINDING, GL_COPY_READ_BUFFER,
                                   GL_COPY_WRITE_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING, GL_CURRENT_PROGRAM})
            values.push_back(gl::integerOf(question));
        for (const GLenum question : std::array<GLenum, 6>{
                 GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE,
                 GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE}) {
            for (GLuint i = 0; i < 8; i++) glGetInteger64i_v(question, i, &values.emplace_back());
        }
        return values;
    };
    const std::vector<GLint64> before = state();
    rig.play(0.3).canvas.draw(rig.world);
    CHECK(state() == before);
}

TEST_CASE("a lost context takes the GPU's particles with it, and emitters go on") {
    needContext();
    std::optional<Window> window(WindowSettings{.size = {16, 16}, .headless = true});
    Scene scene;
    auto& node = scene.root().add<EffectNode>(
        emitterOf("backend: gpu, emission: {rate: 60, bursts: [{count: 100}]}, start: {lifetime: 9}"));
    SceneRenderer renderer;
    node.play();
    renderer.preload(scene);
    scene.update(0.2);
    renderer.finish(scene);
    CHECK(node.counts() == Counts{112, 112, 0, 0});

    window.emplace(WindowSettings{.size = {16, 16}, .headless = true});
    renderer.contextLost();
    scene.update(0.2);
    renderer.render(scene, frontView(), {side, side});
    scene.update(0.2);
    renderer.finish(scene);
    CHECK(node.backend().backend == Backend::Gpu);
    CHECK(node.counts() == Counts{24, 136, 112, 0});
    CHECK_EQ(glGetError(), GL_NO_ERROR);
}

TEST_CASE("no kernel has more storage blocks than OpenGL 4.3 promises") {
    sharedCanvas().renderer.preload(
        emitterOf("shape: {type: mesh}, affectors: [{type: collision, depth: true}], trail: {}"), Backend::Gpu);
    int kernels = 0;
    for (GLuint program = 1; program < 5000; program++) {
        GLint blocks = 0;
        if (glIsProgram(program) != GL_FALSE)
            glGetProgramInterfaceiv(program, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &blocks);
        if (blocks == 0) continue;
        CHECK_LE(blocks, 8);
        kernels++;
    }
    CHECK_GE(kernels, 20);
}
