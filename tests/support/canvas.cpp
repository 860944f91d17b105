#include "canvas.h"

#include <fmt/format.h>

namespace test {

Canvas::Canvas(RendererSettings settings, GLenum format, int samples, int pixels)
    : renderer([&] {
          settings.onWarning = [this](const Diagnostic& warning) { warnings.push_back(warning); };
          return settings;
      }()),
      target(context, {pixels, pixels}, format, true, samples),
      resolved(context, {pixels, pixels}, format, false) {}

void Canvas::clear() const {
    target.bind();
    glDepthMask(GL_TRUE);
    glClearColor(background.r, background.g, background.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

Canvas& Canvas::add(const World& world, const View& view, const DrawOptions& options) {
    target.bind();
    stats = renderer.draw(world, view, options);
    target.copyTo(resolved.framebuffer());
    picture = resolved.read();
    CHECK_EQ(glGetError(), GL_NO_ERROR);
    return *this;
}

Canvas& Canvas::draw(const World& world, const View& view, const DrawOptions& options) {
    clear();
    return add(world, view, options);
}

Canvas& Canvas::draw(const Effect& effect, const View& view, const DrawOptions& options) {
    return draw(Rig(effect).play(0.1).world, view, options);
}

glm::vec3 Canvas::colorAt(glm::vec2 point) const {
    const glm::ivec2 pixel = glm::vec2(1 + point.x, 1 - point.y) * (side / 2.0F);
    return color(pixel.x, pixel.y);
}

glm::vec4 Canvas::covered() const {
    glm::ivec2 low(side);
    glm::ivec2 high(0);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            if (glm::distance(color(x, y), background) <= step) continue;
            low = glm::min(low, {x, side - 1 - y});
            high = glm::max(high, {x + 1, side - y});
        }
    }
    return high.x == 0 ? glm::vec4(0) : glm::vec4(low, high) / (side / 2.0F) - 1.0F;
}

int differenceOf(const Image& a, const Image& b) {
    REQUIRE_EQ(a.pixels().size(), b.pixels().size());
    glm::ivec4 most(0);
    for (std::size_t i = 0; i < a.pixels().size(); i++)
        most = glm::max(most, glm::abs(glm::ivec4(a.pixels()[i]) - glm::ivec4(b.pixels()[i])));
    return std::max({most.r, most.g, most.b, most.a});
}

int pixelsUnlike(const Image& a, const Image& b) {
    REQUIRE_EQ(a.pixels().size(), b.pixels().size());
    int unlike = 0;
    for (std::size_t i = 0; i < a.pixels().size(); i++) {
        const glm::ivec3 apart = glm::abs(glm::ivec3(a.pixels()[i]) - glm::ivec3(b.pixels()[i]));
        unlike += std::max({apart.r, apart.g, apart.b}) > 2 ? 1 : 0;
    }
    return unlike;
}

void checkAlike(const Image& a, const Image& b) {
    const auto isPainted = [](Image::Pixel pixel) {
        return glm::distance(glm::vec3(pixel) / 255.0F, backdrop) > 0.05F;
    };
    CHECK_GT(std::count_if(a.pixels().begin(), a.pixels().end(), isPainted), 60);
    CHECK_LE(pixelsUnlike(a, b), 2);
}

Effect busyEffect() {
    const std::string sparks =
        "emission: {bursts: [{count: 20}]}, shape: {type: sphere, radius: 0.5}, start: {size: 0.3, speed: 1, lifetime: "
        "9}, ";
    return effectOf("{" + sparks + "render: {texture: 'builtin:star', soft: 0.1}, trail: {}}, {" + sparks +
                    "render: {mesh: 'builtin:rock', blend: opaque}}, {" + sparks + "render: {distortion: 0.1}}, {" +
                    sparks + "render: {half_resolution: true}}, {" + sparks +
                    "render: {material: {uniforms: {map: 'builtin:ring'}, fragment: 'uniform sampler2D map; void "
                    "fragment(Particle p, inout Fragment f) { f.color = texture(map, f.uv); }'}}}");
}

Effect quadOf(const std::string& start, const std::string& render, const Asset<Image>& texture,
              const std::string& more) {
    EffectDef definition = oneParticle(start, "", fmt::format("render: {{{}}}, {}", render, more)).definition();
    std::get<EmitterDef>(definition.emitters.front()).render.texture = texture;
    return Effect::create(definition).value();
}

}  // namespace test
