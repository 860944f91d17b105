#pragma once

#include <glm/mat4x4.hpp>
#include <string>

struct SDL_Window;

/// A very small engine that knows nothing of particles. It draws into a float target with a depth buffer.
class Host {
public:
    /// With a file name in `picture`, or without a display, the host plays for a while and writes its last frame.
    explicit Host(const char* picture);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host();

    double time = 0;
    double seconds = 0;  ///< The time since the previous frame.

    [[nodiscard]] float aspect() const { return static_cast<float>(size_.x) / static_cast<float>(size_.y); }

    /// False when it is time to end.
    bool beginFrame();
    void drawPosts(const glm::mat4& toClip) const;
    void endFrame();

private:
    void writePicture() const;

    glm::ivec2 size_{1280, 720};
    std::string picture_;
    SDL_Window* window_ = nullptr;
    void* context_ = nullptr;
    unsigned framebuffer_ = 0;
    unsigned posts_ = 0;
    unsigned toneMapping_ = 0;
};
