#include <glm/gtc/matrix_transform.hpp>

#include "program.h"
#include "support/canvas.h"

using namespace test;

namespace {

constexpr std::array<GLenum, 21> oddSwitches{
    GL_CULL_FACE,           GL_PRIMITIVE_RESTART,  GL_POLYGON_OFFSET_FILL,
    GL_RASTERIZER_DISCARD,  GL_COLOR_LOGIC_OP,     GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE,    GL_SAMPLE_MASK,
    GL_DEPTH_CLAMP,         GL_POLYGON_SMOOTH,     GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE3,      GL_CLIP_DISTANCE0 + 7, GL_PROGRAM_POINT_SIZE,
    GL_LINE_SMOOTH,         GL_FRAMEBUFFER_SRGB,   GL_TEXTURE_CUBE_MAP_SEAMLESS,
    GL_POLYGON_OFFSET_LINE, GL_SCISSOR_TEST,       GL_STENCIL_TEST};

/// All that the context answers to, found by asking for every name that OpenGL could have.
class WholeState {
public:
    WholeState() {
        for (const auto& [first, last] : {std::pair{0x0B00U, 0x0E00U}, {0x2A00U, 0x3010U}, {0x8000U, 0x9500U}}) {
            for (GLenum name = first; name < last; name++) {
                // This changes by itself, and these are lists of any length.
                if (name == GL_TIMESTAMP || name == GL_COMPRESSED_TEXTURE_FORMATS || name == GL_NUM_EXTENSIONS)
                    continue;
                std::array<GLint, 64> values{};
                glGetIntegerv(name, values.data());
                if (glGetError() == GL_NO_ERROR) plain_.push_back(name);
                glGetIntegeri_v(name, 0, values.data());
                if (glGetError() == GL_NO_ERROR) indexed_.push_back(name);
            }
        }
        REQUIRE_GT(plain_.size(), 200);
    }

    using Values = std::map<std::pair<GLenum, int>, std::array<GLint, 64>>;

    [[nodiscard]] Values read() const {
        Values values;
        for (const GLenum name : plain_) glGetIntegerv(name, values[{name, -1}].data());
        const GLuint active = gl::nameOf(GL_ACTIVE_TEXTURE);
        for (int index = 0; index < 16; index++) {
            for (const GLenum name : indexed_)
                glGetIntegeri_v(name, static_cast<GLuint>(index), values[{name, index}].data());
            glActiveTexture(GL_TEXTURE0 + static_cast<GLuint>(index));
            for (const int name :
                 {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_TEXTURE_BINDING_BUFFER, GL_SAMPLER_BINDING})
                glGetIntegerv(static_cast<GLenum>(name), values[{name, index}].data());
        }
        glActiveTexture(active);
        while (glGetError() != GL_NO_ERROR) {
        }
        return values;
    }

    void checkKeptBy(const std::string& what, const std::function<void()>& call) const {
        const Values before = read();
        call();
        INFO(what);
        CHECK_EQ(glGetError(), GL_NO_ERROR);
        std::vector<GLenum> changed;
        for (const auto& [key, value] : read()) {
            if (before.at(key) != value) changed.push_back(key.first);
        }
        CHECK_EQ(changed.empty() ? 0 : changed.front(), 0);
    }

private:
    std::vector<GLenum> plain_;
    std::vector<GLenum> indexed_;
};

/// The objects go with the context.
void makeStateOdd() {
    for (const GLenum name : oddSwitches) glEnable(name);
    glScissor(0, 0, 999, 999);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glPolygonOffset(9, 9e6F);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glSampleCoverage(0.25F, GL_FALSE);
    glSampleMaski(0, 1);
    glLogicOp(GL_INVERT);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_CONSTANT_ALPHA, GL_ONE);
    glBlendEquationSeparate(GL_FUNC_SUBTRACT, GL_MAX);
    glEnablei(GL_BLEND, 2);
    if (GLEW_VERSION_4_0) glBlendFunci(3, GL_ONE, GL_ONE);
    for (const int name :
         {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES,
          GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SWAP_BYTES, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS})
        glPixelStorei(static_cast<GLenum>(name), 8);

    GLuint name = 0;
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glGenBuffers(1, &name);
    for (const int target : {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER, GL_TEXTURE_BUFFER,
                             GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER})
        glBindBuffer(static_cast<GLenum>(target), name);
    glBufferData(GL_ARRAY_BUFFER, 4096, nullptr, GL_STATIC_DRAW);
    for (GLuint index = 0; index < 8; index++) {
        glBindBufferRange(GL_UNIFORM_BUFFER, index, name, 256, 512);
        if (GLEW_VERSION_4_3) glBindBufferRange(GL_SHADER_STORAGE_BUFFER, index, name, 512, 256);
    }
    if (GLEW_VERSION_4_3) glBindBuffer(GL_DRAW_INDIRECT_BUFFER, name);
    for (GLuint unit = 0; unit < 16; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        for (const int target : {GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BUFFER}) {
            glGenTextures(1, &name);
            glBindTexture(static_cast<GLenum>(target), name);
        }
        glGenSamplers(1, &name);
        glBindSampler(unit, name);
    }
}

/// A solid card in the middle, a red one before it on the left and a green one behind it on the right, and a soft white
/// one at the top, half of its fade in front of it.
Effect depthProbe() {
    const auto card = [](const std::string& offset, const std::string& start, const std::string& render) {
        return "{offset: " + offset + ", emission: {bursts: [{count: 1}]}, start: {lifetime: 9, " + start +
               "}, render: {texture: 'builtin:square', " + render + "}}, ";
    };
    return effectOf(card("[0, 0, 0]", "size: 2.4, color: '#000'", "blend: opaque") +
                    card("[-0.5, 0, 1]", "size: 0.5, color: '#f00'", "") +
                    card("[0.5, 0, -1]", "size: 0.5, color: '#0f0'", "") +
                    card("[0, 0.7, 0.5]", "size: 0.5", "soft: 1"));
}

}  // namespace

TEST_CASE("no call changes any of the host's state, and odd state doesn't change the picture") {
    needContext();
    const Window window({.size = {16, 16}, .headless = true});
    Canvas canvas({}, GL_RGBA8, 4);
    const Backend backend = canvas.renderer.gpu().isAvailable ? Backend::Gpu : Backend::Cpu;
    const auto play = [backend](World& world) {
        world.spawn(busyEffect());
        world.setBackend(world.spawn(busyEffect(), at({0.2F, 0, 0})), backend);
    };
    World plainWorld;
    play(plainWorld);
    canvas.renderer.simulate(plainWorld);
    plainWorld.update(0.1);
    const Image plain = canvas.draw(plainWorld).picture;
    REQUIRE_NE(canvas.covered(), glm::vec4(0));

    canvas.clear();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas.resolved.framebuffer());
    const WholeState state;
    makeStateOdd();
    World world;
    play(world);
    std::optional<ParticleRenderer> renderer;
    DrawList list;
    state.checkKeptBy("making it", [&] { renderer.emplace(RendererSettings{.measuresTime = true}); });
    state.checkKeptBy("preload", [&] { renderer->preload(depthProbe(), backend); });
    state.checkKeptBy("simulate", [&] { renderer->simulate(world); });
    state.checkKeptBy("update", [&] { world.update(0.1); });
    state.checkKeptBy("draw", [&] { renderer->draw(world, frontView()); });
    glDisable(GL_RASTERIZER_DISCARD);
    for (const int name : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS})
        glPixelStorei(static_cast<GLenum>(name), 0);
    canvas.target.copyTo(canvas.resolved.framebuffer());
    CHECK_EQ(differenceOf(canvas.resolved.read(), plain), 0);

    canvas.target.bind();
    state.checkKeptBy("finish", [&] { renderer->finish(world); });
    state.checkKeptBy("capture", [&] { renderer->capture(world); });
    state.checkKeptBy("build", [&] { list.build(world, frontView()); });
    state.checkKeptBy("draw a list", [&] { renderer->draw(list, {.nearest = 5}); });
    state.checkKeptBy("times", [&] { std::ignore = renderer->times(); });
    state.checkKeptBy("destroying it", [&] { renderer.reset(); });
}

TEST_CASE("depth tests and soft particles work with reversed depth, a 0..1 range, a part of the range, and samples") {
    const float angle = glm::radians(30.0F);
    struct Convention {
        glm::mat4 projection;
        GLenum mode;
        double cleared;
        glm::dvec2 range{0, 1};
    };
    glm::mat4 endless = glm::perspectiveRH_ZO(angle, 1.0F, 1.0F, 2.0F);
    endless[2][2] = 0;
    endless[3][2] = 0.5F;
    const std::array<Convention, 7> conventions{
        {{glm::perspective(angle, 1.0F, 1.0F, 20.0F), GL_NEGATIVE_ONE_TO_ONE, 1},
         {glm::perspective(angle, 1.0F, 20.0F, 1.0F), GL_NEGATIVE_ONE_TO_ONE, 0},
         {glm::perspective(angle, 1.0F, 1.0F, 20.0F), GL_NEGATIVE_ONE_TO_ONE, 0, {0.8, 0.1}},
         {glm::perspectiveRH_ZO(angle, 1.0F, 1.0F, 20.0F), GL_ZERO_TO_ONE, 1},
         {glm::perspectiveRH_ZO(angle, 1.0F, 20.0F, 1.0F), GL_ZERO_TO_ONE, 0},
         {endless, GL_ZERO_TO_ONE, 0},
         {glm::orthoRH_ZO(-1.3F, 1.3F, -1.3F, 1.3F, 20.0F, 1.0F), GL_ZERO_TO_ONE, 0}}};
    for (const int samples : {1, 4}) {
        Canvas canvas({}, GL_RGBA8, samples);
        for (const Convention& each : conventions) {
            INFO("convention ", &each - conventions.data(), " with samples: ", samples);
            glClipControl(GL_LOWER_LEFT, each.mode);
            glDepthRange(each.range.x, each.range.y);
            glClearDepth(each.cleared);
            canvas.draw(depthProbe(), {frontView().view, each.projection});
            CHECK_NEAR(canvas.colorAt({-0.42, 0}), glm::vec3(1, 0, 0), step);
            CHECK_NEAR(canvas.colorAt({0.35, 0}), glm::vec3(0), step);
            CHECK_NEAR(canvas.colorAt({0, 0.55}), glm::vec3(0.5), 0.01);
            CHECK_NEAR(canvas.colorAt({0.98, -0.98}), backdrop, step);
        }
    }
    glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    glClearDepth(1);
}

TEST_CASE("in a Z-up world, each effect of the library is the same, turned upright") {
    const glm::mat4 upright({1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}, {0, 0, 0, 1});
    const View view = viewFrom({1, 2, 7}, {0, 1, 0});
    Canvas canvas;
    for (const auto& entry : std::filesystem::directory_iterator(MOTE_SOURCE_DIR "/assets/effects")) {
        INFO(entry.path().string());
        const Effect effect = loadEffect(entry.path()).value();
        const bool isPixels = detail::EffectProgram::of(effect).isOverlay();
        const glm::mat4 place = at({0.5F, isPixels ? 0 : 0.25F, 0});
        Rig usual(effect, place);
        Rig turned(effect, upright * place * glm::transpose(upright), {.budget = noBudget, .up = Up::Z});
        const std::vector<Particle> expected = usual.play(0.4).particles();
        const std::vector<Particle> actual = turned.play(0.4).particles();
        REQUIRE_EQ(actual.size(), expected.size());
        float farthest = 0;
        for (std::size_t i = 0; i < actual.size(); i++) {
            const glm::vec3 back = isPixels ? actual[i].position : actual[i].position * glm::mat3(upright);
            farthest = std::max(farthest, glm::distance(back, expected[i].position));
        }
        CHECK_LT(farthest, 1e-3);
        const Image picture = canvas.draw(usual.world, view).picture;
        CHECK_LE(differenceOf(canvas.draw(turned.world, {view.view * glm::transpose(upright), view.projection}).picture,
                              picture),
                 3);
    }
}
