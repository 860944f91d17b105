#include "support/canvas.h"

using namespace test;

TEST_CASE("two emitters that interleave in depth blend particle by particle, from both sides, in one call") {
    const TempFolder folder;
    savePng(Image(8, 8, {128, 255, 255, 255}), folder / "tinted.png").check();
    Rig rig(effectOf(
        "{name: paint, render: {texture: 'builtin:square'}}, {name: light, render: {blend: additive, texture: '" +
        (folder / "tinted.png").string() + "'}}"));
    const std::array<Color, 6> colors{{{1, 0, 0, 0.6F},
                                       {0.4F, 0.2F, 0, 0.6F},
                                       {0, 1, 0, 0.4F},
                                       {0, 0, 1, 0.2F},
                                       {0, 0, 0, 0.6F},
                                       {1, 0, 0.2F, 0.4F}}};
    for (const std::size_t i : {4U, 1U, 0U, 5U, 2U, 3U}) {
        rig.world.emit(rig.handle,
                       std::array{ParticleDef{.position = glm::vec3(0, 0, i), .size = 3, .color = colors[i]}},
                       i % 2 == 0 ? "paint" : "light");
    }
    Canvas canvas;
    std::vector<glm::vec3> results;
    for (const bool fromFront : {true, false}) {
        glm::vec3 expected = backdrop;
        for (std::size_t n = 0; n < colors.size(); n++) {
            const std::size_t i = fromFront ? n : colors.size() - 1 - n;
            const glm::vec3 source =
                glm::vec3(colors[i].r * (i % 2 == 0 ? 1 : 128 / 255.0F), colors[i].g, colors[i].b) * colors[i].a;
            expected = source + expected * (i % 2 == 0 ? 1 - colors[i].a : 1);
        }
        for (const View& view : {viewFrom({0, 0, fromFront ? 12 : -7}), flatViewFrom({0, 0, fromFront ? 12 : -7})}) {
            canvas.clear();
            const DrawStats stats = canvas.renderer.draw(rig.world, view);
            canvas.picture = canvas.target.read();
            CHECK((stats.drawCalls == 1 && stats.particles == 6));
            CHECK_NEAR(canvas.color(), expected, 2 * step);
        }
        results.push_back(expected);
    }
    CHECK_GT(glm::distance(results[0], results[1]), 0.2);
}

TEST_CASE("a texture stands upright and turns counter-clockwise") {
    const TempFolder folder;
    Image corners(30, 20, {0, 0, 0, 255});
    for (int i = 0; i < 150; i++) corners.at(i % 15, i / 15) = {255, 0, 0, 255};
    savePng(corners, folder / "corner.png").check();
    Canvas canvas;
    CHECK_NEAR(canvas.draw(quadWith(folder / "corner.png")).color(8, 8), glm::vec3(1, 0, 0), step);
    CHECK_NEAR(canvas.color(8, 56) + canvas.color(56, 8), glm::vec3(0), step);
    CHECK_NEAR(canvas.draw(quadWith(folder / "corner.png", "size: 2, rotation: 90")).color(8, 56), glm::vec3(1, 0, 0),
               step);
}

TEST_CASE("no neighbour in the atlas bleeds in, at any distance or after it has grown") {
    const TempFolder folder;
    Canvas canvas;
    for (const int size : {100, 128, 1500}) {
        const Image::Pixel color(size == 100 ? 255 : 0, size == 128 ? 255 : 0, size == 1500 ? 255 : 0, 255);
        savePng(Image(size, size / 3, color), folder / (std::to_string(size) + ".png")).check();
        canvas.draw(quadWith(folder / (std::to_string(size) + ".png")));
    }
    for (const int pixels : {2, 6, 64}) {
        canvas.draw(quadWith(folder / "128.png", "size: " + std::to_string(pixels / 32.0)));
        for (const int corner : {32 - pixels / 2, 31 + pixels / 2})
            CHECK_NEAR(canvas.color(corner, corner), glm::vec3(0, 1, 0), step);
    }
}

TEST_CASE("a missing or damaged texture warns once and draws white") {
    const TempFolder folder;
    Canvas canvas;
    for (const auto& path : {folder / "gone.png", folder / "gone.png", folder.write("junk.png", "no picture")})
        CHECK_NEAR(canvas.draw(quadWith(path)).color(1, 1), glm::vec3(1), step);
    CHECK_EQ(canvas.warnings.size(), 2);
}

TEST_CASE("the host's state is left as it was, and doesn't spoil the picture") {
    Canvas canvas;
    canvas.clear();
    const gl::Texture hostTexture(canvas.context);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D_ARRAY, hostTexture);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    glBlendFunc(GL_DST_COLOR, GL_ZERO);
    glBlendEquation(GL_FUNC_SUBTRACT);
    glDepthFunc(GL_NEVER);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 900);
    const auto state = [] {
        std::vector<GLint> values;
        for (const int name :
             {GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D_ARRAY, GL_TEXTURE_BINDING_BUFFER, GL_CULL_FACE, GL_BLEND,
              GL_DEPTH_TEST, GL_BLEND_DST_RGB, GL_BLEND_EQUATION_RGB, GL_DEPTH_FUNC, GL_DEPTH_WRITEMASK,
              GL_UNPACK_SKIP_ROWS, GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING}) {
            glGetIntegerv(static_cast<GLenum>(name), &values.emplace_back());
        }
        return values;
    };
    const std::vector<GLint> before = state();
    CHECK_NEAR(canvas.draw(quadWith("builtin:square")).color(), glm::vec3(1), step);
    CHECK(state() == before);
    glDisable(GL_CULL_FACE);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
}
