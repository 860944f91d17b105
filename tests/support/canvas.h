#pragma once

#include <mote/particle_renderer.h>

#include "context.h"
#include "gl_target.h"
#include "support.h"

namespace test {

inline constexpr int side = 64;
inline constexpr glm::vec3 backdrop(0.2F, 0.4F, 0.6F);
/// One step of eight bits in each of three channels.
inline constexpr double step = 1.8 / 255;

/// Shows -1 to 1 each way, so that a metre is 32 pixels.
inline View frontView() { return flatViewFrom({0, 0, 5}); }

/// A renderer and a small picture. Each draw checks that OpenGL has no error.
struct Canvas {
    /// What the renderer says goes to `warnings`. Only `picture` and `stats` suit another number of `pixels`.
    explicit Canvas(RendererSettings settings = {}, GLenum format = GL_RGBA8, int samples = 1, int pixels = side);

    /// To `background`, with nothing solid.
    void clear() const;
    /// On top of what is there.
    Canvas& add(const World& world, const View& view = frontView(), const DrawOptions& options = {});
    Canvas& draw(const World& world, const View& view = frontView(), const DrawOptions& options = {});
    /// As it is after 0.1 s.
    Canvas& draw(const Effect& effect, const View& view = frontView(), const DrawOptions& options = {});

    /// From the top left.
    [[nodiscard]] glm::vec3 color(int x = side / 2, int y = side / 2) const {
        return glm::vec3(picture.at(x, y)) / 255.0F;
    }
    /// Of the pixel that holds this point of the front view.
    [[nodiscard]] glm::vec3 colorAt(glm::vec2 point) const;
    /// The left, bottom, right and top of all that differs from the background, in the front view's metres.
    [[nodiscard]] glm::vec4 covered() const;

    const bool hasContext = (needContext(), true);
    gl::Context context;
    glm::vec3 background = backdrop;
    std::vector<Diagnostic> warnings;
    ParticleRenderer renderer;
    gl::Target target;
    gl::Target resolved;
    DrawStats stats;
    Image picture;
};

/// The most that any channel of any pixel differs by.
int differenceOf(const Image& a, const Image& b);

/// How many differ by more than two steps in red, green or blue.
int pixelsUnlike(const Image& a, const Image& b);
/// Checks that neither is blank. Rounding may move a hard edge across a pixel's middle, which two pixels are allowed.
void checkAlike(const Image& a, const Image& b);

/// Something of everything that a renderer keeps on the card.
Effect busyEffect();

/// One particle as `oneParticle` makes it, with these keys in its `render`, and this texture.
Effect quadOf(const std::string& start, const std::string& render, const Asset<Image>& texture = "builtin:square",
              const std::string& more = "");

inline Effect quadWith(const std::filesystem::path& texture, const std::string& start = "size: 2") {
    return quadOf(start, "", texture.string());
}

}  // namespace test
