#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cell_packer.h"
#include "support/canvas.h"
#include "support/dice.h"

using namespace test;

namespace {

glm::vec3 colorOfCell(int cell) { return glm::vec3(cell % 8 * 36, cell / 8 * 50, cell % 2 * 255) / 255.0F; }

/// 8 x 6 cells of 10 x 12 pixels, each of one colour.
Asset<Image> sheet() {
    Image image(80, 72);
    for (int n = 0; n < 80 * 72; n++)
        image.data()[n] = Image::Pixel(glm::round(colorOfCell(n / 80 / 12 * 8 + n % 80 / 10) * 255.0F), 255);
    return image;
}

glm::vec3 frameAt(Canvas& canvas, const std::string& frames, double seconds, const std::string& size = "1") {
    return canvas
        .draw(Rig(quadOf("lifetime: 4.8, size: " + size, "frames: {" + frames + "}", sheet())).play(seconds, 100).world)
        .color();
}

}  // namespace

TEST_CASE("each flipbook mode shows its frame") {
    Canvas canvas;
    CHECK_NEAR(frameAt(canvas, "grid: [8, 6], mode: fixed, frame: 19", 1), colorOfCell(19), step);
    CHECK_NEAR(frameAt(canvas, "grid: [8, 6], mode: fixed, frame: 7.9", 1), colorOfCell(7), step);
    CHECK_NEAR(frameAt(canvas, "grid: [8, 6], mode: over_life", 0.05), colorOfCell(0), step);
    CHECK_NEAR(frameAt(canvas, "grid: [8, 6], mode: over_life", 2.15), colorOfCell(21), step);
    CHECK_NEAR(frameAt(canvas, "grid: [8, 6], mode: over_life, blend: true", 4.78), colorOfCell(47), step);
    CHECK_NEAR(frameAt(canvas, "grid: [8, 6], mode: fps, fps: 30", 2.05), colorOfCell(61 - 48), step);
    CHECK_NEAR(frameAt(canvas, "grid: [8, 6], mode: fps, fps: -10, frame: 2", 0.45), colorOfCell(45), step);
    CHECK_NEAR(frameAt(canvas, "rects: [[0, 0, 10, 12], [22, 37, 5, 3]], mode: fixed, frame: 1", 1), colorOfCell(26),
               step);
}

TEST_CASE("a random frame is any of them, and stays") {
    Canvas canvas;
    const Effect effect = quadOf("size: 1", "frames: {grid: [8, 6], mode: random, blend: true}", sheet());
    std::array<int, 48> times{};
    for (std::uint32_t seed = 0; seed < 500; seed++) {
        Rig rig(effect, glm::mat4(1), {}, {.seed = seed});
        const glm::vec3 color = canvas.draw(rig.play(0.05).world).color();
        const int cell = static_cast<int>(std::lround(color.g * 255 / 50) * 8 + std::lround(color.r * 255 / 36));
        CHECK_NEAR(color, colorOfCell(cell), step);
        times.at(static_cast<std::size_t>(cell))++;
        if (seed < 5) CHECK(canvas.draw(rig.play(3).world).color() == color);
    }
    CHECK_GT(*std::min_element(times.begin(), times.end()), 0);
}

TEST_CASE("frame 7.5 of an 8 x 6 sheet blends the last cell of row one with the first of row two") {
    Canvas canvas;
    CHECK_NEAR(frameAt(canvas, "grid: [8, 6], mode: fixed, frame: 7.5, blend: true", 1),
               (colorOfCell(7) + colorOfCell(8)) / 2.0F, step);
    CHECK_NEAR(frameAt(canvas, "grid: [8, 6], mode: fps, fps: 47.25, blend: true", 1),
               glm::mix(colorOfCell(47), colorOfCell(0), 0.25F), step);
}

TEST_CASE("no neighbour in the sheet bleeds in, from far away or from near") {
    Canvas canvas;
    for (const int pixels : {2, 4, 10, 64}) {
        for (const int cell : {0, 19, 47}) {
            frameAt(canvas, fmt::format("grid: [8, 6], mode: fixed, frame: {}", cell), 0.1,
                    std::to_string(pixels / 32.0));
            for (const int corner : {32 - pixels / 2, 31 + pixels / 2})
                CHECK_NEAR(canvas.color(corner, corner), colorOfCell(cell), step);
        }
    }
}

TEST_CASE("a built-in flipbook plays by itself") {
    Canvas canvas;
    const auto picture = [&](const std::string& render) {
        return canvas.draw(Rig(quadOf("size: 2, lifetime: 6.4", render, "builtin:flame")).play(2.05, 20).world).picture;
    };
    CHECK_LE(differenceOf(picture(""), picture("frames: {grid: [8, 8], mode: fixed, frame: 20.5, blend: true}")), 1);
    CHECK_GT(differenceOf(picture(""), picture("frames: {mode: fixed}")), 50);
}

TEST_CASE("a ramp multiplies by the colour at texture alpha times particle alpha, after remapping") {
    Canvas canvas;
    const auto drawn = [&](const std::string& more) {
        return canvas
            .draw(quadOf("size: 1, lifetime: 0.2, color: [1, 0.8, 1, 0.6]",
                         "ramp: [[0, [1, 0, 0, 1]], [1, [0, 1, 0.5, 0.5]]], " + more,
                         Image(2, 2, {204, 255, 255, 170})))
            .color();
    };
    const auto expected = [](float index, glm::vec2 alphaRange = {0, 1}) {
        const glm::vec4 color =
            glm::vec4(0.8, 0.8, 1, 0.4) * glm::mix(glm::vec4(1, 0, 0, 1), glm::vec4(0, 1, 0.5, 0.5), index);
        return glm::mix(backdrop, glm::vec3(color),
                        glm::clamp((color.a - alphaRange.x) / (alphaRange.y - alphaRange.x), 0.0F, 1.0F));
    };
    CHECK_NEAR(drawn(""), expected(0.4F), step);
    CHECK_NEAR(drawn("color_remap: {low: 0.1, high: 0.5}"), expected(0.75F), step);
    CHECK_NEAR(drawn("color_remap: {low: 0.5}"), expected(0), step);
    CHECK_NEAR(drawn("color_remap: {low: 0.2, high: 0.2}"), expected(1), step);
    // Half of its life has passed.
    CHECK_NEAR(drawn("color_remap: {low: [[0, 0], [1, 0.6]], high: [[0, 1], [1, 0.4]]}"), expected(0.25F), step);
    CHECK_NEAR(drawn("alpha_remap: {low: 0.1, high: [[0, 0.2], [1, 0.6]]}"), expected(0.4F, {0.1, 0.4}), step);
    CHECK_NEAR(canvas.draw(quadOf("size: 1, alpha: 0.4", "alpha_remap: {high: 0.5}")).color(),
               glm::mix(backdrop, glm::vec3(1), 0.8F), step);
}

TEST_CASE("uv_scroll moves the texture right and up, and wraps it within its frame") {
    Image image(32, 16, {0, 0, 255, 255});
    for (int n = 0; n < 256; n++) image.at(n % 16, n / 16) = {n % 16 < 4 && n / 16 < 4 ? 255 : 0, 0, 0, 255};
    Canvas canvas;
    canvas.draw(quadOf("size: 2", "uv_scroll: [5, 2.5], frames: {grid: [2, 1], mode: fixed}", image));
    CHECK_NEAR(canvas.colorAt({0.25, -0.75}), glm::vec3(1, 0, 0), step);
    CHECK_NEAR(canvas.colorAt({-0.75, 0.75}) + canvas.colorAt({-0.25, 0}) + canvas.colorAt({0.95, 0}), glm::vec3(0),
               step);
}

TEST_CASE("dissolve eats away the texture from its lowest alpha") {
    Image steps(4, 1);
    for (int x = 0; x < 4; x++) steps.at(x, 0) = {255, 255, 255, 51 * (x + 2)};
    Canvas canvas;
    canvas.background = glm::vec3(0);
    const auto alphas = [&](const std::string& dissolve) {
        canvas.draw(quadOf("size: 2, lifetime: 0.2", "dissolve: " + dissolve, steps));
        return glm::vec2(canvas.color(2).r, canvas.color(61).r);
    };
    CHECK_NEAR(alphas("0"), glm::vec2(0.4, 1), step);
    CHECK_NEAR(alphas("[[0, 0], [1, 1]]"), glm::vec2(0, 1), step);
    CHECK_NEAR(alphas("1"), glm::vec2(0), step);
}

TEST_CASE("below min_pixels a particle keeps that size and fades, so its light stays the same wherever it is") {
    Canvas canvas;
    canvas.background = glm::vec3(0);
    for (const std::string x : {"0", "0.011", "0.02"}) {
        canvas.draw(quadOf("size: 0.05", "min_pixels: 4", "builtin:square", "offset: [" + x + ", 0, 0]"));
        CHECK_NEAR(canvas.covered().z - canvas.covered().x, 4.0 / 32, 1e-6);
        CHECK_NEAR(canvas.color().r, 1.6 * 1.6 / 16, step);
    }
    CHECK_NEAR(canvas.draw(quadOf("size: 0.5", "min_pixels: 4")).color().r, 1, step);
}

TEST_CASE("a texture that the game sets is for new particles, and only for that instance") {
    const Effect effect = emitterOf("name: a, start: {size: 0.5}, render: {texture: 'builtin:square'}");
    Rig rig(effect);
    const auto emitAt = [&](EffectHandle handle, float x) {
        rig.world.emit(handle, std::array{ParticleDef{.position = glm::vec3(x, 0, 0)}});
    };
    emitAt(rig.handle, -0.75F);
    CHECK(rig.world.setTexture(rig.handle, Image(2, 2, {255, 0, 0, 255})));
    emitAt(rig.handle, -0.25F);
    CHECK(rig.world.setTexture(rig.handle, Image(2, 2, {0, 255, 0, 255}), "a"));
    CHECK_FALSE(rig.world.setTexture(rig.handle, "builtin:dot", "b"));
    emitAt(rig.handle, 0.25F);
    emitAt(rig.world.spawn(effect), 0.75F);
    Canvas canvas;
    rig.world.reconfigure(rig.handle, effect);
    canvas.draw(rig.play(0.1).world);
    CHECK_EQ(canvas.stats.drawCalls, 1);
    CHECK_NEAR(canvas.color(8), glm::vec3(1), step);
    CHECK_NEAR(canvas.color(24), glm::vec3(1, 0, 0), step);
    CHECK_NEAR(canvas.color(40), glm::vec3(0, 1, 0), step);
    CHECK_NEAR(canvas.color(56), glm::vec3(1), step);

    rig.world.destroy(rig.handle);
    emitAt(rig.world.spawn(effect), 0.25F);
    CHECK_NEAR(canvas.draw(rig.world).color(40), glm::vec3(1), step);
}

TEST_CASE("the atlas reads a file once, and ahead on request") {
    const TempFolder folder;
    savePng(Image(8, 8, {0, 255, 0, 255}), folder / "green.png").check();
    Canvas canvas;
    canvas.renderer.preload(quadWith(folder / "green.png"));
    std::filesystem::remove(folder / "green.png");
    CHECK_NEAR(canvas.draw(quadWith(folder / "green.png", "size: 1")).color(), glm::vec3(0, 1, 0), step);
    CHECK(canvas.warnings.empty());
}

TEST_CASE("a full atlas warns and draws white, and has room again once an image from memory is let go") {
    Canvas canvas({.atlasMegabytes = 2});
    const auto quad = [] { return quadOf("size: 1", "", Image(512, 512, {0, 255, 0, 255})); };
    std::optional<Effect> first = quad();
    const Effect second = quad();
    CHECK_NEAR(canvas.draw(*first).color(), glm::vec3(0, 1, 0), step);
    for (int twice = 0; twice < 2; twice++) CHECK_NEAR(canvas.draw(second).color(), glm::vec3(1), step);
    REQUIRE_EQ(canvas.warnings.size(), 1);
    checkContains(canvas.warnings[0].message, "atlas is full");
    first.reset();
    for (int again = 0; again < 6; again++) {
        CHECK_NEAR(canvas.draw(quad()).color(), glm::vec3(0, 1, 0), step);
        canvas.draw(second);  // The list lets go of the last one.
    }
    CHECK_EQ(canvas.warnings.size(), 1);
}

TEST_CASE("the atlas takes a sheet of 4096 pixels, and refuses frames that are too large or outside their image") {
    Canvas canvas;
    CHECK_NEAR(canvas.draw(quadOf("size: 1", "frames: {grid: [4, 4]}", Image(4096, 4096, {0, 255, 0, 255}))).color(),
               glm::vec3(0, 1, 0), step);
    const Image::Pixel red(255, 0, 0, 255);
    for (const Effect& effect : {quadOf("size: 1", "", Image(4097, 1, red)), quadOf("size: 1", "", Image()),
                                 quadOf("size: 1", "frames: {grid: [9, 1]}", Image(8, 8, red)),
                                 quadOf("size: 1", "frames: {rects: [[4, 0, 5, 8]]}", Image(8, 8, red))})
        CHECK_NEAR(canvas.draw(effect).color(), glm::vec3(1), step);
    CHECK_EQ(canvas.warnings.size(), 4);
}

TEST_CASE("under min_pixels an opaque particle stays, and one just outside the view reaches in") {
    Canvas canvas;
    CHECK_NEAR(canvas.draw(quadOf("size: 0.01", "min_pixels: 16, blend: opaque")).covered(),
               glm::vec4(-0.25, -0.25, 0.25, 0.25), 1e-6);
    CHECK_NEAR(
        canvas.draw(quadOf("size: 0.01", "min_pixels: 16, blend: opaque", "builtin:square", "offset: [1.125, 0, 0]"))
            .covered()
            .x,
        0.875, 1e-6);
    const Effect beside =
        quadOf("size: 0.01", "min_pixels: 16, blend: opaque", "builtin:square", "offset: [3.2476, 0, 0]");
    CHECK_NEAR(canvas.draw(beside, viewFrom({0, 0, 5})).covered().x, 0.875, 1e-6);
}

TEST_CASE("a full atlas makes room by letting go of what has long been unused") {
    Canvas canvas({.atlasMegabytes = 2});
    const Asset<Image> green = Image(512, 512, {0, 255, 0, 255});
    canvas.draw(quadOf("size: 1", "", green));
    Rig speck(quadOf("size: 0.01", ""));
    speck.play(0.1);
    for (int frame = 0; frame < 700; frame++) canvas.renderer.draw(speck.world, frontView());
    CHECK_NEAR(canvas.draw(quadOf("size: 1", "frames: {grid: [2, 2]}", green)).color(), glm::vec3(0, 1, 0), step);
    CHECK(canvas.warnings.empty());
}

TEST_CASE("a long, thin image takes about its own area of the atlas") {
    for (const glm::ivec2 size : {glm::ivec2(4096, 16), glm::ivec2(16, 4096)}) {
        // Forty of them are 13 MB with their smaller levels.
        Canvas canvas({.atlasMegabytes = 16});
        std::vector<Effect> effects;
        for (int i = 0; i < 40; i++) {
            effects.push_back(quadOf("size: 1", "", Image(size.x, size.y, Image::Pixel(i * 6, 0, 255, 255))));
            canvas.renderer.preload(effects.back());
        }
        for (std::size_t i = 0; i < effects.size(); i++)
            CHECK_NEAR(canvas.draw(effects[i]).color(), glm::vec3(static_cast<double>(i) * 6 / 255, 0, 1), step);
        CHECK(canvas.warnings.empty());
    }
}

TEST_CASE("the atlas's cells never overlap, and from the tallest down they fill its pages") {
    Dice dice(3);
    std::vector<glm::ivec2> cells(3000);
    for (glm::ivec2& cell : cells) cell = {1 << dice.below(7), 1 << dice.below(6)};
    for (const bool isSorted : {false, true}) {
        if (isSorted)
            std::ranges::sort(cells, std::greater{}, [](glm::ivec2 cell) { return std::pair(cell.y, cell.x); });
        detail::CellPacker packer({64, 32});
        std::set<std::array<int, 3>> taken;
        std::size_t area = 0;
        for (const glm::ivec2 cell : cells) {
            const detail::CellPacker::Place place = packer.place(cell).value();
            CHECK(place.corner % cell == glm::ivec2(0));
            CHECK((place.corner.x < 64 && place.corner.y < 32));
            for (int n = 0; n < cell.x * cell.y; n++, area++)
                taken.insert({place.page, place.corner.x + n % cell.x, place.corner.y + n / cell.x});
        }
        CHECK_EQ(taken.size(), area);
        if (isSorted) CHECK_LE(packer.pagesInUse(), area / (64 * 32) + 3);
        CHECK_FALSE(packer.place({128, 1}));
    }
}

TEST_CASE("the faint rim of a bright built-in texture has no steps") {
    Canvas canvas;
    canvas.background = glm::vec3(0);
    // The view shows the outer sixteenth of the dot's radius, where its alpha is below 4 / 255.
    for (const std::string blend : {"additive", "one_one", "premultiplied", "alpha"}) {
        canvas.draw(quadOf("size: 64", "intensity: 60, blend: " + blend, "builtin:dot", "offset: [-31, 0, 0]"));
        for (int x = 0; x < 52; x++) {
            const double radius = (30 + (x + 0.5) / 32) / 32;
            CHECK_NEAR(canvas.color(x).r, 60 * std::pow(1 - radius * radius, 2), 0.025);
        }
    }
    // Along a row beside its rays, the star only rises towards the diagonal, and never by a whole step of its alpha.
    canvas.draw(quadOf("size: 16", "intensity: 30, blend: additive", "builtin:star", "offset: [5.5, 2.4, 0]"));
    CHECK_GT(canvas.color(side - 1).r, 0.3);
    for (int x = 1; x < side; x++) CHECK_NEAR(canvas.color(x).r - canvas.color(x - 1).r, 0.008, 0.012);
}
