#pragma once

#include <GL/glew.h>
#include <mote/image.h>

#include <glm/glm.hpp>
#include <map>
#include <string_view>
#include <vector>

/// The game's own renderer, which knows nothing of Mote: sprites on a small screen that is scaled up to the window.
class SpriteScreen {
public:
    static constexpr glm::ivec2 size{320, 180};

    /// Rows of letters. Each letter of `palette` is a colour, and any other is see-through.
    using Sprite = std::vector<std::string_view>;
    std::map<char, std::uint32_t> palette;

    SpriteScreen() {
        glGenRenderbuffers(1, &pixels_);
        glBindRenderbuffer(GL_RENDERBUFFER, pixels_);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.x, size.y);
        glGenFramebuffers(1, &framebuffer_);
        begin();
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels_);
    }

    void begin() const {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glViewport(0, 0, size.x, size.y);
    }

    /// Fills a rectangle, whose `corner` counts from the top left of the screen.
    static void fill(glm::ivec2 corner, glm::ivec2 extent, std::uint32_t color) {
        const glm::vec3 parts = glm::vec3(color >> 16U, color >> 8U & 255U, color & 255U) / 255.0F;
        glEnable(GL_SCISSOR_TEST);
        glScissor(corner.x, size.y - corner.y - extent.y, extent.x, extent.y);
        glClearColor(parts.r, parts.g, parts.b, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        glDisable(GL_SCISSOR_TEST);
    }

    /// Each letter is two pixels wide, and `feet` is the middle of the bottom edge.
    void draw(const Sprite& sprite, glm::ivec2 feet) const {
        glm::ivec2 row = feet - glm::ivec2(sprite.front().size(), 2 * sprite.size());
        for (const std::string_view letters : sprite) {
            for (std::size_t first = 0, end = 0; first < letters.size(); first = end) {
                end = std::min(letters.find_first_not_of(letters[first], first), letters.size());
                if (const auto color = palette.find(letters[first]); color != palette.end())
                    fill(row + glm::ivec2(2 * first, 0), {2 * (end - first), 2}, color->second);
            }
            row.y += 2;
        }
    }

    void show(glm::ivec2 window) const {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
        glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, window.x, window.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }

    [[nodiscard]] mote::Image picture(int zoom) const {
        mote::Image own(size.x, size.y);
        begin();
        glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, own.data());
        mote::Image large(size.x * zoom, size.y * zoom);
        for (int y = 0; y < large.height(); y++) {
            for (int x = 0; x < large.width(); x++) large.at(x, y) = own.at(x / zoom, size.y - 1 - y / zoom);
        }
        return large;
    }

private:
    GLuint pixels_ = 0;
    GLuint framebuffer_ = 0;
};
