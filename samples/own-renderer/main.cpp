// Mote::particles alone, as an engine on Vulkan or Direct3D would use it: no OpenGL and no SDL. Where that engine would
// upload the sorted billboards and draw them instanced, this one paints them into a picture, pixel by pixel.
#include <mote/draw_list.h>
#include <mote/effect_file.h>
#include <mote/texture.h>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/packing.hpp>
#include <iostream>
#include <map>

#include "sample_files.h"

namespace {

constexpr glm::ivec2 size(960, 540);

class Painter {
public:
    /// Paints a quad that faces the camera, with alpha or additive blending. docs/drawing.md has the other kinds.
    void paint(const mote::DrawList& list, const mote::Billboard& quad) {
        const mote::Look& look = list.looks()[quad.look];
        const mote::Style& style = list.styles()[look.style];
        const mote::Image& texture = textureOf(style);
        const glm::ivec2 cell = glm::ivec2(texture.width(), texture.height()) / style.grid;
        const auto frame = static_cast<int>(look.frame);
        const glm::ivec2 corner = cell * glm::ivec2(frame % style.grid.x, frame / style.grid.x);

        const glm::vec4 clip = list.view().projection * list.view().view * glm::vec4(quad.position, 1);
        const glm::vec2 middle = (glm::vec2(clip.x, -clip.y) / clip.w + 1.0F) / 2.0F * glm::vec2(size);
        const glm::vec2 extent = quad.size * list.view().projection[1][1] / clip.w * (size.y / 2.0F);
        const glm::vec2 right(std::cos(glm::radians(quad.rotation)), -std::sin(glm::radians(quad.rotation)));
        const glm::ivec2 low = glm::max(glm::ivec2(middle - glm::length(extent) / 2), 0);
        const glm::ivec2 high = glm::min(glm::ivec2(middle + glm::length(extent) / 2 + 1.0F), size);
        for (int y = low.y; y < high.y; y++) {
            for (int x = low.x; x < high.x; x++) {
                const glm::vec2 away = glm::vec2(x, y) + 0.5F - middle;
                const glm::vec2 uv =
                    glm::vec2(glm::dot(away, right), right.x * away.y - right.y * away.x) / extent + 0.5F;
                if (!(uv.x >= 0 && uv.x < 1 && uv.y >= 0 && uv.y < 1)) continue;
                const glm::ivec2 texel = corner + glm::ivec2(uv * glm::vec2(cell));
                const glm::vec4 color =
                    glm::vec4(texture.at(texel.x, texel.y)) / 255.0F * glm::unpackUnorm4x8(quad.color);
                const float kept = style.render->blendMode() == mote::Blend::Additive ? 1 : 1 - color.a;
                glm::vec3& pixel = pixels_[static_cast<std::size_t>(y) * size.x + static_cast<std::size_t>(x)];
                pixel = glm::vec3(color) * style.render->intensity * color.a + pixel * kept;
            }
        }
    }

    [[nodiscard]] mote::Image picture() const {
        mote::Image image(size.x, size.y);
        for (std::size_t i = 0; i < pixels_.size(); i++)
            image.pixels()[i] = glm::vec4(glm::min(pixels_[i], 1.0F), 1) * 255.0F;
        return image;
    }

private:
    const mote::Image& textureOf(const mote::Style& style) {
        const auto [entry, isNew] = textures_.try_emplace(style.texture->path);
        if (isNew) entry->second = mote::loadTexture(*style.texture).value();
        return entry->second;
    }

    std::map<std::string, mote::Image> textures_;
    std::vector<glm::vec3> pixels_{std::size_t{size.x} * size.y, glm::vec3(0.05F, 0.06F, 0.09F)};
};

}  // namespace

int main(int argc, char** argv) {
    try {
        mote::World world;
        sample::findData(argv[0]);
        world.spawn(mote::loadEffect(sample::pathOf("samples/own-renderer/geyser.effect.yaml")).value());
        for (int frame = 0; frame < 240; frame++) world.update(1.0 / 60);

        mote::DrawList list;
        list.build(world, {glm::lookAt(glm::vec3(0, 2, 6), glm::vec3(0, 1.9F, 0), glm::vec3(0, 1, 0)),
                           glm::perspective(glm::radians(42.0F), float{size.x} / size.y, 0.1F, 100.0F)});
        Painter painter;
        for (const mote::Batch& batch : list.batches()) {
            if (batch.geometry != mote::Batch::Geometry::Quads) continue;
            for (const mote::Billboard& quad : list.billboards().subspan(batch.first, batch.count))
                painter.paint(list, quad);
        }

        const std::filesystem::path path = std::filesystem::absolute(argc == 3 ? argv[2] : "own-renderer.png");
        mote::savePng(painter.picture(), path).check();
        std::cout << "Wrote " << path.string() << '\n';
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
