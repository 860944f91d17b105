#include "host.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <epoxy/gl.h>
#include <mote/image.h>

#include <iostream>

namespace {

constexpr double pictureTime = 3;

// Instance 0 is the ground, and the others stand in a ring.
constexpr const char* postVertex = R"(#version 330
uniform mat4 toClip;
out vec3 place;
void main() {
    int bit = 1 << gl_VertexID;
    vec3 corner = vec3((0x287a & bit) != 0, (0x02af & bit) != 0, (0x31e3 & bit) != 0) - vec3(0.5, 0, 0.5);
    float angle = 0.8976 * gl_InstanceID + 0.45;
    place = gl_InstanceID == 0 ? corner * vec3(60, 1, 60) - vec3(0, 1, 0)
                               : corner * vec3(0.16, 0.9, 0.16) + 1.3 * vec3(sin(angle), 0, cos(angle));
    gl_Position = toClip * vec4(place, 1);
})";
constexpr const char* postFragment = R"(#version 330
in vec3 place;
out vec4 color;
void main() {
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    vec3 toFire = vec3(0, 0.6, 0) - place;
    float light = max(dot(normal, normalize(toFire)), 0) / (0.5 + dot(toFire, toFire));
    color = vec4(vec3(0.004, 0.005, 0.009) + light * vec3(0.5, 0.2, 0.06), 1);
})";
constexpr const char* screenVertex = R"(#version 330
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); })";
constexpr const char* screenFragment = R"(#version 330
uniform sampler2D scene;
out vec4 color;
void main() { color = vec4(pow(1 - exp(-texelFetch(scene, ivec2(gl_FragCoord), 0).rgb), vec3(1 / 2.2)), 1); })";

GLuint programOf(const char* vertex, const char* fragment) {
    const GLuint program = glCreateProgram();
    for (const char* source : {vertex, fragment}) {
        const GLuint shader = glCreateShader(source == vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    return program;
}

}  // namespace

Host::Host(const char* picture) : picture_(picture != nullptr ? picture : "") {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
    if (picture_.empty() && std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen") picture_ = "own-engine.png";
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    window_ = SDL_CreateWindow("Mote in another engine", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size_.x,
                               size_.y, SDL_WINDOW_OPENGL);
    for (int major = 4; major >= 3 && window_ != nullptr && context_ == nullptr; major--) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
        context_ = SDL_GL_CreateContext(window_);
    }
    if (context_ == nullptr) throw std::runtime_error(SDL_GetError());
    SDL_GL_SetSwapInterval(1);

    // These objects stay bound, and are deleted with the context.
    GLuint name = 0;
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    glGenFramebuffers(1, &framebuffer_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, size_.x, size_.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, name);
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, size_.x, size_.y, 0, GL_RGBA, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name, 0);
    posts_ = programOf(postVertex, postFragment);
    toneMapping_ = programOf(screenVertex, screenFragment);
}

Host::~Host() {
    SDL_GL_DeleteContext(context_);
    SDL_DestroyWindow(window_);
    SDL_Quit();
}

bool Host::beginFrame() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) return false;
    }
    if (!picture_.empty() && time >= pictureTime) return false;
    seconds = picture_.empty() ? SDL_GetTicks() / 1000.0 - time : 0.25;
    time += seconds;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, size_.x, size_.y);
    glClearColor(0.002F, 0.003F, 0.007F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return true;
}

void Host::drawPosts(const glm::mat4& toClip) const {
    glEnable(GL_DEPTH_TEST);
    glUseProgram(posts_);
    glUniformMatrix4fv(glGetUniformLocation(posts_, "toClip"), 1, GL_FALSE, &toClip[0].x);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 14, 8);
}

void Host::endFrame() {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_DEPTH_TEST);
    glUseProgram(toneMapping_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    SDL_GL_SwapWindow(window_);
    if (!picture_.empty() && time >= pictureTime) writePicture();
}

void Host::writePicture() const {
    // The window's own pixels are undefined wherever it can't be seen.
    GLuint name = 0;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size_.x, size_.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, name);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    mote::Image image(size_.x, size_.y);
    for (int y = 0; y < size_.y; y++)
        glReadPixels(0, size_.y - 1 - y, size_.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, &image.at(0, y));
    mote::savePng(image, picture_).check();
    std::cout << "Wrote " << std::filesystem::absolute(picture_).string() << '\n';
}
