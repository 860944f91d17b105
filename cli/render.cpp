#include <fmt/format.h>

#include <cmath>
#include <iostream>

#include "animation_writer.h"
#include "disk.h"
#include "input_files.h"
#include "json.h"
#include "option_values.h"
#include "playback.h"
#include "scalar_text.h"
#include "shoot.h"

namespace mote::cli {
namespace {

constexpr int largestSheet = 8192;
/// Two gigabytes of frames.
constexpr double mostPixelsHeld = 512e6;

Shot shotOf(const PlayOptions& play, const RenderOptions& options) {
    checkPlayOptions(play);
    const auto given = [](const std::string& option, const std::string& text) {
        return text.empty() ? std::nullopt : std::optional(parseVector(option, text));
    };
    Shot shot{.size = parseSize("--size", options.size.value_or(options.sheet ? "256x256" : "960x540")),
              .eye = given("--eye", options.eye),
              .target = given("--target", options.target),
              .isPlain = options.plain,
              .isSeeThrough = options.sheet,
              .frames = options.frames.value_or(1),
              .start = options.start,
              .end = play.time.value_or(2),
              .loops = options.loop};
    if (!options.background.empty()) shot.background = parseColor("--background", options.background);
    if (shot.eye && shot.eye == shot.target) throw WrongCall("--eye and --target are the same point");
    if (!(shot.start >= 0 && shot.start <= shot.end)) throw WrongCall("--start must be from 0 to --time");
    if (!shot.loops) return shot;

    if (!play.move.empty()) throw WrongCall("what travels never comes back; give --loop or --move, not both");
    const double ticksPerSecond = WorldSettings().tickRate;
    const double ticks = std::round((shot.end - shot.start) * ticksPerSecond);
    if (ticks < 1) throw WrongCall("--loop needs some time between --start and --time");
    shot.end = shot.start + ticks / ticksPerSecond;
    return shot;
}

std::filesystem::path numbered(std::filesystem::path path, int number) {
    const std::filesystem::path ending = path.extension();
    return path.replace_extension().concat(fmt::format("_{:04}", number)).concat(ending.native());
}

}  // namespace

bool render(const PlayOptions& play, const RenderOptions& options) {
    Shot shot = shotOf(play, options);
    const std::filesystem::path output = detail::fromUtf8(options.output);
    const bool isGif = detail::sameWord(detail::toUtf8(output.extension()), ".gif");
    if (!isGif && !detail::sameWord(detail::toUtf8(output.extension()), ".png"))
        throw WrongCall("-o needs a name that ends in .png or .gif");
    if (isGif && options.sheet) throw WrongCall("a sheet is a .png");
    if (isGif && shot.background && shot.background->a < 1) throw WrongCall("a GIF needs an opaque --background");

    const int columns = options.columns.value_or(tools::gridFor(shot.frames).x);
    const glm::ivec2 grid(columns, (shot.frames + columns - 1) / columns);
    if (options.sheet && std::max(grid.x * shot.size.x, grid.y * shot.size.y) > largestSheet) {
        throw WrongCall(fmt::format("{} by {} frames of that --size are more than a sheet's {} pixels each way", grid.x,
                                    grid.y, largestSheet));
    }
    const bool holdsFrames = isGif || options.sheet;
    if ((holdsFrames || shot.loops) && static_cast<double>(shot.frames) * shot.size.x * shot.size.y > mostPixelsHeld)
        throw WrongCall("that is too much to hold in memory; lower --frames or --size");

    tools::InputFiles inputs(detail::fromUtf8(play.file));
    if (holdsFrames || !options.frames) inputs.protect(output);
    for (int frame = 0; !holdsFrames && frame < options.frames.value_or(0); frame++)
        inputs.protect(numbered(output, frame));

    std::vector<Image> frames;
    int written = 0;
    const ShotResult result = shoot(play, shot, [&](Image picture) {
        if (holdsFrames) return frames.push_back(std::move(picture));
        savePng(picture, options.frames ? numbered(output, written++) : output).check();
    });
    if (isGif) tools::saveGif(frames, shot.end - shot.start, output).check();
    if (options.sheet) savePng(tools::makeSheet(frames, grid), output).check();

    Json stats{{"draw_calls", result.lastFrame.particleDrawCalls}, {"particles", result.lastFrame.particles}};
    if (options.sheet) stats["grid"] = {grid.x, grid.y};
    if (options.stats) std::cout << dump(stats) << '\n';
    return !result.hadErrors;
}

}  // namespace mote::cli
