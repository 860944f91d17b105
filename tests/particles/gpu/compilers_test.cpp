#include <fmt/format.h>

#include <set>

#include "support/every_field.h"
#include "support/gpu.h"
#include "support/shim.h"

using namespace test;

namespace {

/// Plays a moment of an emitter that asks for the GPU, while the driver refuses each compute shader that has `word`.
void checkRefused(const std::string& word, const std::string& said) {
    needContext();
    const ShaderEdits refusal([&word](GLenum stage, const std::string& text) {
        return stage == GL_COMPUTE_SHADER && text.find(word) != std::string::npos ? text + "\n#error refused\n" : text;
    });
    const Effect effect = emitterOf(
        "name: sparks, backend: gpu, emission: {rate: 60, bursts: [{count: 9}]}, start: {speed: 1, size: 0.4, "
        "lifetime: "
        "9}, affectors: [{type: vortex}]");
    Canvas canvas;
    Rig cpu(effect, glm::mat4(1), {.backend = Backend::Cpu});
    Rig refused(effect, glm::mat4(1), {.onWarning = [&](const Diagnostic& told) { canvas.warnings.push_back(told); }});
    canvas.renderer.simulate(refused.world);
    for (int frame = 0; frame < 3; frame++) {
        const Image expected = canvas.draw(cpu.play(0.1).world).picture;
        CHECK_NE(canvas.covered(), glm::vec4(0));
        CHECK_EQ(differenceOf(canvas.draw(refused.play(0.1).world).picture, expected), 0);
    }
    CHECK(refused.world.backend(refused.handle).backend == Backend::Cpu);
    CHECK(refused.world.backend(refused.world.spawn(effect)).backend == Backend::Cpu);
    REQUIRE_EQ(canvas.warnings.size(), 1);
    checkContains(canvas.warnings[0].message, said + " on the CPU, since the driver refuses a compute shader");
}

}  // namespace

TEST_CASE("an emitter whose kernel the driver refuses goes on on the CPU, and says so once") {
    checkRefused("moteHook0", "'sparks' runs");
}

TEST_CASE("when the driver refuses a kernel that all emitters share, they go on on the CPU, and say so once") {
    checkRefused("digitCount", "all emitters run");
}

TEST_CASE("every generated shader passes glslangValidator, and has no doubles and no uniform blocks") {
    needContext();
    std::set<std::pair<GLenum, std::string>> shaders;
    // The driver gets empty kernels, since other tests have it compile the real ones, which is slow.
    const ShaderEdits gathering([&shaders](GLenum stage, const std::string& text) {
        shaders.emplace(stage, text);
        return stage == GL_COMPUTE_SHADER ? "#version 430\nlayout(local_size_x = 1) in; void main() {}" : text;
    });
    const Shim<__glewDrawArraysInstanced> noQuads([](auto...) {});
    const Shim<__glewDrawElementsInstanced> noMeshes([](auto...) {});
    const Shim<__glewDispatchCompute> noDispatches([](auto...) {});

    std::vector<Effect> effects{
        busyEffect(), emitterOf("affectors: [{type: collision, depth: true}], render: {half_resolution: true}")};
    for (const EffectDef& definition : everyType()) effects.push_back(Effect::create(definition).value());
    for (const char* folder : {"/assets/effects", "/samples"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(std::string(MOTE_SOURCE_DIR) + folder)) {
            if (!entry.path().string().ends_with(".effect.yaml")) continue;
            // Some samples have types of their own.
            if (const Result<Effect> effect = loadEffect(entry.path())) effects.push_back(effect.value());
        }
    }
    for (const bool usesDualSource : {true, false}) {
        Canvas canvas({.usesDualSourceBlending = usesDualSource});
        for (const Effect& effect : effects)
            canvas.renderer.preload(effect, usesDualSource ? Backend::Gpu : Backend::Cpu);
        CHECK_EQ(canvas.warnings.empty() ? "" : canvas.warnings.front().toString(), "");
    }

    const TempFolder folder;
    const std::map<GLenum, std::string> endings{
        {GL_VERTEX_SHADER, "vert"}, {GL_FRAGMENT_SHADER, "frag"}, {GL_COMPUTE_SHADER, "comp"}};
    int count = 0;
    for (auto [stage, text] : shaders) {
        for (const char* word : {"double", "dvec2", "dvec3", "dvec4"})
            text.insert(text.find('\n', text.find("#version")), fmt::format("\n#define {} forbidden", word));
        for (std::size_t at = 0; (at = text.find("uniform ", at + 1)) != std::string::npos;)
            CHECK_NE(text.at(text.find_first_of("{;\n", at)), '{');
        folder.write(fmt::format("{}.{}", count++, endings.at(stage)), text);
    }
    CHECK_GT(count, 100);
    // Some shaders have made it loop and allocate for ever.
    const std::string command = fmt::format(
        "cd '{}' && ulimit -t 120 && ulimit -v 2000000 && glslangValidator *.* >log 2>&1", (folder / "").string());
    const int status = std::system(command.c_str());
    const std::string log = contentsOf(folder / "log");
    CHECK_MESSAGE(status == 0, log.substr(std::min(log.find("ERROR"), log.size() - 1), 2000));
}
