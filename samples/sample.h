#pragma once

#include <mote/effect_file.h>
#include <mote/scene_renderer.h>
#include <mote/window.h>

#include <iostream>

#include "sample_files.h"

/// What the samples share: their files, their command line, and a loop that ends in a window or in a picture.
namespace sample {

/// Throws the errors, and prints the warnings.
inline void check(const mote::Status& status) {
    status.check();
    if (!status.diagnostics().empty()) std::cerr << status.message() << '\n';
}

inline mote::Effect loadEffect(const std::string& inProject, const mote::Registry& registry = {}) {
    const mote::Result<mote::Effect> effect = mote::loadEffect(pathOf(inProject), registry);
    check(effect);
    return effect.value();
}

template <class Sample>
void playInWindow(Sample& sample, mote::SceneRenderer& renderer, mote::Window& window) {
    std::cout << Sample::help << Sample::controls << std::flush;
    while (window.nextFrame() && !window.input().wasPressed('\x1b')) {
        sample.update(window.input());
        sample.draw(renderer);
        renderer.show();
        window.present();
    }
}

template <class Sample>
void writePicture(Sample& sample, mote::SceneRenderer& renderer, const std::filesystem::path& path) {
    int frames = 360;
    if constexpr (requires { Sample::pictureFrames; }) frames = Sample::pictureFrames;
    // A sample that shows drawing statistics has none until it has drawn twice.
    constexpr int drawnFrames = 3;
    for (int frame = 0; frame < frames; frame++) {
        sample.update({.seconds = 1.0 / 60});
        if (frame >= frames - drawnFrames) sample.draw(renderer);
    }
    mote::savePng(renderer.capture(), path).check();
    std::cout << "Wrote " << std::filesystem::absolute(path).string() << '\n';
}

/// Writes eight seconds into `folder`, at 20 pictures a second.
template <class Sample>
void writeFrames(Sample& sample, mote::SceneRenderer& renderer, const std::filesystem::path& folder) {
    std::filesystem::create_directories(folder);
    for (int picture = 0; picture < 160; picture++) {
        for (int frame = 0; frame < 3; frame++) sample.update({.seconds = 1.0 / 60});
        sample.draw(renderer);
        mote::savePng(renderer.capture(), folder / (std::to_string(1000 + picture).substr(1) + ".png")).check();
    }
}

/// Makes a `Sample` from the window, and calls its `update(input)` and `draw(renderer)` each frame. With
/// `--screenshot FILE`, or without a display, it writes a picture instead, and with `--film FOLDER` many.
template <class Sample>
int run(const std::string& name, int argc, char** argv) {
    const bool wantsPicture = argc == 3 && std::string_view(argv[1]) == "--screenshot";
    const bool wantsFilm = argc == 3 && std::string_view(argv[1]) == "--film";
    if (argc > 1 && !wantsPicture && !wantsFilm) {
        std::cerr << "usage: " << name << " [--screenshot OUT.png | --film FOLDER]\n";
        return 2;
    }
    try {
        findData(argv[0]);
        mote::Window window({.title = "Mote: " + name, .headless = wantsPicture || wantsFilm});
        mote::SceneRenderer renderer;
        Sample sample(window);
        if (wantsFilm) {
            writeFrames(sample, renderer, argv[2]);
        } else if (window.isHeadless()) {
            if (!wantsPicture) std::cout << "There is no display, so here is a picture.\n";
            writePicture(sample, renderer, wantsPicture ? argv[2] : name + ".png");
        } else {
            playInWindow(sample, renderer, window);
        }
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

}  // namespace sample
