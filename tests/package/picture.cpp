#include <mote/effect_file.h>
#include <mote/particle_nodes.h>
#include <mote/window.h>

#include <iostream>

int main() {
    const mote::Window window({.headless = true});
    mote::SceneRenderer renderer;
    mote::Scene scene;
    scene.root().add<mote::EffectNode>(mote::parseEffect("emission: {bursts: [{count: 7}]}").value()).play();
    scene.update(0.1);
    std::cout << renderer.render(scene, {}, {64, 64}).particles << " drawn\n";
}
