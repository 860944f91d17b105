#include "playback.h"

#include <fmt/format.h>
#include <mote/effect_file.h>

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <iostream>

#include "disk.h"
#include "option_values.h"
#include "sampler.h"
#include "scalar_text.h"

namespace mote::cli {
namespace {

void checkParameter(const Effect& effect, const std::string& name, const ParameterValue& value) {
    std::vector<std::string_view> names;
    for (const Parameter& declared : effect.definition().parameters) {
        names.emplace_back(declared.name);
        if (declared.name != name) continue;
        const detail::ValueKind kind = detail::kindOf(declared.value);
        if (detail::areInterchangeable(detail::kindOf(value), kind)) return;
        throw WrongCall(fmt::format("--set {} needs {}", name, detail::kindInWords(kind)));
    }
    throw WrongCall(
        fmt::format("--set: the effect has no parameter {}; {}", detail::quote(name), detail::suggest(name, names)));
}

}  // namespace

Effect loadOrThrow(const std::string& file, bool printsWarnings) {
    const Result<Effect> effect = loadEffect(detail::fromUtf8(file));
    if (effect && printsWarnings && !effect.diagnostics().empty()) std::cerr << effect.message() << '\n';
    return effect.value();
}

void checkPlayOptions(const PlayOptions& options) {
    const double time = options.time.value_or(0);
    if (!(time >= 0 && time <= 86400)) throw WrongCall("--time must be from 0 to 86400");
    if (!(options.fps >= 0.1 && options.fps <= 1e5)) throw WrongCall("--fps must be from 0.1 to 100000");
}

WorldSettings worldSettingsFor(const PlayOptions& options, WarningHandler onWarning) {
    return {.longestUpdate = 1 + 1 / options.fps,
            .seed = options.seed.value_or(0),
            .budget = noBudget,
            .threads = options.threads,
            .simd = options.simd == "scalar" ? Simd::Scalar : Simd::Best,
            .backend = options.backend,
            .onWarning = std::move(onWarning)};
}

Settings parseSettings(const PlayOptions& options) {
    Settings settings;
    for (const std::string& setting : options.settings) {
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos) throw WrongCall("--set needs NAME=VALUE, but has " + detail::quote(setting));
        settings.emplace_back(setting.substr(0, equals),
                              parseValue("--set " + setting.substr(0, equals), setting.substr(equals + 1)));
    }
    return settings;
}

void forEachUpdate(double seconds, double fps, const std::function<void(double)>& update) {
    const auto frames = static_cast<std::int64_t>(seconds * fps + 1e-6);
    for (std::int64_t frame = 0; frame < frames; frame++) update(1 / fps);
    const double rest = seconds - static_cast<double>(frames) / fps;
    update(rest > 1e-9 ? rest : 0);
}

Playback::Playback(const PlayOptions& options, bool printsWarnings) : options_(options) {
    checkPlayOptions(options);
    if (!options.move.empty()) velocity_ = parseVector("--move", options.move);
    parameters_ = parseSettings(options);
    effect_ = loadOrThrow(options.file, printsWarnings);
    for (const auto& [name, value] : parameters_) checkParameter(effect_, name, value);
}

EffectHandle Playback::spawn(World& world, glm::vec3 place) {
    const std::uint32_t seed =
        options_.seed.value_or(effect_.definition().seed.value_or(0)) + static_cast<std::uint32_t>(copies_.size());
    const glm::vec3 travelled = velocity_.value_or(glm::dvec3(0)) * world.time();
    const glm::mat4 transform = glm::translate(glm::mat4(1), place + travelled);
    const EffectHandle handle = world.spawn(effect_, transform, {.seed = seed});
    for (const auto& [name, value] : parameters_) world.setParameter(handle, name, value);
    copies_.emplace_back(handle, place);
    if (velocity_) world.teleport(handle, transform);
    return handle;
}

void Playback::play(World& world, double seconds) {
    forEachUpdate(seconds, options_.fps, [&](double step) {
        update(world, step);
        if (afterUpdate) afterUpdate();
    });
    if (velocity_ && time_ - shown_ > 1e-6) travelTo(world, time_);
}

void Playback::travelTo(World& world, double time) {
    const glm::vec3 travelled = velocity_.value_or(glm::dvec3(0)) * time;
    for (const auto& [handle, start] : copies_)
        world.setTransform(handle, glm::translate(glm::mat4(1), start + travelled));
    world.update(time - std::exchange(shown_, time));
}

void Playback::update(World& world, double seconds) {
    if (!velocity_ || seconds == 0) return world.update(seconds);
    // A game that wants the same particles at any frame rate gives its inputs tick by tick, as here.
    time_ += seconds;
    while (static_cast<double>(ticks_ + 1) <= time_ * world.tickRate() + 1e-5)
        travelTo(world, static_cast<double>(++ticks_) / world.tickRate());
}

}  // namespace mote::cli
