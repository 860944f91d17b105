#include <mote/particle_nodes.h>
#include <mote/window.h>

#include <iostream>

#include "files.h"
#include "framing.h"
#include "json.h"
#include "option_values.h"
#include "playback.h"

namespace mote::cli {
namespace {

/// Loading has already named the line of each texture that isn't there.
void warnUnlessMissing(const Diagnostic& warning) {
    if (std::error_code ignored; std::filesystem::is_regular_file(detail::fromUtf8(warning.file), ignored))
        std::cerr << warning.toString() << '\n';
}

}  // namespace

void render(const PlayOptions& play, const RenderOptions& options) {
    const auto given = [](const std::string& option, const std::string& text) {
        return text.empty() ? std::nullopt : std::optional(parseVector(option, text));
    };
    const glm::ivec2 size = parseSize("--size", options.size);
    const std::optional<glm::vec3> eye = given("--eye", options.eye);
    const std::optional<glm::vec3> target = given("--target", options.target);
    if (eye && eye == target) throw WrongCall("--eye and --target are the same point");
    const std::filesystem::path output = detail::fromUtf8(options.output);
    if (!detail::sameWord(detail::toUtf8(output.extension()), ".png"))
        throw WrongCall("-o needs a name that ends in .png");

    Scene scene;
    if (options.plain) scene.background = {0, 0, 0};
    if (!options.background.empty()) scene.background = parseColor("--background", options.background);
    Playback playback(play);
    World& world = scene.system<ParticleSystem>(playback.worldSettings()).world();
    const EffectHandle handle = playback.spawn(world);
    playback.play(world, play.time.value_or(2));

    auto& camera = scene.root().add<Camera>();
    camera.aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
    const Box box = world.bounds(handle).value_or(emptyStage);
    const glm::vec3 lookedAt = target.value_or(middleOf(box));
    aim(camera, box, eye.value_or(eyeToSee(box, camera, lookedAt, glm::normalize(glm::vec3(0, 0.15F, 1)))), lookedAt);

    const Window context({.size = {16, 16}, .headless = true});
    SceneRenderer renderer(warnUnlessMissing);
    renderer.settings.plain = options.plain;
    renderer.settings.samples = 1;
    const RenderStats stats = renderer.render(scene, camera.view(), size);
    savePng(renderer.capture(), output).check();
    if (options.stats)
        std::cout << dump({{"draw_calls", stats.particleDrawCalls}, {"particles", stats.particles}}) << '\n';
}

}  // namespace mote::cli
