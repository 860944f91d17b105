// Times a frame of a large scene in which nothing moves: the update, and a small picture of the few nodes in view. It
// builds against any release, and counts draw calls where OpenGL receives them.
//
//     still-scene groups|meshes|crowd NODES FRAMES
//
// `groups` are plain nodes, and `meshes` cubes all over a level. A `crowd` is cubes that are all in view.

#include <GL/glew.h>
#include <mote/scene_renderer.h>
#include <mote/window.h>

#include <chrono>
#include <cmath>
#include <cstdio>

namespace {

int instancedDraws = 0;
PFNGLDRAWELEMENTSINSTANCEDPROC drawInstanced = nullptr;

void GLAPIENTRY countDraw(GLenum mode, GLsizei count, GLenum type, const void* indices, GLsizei instances) {
    instancedDraws++;
    drawInstanced(mode, count, type, indices, instances);
}

/// A square of nodes, 2 m apart, in groups of a hundred.
void fill(mote::Scene& scene, int nodes, bool areMeshes) {
    const mote::Asset<mote::Mesh> cube = mote::Mesh::cube();
    const int side = static_cast<int>(std::ceil(std::sqrt(nodes)));
    mote::Node* group = nullptr;
    for (int i = 0; i < nodes; i++) {
        if (i % 100 == 0) group = &scene.root().add();
        mote::Node& node = areMeshes ? group->add<mote::MeshNode>(cube) : group->add();
        const glm::ivec2 cell = glm::ivec2(i % side, i / side) * 2 - side;
        node.setPosition({cell.x, 0, cell.y});
    }
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 4) return 2;
    const std::string kind = argv[1];
    const int frames = std::stoi(argv[3]);
    const mote::Window window({.headless = true});
    mote::SceneRenderer renderer;
    renderer.settings.samples = 1;
    renderer.settings.bloom = 0;
    mote::Scene scene;
    fill(scene, std::stoi(argv[2]), kind != "groups");
    scene.root().add<mote::LightNode>(mote::LightNode::Type::Directional).setEulerAngles({-50, 30, 0});
    auto& camera = scene.root().add<mote::Camera>();
    camera.setPosition({0, kind == "crowd" ? 400 : 15, 10});
    camera.lookAt({0, 0, 0});

    mote::RenderStats stats;
    const auto frame = [&] {
        scene.update(1.0 / 60);
        stats = renderer.render(scene, camera.view(), {32, 18});
        glFinish();
    };
    frame();
    drawInstanced = std::exchange(glDrawElementsInstanced, countDraw);
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < frames; i++) frame();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    // Release 1.0 draws each mesh by itself, with a call that can't be counted this way.
    std::printf("{\"frame_ms\":%.4f,\"meshes\":%zu,\"draw_calls\":%zu}\n", time.count() / frames, stats.meshes,
                instancedDraws > 0 ? static_cast<std::size_t>(instancedDraws / frames) : stats.meshes);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
