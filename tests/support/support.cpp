#include "support.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <random>

#include "disk.h"

namespace test {

doctest::String toString(const Near& near) {
    return fmt::format("({}, {}, {}, {}) within {}", near.value.x, near.value.y, near.value.z, near.value.w,
                       near.tolerance)
        .c_str();
}

Effect effectOf(const std::string& emitters, const std::string& top, const Registry& registry) {
    return parseEffect(fmt::format("version: 1\n{}\nemitters: [{}]", top, emitters), "test.effect.yaml", registry)
        .value();
}

Effect emitterOf(const std::string& keys, const std::string& top, const Registry& registry) {
    return effectOf(fmt::format("{{{}}}", keys), top, registry);
}

Effect oneParticle(const std::string& start, const std::string& affectors, const std::string& more,
                   const Registry& registry) {
    return emitterOf(
        fmt::format("emission: {{bursts: [{{count: 1}}]}}, start: {{<<: {{lifetime: 100}}, {}}}, affectors: [{}], {}",
                    start, affectors, more),
        "", registry);
}

Effect projectEffect(const std::string& path) {
    return loadEffect(std::filesystem::path(MOTE_SOURCE_DIR) / path).value();
}

glm::mat4 at(glm::vec3 position) { return glm::translate(glm::mat4(1), position); }

glm::mat4 scaled(glm::vec3 factors) { return glm::scale(glm::mat4(1), factors); }

glm::mat4 turned(float degrees, glm::vec3 axis) { return glm::rotate(glm::mat4(1), glm::radians(degrees), axis); }

View viewFrom(glm::vec3 eye, glm::vec3 target) {
    return {glm::lookAt(eye, target, {0, 1, 0}), glm::perspective(glm::radians(60.0F), 1.0F, 0.1F, 2000.0F)};
}

View flatViewFrom(glm::vec3 eye, glm::vec3 target, float halfWidth) {
    return {glm::lookAt(eye, target, {0, 1, 0}),
            glm::ortho(-halfWidth, halfWidth, -halfWidth, halfWidth, 0.1F, 2000.0F)};
}

Rig::Rig(const Effect& played, const glm::mat4& transform, WorldSettings settings, const SpawnOptions& options)
    : effect(played), world(std::move(settings)), handle(world.spawn(played, transform, options)) {}

Rig& Rig::play(double seconds, double fps) {
    return play(seconds, fps, [](double) {});
}

Rig& Rig::play(double seconds, double fps, const std::function<void(double)>& before) {
    const std::int64_t frames = std::llround(seconds * fps);
    for (std::int64_t frame = 1; frame <= frames; frame++) {
        before(static_cast<double>(frame) / fps);
        world.update(1 / fps);
        events.insert(events.end(), world.events().begin(), world.events().end());
    }
    return *this;
}

std::vector<Particle> Rig::particles(std::string_view emitter) const {
    std::vector<Particle> all = world.particles(handle);
    std::erase_if(all, [&](const Particle& particle) {
        return !emitter.empty() && effect.emitterName(particle.emitter) != emitter;
    });
    return all;
}

Particle Rig::only(std::string_view emitter) const {
    const std::vector<Particle> all = particles(emitter);
    REQUIRE_EQ(all.size(), 1);
    return all.front();
}

std::vector<Billboard> Rig::drawn(const View& view) const {
    DrawList list;
    list.build(world, view);
    return {list.billboards().begin(), list.billboards().end()};
}

bool areSame(const std::vector<Particle>& a, const std::vector<Particle>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const Particle& p, const Particle& q) {
        return std::tie(p.id, p.position, p.velocity, p.age, p.lifetime, p.size, p.rotation, p.color) ==
               std::tie(q.id, q.position, q.velocity, q.age, q.lifetime, q.size, q.rotation, q.color);
    });
}

double shareOf(const std::vector<Particle>& particles, const std::function<bool(const Particle&)>& holds) {
    REQUIRE_FALSE(particles.empty());
    return static_cast<double>(std::count_if(particles.begin(), particles.end(), holds)) /
           static_cast<double>(particles.size());
}

glm::vec2 gapsBetween(std::vector<float> numbers) {
    REQUIRE_GT(numbers.size(), 1);
    std::sort(numbers.begin(), numbers.end());
    glm::vec2 gaps(forever, 0);
    for (std::size_t i = 1; i < numbers.size(); i++)
        gaps = {std::min(gaps.x, numbers[i] - numbers[i - 1]), std::max(gaps.y, numbers[i] - numbers[i - 1])};
    return gaps;
}

TempFolder::TempFolder()
    : path_(std::filesystem::temp_directory_path() / fmt::format("mote-test-{:08x}", std::random_device()())) {
    std::filesystem::create_directories(path_);
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::operator/(const std::string& name) const { return path_ / detail::fromUtf8(name); }

std::filesystem::path TempFolder::write(const std::string& name, const std::string& bytes) const {
    std::filesystem::path path = *this / name;
    std::filesystem::create_directories(path.parent_path());
    detail::writeFile(path, bytes).check();
    return path;
}

std::string contentsOf(const std::filesystem::path& path) { return detail::readFile(path, 64).value(); }

void checkContains(const std::string& text, const std::string& part) {
    INFO("looking for: ", part, "\nin: ", text);
    CHECK(text.find(part) != std::string::npos);
}

}  // namespace test
