// Times the editor's frames while a number is dragged in the inspector, without drawing. The editor is no library, so
// to compare, build this file against the `mote-editor-parts` in another release's build folder, and put the program
// into that release's bin/, where bench/run looks for it.
//
//     editor-drag emitters|nodes COUNT

#include <fmt/format.h>
#include <mote/window.h>

#include <ctime>
#include <fstream>

#include "ui/editor.h"
#if __has_include("widgets/gui.h")
#include "widgets/gui.h"
#else
#include "ui/gui.h"  // Its place in release 1.0.
#endif

namespace {

std::string textOf(bool isScene, int count) {
    std::string text = isScene ? "version: 1\nnodes:\n" : "version: 1\nemitters:\n";
    for (int i = 0; i < count; i++) {
        text += isScene ? fmt::format(
                              "  - {{type: mesh, name: n{}, mesh: \"builtin:cube\", position: [{}, 0, {}], color: "
                              "\"#a0a4b0\"}}\n",
                              i, i % 50, i / 50)
                        : fmt::format(
                              "  - name: e{}\n    emission: {{rate: 30}}\n    shape: {{type: cone, angle: 15}}\n"
                              "    start: {{lifetime: [1, 1.5], speed: [1, 1.5], size: 0.2}}\n"
                              "    affectors:\n      - {{type: drag, value: 1}}\n      - {{type: fade_over_life}}\n"
                              "    render: {{texture: \"builtin:spark\", blend: additive}}\n",
                              i);
    }
    return text;
}

}  // namespace

int main(int argc, char** argv) try {
    using namespace mote::editor;
    if (argc != 3) return 2;
    const bool isScene = std::string_view(argv[1]) == "nodes";
    const std::filesystem::path home = std::filesystem::temp_directory_path() / "mote-editor-drag";
    remove_all(home);
    create_directories(home);
    const std::filesystem::path file = home / (isScene ? "a.scene.yaml" : "a.effect.yaml");
    std::ofstream(file) << textOf(isScene, std::stoi(argv[2]));

    const mote::Window window({.headless = true});
    Gui gui(1);
    Gui::Puppet& puppet = gui.puppet.emplace();
    Editor editor({home, home});
    const auto wait = [&](int frames) {
        for (int frame = 0; frame < frames; frame++) {
            gui.beginFrame();
            editor.update();
            gui.endFrame();
        }
    };
    editor.files().open(file);
    wait(2);
    editor.workspace.document.select(Path() / (isScene ? "nodes" : "emitters") / 1);
    wait(3);
    const glm::vec4 field = puppet.landmarks.at(isScene ? "position/0" : "emission/rate");
    puppet.mouse = glm::vec2(field) + 8.0F;
    wait(2);
    puppet.button = 0;
    constexpr int frames = 30;
    constexpr int lead = 3;
    int edits = 0;
    std::clock_t start = 0;
    for (int frame = -lead; frame < frames; frame++) {
        if (frame == 0) start = std::clock();
        const auto before = editor.workspace.document.tree();
        wait(1);
        puppet.mouse.x += 5;
        edits += frame >= 0 && editor.workspace.document.tree() != before ? 1 : 0;
    }
    if (edits != frames) throw std::runtime_error("not every frame has changed the value");
    fmt::print("{{\"frame_ms\":{:.3f}}}\n", static_cast<double>(std::clock() - start) * 1e3 / CLOCKS_PER_SEC / frames);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
