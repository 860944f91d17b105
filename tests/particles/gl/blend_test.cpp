#include <fmt/format.h>

#include "support/canvas.h"

using namespace test;

namespace {

const std::array<std::string, 6> transparentBlends{"alpha",    "additive",     "one_one",
                                                   "multiply", "multiply_add", "premultiplied"};

}  // namespace

TEST_CASE("each blend mode follows its formula, in eight bits and in linear light") {
    const glm::vec3 texel(0.8F, 0.4F, 0.6F);
    const glm::vec3 tint(0.6F, 1, 0.2F);
    const float a = 0.8F * 0.6F;
    for (const bool linear : {false, true}) {
        Canvas canvas({}, linear ? GL_RGBA16F : GL_RGBA8);
        const auto drawn = [&](const std::string& render, glm::vec3 color = glm::vec3(0.8F, 0.4F, 0.6F)) {
            const Image texture(4, 4, Image::Pixel(glm::round(color * 255.0F), 204));
            return canvas
                .draw(quadOf("size: 1, color: [0.6, 1, 0.2, 0.6]", render, texture), frontView(), {.linear = linear})
                .color();
        };
        const glm::vec3 product = texel * tint;
        const glm::vec3 s = linear ? Color{product.r, product.g, product.b}.linear() : product;
        const glm::vec3 d = backdrop;
        CHECK_NEAR(drawn("blend: alpha"), s * a + d * (1 - a), step);
        CHECK_NEAR(drawn("blend: additive"), s * a + d, step);
        CHECK_NEAR(drawn("glow: true, intensity: 2"), s * 2.0F * a + d, step);
        CHECK_NEAR(drawn("blend: one_one"), s + d, step);
        CHECK_NEAR(drawn("blend: multiply"), d * (s * a + 1.0F - a), step);
        CHECK_NEAR(drawn("blend: multiply_add"), d * (s * a + 1.0F - a) + s * a, step);
        CHECK_NEAR(drawn("blend: premultiplied", texel * 0.8F), s * a + d * (1 - a), step);
        CHECK_NEAR(drawn("blend: opaque, alpha_cutoff: 0.47"), s, step);
        CHECK_NEAR(drawn("blend: opaque, alpha_cutoff: 0.49"), d, step);
    }
}

TEST_CASE(
    "one hundred emitters of mixed textures and blend modes draw in one call, as each particle does alone from the "
    "back") {
    std::vector<Asset<Image>> textures{"builtin:dot", "builtin:square", "builtin:ring", "builtin:star",
                                       "builtin:flame"};
    for (int i = 0; i < 6; i++) {
        Image image(5 + 20 * i, 70 - 9 * i);
        for (int n = 0; n < std::ssize(image.pixels()); n++)
            image.data()[n] = glm::ivec4(n * 7 + i * 40, n / 3, 255 - n, 90 + n % 160) & 255;
        textures.emplace_back(std::move(image));
    }
    struct Alone {
        Effect effect;
        ParticleDef particle;
    };
    const glm::vec3 eye(0.5F, 1, 5);
    std::vector<Alone> each;
    World together;
    for (std::size_t i = 0; i < 100; i++) {
        EffectDef definition = emitterOf(fmt::format("render: {{blend: {}, intensity: {}}}", transparentBlends[i % 6],
                                                     i % 6 == 2 ? 0.05 : 0.9))
                                   .definition();
        std::get<EmitterDef>(definition.emitters[0]).render.texture = textures[i % textures.size()];
        const Effect effect = Effect::create(definition).value();
        const EffectHandle handle = together.spawn(effect);
        for (std::size_t n = i; n < 400; n += 100) {
            const glm::vec4 draws =
                glm::fract(glm::vec4(0.618F, 0.755F, 0.570F, 0.414F) * static_cast<float>(n * n % 409));
            const ParticleDef particle{.position = glm::vec3(draws) * 4.0F - 2.0F + static_cast<float>(n) * 1e-3F,
                                       .size = 0.6F + draws.w,
                                       .rotation = 360 * draws.x,
                                       .color = Color{draws.z, draws.w, draws.y, 0.3F + draws.x / 2}};
            together.emit(handle, std::array{particle});
            each.push_back({effect, particle});
        }
    }
    Canvas canvas;
    const Image atOnce = canvas.draw(together, viewFrom(eye)).picture;
    CHECK_EQ(canvas.stats.drawCalls, 1);
    CHECK_EQ(canvas.stats.particles, 400);

    const auto oneByOne = [&] {
        canvas.clear();
        for (const Alone& alone : each) {
            Rig rig(alone.effect);
            rig.world.emit(rig.handle, std::array{alone.particle});
            canvas.add(rig.world, viewFrom(eye));
        }
        return canvas.picture;
    };
    CHECK_GT(differenceOf(oneByOne(), atOnce), 60);
    std::sort(each.begin(), each.end(), [eye](const Alone& a, const Alone& b) {
        return glm::distance(a.particle.position.value(), eye) > glm::distance(b.particle.position.value(), eye);
    });
    CHECK_EQ(differenceOf(oneByOne(), atOnce), 0);
}

TEST_CASE("a copy of an effect keeps its blend mode") {
    Canvas canvas;
    for (const std::string& blend : transparentBlends) {
        const Effect original = quadOf("size: 1, color: '#40802060'", "blend: " + blend);
        const Image picture = canvas.draw(original).picture;
        CHECK(canvas.draw(Effect::create(original.definition()).value()).picture == picture);
        CHECK(canvas.draw(parseEffect(formatEffect(original).value()).value()).picture == picture);
    }
}

TEST_CASE("white on white has no dark fringe, premultiplied or with black where it is clear, near or far") {
    Image disc(32, 32);
    for (int n = 0; n < 1024; n++) {
        if (glm::distance(glm::vec2(n % 32, n / 32), glm::vec2(15.5F)) < 11) disc.data()[n] = Image::Pixel(255);
    }
    for (const bool linear : {false, true}) {
        Canvas canvas;
        canvas.background = glm::vec3(1);
        for (const std::string size : {"size: 2.9", "size: 0.37"}) {
            for (const std::string blend : {"blend: premultiplied", "blend: alpha"})
                CHECK_NEAR(canvas.draw(quadOf(size, blend, disc), frontView(), {.linear = linear}).covered(),
                           glm::vec4(0), 0);
        }
    }
}

TEST_CASE("a premultiplied texture fades out, and adds light where it has no alpha") {
    Canvas canvas;
    CHECK_NEAR(canvas.draw(quadOf("size: 1, alpha: 0", "blend: premultiplied")).color(), backdrop, step);
    CHECK_NEAR(canvas.draw(quadOf("size: 1, alpha: 0.5", "blend: premultiplied", Image(2, 2, {102, 51, 0, 0}))).color(),
               backdrop + glm::vec3(0.2, 0.1, 0), step);
}

TEST_CASE("one_one ignores alpha, and yet fades with its instance") {
    Rig rig(quadOf("size: 1, color: [0.4, 0.4, 0.4, 0]", "blend: one_one"));
    rig.play(0.1).world.stop(rig.handle, {.fade = 1});
    CHECK_NEAR(Canvas().draw(rig.play(0.5).world).color(), backdrop + 0.2F, step);
}

TEST_CASE("opaque particles come first, and hide what is behind them") {
    const auto quad = [](float z, const std::string& color, const std::string& blend) {
        return fmt::format(
            "{{offset: [0, 0, {}], emission: {{bursts: [{{count: 1}}]}}, start: {{size: 1, color: '{}'}}, "
            "render: {{texture: 'builtin:square', blend: {}}}}},",
            z, color, blend);
    };
    Canvas canvas;
    canvas.draw(effectOf(quad(1, "#0000ff33", "alpha") + quad(0, "#f00", "opaque") + quad(-1, "#0f0", "additive")));
    CHECK_NEAR(canvas.color(), glm::vec3(0.8, 0, 0.2), step);
    CHECK_EQ(canvas.stats.drawCalls, 2);
    // The host's later geometry is hidden too.
    CHECK_NEAR(canvas.add(Rig(effectOf(quad(-0.5F, "#fff", "alpha"))).play(0.1).world).color(), glm::vec3(0.8, 0, 0.2),
               step);
}

TEST_CASE("a built-in texture keeps its shape under premultiplied and one_one") {
    Canvas canvas;
    for (const auto& [blend, like] :
         {std::pair("blend: premultiplied", "blend: alpha"), std::pair("blend: one_one", "blend: additive")}) {
        const Image expected = canvas.draw(quadOf("size: 2", like, {})).picture;
        CHECK_LE(differenceOf(canvas.draw(quadOf("size: 2", blend, {})).picture, expected), 1);
    }
}
