#pragma once

#include <mote/camera_controls.h>
#include <mote/effect_file.h>
#include <mote/particle_nodes.h>
#include <mote/window.h>

#include <functional>
#include <iostream>

/// What the samples share: a window or a picture, a camera that the mouse steers, and error messages.
namespace sample {

inline mote::Effect load(const std::string& pathInProject, const mote::Registry& registry = {}) {
    const mote::Result<mote::Effect> effect =
        mote::loadEffect(std::filesystem::path(MOTE_SOURCE_DIR) / pathInProject, registry);
    if (effect && !effect.diagnostics().empty()) std::cerr << effect.message() << '\n';
    return effect.value();
}

struct Stage {
    mote::Scene scene;
    mote::Camera& camera = scene.root().add<mote::Camera>();
    mote::OrbitControl orbit;
    std::function<void(const mote::Input&)> onFrame = [](const mote::Input&) {};
};

inline void draw(Stage& stage, mote::SceneRenderer& renderer, glm::ivec2 size) {
    stage.camera.aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
    renderer.render(stage.scene, stage.camera.view(), size);
}

inline void writePicture(Stage& stage, mote::SceneRenderer& renderer, const std::filesystem::path& path) {
    const mote::Input nothing{.seconds = 1.0 / 60};
    for (int frame = 0; frame < 180; frame++) {
        stage.onFrame(nothing);
        stage.scene.update(nothing.seconds);
    }
    draw(stage, renderer, {1280, 720});
    mote::savePng(renderer.capture(), path).check();
    std::cout << "Wrote " << std::filesystem::absolute(path).string() << '\n';
}

inline void playInWindow(Stage& stage, mote::SceneRenderer& renderer, mote::Window& window) {
    std::cout << "Drag to turn, right-drag to pan, wheel to zoom. F flies (W A S D Q E) or orbits again. Esc quits.\n";
    mote::FlyControl fly;
    bool flies = false;
    while (window.nextFrame() && !window.input().wasPressed('\x1b')) {
        const mote::Input& input = window.input();
        flies = flies != input.wasPressed('f');
        if (flies) {
            fly.update(stage.camera, input);
        } else {
            stage.orbit.update(stage.camera, input);
        }
        stage.onFrame(input);
        stage.scene.update(input.seconds);
        draw(stage, renderer, window.size());
        renderer.show();
        window.present();
    }
}

/// Plays what `build` sets up. With `--screenshot FILE`, or without a display, it writes a picture instead.
inline int run(const std::string& name, int argc, char** argv, const std::function<void(Stage&)>& build) {
    const bool wantsPicture = argc == 3 && std::string_view(argv[1]) == "--screenshot";
    if (argc > 1 && !wantsPicture) {
        std::cerr << "usage: " << name << " [--screenshot OUT.png]\n";
        return 2;
    }
    try {
        Stage stage;
        build(stage);
        stage.camera.lookAt(stage.orbit.target);
        mote::Window window({.title = "Mote: " + name, .headless = wantsPicture});
        mote::SceneRenderer renderer;
        if (window.isHeadless()) {
            if (!wantsPicture) std::cout << "There is no display, so here is a picture.\n";
            writePicture(stage, renderer, wantsPicture ? argv[2] : name + ".png");
        } else {
            playInWindow(stage, renderer, window);
        }
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

}  // namespace sample
