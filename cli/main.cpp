#include <fmt/format.h>
#include <fmt/ranges.h>
#include <mote/result.h>

#include <CLI/CLI.hpp>
#include <iostream>

#include "commands.h"
#include "console.h"
#include "option_values.h"

namespace {

using namespace mote::cli;
using mote::Backend;

enum ExitStatus { Done = 0, BadInput = 1, BadCall = 2 };

void addPlayOptions(CLI::App& command, PlayOptions& play, const std::string& defaultTime) {
    command
        .add_option("FILE", play.file,
                    command.get_name() == "render" ? "An effect, emitter or scene file" : "An effect or emitter file")
        ->required();
    command.add_option("--time", play.time, "Seconds to play, at most 86400 (default " + defaultTime + ")")
        ->type_name("SECONDS");
    command.add_option("--fps", play.fps, "Updates a second, 0.1 to 100000 (default 60)")->type_name("N");
    command.add_option("--seed", play.seed, "The random seed (default: the file's, else 0)")->type_name("N");
    command.add_option("--threads", play.threads, "Threads to simulate on (default 1)")->check(CLI::Range(1, 64));
    const bool draws = command.get_name() == "render";
    command.preparse_callback([&play, draws](std::size_t) { play.backend = draws ? Backend::Auto : Backend::Cpu; });
    const auto choose = [&play](const std::string& name) {
        play.backend = name == "auto" ? Backend::Auto : (name == "cpu" ? Backend::Cpu : Backend::Gpu);
    };
    command
        .add_option_function<std::string>(
            "--backend", choose, draws ? "Where to simulate (default auto)" : "Where to simulate (default cpu)")
        ->check(CLI::IsMember({"auto", "cpu", "gpu"}));
    command.add_option("--simd", play.simd, "Which kernels to run (default best)")
        ->check(CLI::IsMember({"scalar", "best"}));
    command.add_option("--set", play.settings, "Set a parameter, as in wind=[1,0,0]; may be repeated")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    command.add_option("--move", play.move, "Travel from the origin at this velocity")->type_name("X,Y,Z");
}

void addExamples(CLI::App& app) {
    const std::vector<std::pair<std::string, std::string>> examples{
        {"new", "fire --from campfire"},
        {"view", "fire.effect.yaml"},
        {"validate", "*.effect.yaml"},
        {"simulate", "fire.effect.yaml --time 1 --particles"},
        {"render", "fire.effect.yaml -o fire.gif --frames 50 --loop"},
        {"bench", "fire.effect.yaml --instances 100"},
        {"convert", "smoke.plist -o smoke.effect.yaml"},
        {"doctor", "--json > report.json"},
        {"schema", "> mote.schema.json"},
        {"reference", "> reference.md"}};
    std::string all = "Examples:";
    for (const auto& [name, arguments] : examples) {
        const std::string line = fmt::format("\n  mote {} {}", name, arguments);
        app.get_subcommand(name)->footer("Example:" + line);
        all += line;
    }
    app.footer(all);
}

int run(int argc, char** argv) {
    CLI::App app("Checks, plays, draws and measures Mote's effect files.", "mote");
    app.require_subcommand(1);
    app.set_version_flag("--version", "mote " MOTE_VERSION);
    int status = Done;
    PlayOptions play;

    std::vector<std::string> files;
    CLI::App* command = app.add_subcommand("validate", "Report all that is wrong with the files");
    command->add_option("FILE", files, "Effect, emitter or scene files")->required();
    command->callback([&] { status = validate(files) ? Done : BadInput; });

    bool listsParticles = false;
    command = app.add_subcommand("simulate", "Play an effect and print its state as JSON");
    addPlayOptions(*command, play, "2");
    command->add_flag("--particles", listsParticles, "List every particle too");
    command->callback([&] { status = simulate(play, listsParticles) ? Done : BadInput; });

    RenderOptions picture;
    command = app.add_subcommand("render", "Play an effect or a scene, and draw a picture, a sprite sheet or a GIF");
    addPlayOptions(*command, play, "2");
    command->add_option("-o,--output", picture.output, "The .png or .gif to write")->type_name("OUT")->required();
    command
        ->add_option("--size", picture.size, "The size of each frame, in pixels (default 960x540; 256x256 for a sheet)")
        ->type_name("WxH");
    command->add_option("--eye", picture.eye, "Where the camera is (default: frame the effect)")->type_name("X,Y,Z");
    command->add_option("--target", picture.target, "What the camera looks at (default: the effect's middle)")
        ->type_name("X,Y,Z");
    command->add_option("--background", picture.background, "As in '#202030' or 0.1,0.1,0.2; '#0000' is see-through")
        ->type_name("COLOR");
    command->add_flag("--stats", picture.stats, "Print draw calls and particles as JSON");
    command->add_flag("--plain", picture.plain, "Eight bits with no sRGB conversion, bloom or tone mapping");
    CLI::Option* frames =
        command
            ->add_option("--frames", picture.frames,
                         "Spread this many pictures from --start to --time: OUT_0000.png and on, or a GIF")
            ->check(CLI::Range(1, 10'000));
    command->add_option("--start", picture.start, "When the frames begin (default 0)")
        ->type_name("SECONDS")
        ->needs(frames);
    CLI::Option* sheet =
        command->add_flag("--sheet", picture.sheet, "Put the frames in one see-through PNG, in rows")->needs(frames);
    command->add_option("--columns", picture.columns, "Columns in the sheet (default: near a square)")
        ->check(CLI::Range(1, 8192))
        ->needs(sheet);
    command->add_flag("--loop", picture.loop, "Make the last frame run into the first")->needs(frames);
    command->callback([&] { status = render(play, picture) ? Done : BadInput; });

    BenchOptions timing;
    command = app.add_subcommand("bench", "Time an effect and print the figures as JSON");
    addPlayOptions(*command, play, "4");
    command->add_option("--frames", timing.frames, "Frames to time, after playing --time (default 100)")
        ->check(CLI::Range(1, 1'000'000));
    command->add_option("--instances", timing.instances, "Copies, on a grid (default 1)")
        ->check(CLI::Range(1, 1'000'000));
    command
        ->add_option_function<std::string>(
            "--size", [&timing](const std::string& text) { timing.size = parseSize("--size", text); },
            "The size of the picture that the GPU's times are for (default 1280x720)")
        ->type_name("WxH");
    command->callback([&] { status = bench(play, timing) ? Done : BadInput; });

    std::string input;
    std::string output;
    command = app.add_subcommand("convert", "Import another tool's effect, or tidy one of Mote's");
    command
        ->add_option("IN", input,
                     "A file of Effekseer (.efkefc, .efkproj), Volpe Engine (.yaml), Babylon.js (.json), Particle "
                     "Designer (.plist, .pex) or Mote; or a folder of other tools' effects")
        ->required();
    command->add_option("-o,--output", output, "The file to write, or the folder if IN is a folder")
        ->type_name("OUT.effect.yaml")
        ->required();
    command->callback([&] { status = convert(input, output) ? Done : BadInput; });

    std::string from = "campfire";
    command = app.add_subcommand("new", "Start a file from an effect of the library");
    command->add_option("OUT", output, "The file to write; .effect.yaml is added if it is left out")->required();
    command->add_option("--from", from, fmt::format("One of {} (default campfire)", fmt::join(libraryNames(), ", ")))
        ->type_name("NAME");
    command->callback([&] { createEffect(output, from); });

    command = app.add_subcommand("view", "Play an effect in a window, and show each change to its files");
    command->add_option("FILE", input, "An effect or emitter file")->required();
    command->callback([&] { view(input); });

    DoctorOptions checkUp;
    command = app.add_subcommand("doctor", "Check the OpenGL driver, and describe it for a bug report");
    command->add_flag("--json", checkUp.printsJson, "Print the report as JSON");
    command->add_option("--particles", checkUp.particles, "Particles in the fountain that is timed (default 1000000)")
        ->check(CLI::Range(1, 3'000'000));
    command->callback([&] { status = doctor(checkUp) ? Done : BadInput; });

    app.add_subcommand("schema", "Print the JSON Schema of effect files, for text editors")->callback(printSchema);
    app.add_subcommand("reference", "Print every key of the file format, as Markdown")->callback(printReference);
    addExamples(app);

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Done : BadCall;
    }
    if (!std::cout.flush()) throw std::runtime_error("can't write to standard output");
    return status;
}

}  // namespace

int main(int argc, char** argv) {
    [[maybe_unused]] const mote::cli::Utf8Console console;
    try {
        return run(argc, argv);
    } catch (const WrongCall& error) {
        std::cerr << "mote: error: " << error.what() << '\n';
        return BadCall;
    } catch (const mote::Error& error) {
        std::cerr << error.what() << '\n';
    } catch (const std::bad_alloc&) {
        std::cerr << "mote: error: out of memory; lower max_particles or the rates\n";
    } catch (const std::exception& error) {
        std::cerr << "mote: error: " << error.what() << '\n';
    }
    return BadInput;
}
