#include "babylon.h"

#include <fmt/format.h>
#include <mote/affectors.h>

#include "formats.h"

namespace mote::foreign {
namespace {

constexpr float degreesPerRadian = 57.2957795F;
constexpr int mostOfAllCopies = 200'000;

Range<float> exactly(float number) { return {number, number}; }

/// Whether a system plays by itself or as a sub-emitter.
struct Role {
    int copies = 0;  ///< The most copies of a sub-emitter at a time. 0 for a top-level system.
    bool outlivesParent = false;
};

class BabylonSystem {
public:
    BabylonSystem(const Keys& keys, Role role) : keys_(keys), role_(role) {
        timeScale_ = 60 * keys.number("updateSpeed", 0.01F, {1e-5F, 100});
        emitter_.name = keys.text("name");
        keys.skip("id emitterId preventAutoStart disposeOnStop useLogarithmicDepth");
        keys.skip("beginAnimationOnStart beginAnimationFrom beginAnimationTo beginAnimationLoop");
        if (!keys.items("animations").empty())
            keys.warn("animations", "'animations' are left out; move the effect from the game");
        if (keys.has("customShader")) keys.warn("customShader", "'customShader' is left out; see 'render.material'");
        const glm::vec3 position = keys.vector("emitter");
        emitter_.offset = rightHanded((role.copies > 0 ? glm::vec3(0) : position) + keys.vector("worldOffset"));
        if (keys.flag("isLocal")) emitter_.space = Space::Local;

        readTiming();
        readStart();
        readBabylonShape(keys, timeScale_, emitter_);
        readMotion();
        readBabylonLooks(keys, life_, emitter_);
    }

    /// Adds the system with its sub-emitters, and returns the emitter's name.
    std::string add() {
        Job& job = keys_.job();
        const std::size_t index = job.effect.emitters.size();
        std::string name = job.add(emitter_, keys_.at());
        const std::span<const Data> groups = keys_.items("subEmitters");
        for (std::size_t group = 0; group < groups.size(); group++) {
            for (const Data& entry : groups[group].isList() ? groups[group].items : groups.subspan(group, 1)) {
                SubEmitter link = addChild(Keys(&entry, job));
                if (groups.size() > 1) link.group = static_cast<int>(group);
                std::get<EmitterDef>(job.effect.emitters[index]).subEmitters.push_back(std::move(link));
            }
        }
        return name;
    }

private:
    [[nodiscard]] SubEmitter addChild(const Keys& entry) const {
        const bool isAtDeath = entry.whole("type", 1, {0, 1}) == 1;
        const Keys system = entry.child("particleSystem");
        const bool hasMesh = system.has("emitterId") && !system.has("emitter");
        return {.when = isAtDeath ? When::Death : When::Attached,
                .emitter = BabylonSystem(system, {emitter_.maxParticles, isAtDeath}).add(),
                .inheritVelocity = entry.number("inheritedVelocityAmount") / 2,
                .inheritDirection = entry.flag("inheritDirection") && hasMesh};
    }

    /// A gradient over the system's duration. Nothing, with a warning, if the system has no duration.
    [[nodiscard]] std::optional<Value<float>> overSystem(std::string_view key, Range<float> factor) const {
        std::optional<Value<float>> gradient = readGradient(keys_, key, factor);
        if (!gradient || emitter_.duration != forever) return gradient;
        keys_.warn(key, fmt::format("'{}' needs a 'targetStopDuration', and is left out", key));
        return std::nullopt;
    }

    void readTiming() {
        const float capacity =
            keys_.number("capacity", 1000, {0, 5e7F}) * static_cast<float>(std::max(role_.copies, 1));
        emitter_.maxParticles = static_cast<int>(std::clamp(capacity, 1.0F, role_.copies > 0 ? mostOfAllCopies : 5e7F));
        life_ = keys_.range("minLifeTime", "maxLifeTime", {1, 1}, notNegative) * (1 / timeScale_);
        emitter_.delay = keys_.number("startDelay", 0, notNegative) / 1000;
        const float steps =
            keys_.number("preWarmCycles", 0, notNegative) * keys_.number("preWarmStepOffset", 1, notNegative);
        if (role_.copies == 0) emitter_.prewarm = std::min(steps / 60, 3600.0F);
        if (role_.copies > 0 && steps > 0) keys_.warn("preWarmCycles", "a sub-emitter isn't prewarmed");

        const float count = keys_.number("manualEmitCount", -1);
        if (const float duration = keys_.number("targetStopDuration", 0, notNegative); duration > 0) {
            emitter_.duration = std::max(duration / timeScale_, 0.001F);
        } else if (role_.outlivesParent && count < 0) {
            emitter_.duration = std::max(life_.max, 0.001F);
            keys_.warn("targetStopDuration", "a sub-emitter that would never stop now emits for one lifetime");
        }
        const Value<float> rate = overSystem("emitRateGradients", exactly(timeScale_))
                                      .value_or(keys_.number("emitRate", 10, notNegative) * timeScale_);
        if (count >= 0) {
            emitter_.emission.bursts = {{.count = std::floor(count)}};
        } else {
            emitter_.emission.rate = rate;
        }
    }

    void readStart() {
        Start& start = emitter_.start;
        start.lifetime = overSystem("lifeTimeGradients", exactly(1 / timeScale_)).value_or(valueOf(life_));
        Range<float> size = keys_.range("minSize", "maxSize", {1, 1}, notNegative);
        if (const auto sizes = readGradient(keys_, "sizeGradients")) {
            size = exactly(1);
            emitter_.affectors.emplace_back(ScaleOverLife{*sizes});
        }
        start.size = overSystem("startSizeGradients", size).value_or(valueOf(size));
        const Range<float> width = keys_.range("minScaleX", "maxScaleX", {1, 1});
        const Range<float> height = keys_.range("minScaleY", "maxScaleY", {1, 1});
        start.stretch = valueOf(Range<glm::vec2>{{width.min, height.min}, {width.max, height.max}});
        start.rotation = anglesOf(keys_.range("minInitialRotation", "maxInitialRotation", {}) * degreesPerRadian);

        const float spinUnit = degreesPerRadian * timeScale_;
        const Range<float> spin = keys_.range("minAngularSpeed", "maxAngularSpeed", {}) * spinUnit;
        std::vector<Key<Angles>> spins;
        for (const Key<float>& key : readGradientKeys(keys_, "angularSpeedGradients", exactly(spinUnit)))
            spins.emplace_back(key.at, Range<Angles>{key.range.min, key.range.max});
        if (spins.empty()) {
            start.spin = anglesOf(spin);
        } else {
            emitter_.affectors.emplace_back(RotateOverLife{valueOf(spins)});
        }
    }

    void readMotion() {
        std::vector<Affector>& list = emitter_.affectors;
        if (const glm::vec3 gravity = keys_.vector("gravity"); gravity != glm::vec3(0))
            list.emplace_back(Acceleration{rightHanded(gravity) * timeScale_ * timeScale_, emitter_.space});
        if (const auto factor = readGradient(keys_, "velocityGradients"))
            list.emplace_back(VelocityOverLife{.speedScale = *factor});
        if (const auto rest = readGradient(keys_, "dragGradients", exactly(-1), 1))
            list.emplace_back(VelocityOverLife{.speedScale = *rest});

        const float keptPerFrame = std::clamp(keys_.number("limitVelocityDamping", 0.4F), 0.001F, 1.0F);
        if (const auto limit = readGradient(keys_, "limitVelocityGradients", exactly(timeScale_)))
            list.emplace_back(LimitSpeed{*limit, 0 - 60 * std::log(keptPerFrame)});

        // The noise texture's texels mostly lie near one half.
        const glm::vec3 push = glm::abs(keys_.vector("noiseStrength", glm::vec3(10))) * timeScale_ * timeScale_ * 0.3F;
        if (!keys_.has("noiseTexture")) return;
        list.emplace_back(Turbulence{.strength = PerAxis(push.x, push.y, push.z), .scrollSpeed = 0.5F});
        keys_.warn("noiseTexture", "the noise texture becomes 'turbulence' of about the same strength");
    }

    const Keys& keys_;
    Role role_;
    float timeScale_ = 1;
    Range<float> life_;
    EmitterDef emitter_;
};

/// Adds the visible sphere that a `ParticleSystemSet` may have as its emitter.
void addBall(const Keys& ball) {
    if (ball.text("kind") != "Sphere") ball.warn("kind", "this kind of mesh is unknown, so it becomes a sphere");
    const Keys options = ball.child("options");
    options.skip("segments");
    ball.skip("renderingGroupId");
    EmitterDef emitter;
    emitter.name = "sphere";
    emitter.space = Space::Local;
    emitter.maxParticles = 1;
    emitter.emission.bursts = {{.count = 1}};
    emitter.start = {
        .lifetime = forever, .size = options.number("diameter", 1, notNegative), .color = options.color("color")};
    emitter.render.mesh = "builtin:sphere";
    emitter.render.blend = Blend::Opaque;
    ball.job().add(std::move(emitter), ball.at());
}

}  // namespace

std::vector<Key<float>> readGradientKeys(const Keys& system, std::string_view key, Range<float> factor) {
    std::vector<Key<float>> keys;
    for (const Keys& entry : system.children(key)) {
        const float first = entry.number("factor1", entry.number("factor"));
        const Range<float> range = between(first, entry.number("factor2", first));
        keys.emplace_back(entry.number("gradient"), between(range.min * factor.min, range.max * factor.max));
        if (keys.size() > 1 && varies(range) && varies(keys[keys.size() - 2].range))
            entry.warn("factor2", "a particle keeps one random draw for all keys of a gradient");
    }
    return keys;
}

std::optional<Value<float>> readGradient(const Keys& system, std::string_view key, Range<float> factor, float shift) {
    std::vector<Key<float>> keys = readGradientKeys(system, key, factor);
    for (Key<float>& each : keys) each.range = {each.range.min + shift, each.range.max + shift};
    return keys.empty() ? std::nullopt : std::optional(valueOf(keys));
}

void readBabylon(const Keys& top) {
    if (top.has("blocks")) {
        top.fail({},
                 "this is a node graph of Babylon.js (a NodeParticleSystemSet), which can't be converted; export "
                 "the systems that it builds");
    } else if (top.has("systems")) {
        if (const Keys ball = top.child("emitter"); ball.exists()) addBall(ball);
        for (const Keys& system : top.children("systems")) BabylonSystem(system, {}).add();
    } else if (top.has("capacity") || top.has("emitRate")) {
        BabylonSystem(top, {}).add();
    } else if (top.exists()) {
        top.fail({}, "this is no particle system of Babylon.js: it has neither 'capacity' nor 'systems'");
    }
}

}  // namespace mote::foreign
