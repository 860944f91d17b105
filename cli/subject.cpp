#include "subject.h"

#include <mote/scene_file.h>

#include <cmath>
#include <iostream>

#include "box.h"
#include "file_layout.h"
#include "node_access.h"
#include "played_effect.h"

namespace mote::cli {
namespace {

/// A seamless loop takes one copy of every effect for each period that a particle's life spans.
constexpr double mostCopies = 256;
constexpr double longestLife = 120;

/// Spawns a fresh copy of an instance, with the same seed and inputs.
EffectHandle spawnTwin(World& world, EffectHandle handle) {
    const tools::PlayedEffect original(world, handle);
    const EffectHandle twin =
        world.spawn(original.info.effect, original.info.transform, {.play = false, .seed = original.info.seed});
    original.copyInputsTo(world, twin);
    world.play(twin);
    return twin;
}

/// Seconds that the instance's particles and their descendants live at most. Infinite with a ribbon, which can't run on
/// from one period's copy into the next.
double longestLifeOf(const tools::PlayedEffect& played) {
    for (const detail::EmitterProgram& emitter : played.program().emitters) {
        if ((emitter.channels & detail::maskOf(detail::Ribbon)) != 0 && !emitter.isChild()) return forever;
    }
    double seconds = 0;
    for (const detail::GroupProgram& group : played.program().groups)
        seconds = std::max(seconds, played.horizon(group));
    return played.onWorldClock(seconds);
}

}  // namespace

bool isSceneFile(const std::string& file) { return detail::isNamedAs(detail::fromUtf8(file), "scene"); }

void lightPlainly(Scene& scene) {
    scene.ambient = Color::hex(0x9a9fae);
    scene.root().add<LightNode>(LightNode::Type::Directional, Color::hex(0xfff4e6), 0.8F).setEulerAngles({-50, -35, 0});
}

Subject::Subject(const PlayOptions& options, bool isFirst, const WarningHandler& onWarning) : fps_(options.fps) {
    checkPlayOptions(options);
    world_ = &scene.system<ParticleSystem>(worldSettingsFor(options, onWarning)).world();
    if (!isSceneFile(options.file)) {
        playback_.emplace(options, isFirst).spawn(*world_);
        lightPlainly(scene);
        return;
    }
    if (!options.move.empty()) throw WrongCall("--move is for an effect, and this is a scene");
    const Status loaded = loadScene(scene, detail::fromUtf8(options.file));
    loaded.check();
    if (isFirst && !loaded.diagnostics().empty()) std::cerr << loaded.message() << '\n';
    applySettings(options);
}

void Subject::applySettings(const PlayOptions& options) {
    for (const auto& setting : parseSettings(options)) {
        bool fits = false;
        scene.root().forEach<EffectNode>(
            [&](EffectNode& node) { fits = node.setParameter(setting.first, setting.second) || fits; });
        if (!fits)
            throw WrongCall("--set: no effect of the scene has a parameter " + detail::quote(setting.first) +
                            " of that type");
    }
}

void Subject::attach(SceneRenderer& renderer) {
    renderer_ = &renderer;
    renderer.preload(scene);
    if (playback_) playback_->afterUpdate = [this] { finish(); };
}

void Subject::finish() const {
    if (renderer_ != nullptr) renderer_->finish(scene);
}

void Subject::play(double seconds) {
    if (playback_) return playback_->play(*world_, seconds);
    forEachUpdate(seconds, fps_, [this](double step) {
        scene.update(step);
        finish();
    });
}

std::vector<EffectHandle> Subject::playing() const {
    std::vector<EffectHandle> handles = world_->instances();
    std::erase_if(handles, [this](EffectHandle handle) {
        return world_->state(handle) != PlayState::Playing && !world_->isActive(handle);
    });
    return handles;
}

bool Subject::hasDropped() const {
    const std::vector<EffectHandle> handles = playing();
    return std::any_of(handles.begin(), handles.end(),
                       [this](EffectHandle handle) { return world_->counts(handle).dropped > 0; });
}

std::optional<Box> Subject::bounds() const {
    std::optional<Box> all;
    for (const EffectHandle handle : playing()) {
        if (const std::optional<Box> box = world_->bounds(handle)) detail::include(all, box->min, box->max);
    }
    return all;
}

// Each copy is one period younger than the last, and keeps only the births of one period. Together the copies hold each
// of those particles at ages that are whole periods apart, so the end of a period equals its start.
bool Subject::makePeriodic(double start, double period) {
    if (detail::animationLengthOf(scene) > 0) return false;
    std::vector<std::vector<EffectHandle>> copies{playing()};
    double life = 0;
    for (const EffectHandle handle : copies.front()) life = std::max(life, longestLifeOf({*world_, handle}));
    if (life > longestLife || life / period > mostCopies) return false;

    const std::int64_t lead = std::llround(start * world_->tickRate());
    const std::int64_t length = std::llround(period * world_->tickRate());
    const auto last = static_cast<std::int64_t>(std::ceil(life / period)) + 1;
    for (std::int64_t tick = 0; tick <= last * length + lead; tick++) {
        if (tick > 0) world_->step();
        finish();
        if (tick > 0 && tick % length == 0 && tick / length <= last) {
            std::vector<EffectHandle> twins;
            for (const EffectHandle handle : copies.front()) twins.push_back(spawnTwin(*world_, handle));
            copies.push_back(std::move(twins));
        }
        if (tick < lead || (tick - lead) % length != 0) continue;
        world_->update(0);  // Prewarms.
        const auto turn = static_cast<std::size_t>((tick - lead) / length);
        for (const EffectHandle handle : copies[turn]) world_->clear(handle);
        for (std::size_t i = 0; turn > 0 && i < copies[turn - 1].size(); i++) world_->stop(copies[turn - 1][i]);
    }
    return true;
}

}  // namespace mote::cli
