#include <gif_lib.h>

#include "support/command.h"

using namespace test;

namespace {

/// A red square that crosses the picture from x = -1 at one metre a second.
const std::string traveller =
    "offset: [-1, 0, 0]\nemission: {bursts: [{count: 1}]}\nstart: {lifetime: 9, size: 0.2, velocity: [1, 0, 0], color: "
    "'#f00'}\nrender: {texture: 'builtin:square'}";
/// Sees 2 m each way at z = 0, with 40 pixels.
const std::string camera = " --size 40x40 --eye 0,0,4.828427 --target 0,0,0 ";

struct Bakery {
    explicit Bakery(const std::string& emitter) : file(folder.write("a.emitter.yaml", emitter).string()) {}

    [[nodiscard]] Outcome bake(const std::string& output, const std::string& options) const {
        return run(fmt::format("render {} -o {} {}", file, (folder / output).string(), options));
    }
    [[nodiscard]] Image picture(const std::string& options) const {
        const Outcome outcome = bake("a.png", options);
        REQUIRE_MESSAGE(outcome.status == 0, outcome.errors);
        return loadImage(folder / "a.png").value();
    }

    TempFolder folder;
    std::string file;
};

Image cellOf(const Image& sheet, int index, int side) {
    Image cell(side, side);
    const int columns = sheet.width() / side;
    for (int n = 0; n < side * side; n++)
        cell.data()[n] = sheet.at(index % columns * side + n % side, index / columns * side + n / side);
    return cell;
}

double changeBetween(const Image& a, const Image& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels().size(); i++) sum += std::abs(a.pixels()[i].r - b.pixels()[i].r);
    return sum;
}

}  // namespace

TEST_CASE("--frames writes a sequence whose last picture is the still, and the same frames as a sheet") {
    const Bakery bakery(traveller);
    const Outcome outcome = bakery.bake("f.png", camera + "--plain --frames 6 --start 0.5 --time 1.7");
    CHECK_EQ(outcome.status, 0);
    checkContains(outcome.errors, "[################################] 6 of 6 frames");
    const Image sheet =
        bakery.picture(camera + "--plain --frames 6 --start 0.5 --time 1.7 --sheet --background '#000'");
    CHECK((sheet.width() == 120 && sheet.height() == 80));
    for (int i = 0; i < 6; i++) {
        const Image frame = loadImage(bakery.folder / fmt::format("f_{:04}.png", i)).value();
        CHECK(frame.at(17 + 2 * i, 20) == Image::Pixel(255, 0, 0, 255));
        CHECK(frame.at(19 + 2 * i, 20) == Image::Pixel(0, 0, 0, 255));
        CHECK(cellOf(sheet, i, 40) == frame);
    }
    CHECK(bakery.picture(camera + "--plain --time 1.7") == cellOf(sheet, 5, 40));
    CHECK_EQ(bakery.picture(camera + "--frames 6 --sheet --columns 4").width(), 160);
}

TEST_CASE("a sheet has straight alpha, and added light gets the alpha that carries it") {
    const auto middleOf = [](const std::string& blend, const std::string& options) {
        const Image sheet = Bakery(
                                "emission: {bursts: [{count: 1}]}\nstart: {lifetime: 9, size: 1, color: "
                                "'#cc660066'}\nrender: {texture: 'builtin:square', blend: " +
                                blend + "}")
                                .picture(camera + "--frames 1 --sheet " + options);
        CHECK_EQ(sheet.at(2, 2).a, 0);
        return glm::vec4(sheet.at(20, 20));
    };
    CHECK_NEAR(middleOf("alpha", "--plain"), glm::vec4(204, 102, 0, 102), 2.5);
    CHECK_NEAR(middleOf("alpha", ""), glm::vec4(204, 102, 0, 102), 2.5);
    CHECK_NEAR(middleOf("additive", "--plain"), glm::vec4(255, 127.5, 0, 0.8 * 102), 2.5);
    const glm::vec4 glow = middleOf("additive", "");
    CHECK_NEAR(glow.a, 0.604 * 102, 1);
    CHECK_GT(glow.r, 225);
}

TEST_CASE("with --loop the last frame runs into the first, with short lives and with endless ones") {
    for (const std::string lifetime : {"[1, 3]", "forever"}) {
        INFO(lifetime);
        const Bakery bakery(
            "prewarm: 3\nemission: {rate: 25}\nshape: {type: sphere, plane: xy}\nstart: {size: 0.7, speed: 0.6, alpha: "
            "0.4, lifetime: " +
            lifetime + "}\naffectors: [{type: fade_over_life, value: [[0, 0.9], [0.5, 1], [1, 0]]}]");
        const auto seamOverStep = [&](const std::string& loop) {
            const Image sheet = bakery.picture(
                fmt::format("{}--plain --background '#000' --frames 25 --time 1 --sheet {}", camera, loop));
            double steps = 0;
            for (int i = 1; i < 25; i++)
                steps = std::max(steps, changeBetween(cellOf(sheet, i - 1, 40), cellOf(sheet, i, 40)));
            CHECK_GT(steps, 500);
            return changeBetween(cellOf(sheet, 24, 40), cellOf(sheet, 0, 40)) / steps;
        };
        CHECK_LT(seamOverStep("--loop"), 1.2);
        CHECK_GT(seamOverStep(""), 4);
    }
}

TEST_CASE("a loop of a one-shot shows it at each of its ages, with no ghosts") {
    const Image sheet = Bakery(traveller).picture(camera + "--plain --frames 2 --time 1 --sheet --loop");
    for (const int x : {15, 25, 35}) CHECK(sheet.at(x, 20) == Image::Pixel(255, 0, 0, 255));
    for (const int x : {10, 20, 30}) CHECK((sheet.at(x, 20).a == 0 && sheet.at(40 + x + 10 - 1, 20).a == 255));
}

TEST_CASE("a GIF has every frame, plays in real time, and repeats") {
    const Bakery bakery(traveller);
    REQUIRE_EQ(bakery.bake("a.gif", camera + "--plain --frames 3 --time 1 --background '#123456'").status, 0);
    const auto close = [](GifFileType* gif) { DGifCloseFile(gif, nullptr); };
    const std::unique_ptr<GifFileType, decltype(close)> gif(
        DGifOpenFileName((bakery.folder / "a.gif").string().c_str(), nullptr));
    REQUIRE((gif && DGifSlurp(gif.get()) == GIF_OK && gif->ImageCount == 3));
    checkContains(contentsOf(bakery.folder / "a.gif"), "NETSCAPE2.0");

    Image shown(40, 40);
    int hundredths = 0;
    for (int frame = 0; frame < 3; frame++) {
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif.get(), frame, &control);
        hundredths += control.DelayTime;
        for (int n = 0; n < 1600; n++) {
            const int number = gif->SavedImages[frame].RasterBits[n];
            const GifColorType color = gif->SColorMap->Colors[number];
            if (number != control.TransparentColor) shown.data()[n] = {color.Red, color.Green, color.Blue, 255};
        }
    }
    CHECK_EQ(hundredths, 100);
    CHECK(shown == bakery.picture(camera + "--plain --time 1 --background '#123456'"));
}

TEST_CASE("render and validate take a scene, with its own camera") {
    Bakery bakery(traveller);
    bakery.file = bakery.folder
                      .write("a.scene.yaml",
                             "background: '#00f'\nnodes:\n  - {type: camera, position: [0, 0, 5], projection: "
                             "orthographic, height: 4}\n"
                             "  - {type: effect, file: a.emitter.yaml, position: [0, 1, 0]}")
                      .string();
    const Image picture = bakery.picture("--plain --size 40x40 --time 2 --background '#00f'");
    CHECK((picture.at(30, 10) == Image::Pixel(255, 0, 0, 255) && picture.at(20, 20) == Image::Pixel(0, 0, 255, 255)));
    CHECK_EQ(run("validate " + bakery.file).status, 0);
    CHECK_EQ(run("simulate " + bakery.file).status, 1);
    CHECK_EQ(bakery.bake("a.png", "--set wind=1").status, 2);
    CHECK_EQ(run("validate " + bakery.folder.write("b.scene.yaml", "nodes: [{type: what}]").string()).status, 1);
}

TEST_CASE("render refuses options that don't go together, and fails on a shader that doesn't compile") {
    const Bakery bakery(traveller);
    for (const std::string options :
         {"--sheet", "--loop", "--frames 0", "--frames 2 --start 3", "--frames 2 --loop --time 0",
          "--frames 2 --loop --move 1,0,0", "--frames 100 --sheet --size 1000x1000"})
        CHECK_MESSAGE(bakery.bake("a.png", options).status == 2, options);
    CHECK_EQ(bakery.bake("a.gif", "--frames 2 --sheet").status, 2);
    CHECK_EQ(bakery.bake("a.jpg", "").status, 2);
    const Outcome broken =
        Bakery("render:\n  material: {fragment: 'void fragment() { oops }'}").bake("a.png", "--size 8x8");
    CHECK_EQ(broken.status, 1);
    checkContains(broken.errors, "a.emitter.yaml:2:1: error:");
}

TEST_CASE("a loop neither multiplies max_particles nor cuts a ribbon, and says that it fades instead") {
    for (const std::string more : {"max_particles: 10", "trail: {mode: ribbon}"}) {
        const Outcome outcome = Bakery("emission: {rate: 100}\nstart: {lifetime: 3, speed: 1}\n" + more)
                                    .bake("a.png", "--size 8x8 --frames 2 --sheet --loop --time 0.5 --stats");
        checkContains(outcome.errors, "the loop fades");
        CHECK_EQ(Json::parse(outcome.output)["particles"], more.starts_with("max") ? 10 : 100);
    }
}

TEST_CASE("--eye and --target move a scene's camera before it plays") {
    Bakery bakery("emission: {rate: 10}\nlod: {near: 10, far: 20}");
    bakery.file = bakery.folder
                      .write("a.scene.yaml",
                             "nodes: [{type: camera}, {type: effect, file: a.emitter.yaml, position: [100, 0, 0]}]")
                      .string();
    CHECK_EQ(
        Json::parse(
            bakery.bake("a.png", "--size 8x8 --time 0.5 --eye 100,0,4 --target 100,0,0 --stats").output)["particles"],
        5);
}
