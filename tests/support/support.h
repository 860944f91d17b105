#pragma once

#define DOCTEST_CONFIG_SUPER_FAST_ASSERTS
#include <doctest/doctest.h>
#include <mote/draw_list.h>
#include <mote/effect_file.h>
#include <mote/world.h>

#include <cmath>
#include <filesystem>
#include <glm/glm.hpp>
#include <map>
#include <string>

/// Shows both numbers when it fails.
#define CHECK_NEAR(actual, expected, tolerance) \
    CHECK_EQ(test::Near{test::widen(actual), tolerance}, test::Near{test::widen(expected), tolerance})

namespace test {

using namespace mote;

struct Near {
    glm::dvec4 value;
    double tolerance;

    bool operator==(const Near& other) const { return glm::distance(value, other.value) <= tolerance; }
};
doctest::String toString(const Near& near);

template <class Number>
requires std::is_arithmetic_v<Number> glm::dvec4 widen(Number number) { return {number, 0, 0, 0}; }
inline glm::dvec4 widen(glm::vec2 vector) { return {vector, 0, 0}; }
inline glm::dvec4 widen(glm::vec3 vector) { return {vector, 0}; }
inline glm::dvec4 widen(glm::vec4 vector) { return vector; }
inline glm::dvec4 widen(Color color) { return {color.r, color.g, color.b, color.a}; }

/// An effect with these items as its `emitters`, in YAML's flow style. `top` are more keys for the top level.
Effect effectOf(const std::string& emitters, const std::string& top = "", const Registry& registry = {});
/// One emitter with these keys.
Effect emitterOf(const std::string& keys, const std::string& top = "", const Registry& registry = {});
/// One particle at time 0 that lives for 100 s unless `start` says otherwise.
Effect oneParticle(const std::string& start, const std::string& affectors = "", const std::string& more = "",
                   const Registry& registry = {});
Effect projectEffect(const std::string& path);

glm::mat4 at(glm::vec3 position);
glm::mat4 scaled(glm::vec3 factors);
glm::mat4 turned(float degrees, glm::vec3 axis);
View viewFrom(glm::vec3 eye, glm::vec3 target = glm::vec3(0));
/// Sees `halfWidth` to each side and up and down.
View flatViewFrom(glm::vec3 eye, glm::vec3 target = glm::vec3(0), float halfWidth = 1);

/// One instance in a world of its own.
struct Rig {
    explicit Rig(const Effect& effect, const glm::mat4& transform = glm::mat4(1),
                 WorldSettings settings = {.budget = noBudget}, const SpawnOptions& options = {.seed = 1});

    Rig& play(double seconds, double fps = 60);
    /// Calls `before` with the time at the end of each frame.
    Rig& play(double seconds, double fps, const std::function<void(double)>& before);
    [[nodiscard]] std::vector<Particle> particles(std::string_view emitter = {}) const;
    /// Requires there to be exactly one.
    [[nodiscard]] Particle only(std::string_view emitter = {}) const;
    [[nodiscard]] Counts counts(std::string_view emitter = {}) const { return world.counts(handle, emitter); }
    /// From far enough along +Z to see 1,000 m to each side.
    [[nodiscard]] std::vector<Billboard> drawn(const View& view = flatViewFrom({0, 0, 500}, glm::vec3(0), 1000)) const;

    Effect effect;
    World world;
    EffectHandle handle;
    std::vector<Event> events;  ///< Of all the frames that `play` ran.
};

/// Bit for bit, and in the same order.
bool areSame(const std::vector<Particle>& a, const std::vector<Particle>& b);

/// The share of the particles for which `holds` does.
double shareOf(const std::vector<Particle>& particles, const std::function<bool(const Particle&)>& holds);

/// The least and the greatest distance between neighbours among the numbers.
glm::vec2 gapsBetween(std::vector<float> numbers);

class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    std::filesystem::path operator/(const std::string& name) const;
    /// Makes the folders on its way too.
    std::filesystem::path write(const std::string& name, const std::string& bytes) const;

private:
    std::filesystem::path path_;
};

std::string contentsOf(const std::filesystem::path& path);

void checkContains(const std::string& text, const std::string& part);

}  // namespace test
