#include <fmt/format.h>

#include "gl_log.h"
#include "support/canvas.h"

using namespace test;

namespace {

/// One square, 1 wide, whose fragment is `expression`.
Effect shadedBy(const std::string& declarations, const std::string& expression, const std::string& uniforms = "",
                const std::string& start = "", const std::string& top = "") {
    return emitterOf(
        fmt::format("emission: {{bursts: [{{count: 1}}]}}, start: {{size: 1, {}}}, render: {{texture: "
                    "'builtin:square', material: {{uniforms: {{{}}}, "
                    "fragment: '{} void fragment(Particle p, inout Fragment f) {{ f.color = vec4({}, 1); }}'}}}}",
                    start, uniforms, declarations, expression),
        top);
}

}  // namespace

TEST_CASE("a fragment function gets the particle, its custom data, and the place on it") {
    Canvas canvas;
    CHECK_NEAR(canvas.draw(shadedBy("", "p.custom.xyz", "", "custom: [0.2, [0.6, 0.6001]]")).color(),
               glm::vec3(0.2, 0.6, 0), step);
    CHECK_NEAR(canvas.draw(shadedBy("", "p.age, p.life, time", "", "lifetime: 0.25")).color(), glm::vec3(0.1, 0.4, 0.1),
               step);
    CHECK_NEAR(canvas.draw(shadedBy("", "p.velocity.x, p.position.x, p.size.y", "", "velocity: [0.6, 0, 0]")).color(),
               glm::vec3(0.6, 0.06, 1), step);
    CHECK_NEAR(canvas.draw(shadedBy("", "f.uv, f.position.x")).color(40, 20), glm::vec3(24.5, 4.5, 8.5) / 32.0F, step);
    CHECK_NEAR(canvas.draw(shadedBy("", "f.normal + f.toCamera * 0.5"), flatViewFrom({3, 0, 4})).color(),
               glm::vec3(0.9, 0, 1), step);
    CHECK_NEAR(canvas.draw(shadedBy("", "f.color.bgr * particleTexture(f.uv).a", "", "color: '#336699'")).color(),
               glm::vec3(0.6, 0.4, 0.2), step);

    Rig rig(shadedBy("", "p.custom.zw, float(p.id) / 5.0"));
    rig.play(0.1).world.emit(
        rig.handle, std::array{ParticleDef{.position = glm::vec3(0, 0, 1), .custom = glm::vec4(0, 0, 0.4, 0.8)}});
    CHECK_NEAR(canvas.draw(rig.world).color(), glm::vec3(0.4, 0.8, 0.2), step);
    CHECK(canvas.warnings.empty());
}

TEST_CASE("a vertex function moves the points of a quad or a mesh, even from out of sight") {
    Canvas canvas;
    for (const std::string mesh : {"", "mesh: 'builtin:cube'"}) {
        canvas.draw(quadOf("size: 0.5, custom: [-10]",
                           "material: {vertex: 'void vertex(Particle p, inout Vertex v) { v.position.x += p.custom.x; "
                           "v.position.y *= 3.0; }'}, " +
                               mesh,
                           "builtin:square", "offset: [5, 0, 0]"));
        CHECK_NEAR(canvas.covered(), glm::vec4(-0.25, -0.75, 0.25, 0.75), 1e-6);
    }
}

TEST_CASE("uniforms come from the file, from parameters, and from the game for each instance") {
    const Effect effect = shadedBy("uniform int bits; uniform vec2 pair; uniform sampler2D mask; uniform float view;",
                                   "float(bits & 7) / 5.0, pair.y * view, texture(mask, f.uv).b",
                                   "bits: 16777217, pair: [0, 0.8], mask: 'builtin:square', view: $power", "",
                                   "parameters: {power: 0.5}");
    Rig rig(effect, at({-0.5, 0, 0}));
    const EffectHandle other = rig.world.spawn(effect, at({0.5, 0, 0}));
    CHECK(rig.world.setUniform(other, "bits", 4));
    CHECK(rig.world.setUniform(other, "mask", Asset<Image>(Image(3, 3, {0, 0, 51, 255}))));
    CHECK(rig.world.setParameter(other, "power", 1));
    CHECK_FALSE(rig.world.setUniform(other, "bytes", 4));
    CHECK_FALSE(rig.world.setUniform(other, "mask", 4));
    CHECK_FALSE(rig.world.setUniform(other, "bits", std::nan("")));
    Canvas canvas;
    canvas.draw(rig.play(0.1).world);
    CHECK_NEAR(canvas.color(16), glm::vec3(0.2, 0.4, 1), step);
    CHECK_NEAR(canvas.color(48), glm::vec3(0.8, 0.8, 0.2), step);
    CHECK(canvas.warnings.empty());

    rig.world.destroy(other);
    rig.world.spawn(effect, at({0.5, 0, 0}));
    CHECK_NEAR(canvas.draw(rig.play(0.1).world).color(48), glm::vec3(0.2, 0.4, 1), step);
}

TEST_CASE("a shader that doesn't compile reports the user's own line once, and the last good one stays") {
    const TempFolder folder;
    const auto file = folder.write("a.emitter.yaml",
                                   "emission: {bursts: [{count: 1}]}\nstart: {size: 1}\nrender: {texture: "
                                   "'builtin:square', material: {fragment: a.frag}}");
    Canvas canvas;
    const auto colorWith = [&](const std::string& expression) {
        folder.write("a.frag",
                     "\xef\xbb\xbf// Paints.\r\nvoid fragment(Particle p, inout Fragment f) {\r\n    f.color.rgb = " +
                         expression + ";\r\n}");
        return canvas.draw(loadEffect(file).value()).color();
    };
    CHECK_NEAR(colorWith("purple"), glm::vec3(1), step);
    CHECK_NEAR(colorWith("vec3(0, 1, 0)"), glm::vec3(0, 1, 0), step);
    canvas.warnings.clear();
    CHECK_NEAR(colorWith("orange"), glm::vec3(0, 1, 0), step);
    const std::size_t said = canvas.warnings.size();
    REQUIRE_GT(said, 0);
    CHECK((canvas.warnings[0].file == (folder / "a.frag").generic_string() && canvas.warnings[0].line == 3 &&
           canvas.warnings[0].severity == Severity::Error));
    checkContains(canvas.warnings[0].message, "orange");
    CHECK_NEAR(colorWith("orange"), glm::vec3(0, 1, 0), step);
    CHECK_EQ(canvas.warnings.size(), said);
    CHECK_NEAR(colorWith("vec3(0, 0, 1)"), glm::vec3(0, 0, 1), step);
}

TEST_CASE("a mistake in GLSL that is written in the effect names the effect's line") {
    const auto firstError = [](const std::string& uniforms, const std::string& code) {
        Canvas canvas;
        canvas.renderer.preload(parseEffect("render:\n  material:\n    uniforms: {" + uniforms +
                                                "}\n    vertex: |\n      // Moves.\n      " + code + "\n",
                                            "a.emitter.yaml")
                                    .value());
        CHECK_EQ(glGetError(), GL_NO_ERROR);
        return canvas.warnings.at(0).toString();
    };
    const std::string head = "void vertex(Particle p, inout Vertex v) ";
    checkContains(firstError("", head + "{ v.place = 1; }"), "a.emitter.yaml:6:1: error:");
    checkContains(firstError("tint: 1", "uniform vec2 tint; " + head + "{ v.uv = tint; }"),
                  "a.emitter.yaml:6:1: error: the uniform 'tint' needs two numbers");
    checkContains(firstError("", "uniform mat4 bend; " + head + "{ v.uv = bend[0].xy; }"),
                  "a.emitter.yaml:6:1: error: the uniform 'bend' must be");
    checkContains(firstError("map: 1", "uniform sampler2D map; " + head + "{ v.uv = texture(map, v.uv).xy; }"),
                  "needs a texture");
    checkContains(firstError("spee: 1", "uniform float speed; " + head + "{}"), "lists a uniform 'spee'");
}

TEST_CASE("the logs of each vendor's compiler are traced to the piece and the line") {
    const std::array<gl::Source, 2> pieces{{{"own.glsl", "a\nb\nc"}, {"user.frag", "d\ne\nf", 10}}};
    for (const std::string log : {"0:2(1): warning: unused\n0:5(12): error: no such name\n",
                                  "0(5) : error C1008: no such name\r\n", "ERROR: 0:5: no such name\n"}) {
        const Diagnostics errors = gl::readLog(log, pieces);
        REQUIRE_EQ(errors.size(), 1);
        CHECK((errors[0].file == "user.frag" && errors[0].line == 11 && errors[0].message.ends_with("no such name")));
    }
    CHECK_EQ(gl::readLog("0:3(1): error: x", pieces).at(0).toString(), "own.glsl:3:1: error: x");
}

TEST_CASE("GLSL in any style of YAML scalar is traced to a line of its own text") {
    const std::string code = "void fragment(Particle p, inout Fragment f) { oops }";
    for (const auto& [text, line] : std::vector<std::pair<std::string, int>>{
             {"|-\n      " + code, 4}, {std::string(R"("\n\n\n)") + code + "\"", 3}, {">\n      " + code, 3}}) {
        Canvas canvas;
        canvas.renderer.preload(
            parseEffect("render:\n  material:\n    fragment: " + text + "\n", "a.emitter.yaml").value());
        CHECK_EQ(canvas.warnings.at(0).line, line);
    }
}

TEST_CASE("three numbers are an opaque colour for a vec4") {
    CHECK_NEAR(Canvas().draw(shadedBy("uniform vec4 tint;", "tint.rga", "tint: [0.2, 0.4, 0]")).color(),
               glm::vec3(0.2, 0.4, 1), step);
}

TEST_CASE("a broken material that no file holds falls back on its own instance's last one, and on no other's") {
    Rig rig(shadedBy("", "1, 0, 0"), at({-0.5, 0, 0}));
    rig.world.spawn(shadedBy("", "wrong"), at({0.5, 0, 0}));
    Canvas canvas;
    canvas.draw(rig.play(0.1).world);
    rig.world.reconfigure(rig.handle, shadedBy("", "amiss"));
    canvas.draw(rig.world);
    CHECK_NEAR(canvas.color(16), glm::vec3(1, 0, 0), step);
    CHECK_NEAR(canvas.color(48), glm::vec3(1), step);
}
