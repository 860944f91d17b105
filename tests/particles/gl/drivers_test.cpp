#include <fmt/format.h>

#include <set>

#include "support/canvas.h"
#include "support/shim.h"

using namespace test;

namespace {

/// Every transparent blend mode in one cloud, and a distortion over it.
Effect everyBlend() {
    std::string emitters =
        "{emission: {bursts: [{count: 1}]}, start: {size: 1}, render: {texture: 'builtin:ring', distortion: 0.1}}";
    for (const std::string_view blend : choiceNames(Blend{})) {
        emitters += fmt::format(
            ", {{emission: {{bursts: [{{count: 4}}]}}, shape: {{type: sphere, radius: 0.8}}, start: {{size: 0.7, "
            "speed: "
            "2, color: {{min: '#c0200080', max: '#0080c0c0'}}}}, render: {{blend: {}}}, trail: {{}}}}",
            blend);
    }
    return effectOf(emitters);
}

}  // namespace

TEST_CASE("without dual-source blending the picture is the same, by the setting or where the driver's is broken") {
    Canvas usual;
    const Image expected = usual.draw(everyBlend()).picture;
    REQUIRE_NE(usual.covered(), glm::vec4(0));

    // This driver takes the first output for both.
    const Shim<__glewBlendFuncSeparate> broken([](GLenum a, GLenum b, GLenum c, GLenum d) {
        Shim<__glewBlendFuncSeparate>::real(a, b == GL_SRC1_COLOR ? GL_SRC_COLOR : b, c, d);
    });
    const Shim<__glewBlendFuncSeparatei> brokenByBuffer([](GLuint buffer, GLenum a, GLenum b, GLenum c, GLenum d) {
        Shim<__glewBlendFuncSeparatei>::real(buffer, a, b == GL_SRC1_COLOR ? GL_SRC_COLOR : b, c, d);
    });
    Canvas chosen({.usesDualSourceBlending = false});
    CHECK_LE(differenceOf(chosen.draw(everyBlend()).picture, expected), 2);
    CHECK(chosen.warnings.empty());

    Canvas fallen;
    CHECK_EQ(differenceOf(fallen.draw(everyBlend()).picture, chosen.picture), 0);
    REQUIRE_EQ(fallen.warnings.size(), 1);
    checkContains(fallen.warnings[0].message, "dual-source blending doesn't work");
}

TEST_CASE("a uniform that the driver lists of its own doesn't fail a material") {
    Canvas canvas;
    const Shim<__glewGetProgramiv> oneMore([](GLuint program, GLenum question, GLint* answer) {
        Shim<__glewGetProgramiv>::real(program, question, answer);
        if (question == GL_ACTIVE_UNIFORMS) ++*answer;
    });
    const Shim<__glewGetActiveUniform> own(
        [](GLuint program, GLuint index, GLsizei room, GLsizei* length, GLint* size, GLenum* type, GLchar* name) {
            if (index > 0)
                return Shim<__glewGetActiveUniform>::real(program, index - 1, room, length, size, type, name);
            *fmt::format_to(name, "_main_0_gp5fp[0]") = 0;
            *size = 4;
            *type = GL_FLOAT_VEC4;
        });
    canvas.draw(quadOf("size: 2",
                       "material: {uniforms: {hue: [1, 0, 1]}, fragment: 'uniform vec3 hue; void "
                       "fragment(Particle p, inout Fragment f) { f.color.rgb = hue; }'}"));
    CHECK_GT(own.count, 0);
    CHECK(canvas.warnings.empty());
    CHECK_NEAR(canvas.color(), glm::vec3(1, 0, 1), step);
}

TEST_CASE("distortion keeps dark colours where a target encodes sRGB and says that it is linear") {
    Canvas canvas({}, GL_SRGB8_ALPHA8);
    const Shim<__glewGetFramebufferAttachmentParameteriv> lie(
        [](GLenum target, GLenum place, GLenum question, GLint* answer) {
            Shim<__glewGetFramebufferAttachmentParameteriv>::real(target, place, question, answer);
            if (question == GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) *answer = GL_LINEAR;
        });
    glEnable(GL_FRAMEBUFFER_SRGB);
    // Eight linear bits would round this to 0.
    canvas.background = glm::vec3(0.0015F);
    const Image plain = canvas.draw(World()).picture;
    CHECK_EQ(plain.at(0, 0).r, 5);
    canvas.draw(quadOf("size: 2", "distortion: 0.2", "builtin:ring"), frontView(), {.linear = true});
    CHECK_EQ(canvas.stats.drawCalls, 1);
    CHECK_EQ(differenceOf(canvas.picture, plain), 0);
    glDisable(GL_FRAMEBUFFER_SRGB);
}

TEST_CASE("the GPU's times are measured where every timestamp is 0") {
    Canvas canvas({.measuresTime = true});
    std::set<GLuint> stamps;
    const Shim<__glewQueryCounter> stamp([&stamps](GLuint query, GLenum target) {
        stamps.insert(query);
        Shim<__glewQueryCounter>::real(query, target);
    });
    const Shim<__glewGetQueryObjectui64v> zero([&stamps](GLuint query, GLenum question, GLuint64* answer) {
        Shim<__glewGetQueryObjectui64v>::real(query, question, answer);
        if (stamps.contains(query)) *answer = 0;
    });
    CHECK_EQ(canvas.draw(busyEffect()).renderer.times().draw, 0);
    CHECK_GT(canvas.draw(busyEffect()).renderer.times().draw, 0);
}

TEST_CASE(
    "with buffer textures of 65,536 texels, plain quads all show, and too many trail points are one clear error") {
    needContext();
    const Shim<old::getIntegerv> small([](GLenum question, GLint* answer) {
        Shim<old::getIntegerv>::real(question, answer);
        if (question == GL_MAX_TEXTURE_BUFFER_SIZE) *answer = 65536;
    });
    Canvas canvas;
    const std::string many =
        "max_particles: 40000, emission: {bursts: [{count: 40000}]}, shape: {type: sphere, radius: 0.5}, start: {size: "
        "0.01, speed: 2}";
    CHECK_EQ(canvas.draw(emitterOf(many)).stats.particles, 40000);
    CHECK(canvas.warnings.empty());
    for (int frame = 0; frame < 2; frame++) canvas.draw(emitterOf(many + ", trail: {}"));
    REQUIRE_EQ(canvas.warnings.size(), 1);
    checkContains(canvas.warnings[0].toString(), "this OpenGL's buffer textures hold 65536");
}
