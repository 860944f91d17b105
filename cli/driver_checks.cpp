#include "driver_checks.h"

#include <fmt/format.h>
#include <mote/effect_file.h>
#include <mote/particle_renderer.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <map>

#include "component_access.h"
#include "gl_target.h"

namespace mote::cli {
namespace {

constexpr int pictureSide = 256;
constexpr glm::vec3 background(0.2F, 0.4F, 0.6F);

Effect effectWith(const std::string& emitters) {
    return parseEffect(fmt::format("emitters: [{}]", emitters), "doctor").value();
}

/// An effect with every built-in shape and affector, the main ways of drawing, and sub-emitters.
Effect everyBuiltin() {
    const Registry registry;
    const std::map<std::string_view, std::string_view> neededKeys{
        {"die_past_axis", "below: -0.2"}, {"collision", "colliders: [{type: plane, point: [0, -0.3, 0]}]"}};
    std::string emitters;
    int count = 0;
    const auto add = [&](const std::string& keys) {
        emitters += fmt::format(
            "{{name: e{}, emission: {{rate: 100}}, start: {{speed: [0.5, 1.5], lifetime: [0.3, 0.9]}}, {}}}, ", count++,
            keys);
    };
    // Each new combination of types compiles a shader, so the affectors are dealt out among the shapes.
    const detail::ComponentAccess::Family shapes = detail::ComponentAccess::shapes(registry);
    std::vector<std::string> affectors(shapes.size());
    std::size_t next = 0;
    for (const detail::ComponentType* affector : detail::ComponentAccess::affectors(registry)) {
        if (affector->name == "shader") continue;
        const auto needed = neededKeys.find(affector->name);
        affectors[next++ % shapes.size()] +=
            fmt::format("{{type: {}, {}}}, ", affector->name, needed != neededKeys.end() ? needed->second : "");
    }
    for (std::size_t i = 0; i < shapes.size(); i++)
        add(fmt::format("shape: {{type: {}}}, affectors: [{}]", shapes[i]->name, affectors[i]));
    for (const char* render : {"blend: opaque", "distortion: 0.1", "soft: 1, lit: true, half_resolution: true"}) {
        add(fmt::format("render: {{{}}}, trail: {{}}", render));
        add(fmt::format("render: {{{}, mesh: 'builtin:rock'}}", render));
    }
    add("render: {light: 1}, trail: {mode: ribbon}, sub_emitters: [{emitter: child}, {emitter: child, when: "
        "attached}]");
    return effectWith(emitters + "{name: child, duration: 0.2, emission: {rate: 20}}");
}

/// A renderer, and a target that shows the square from -1 to 1, seen along -Z.
class TestBench {
public:
    explicit TestBench(bool usesDualSourceBlending)
        : renderer({.onWarning = [this](const Diagnostic& said) { messages.push_back(said); },
                    .usesDualSourceBlending = usesDualSourceBlending}) {}

    Image draw(const World& world) {
        target.bind();
        glClearColor(background.r, background.g, background.b, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        renderer.draw(world, {glm::translate(glm::mat4(1), {0, 0, -5}), glm::ortho(-1.F, 1.F, -1.F, 1.F, 1.F, 9.F)});
        return target.read();
    }

    /// Plays the effect, and reads GPU particles back so that the world's queries see them.
    EffectHandle play(World& world, const Effect& effect, int ticks) {
        renderer.simulate(world);
        const EffectHandle handle = world.spawn(effect, glm::mat4(1), {.seed = 1});
        world.step(ticks);
        renderer.capture(world);
        return handle;
    }

    std::vector<Diagnostic> messages;
    gl::Context context;
    ParticleRenderer renderer;
    gl::Target target{context, glm::ivec2(pictureSide), GL_RGBA8, true};
};

World worldOn(Backend backend) { return World({.budget = noBudget, .backend = backend}); }

DriverCheck checkShaders(TestBench& bench, Backend backend) {
    const Effect effect = everyBuiltin();
    bench.target.bind();
    bench.renderer.preload(effect, backend);
    return {.hasPassed = true, .detail = fmt::format("for {} kinds of emitter", effect.emitterCount())};
}

DriverCheck checkBlending(TestBench& bench) {
    const glm::vec3 s(0.6F, 0.2F, 0.3F);
    const float a = 0.6F;
    const glm::vec3 d = background;
    const std::map<std::string_view, glm::vec3> formulas{{"alpha", s * a + d * (1 - a)},
                                                         {"additive", s * a + d},
                                                         {"one_one", s + d},
                                                         {"multiply", d * (s * a + 1.0F - a)},
                                                         {"multiply_add", d * (s * a + 1.0F - a) + s * a},
                                                         {"premultiplied", s * a + d * (1 - a)},
                                                         {"opaque", s}};
    for (const auto& [blend, expected] : formulas) {
        World world = worldOn(Backend::Cpu);
        bench.play(
            world,
            effectWith(fmt::format("{{emission: {{bursts: [{{count: 1}}]}}, start: {{size: 1, color: [{}, {}, {}, "
                                   "{}]}}, render: {{texture: 'builtin:square', blend: {}}}}}",
                                   s.r, s.g, s.b, a, blend)),
            1);
        const glm::vec3 drawn = glm::vec3(bench.draw(world).at(pictureSide / 2, pictureSide / 2)) / 255.0F;
        if (glm::distance(drawn, expected) > 3.0F / 255) {
            return {.detail = fmt::format("'{}' gives {:.2f}, {:.2f}, {:.2f} instead of {:.2f}, {:.2f}, {:.2f}", blend,
                                          drawn.r, drawn.g, drawn.b, expected.r, expected.g, expected.b)};
        }
    }
    return {.hasPassed = true, .detail = fmt::format("{} modes follow their formulas", formulas.size())};
}

/// Solid squares that write no depth overlap about a dozen deep, so a pixel has the nearest square's colour only if
/// they are drawn in order. Pixels at the nearest square's edge could go either way, and are left out.
DriverCheck checkSort(TestBench& bench, Backend backend) {
    constexpr int count = 50000;
    constexpr float halfSide = 2;
    constexpr float edge = 0.1F;
    World world = worldOn(backend);
    const EffectHandle handle =
        bench.play(world,
                   effectWith(fmt::format(
                       "{{max_particles: {0}, emission: {{bursts: [{{count: {0}}}]}}, shape: {{type: box, size: "
                       "[2, 2, 2]}}, start: {{size: {1}, color: {{min: '#00f', max: '#ff0'}}}}, render: "
                       "{{texture: 'builtin:square'}}}}",
                       count, 4 * halfSide / pictureSide)),
                   1);
    const Image picture = bench.draw(world);
    std::vector<Particle> particles = world.particles(handle);
    std::sort(particles.begin(), particles.end(),
              [](const Particle& a, const Particle& b) { return a.position.z < b.position.z; });
    std::map<std::pair<int, int>, std::optional<float>> reds;
    for (const Particle& particle : particles) {
        const glm::vec2 middle = glm::vec2(1 + particle.position.x, 1 - particle.position.y) * (pictureSide / 2.0F);
        const glm::ivec2 first = glm::max(glm::ceil(middle - 0.5F - halfSide - edge), 0.0F);
        const glm::ivec2 last = glm::min(glm::floor(middle - 0.5F + halfSide + edge), pictureSide - 1.0F);
        for (int y = first.y; y <= last.y; y++) {
            for (int x = first.x; x <= last.x; x++) {
                const glm::vec2 away = glm::abs(glm::vec2(x, y) + 0.5F - middle);
                reds[{x, y}] =
                    std::max(away.x, away.y) < halfSide - edge ? std::optional(particle.color.r) : std::nullopt;
            }
        }
    }
    int compared = 0;
    int wrong = 0;
    for (const auto& [pixel, red] : reds) {
        if (!red) continue;
        compared++;
        if (std::abs(static_cast<float>(picture.at(pixel.first, pixel.second).r) - *red * 255) > 2) wrong++;
    }
    // A few pairs of squares are too close in depth for the sort key to tell them apart.
    return {.hasPassed = compared > pictureSide * pictureSide / 2 && wrong <= compared / 2000,
            .detail = fmt::format("{} of {} pixels show the nearest of {} particles", compared - wrong, compared,
                                  particles.size())};
}

DriverCheck checkBackEnds(TestBench& bench) {
    const Effect effect = everyBuiltin();
    World cpu = worldOn(Backend::Cpu);
    World gpu = worldOn(Backend::Gpu);
    std::map<std::pair<std::uint32_t, std::uint32_t>, Particle> expected;
    for (const Particle& particle : cpu.particles(bench.play(cpu, effect, 60)))
        expected[{particle.emitter, particle.id}] = particle;
    const EffectHandle handle = bench.play(gpu, effect, 60);
    if (gpu.backend(handle).backend != Backend::Gpu) return {.detail = std::string(gpu.backend(handle).reason)};
    const std::vector<Particle> actual = gpu.particles(handle);
    const auto alike = static_cast<std::size_t>(std::count_if(actual.begin(), actual.end(), [&](const Particle& own) {
        const auto other = expected.find({own.emitter, own.id});
        return other != expected.end() && glm::distance(own.position, other->second.position) < 1e-3F &&
               glm::distance(own.velocity, other->second.velocity) < 1e-2F;
    }));
    // Rounding may decide whether a particle meets a collider in this tick or the next.
    const std::size_t all = std::max(actual.size(), expected.size());
    return {.hasPassed = alike > 0 && all - alike <= all / 1000,
            .detail = fmt::format("{} of {} particles agree within 1 mm after 1 s", alike, all)};
}

}  // namespace

void checkDriver(const std::function<void(const DriverCheck&)>& onResult) {
    for (const bool usesDualSource : {true, false}) {
        TestBench bench(usesDualSource);
        const auto run = [&](std::string_view name, const std::function<DriverCheck()>& check) {
            DriverCheck result;
            try {
                result = check();
            } catch (const Error& error) {
                result.detail = error.what();
            }
            result.name = fmt::format("{}{}", name, usesDualSource ? "" : " without dual-source blending");
            if (const GLenum error = glGetError(); error != GL_NO_ERROR)
                bench.messages.push_back({.message = fmt::format("OpenGL reports error {:#x}", error)});
            for (const Diagnostic& said : std::exchange(bench.messages, {})) {
                result.hasPassed = result.hasPassed && said.severity != Severity::Error;
                result.detail += "; " + said.message;
            }
            onResult(result);
        };
        run("drawing shaders", [&] { return checkShaders(bench, Backend::Cpu); });
        run("blend modes", [&] { return checkBlending(bench); });
        if (!usesDualSource) continue;
        run("sort on the CPU", [&] { return checkSort(bench, Backend::Cpu); });
        if (!bench.renderer.gpu().isAvailable) continue;
        run("compute shaders", [&] { return checkShaders(bench, Backend::Gpu); });
        run("sort on the GPU", [&] { return checkSort(bench, Backend::Gpu); });
        run("CPU against GPU", [&] { return checkBackEnds(bench); });
    }
}

}  // namespace mote::cli
