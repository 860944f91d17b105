#include <fmt/format.h>
#include <tiffio.h>
#include <yaml-cpp/binary.h>
#include <zlib.h>

#include "imported.h"

using namespace test;

namespace {

using Entries = std::map<std::string, std::string>;

std::string plist(Entries entries) {
    entries.merge(Entries{{"maxParticles", "100"},
                          {"particleLifespan", "2"},
                          {"duration", "-1"},
                          {"blendFuncSource", "770"},
                          {"blendFuncDestination", "771"}});
    std::string text = "<?xml version=\"1.0\"?>\n<plist version=\"1.0\">\n<dict>\n";
    for (const auto& [key, value] : entries)
        text +=
            fmt::format("<key>{0}</key><{1}>{2}</{1}>\n", key, key.starts_with("texture") ? "string" : "real", value);
    return text + "</dict>\n</plist>\n";
}

/// One red pixel at half alpha above a green one, as base64 of gzip of TIFF.
std::string embeddedTiff() {
    const TempFolder folder;
    TIFF* tiff = TIFFOpen((folder / "a.tif").string().c_str(), "w");
    for (const auto& [tag, value] : {std::pair{TIFFTAG_IMAGEWIDTH, 1},
                                     {TIFFTAG_IMAGELENGTH, 2},
                                     {TIFFTAG_SAMPLESPERPIXEL, 4},
                                     {TIFFTAG_BITSPERSAMPLE, 8},
                                     {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB}})
        TIFFSetField(tiff, static_cast<ttag_t>(tag), value);
    const std::uint16_t alpha = EXTRASAMPLE_ASSOCALPHA;
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha);
    std::array<std::uint8_t, 8> pixels{128, 0, 0, 128, 0, 255, 0, 255};
    TIFFWriteEncodedStrip(tiff, 0, pixels.data(), pixels.size());
    TIFFClose(tiff);
    const std::string plain = contentsOf(folder / "a.tif");
    gzFile packing = gzopen((folder / "a.gz").string().c_str(), "wb");
    gzwrite(packing, plain.data(), static_cast<unsigned>(plain.size()));
    gzclose(packing);
    const std::string packed = contentsOf(folder / "a.gz");
    return YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(packed.data()), packed.size());
}

}  // namespace

TEST_CASE("Particle Designer: rate, lifetime, speed, direction and colour") {
    const Imported file("a.plist", plist({{"speed", "200"},
                                          {"angle", "90"},
                                          {"gravityx", "50"},
                                          {"startParticleSize", "40"},
                                          {"finishParticleSize", "20"},
                                          {"rotationEnd", "90"},
                                          {"startColorRed", "1"},
                                          {"startColorAlpha", "1"},
                                          {"finishColorBlue", "1"}}));
    const std::vector<Particle> all = file.after(1);
    REQUIRE_EQ(all.size(), 50);
    CHECK_EQ(all[0].lifetime, 2);
    CHECK_NEAR(all[0].velocity, glm::vec3(0.5, 2, 0), 1e-4);
    CHECK_NEAR(all[0].size, 0.3, 1e-4);
    CHECK_NEAR(all[0].rotation, -45, 1e-2);
    CHECK_NEAR(all[0].color, glm::vec4(0.5, 0, 0.5, 0.5), 0.005);
}

TEST_CASE("Particle Designer: variances are plus or minus, and each channel has its own") {
    const std::vector<Particle> all = Imported("a.plist", plist({{"maxParticles", "4000"},
                                                                 {"speed", "100"},
                                                                 {"speedVariance", "50"},
                                                                 {"angle", "180"},
                                                                 {"angleVariance", "30"},
                                                                 {"startColorRed", "0.5"},
                                                                 {"startColorVarianceRed", "0.5"},
                                                                 {"startColorGreen", "0.5"},
                                                                 {"startColorVarianceGreen", "0.5"}}))
                                          .after(1);
    CHECK_NEAR(spanOf(all, [](const Particle& p) { return glm::length(p.velocity); }), glm::vec2(0.5, 1.5), 0.01);
    CHECK_NEAR(spanOf(all, [](const Particle& p) { return glm::degrees(std::atan2(p.velocity.y, -p.velocity.x)); }),
               glm::vec2(-30, 30), 0.3);
    CHECK_NEAR(shareOf(all, [](const Particle& p) { return p.color.r > p.color.g + 1e-3F; }), 0.5, 0.05);
}

TEST_CASE("Particle Designer: a pex of Starling has y down, one particle less, and any case") {
    const std::string keys =
        R"(<maxParticles value="101"/><particleLifeSpan value="2"/><duration value="-1"/><SPEED value="100"/><angle value="270"/><gravity x="0" y="50"/></particleEmitterConfig>)";
    const std::vector<Particle> down = Imported("a.pex", "<particleEmitterConfig>" + keys).after(1);
    CHECK_EQ(down.size(), 50);
    CHECK_NEAR(down.at(0).velocity, glm::vec3(0, 0.5, 0), 1e-4);
    CHECK_NEAR(Imported("a.pex", "<particleEmitterConfig><yCoordFlipped value='1'/>" + keys).after(1).at(0).velocity,
               glm::vec3(0, -0.5, 0), 1e-4);
}

TEST_CASE("Particle Designer: radius mode starts opposite its angle, and runs from maxRadius to minRadius") {
    const Imported file("a.plist", plist({{"emitterType", "1.0"},
                                          {"angle", "0"},
                                          {"maxRadius", "300"},
                                          {"minRadius", "100"},
                                          {"rotatePerSecond", "90"},
                                          {"speed", "__stale__"}}));
    CHECK_NEAR(file.after(1).at(0).position, glm::vec3(0, -2, 0), 0.01);
    checkContains(file.status.message(), "warning: 'speed' has '__stale__'");
}

TEST_CASE("Particle Designer: radial and tangential accelerations") {
    const Particle particle =
        Imported("a.plist",
                 plist({{"speed", "100000"}, {"radialAcceleration", "200"}, {"tangentialAcceleration", "300"}}))
            .after(1)
            .at(0);
    CHECK_NEAR(particle.velocity, glm::vec3(1002, 3, 0), 0.1);
}

TEST_CASE("Particle Designer: a lifespan of 0 fills the pool at once, and lives that are drawn below 0 aren't seen") {
    CHECK_GE(
        Imported("a.plist", plist({{"particleLifespan", "0"}, {"particleLifespanVariance", "2"}, {"duration", "0.05"}}))
            .after(0.05)
            .size(),
        97);
    // 1,000 a second, of which a quarter never live.
    const Imported wide(
        "a.plist", plist({{"maxParticles", "1000"}, {"particleLifespan", "1"}, {"particleLifespanVariance", "2"}}));
    CHECK_EQ(Rig(wide.effect()).play(1).counts().spawned, 750);
}

TEST_CASE("Particle Designer: an embedded TIFF becomes a PNG with straight alpha, and a damaged one a warning") {
    const Imported file("a.plist",
                        plist({{"textureFileName", "C:\\art\\gone.png"}, {"textureImageData", embeddedTiff()}}));
    CHECK_EQ(file.status.message(), "");
    const Image image = loadImage(file.emitter().render.texture.path).value();
    CHECK(image.at(0, 0) == Image::Pixel(255, 0, 0, 128));
    CHECK(image.at(0, 1) == Image::Pixel(0, 255, 0, 255));

    const Imported damaged("a.plist", plist({{"textureImageData", embeddedTiff().substr(0, 60)}}));
    checkContains(damaged.status.message(), "warning: the embedded texture: can't read the image");
    CHECK_EQ(damaged.emitter().render.texture.path, "builtin:dot");
}

TEST_CASE("Particle Designer: bad files are refused with their line") {
    checkContains(Imported("a.plist", "<plist>\n<dict>\n<key>a</real>").status.message(),
                  "a.plist:3:9: error: this isn't valid XML");
    checkContains(Imported("a.plist", plist({{"speed", "1,5"}})).status.message(),
                  "a.plist:9:18: error: 'speed' needs a decimal point");
    checkContains(Imported("a.plist", "bplist00").status.message(), "plutil");
    checkContains(Imported("a.plist", "<plist><dict/></plist>").status.message(), "no 'maxParticles'");
}
