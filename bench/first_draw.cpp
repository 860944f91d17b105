// Times the hitches at an effect's first sight: making the built-in flipbooks, and the first draw after `preload`
// beside the next ones. It uses only the interface of release 1.0, so it builds against any release.
//
//     first-draw EFFECT

#include <GL/glew.h>
#include <mote/effect_file.h>
#include <mote/particle_renderer.h>
#include <mote/texture.h>
#include <mote/window.h>

#include <chrono>
#include <cstdio>
#include <glm/gtc/matrix_transform.hpp>

namespace {

template <class Work>
double millisecondsOf(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    glFinish();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void bindTarget(glm::ivec2 size) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (const auto& [format, attachment] :
         {std::pair<GLenum, GLenum>(GL_RGBA8, GL_COLOR_ATTACHMENT0), {GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT}}) {
        GLuint buffer = 0;
        glGenRenderbuffers(1, &buffer);
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorage(GL_RENDERBUFFER, format, size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    }
    glViewport(0, 0, size.x, size.y);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 2) return 2;
    const mote::Window window({.headless = true});
    mote::ParticleRenderer renderer;
    bindTarget({640, 360});
    const double textures = millisecondsOf([] {
        for (const char* name : {"builtin:smoke", "builtin:flame"}) static_cast<void>(mote::loadTexture(name).value());
    });
    const mote::Effect effect = mote::loadEffect(argv[1]).value();
    const double preload = millisecondsOf([&] { renderer.preload(effect); });
    mote::World world({.backend = mote::Backend::Cpu});
    world.spawn(effect);
    world.step(20);
    const mote::View view{glm::lookAt(glm::vec3(0, 2, 12), glm::vec3(0, 2, 0), glm::vec3(0, 1, 0)),
                          glm::perspective(glm::radians(60.0F), 16.0F / 9, 0.1F, 200.0F)};
    const auto draw = [&] { renderer.draw(world, view); };
    const double first = millisecondsOf(draw);
    constexpr int laterDraws = 5;
    double later = 0;
    for (int i = 0; i < laterDraws; i++) later += millisecondsOf(draw) / laterDraws;
    std::printf(R"({"textures_ms":%.3f,"preload_ms":%.3f,"first_ms":%.3f,"later_ms":%.3f})"
                "\n",
                textures, preload, first, later);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
