#include <mote/effect_file.h>

#include <glm/gtc/matrix_transform.hpp>
#include <iostream>

#include "bench.h"
#include "driver_checks.h"
#include "gl_objects.h"
#include "graphics.h"

namespace mote::cli {
namespace {

std::string driverText(GLenum question) { return reinterpret_cast<const char*>(glGetString(question)); }

Json describeDriver(const GpuInfo& gpu) {
    return {{"mote", MOTE_VERSION},
            {"vendor", driverText(GL_VENDOR)},
            {"renderer", gpu.name},
            {"opengl", driverText(GL_VERSION)},
            {"glsl", driverText(GL_SHADING_LANGUAGE_VERSION)},
            {"hardware", gpu.isHardware},
            {"gpu_back_end", gpu.isAvailable}};
}

Json describeLimits(const gl::Limits& limits) {
    Json all{{"texture_side", limits.textureSide},
             {"texture_layers", gl::integerOf(GL_MAX_ARRAY_TEXTURE_LAYERS)},
             {"buffer_texture_texels", limits.bufferTexels},
             {"samples", gl::integerOf(GL_MAX_SAMPLES)},
             {"dual_source_draw_buffers", gl::integerOf(GL_MAX_DUAL_SOURCE_DRAW_BUFFERS)}};
    if (!limits.hasCompute) return all;
    all["storage_block_bytes"] = limits.storageBytes;
    all["compute_storage_blocks"] = gl::integerOf(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS);
    all["compute_shared_bytes"] = gl::integerOf(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE);
    all["work_group_invocations"] = gl::integerOf(GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS);
    return all;
}

/// Times the benchmark's fountain, with a quarter of the lifetime so that it fills up sooner.
Json timeFountain(ParticleRenderer& renderer, int particles) {
    const std::string text = fmt::format(R"(
emitters:
  - max_particles: {}
    emission: {{rate: {}}}
    shape: {{type: cone, angle: 25}}
    start: {{lifetime: [0.25, 0.75], speed: [4, 8], size: 0.02}}
    affectors:
      - {{type: acceleration, value: [0, -9.81, 0]}}
      - {{type: drag, value: 0.2}}
      - {{type: color_over_life, value: [[0, "#ffc864ff"], [1, "#ff280a00"]]}}
      - {{type: scale_over_life, value: [[0, 1], [1, 0.25]]}}
)",
                                         particles + particles / 4 + 1, 2 * particles);
    const bool isOnGpu = renderer.gpu().isAvailable;
    World world({.budget = noBudget, .backend = isOnGpu ? Backend::Gpu : Backend::Cpu});
    renderer.simulate(world);
    world.spawn(parseEffect(text, "doctor").value());
    for (int tick = 0; tick < 45; tick++) {
        world.step(1);
        renderer.simulate(world);
    }
    renderer.finish(world);

    const View view{glm::lookAt(glm::vec3(0, 2, 7), glm::vec3(0, 1.5F, 0), glm::vec3(0, 1, 0)),
                    glm::perspective(glm::radians(45.0F), 16.0F / 9, 0.1F, 100.0F)};
    const BenchOptions options{.frames = renderer.gpu().isHardware ? 100 : 3};
    Json stats{{"particles", world.liveParticles()}, {"backend", isOnGpu ? "gpu" : "cpu"}};
    stats.update(benchOnGpu([&world] { world.step(1); }, world, renderer, options, [&view](int) { return view; }));
    stats.erase("renderer");
    return stats;
}

void printSection(std::string_view title, const Json& section) {
    std::cout << title << '\n';
    for (const auto& [key, value] : section.items())
        std::cout << fmt::format("  {:26}{}\n", key, value.is_string() ? value.get<std::string>() : dump(value));
    std::cout << '\n' << std::flush;
}

}  // namespace

bool doctor(const DoctorOptions& options) {
    Messages messages;
    Graphics graphics({.onWarning = messages.handler(), .measuresTime = true});
    Json report;
    // Each section is printed at once, so that the output shows how far a driver got before it crashed.
    const auto add = [&](const char* key, std::string_view title, const Json& section) {
        report[key] = section;
        if (!options.printsJson) printSection(title, section);
    };
    add("driver", "Driver", describeDriver(graphics.renderer.gpu()));
    add("limits", "Limits", describeLimits(gl::Context().limits));

    bool isWell = true;
    checkDriver([&](const DriverCheck& check) {
        isWell = isWell && check.hasPassed;
        report["checks"].push_back({{"name", check.name}, {"passed", check.hasPassed}, {"detail", check.detail}});
        if (!options.printsJson)
            std::cout << fmt::format("{:8}{}: {}\n", check.hasPassed ? "ok" : "FAILED", check.name, check.detail)
                      << std::flush;
    });
    add("fountain", "\nA fountain at 1280x720, in the median frame",
        timeFountain(graphics.renderer, options.particles));
    isWell = isWell && !messages.hadErrors();
    report["passed"] = isWell;
    std::cout << (options.printsJson ? dump(report)
                  : isWell           ? "All is well."
                                     : "Something is wrong. Please put all of the above into a bug report.")
              << '\n';
    return isWell;
}

}  // namespace mote::cli
