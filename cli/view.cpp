#include <mote/camera_controls.h>
#include <mote/effect_library.h>

#include <iostream>

#include "box.h"
#include "disk.h"
#include "framing.h"
#include "subject.h"

namespace mote::cli {
namespace {

/// The bounds that the effect covers in its first three seconds.
Box reachOf(const Effect& effect) {
    World world;
    const EffectHandle handle = world.spawn(effect);
    std::optional<Box> all;
    for (int look = 0; look < 15; look++) {
        world.step(12);
        if (const std::optional<Box> box = world.bounds(handle)) detail::include(all, box->min, box->max);
    }
    return all.value_or(tools::emptyStage);
}

}  // namespace

void view(const std::string& file) {
    const std::filesystem::path path = detail::absolutePath(detail::fromUtf8(file));
    const std::string name = detail::toUtf8(path.filename());
    if (!name.ends_with(".yaml") && !name.ends_with(".yml"))
        throw WrongCall("view plays a .yaml; `mote convert` makes one");
    if (isSceneFile(file)) throw WrongCall("view plays an effect; open a scene with mote-editor");
    if (const Result<std::string> bytes = Files().read(path); !bytes) throw Error(bytes.diagnostics());
    Window window({.title = name});
    if (window.isHeadless()) throw std::runtime_error("there is no display; `mote render` draws a picture without one");

    EffectLibrary library(path.parent_path());
    SceneRenderer renderer;
    Scene scene;
    scene.system<ParticleSystem>(WorldSettings{.budget = noBudget});
    lightPlainly(scene);
    auto& node = scene.root().add<EffectNode>(library.get(name));
    auto& camera = scene.root().add<Camera>();
    OrbitControl orbit;
    const auto frame = [&] {
        const Box box = reachOf(node.effect());
        orbit.target = tools::middleOf(box);
        tools::aim(camera, box, tools::eyeToSee(box, camera, orbit.target, glm::normalize(glm::vec3(0, 0.25F, 1))),
                   orbit.target);
        camera.farPlane *= 10;
    };
    node.play();
    frame();
    std::cout << "Save the file to see the change. Drag to turn, wheel to zoom. R restarts, F frames, Esc quits."
              << std::endl;

    while (window.nextFrame() && !window.input().wasPressed('\x1b')) {
        if (library.reload(node.world()) > 0) std::cout << "Reloaded " << name << std::endl;
        if (window.input().wasPressed('f')) frame();
        if (window.input().wasPressed('r') || node.state() == PlayState::Finished) node.restart();
        orbit.update(camera, window.input());
        camera.aspect = static_cast<float>(window.size().x) / static_cast<float>(window.size().y);
        scene.update(window.input().seconds);
        renderer.render(scene, camera.view(), window.size());
        renderer.show();
        window.present();
    }
}

}  // namespace mote::cli
