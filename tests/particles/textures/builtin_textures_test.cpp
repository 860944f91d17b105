#include "builtin_textures.h"

#include <mote/texture.h>

#include <algorithm>
#include <vector>

#include "support/support.h"

using namespace test;

namespace {

constexpr std::array<std::string_view, 3> tilingTextures{"noise", "cells", "fibres"};

Image builtin(std::string_view name) {
    const Result<Image> image = loadTexture("builtin:" + std::string(name));
    REQUIRE(image);
    return image.value();
}

/// In playing order. A still has one.
std::vector<Image> framesOf(std::string_view name) {
    const Image sheet = builtin(name);
    const glm::ivec2 grid = detail::builtinTextureGrid(name);
    REQUIRE_EQ(sheet.width() % grid.x, 0);
    REQUIRE_EQ(sheet.height() % grid.y, 0);
    std::vector<Image> frames;
    for (int cell = 0; cell < grid.x * grid.y; cell++) {
        Image& frame = frames.emplace_back(sheet.width() / grid.x, sheet.height() / grid.y);
        for (int y = 0; y < frame.height(); y++) {
            for (int x = 0; x < frame.width(); x++) {
                frame.at(x, y) = sheet.at(cell % grid.x * frame.width() + x, cell / grid.x * frame.height() + y);
            }
        }
    }
    return frames;
}

/// The mean of `valueAt(x, y)` over the pixels.
template <class ValueAt>
double meanOver(const Image& image, const ValueAt& valueAt) {
    double sum = 0;
    for (int y = 0; y < image.height(); y++) {
        for (int x = 0; x < image.width(); x++) sum += valueAt(x, y);
    }
    return sum / (image.width() * image.height());
}

double coverage(const Image& image) {
    return meanOver(image, [&](int x, int y) { return image.at(x, y).a; });
}

/// Of alpha, with `later` moved down by `rise` pixels.
double difference(const Image& earlier, const Image& later, int rise = 0) {
    return meanOver(earlier, [&](int x, int y) {
        return std::abs(earlier.at(x, y).a - later.at(x, std::clamp(y - rise, 0, later.height() - 1)).a);
    });
}

/// The greatest alpha on the outline that is `inset` pixels from the edge.
int alphaAround(const Image& image, int inset, bool withSides) {
    int most = 0;
    for (int x = 0; x < image.width(); x++) {
        most = std::max<int>({most, image.at(x, inset).a, image.at(x, image.height() - 1 - inset).a});
    }
    for (int y = 0; withSides && y < image.height(); y++) {
        most = std::max<int>({most, image.at(inset, y).a, image.at(image.width() - 1 - inset, y).a});
    }
    return most;
}

}  // namespace

TEST_CASE("built-in textures fade out towards the edges of their frames, and never to black") {
    for (const std::string_view name : detail::builtinTextureNames()) {
        if (name == "square" || std::ranges::count(tilingTextures, name) > 0) continue;
        INFO(std::string(name));
        const bool isStrip = name == "band" || name == "lightning";
        // Pixel art has hard edges, and starts and ends with a few pixels.
        const bool isPixelArt = name.starts_with("pixel_");
        for (const Image& frame : framesOf(name)) {
            CHECK_EQ(alphaAround(frame, 0, !isStrip), 0);
            if (!isPixelArt) CHECK_LE(alphaAround(frame, 1, !isStrip), 4);
            CHECK_GT(coverage(frame), isPixelArt ? 0 : 5);
            CHECK_EQ(meanOver(frame, [&](int x, int y) { return frame.at(x, y).r < 100; }), 0);
        }
    }
}

TEST_CASE("built-in noises tile both ways, and the lightning along its length") {
    const auto checkSeam = [](const Image& image, glm::ivec2 way) {
        // The mean difference across each line of pixels. The last is the seam.
        std::vector<double> steps;
        const glm::ivec2 size(image.width(), image.height());
        for (int line = 0; line < (way.x == 1 ? size.x : size.y); line++) {
            double& sum = steps.emplace_back(0);
            for (int i = 0; i < (way.x == 1 ? size.y : size.x); i++) {
                const glm::ivec2 here = way * line + (1 - way) * i;
                const glm::ivec2 next = (here + way) % size;
                sum += std::abs(image.at(here.x, here.y).a - image.at(next.x, next.y).a);
            }
        }
        CHECK_LE(steps.back(), *std::max_element(steps.begin(), steps.end() - 1));
    };
    for (const std::string_view name : tilingTextures) {
        INFO(std::string(name));
        CHECK_NEAR(coverage(builtin(name)), 128, 64);
        checkSeam(builtin(name), {1, 0});
        checkSeam(builtin(name), {0, 1});
    }
    checkSeam(builtin("lightning"), {1, 0});
}

TEST_CASE("built-in flipbooks move in small steps and loop") {
    for (const std::string name : {"smoke", "flame"}) {
        INFO(name);
        const std::vector<Image> frames = framesOf(name);
        REQUIRE_EQ(frames.size(), 64);
        std::vector<double> steps;
        for (std::size_t i = 1; i < frames.size(); i++) steps.push_back(difference(frames[i - 1], frames[i]));
        const auto [least, most] = std::minmax_element(steps.begin(), steps.end());
        CHECK_GT(*least, 0.5);
        CHECK_LE(difference(frames.back(), frames.front()), *most);
        CHECK_GT(difference(frames[0], frames[32]), *most);
    }
}

TEST_CASE("the built-in flame rises") {
    const std::vector<Image> frames = framesOf("flame");
    for (std::size_t i = 1; i < frames.size(); i++) {
        CHECK_LT(difference(frames[i - 1], frames[i], 2), difference(frames[i - 1], frames[i], -2));
    }
}

TEST_CASE("the built-in smoke keeps its size and is lit from the top") {
    const std::vector<Image> frames = framesOf("smoke");
    for (const Image& frame : frames) {
        CHECK_NEAR(coverage(frame) / coverage(frames[0]), 1, 0.15);
        const auto greyOfHalf = [&frame](bool top) {
            const auto weight = [&](int x, int y) { return (y < frame.height() / 2) == top ? frame.at(x, y).a : 0; };
            return meanOver(frame, [&](int x, int y) { return weight(x, y) * frame.at(x, y).r; }) /
                   meanOver(frame, weight);
        };
        CHECK_GT(greyOfHalf(true), greyOfHalf(false) + 10);
    }
}

TEST_CASE("the built-in band is the same all along, and opaque in the middle") {
    const Image band = builtin("band");
    CHECK_EQ(meanOver(band, [&](int x, int y) { return band.at(x, y) != band.at(0, y); }), 0);
    CHECK_EQ(band.at(0, band.height() / 2).a, 255);
}

TEST_CASE("the built-in streak has its head at the top") {
    const Image streak = builtin("streak");
    const int middle = streak.width() / 2;
    CHECK_GT(streak.at(middle, streak.height() / 4).a, 2 * streak.at(middle, streak.height() * 3 / 4).a);
}

TEST_CASE("a built-in texture is the same every time") { CHECK(builtin("smoke") == builtin("smoke")); }

TEST_CASE("only built-in flipbooks have a grid, however their names are written") {
    CHECK(detail::builtinTextureGrid("Smoke") == glm::ivec2(8, 8));
    CHECK(detail::builtinTextureGrid("FLAME") == glm::ivec2(8, 8));
    for (const char* name : {"dot", "fog", "", "a name that is longer than any"}) {
        CHECK(detail::builtinTextureGrid(name) == glm::ivec2(1, 1));
    }
}

TEST_CASE("an unknown built-in texture is an error that suggests the nearest name") {
    const Result<Image> image = loadTexture("builtin:smoek");
    REQUIRE(!image);
    checkContains(image.diagnostics().front().message, "did you mean 'smoke'");
}
