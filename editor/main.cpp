#include <mote/window.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <CLI/CLI.hpp>
#include <iostream>

#include "data_folder.h"
#include "disk.h"
#include "input_files.h"
#include "ui/editor.h"
#include "ui/screenshot.h"

namespace {

using namespace mote;
using namespace mote::editor;

struct Options {
    std::string file;
    std::string home;
    std::string screenshot;
    float scale = 0;
    std::array<int, 2> size{0, 0};
};

std::filesystem::path usualHome() {
    const std::unique_ptr<char, void (*)(void*)> folder(SDL_GetPrefPath("", "mote"), SDL_free);
    return folder ? detail::fromUtf8(folder.get()) : std::filesystem::temp_directory_path() / "mote";
}

/// On a large display, makes the window cover most of it.
void fitToDisplay() {
    SDL_Window* window = SDL_GL_GetCurrentWindow();
    SDL_Rect room{};
    if (SDL_GetDisplayUsableBounds(std::max(SDL_GetWindowDisplayIndex(window), 0), &room) != 0 || room.w < 1600) return;
    SDL_SetWindowSize(window, room.w * 5 / 6, room.h * 5 / 6);
    SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
}

/// CLI11's own check doesn't take every name outside ASCII on Windows.
std::string problemWithFile(const std::string& name) {
    std::error_code ignored;
    return is_regular_file(detail::fromUtf8(name), ignored) ? "" : "File does not exist: " + name;
}

bool isOutOfSight() {
    return (SDL_GetWindowFlags(SDL_GL_GetCurrentWindow()) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED)) != 0;
}

void takeEvents(Gui& gui, Editor& editor) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) editor.files().requestClose();
        if (event.type == SDL_DROPFILE) editor.files().drop(detail::fromUtf8(event.drop.file));
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
        if (!gui.handle(event)) return;
    }
}

int run(const Options& options) {
    const glm::ivec2 size = options.size[0] > 0 ? glm::ivec2(options.size[0], options.size[1]) : WindowSettings().size;
    // SDL's defaults are for games.
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    Window window({.size = size, .headless = !options.screenshot.empty()});
    if (!window.isHeadless() && options.size[0] == 0) fitToDisplay();
    SDL_SetWindowMinimumSize(SDL_GL_GetCurrentWindow(), std::min(size.x, 1100), std::min(size.y, 600));
    Gui gui(options.scale);
    Editor editor({options.home.empty() ? usualHome() : detail::fromUtf8(options.home), tools::dataFolder()});
    const std::filesystem::path file =
        options.file.empty() ? tools::dataFolder() / "assets/scenes/camp.scene.yaml" : detail::fromUtf8(options.file);
    const std::filesystem::path picture =
        detail::absolutePath(options.screenshot.empty() ? "editor.png" : detail::fromUtf8(options.screenshot));
    if (window.isHeadless()) tools::InputFiles(file).protect(picture);
    editor.files().open(file);

    constexpr int framesOfPicture = 12;
    for (int frame = 0; !editor.files().isClosed() && (!window.isHeadless() || frame < framesOfPicture);
         frame += window.isHeadless() ? 1 : 0) {
        takeEvents(gui, editor);
        gui.beginFrame();
        editor.update();
        gui.endFrame();
        if (!window.isHeadless() && !editor.files().isClosed() &&
            (editor.isAtRest() || (isOutOfSight() && !editor.workspace.isBusy))) {
            // The wait has a timeout, so that files are still watched and drafts are still written.
            constexpr int napMilliseconds = 500;
            SDL_WaitEventTimeout(nullptr, napMilliseconds);
            continue;
        }
        editor.draw();
        gui.draw();
        if (window.isHeadless()) continue;
        if (editor.title() != SDL_GetWindowTitle(SDL_GL_GetCurrentWindow())) window.setTitle(editor.title());
        window.present();
    }
    if (!window.isHeadless()) return 0;
    savePng(screenshot(editor, gui, window.size()), picture).check();
    std::cout << (options.screenshot.empty() ? "There is no display, so here is a picture.\n" : "") << "Wrote "
              << detail::toUtf8(picture) << '\n';
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        Options options;
        CLI::App app("Edits Mote's effects, emitters and scenes.", "mote-editor");
        app.set_version_flag("--version", "mote-editor " MOTE_VERSION);
        app.add_option("FILE", options.file, "What to open (default: the camp scene)")->check(problemWithFile);
        app.add_option("--scale", options.scale, "Of text and panels (default: by the display)")
            ->check(CLI::Range(0.5, 4.0));
        app.add_option("--size", options.size, "Of the window, as in 1920x1080")
            ->delimiter('x')
            ->check(CLI::Range(320, 16384));
        app.add_option("--home", options.home, "The folder for preferences and drafts of unsaved work");
        app.add_option("--screenshot", options.screenshot, "Write a picture of the window, and end")
            ->type_name("OUT.png");
        try {
            app.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            return app.exit(error) == 0 ? 0 : 2;
        }
        return run(options);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
#ifdef _WIN32
        // After a double click, nothing shows standard error.
        if (argc <= 2) SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Mote", error.what(), nullptr);
#endif
        return 1;
    }
}
