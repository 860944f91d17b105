#include <fmt/format.h>
#include <mote/affectors.h>
#include <mote/shapes.h>

#include <numbers>

#include "formats.h"
#include "pictures.h"
#include "scalar_text.h"
#include "stable_math.h"
#include "values.h"

namespace mote::foreign {
namespace {

struct Placement {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};

    [[nodiscard]] glm::vec3 apply(glm::vec3 point) const { return position + rotation * (scale * point); }

    [[nodiscard]] Placement of(const Keys& node) const {
        const Keys transform = node.child("Transform");
        const glm::vec4 turn = transform.numbers("Rotation", {0, 0, 0, 1});
        const glm::vec3 factors = glm::clamp(glm::abs(scale * transform.vector("Scale", glm::vec3(1))), 1e-3F, 1e3F);
        return {apply(transform.vector("Position")),
                rotation * glm::normalize(glm::quat(turn.w, turn.x, turn.y, turn.z)), factors};
    }
};

/// One emitter block. In world space, Volpe's scale multiplies positions, divides velocities and leaves sizes alone, so
/// the scale is baked into the shape and the velocities.
class VolpeEmitter {
public:
    VolpeEmitter(const Keys& keys, const Placement& placement)
        : keys_(keys), placement_(placement), isLocal_(keys.flag("localSpace")) {
        spawn_ = keys.vector("spawnPosition");
        emitter.space = isLocal_ ? Space::Local : Space::World;
        emitter.offset = placement.apply(spawn_);
        emitter.rotation = detail::eulerOf(placement.rotation);
        readShape();
        readStart();
        readEmission();
        for (const Keys& affector : keys.children("affectors")) readAffector(affector);
        readRetiredKeys();
        readLooks();
        readFacing();
    }

    EmitterDef emitter;

private:
    void readShape() {
        const glm::vec3 scale = isLocal_ ? glm::vec3(1) : placement_.scale;
        const float least = std::min({scale.x, scale.y, scale.z});
        const int shape = keys_.whole("shape", 0, {0, 5});
        if (shape == 1) {
            emitter.shape = SphereShape{Range<float>{0, 1.5F * least}};  // Even in radius, not in volume.
        } else if (shape == 2) {
            emitter.shape = DonutShape{1.5F * least, 0.2F * least};
        } else if (shape == 3) {
            emitter.shape = EllipseShape{glm::vec2(scale.x, scale.z) * std::numbers::pi_v<float> / 6.0F};
            keys_.warn("shape",
                       "shape 3 becomes an even disc, where Volpe's is denser in the middle; older files meant a box");
        } else if (shape == 4) {
            emitter.shape = BoxShape{2.0F * scale};
        }
        const bool isRound = shape == 1 || shape == 2;
        if (isRound) emitter.shape.from = From::Surface;
        stretch_ = isLocal_ ? placement_.scale : (isRound ? scale / least : glm::vec3(1));
        emitter.scale = {stretch_.x, stretch_.y, stretch_.z};
        if (isLocal_ && !isEven(stretch_)) keys_.warn("localSpace", "an uneven scale no longer distorts the quads");
    }

    static bool isEven(glm::vec3 scale) { return glm::distance(scale, glm::vec3(scale.x)) < 0.01F * scale.x; }

    void readStart() {
        Start& start = emitter.start;
        lifetime_ = keys_.range("lifetimeMin", "lifetimeMax", {1, 4}, notNegative);
        start.lifetime = valueOf(lifetime_);
        const Range<float> size = keys_.range("startSizeMin", "startSizeMax", {0.5F, 1.5F});
        start.size = valueOf(between(std::abs(size.min), std::abs(size.max)));
        start.rotation = anglesOf(keys_.range("rotationMin", "rotationMax", {0, 360}));
        start.spin = anglesOf(keys_.range("rotationSpeedMin", "rotationSpeedMax", {-7.5F, 7.5F}));
        start.stretch = glm::vec2(keys_.numbers("defaultStretch", glm::vec4(1)));
        keys_.skip("startAlphaMin startAlphaMax");

        const glm::vec3 gain = isLocal_ ? glm::vec3(1) : 1.0F / (placement_.scale * stretch_);
        start.velocity = keys_.vector("spawnVelocity", {0, 1, 0}) * gain;
        const Range<float> scatter = keys_.range("velocityScaleMin", "velocityScaleMax", {0, 2});
        if (scatter == Range<float>{}) return;
        if (isEven(gain)) {
            emitter.shape.direction = Heading::Random;
            start.speed = valueOf(scatter * gain.x);
        } else {
            const glm::vec3 jitter = std::abs(meanOf(scatter)) * gain;
            start.velocityJitter = PerAxis(jitter.x, jitter.y, jitter.z);
            keys_.warn("velocityScaleMax", "under an uneven scale, the random velocity is drawn from a box");
        }
    }

    void readEmission() {
        emitter.maxParticles = std::clamp(keys_.whole("maxParticles", 1000), 1, 50'000);
        if (const float duration = keys_.number("duration", -1); duration > 0)
            emitter.duration = std::max(duration, 0.001F);
        const float rate = keys_.number("emissionRate", 10, notNegative);
        float last = 0;
        for (const Keys& burst : keys_.children("bursts")) {
            const Burst read{.time = burst.number("time"), .count = burst.whole("count", 0, notNegative)};
            last = std::max(last, burst.number("time"));
            if (read.time > 0) {
                emitter.emission.bursts.push_back(read);
            } else {
                burst.warn("time", "Volpe never fires a burst at time 0, so it is left out");
            }
        }
        if (keys_.whole("emitterMode") == 0) {
            emitter.emission.rate = rate;
            return;
        }
        for (Burst& burst : emitter.emission.bursts) {
            burst.cycles = forever;
            burst.interval = std::max(last + lifetime_.max, 0.001F);
        }
    }

    /// Converts a point from the space that Volpe simulates in to the emitter's space.
    [[nodiscard]] glm::vec3 pointOf(glm::vec3 point) const {
        return isLocal_ ? point - spawn_ : glm::inverse(placement_.rotation) * (point - emitter.offset) / stretch_;
    }

    void readAffector(const Keys& keys) {
        const std::string type = keys.text("type");
        std::vector<Affector>& list = emitter.affectors;
        if (type == "Acceleration") {
            list.emplace_back(Acceleration{keys.vector("velocity", {0, -9.81F, 0}), emitter.space});
        } else if (type == "ScaleOverLife") {
            scale_ = line(keys.number("startScale", 1), keys.number("endScale", 2));
        } else if (type == "FadeOverLife") {
            fade_ = line(std::clamp(keys.number("startAlpha", 1), 0.0F, 1.0F),
                         std::clamp(keys.number("endAlpha"), 0.0F, 1.0F));
        } else if (type == "TowardsPoint") {
            list.emplace_back(TowardsPoint{pointOf(keys.vector("target", {0, 5, 0})), keys.number("strength", 1)});
        } else if (type == "AwayFromPoint") {
            list.emplace_back(AwayFromPoint{pointOf(keys.vector("center")), keys.number("strength", 1)});
        } else if (type == "DiePastAxis") {
            const int axis = keys.whole("axis", 1, {0, 2});
            DiePastAxis limit{.axis = static_cast<Axis>(axis), .space = emitter.space};
            (keys.flag("greaterThan", true) ? limit.above : limit.below) =
                keys.number("threshold", 10) - (isLocal_ ? spawn_[axis] : 0);
            list.emplace_back(limit);
        } else {
            keys.skipAll();
            keys.warn("type", fmt::format("the affector {} is unknown, and is left out", detail::quote(type)));
        }
    }

    void readRetiredKeys() {
        for (const char* key : {"globalAcceleration", "sizeOverLife", "alphaOverLife"}) {
            if (keys_.has(key))
                keys_.warn(key, fmt::format("Volpe now ignores '{}'; it is carried over as it once worked", key));
        }
        if (const glm::vec3 push = keys_.vector("globalAcceleration"); push != glm::vec3(0))
            emitter.affectors.emplace_back(Acceleration{push, emitter.space});
        if (keys_.has("sizeOverLife") && !scale_) scale_ = line(1, keys_.number("sizeOverLife"));
        if (keys_.has("alphaOverLife") && !fade_)
            fade_ = line(1, std::clamp(keys_.number("alphaOverLife"), 0.0F, 1.0F));
    }

    void readLooks() {
        std::vector<Key<Color>> colors;
        std::vector<Key<float>> alphas;
        for (const Keys& key : keys_.children("colorKeys")) {
            colors.emplace_back(key.number("time"), key.color("color"));
            alphas.emplace_back(colors.back().at, colors.back().range.min.a);
        }
        if (!colors.empty()) emitter.affectors.emplace_back(ColorOverLife{valueOf(colors)});
        if (!fade_ && !alphas.empty()) fade_ = valueOf(alphas);  // Volpe then applies the gradient's alpha twice.
        if (fade_ && *fade_ != Value<float>(1)) emitter.affectors.emplace_back(FadeOverLife{*fade_});
        if (scale_) emitter.affectors.emplace_back(ScaleOverLife{*scale_});

        RenderDef& render = emitter.render;
        render.texture = findPicture(keys_, "texturePath").path;
        const float intensity = keys_.number("glowIntensity", 0, {0, 10'000});
        if (keys_.flag("glow")) {
            render.blend = Blend::Additive;
            render.intensity = intensity == 0 ? 1 : intensity;
        } else {
            // Volpe multiplies colour by alpha in its shader, and again in blending.
            render.ramp = Curve<Color>{{{0, Color::hex(0)}, {1, Color{}}}};
        }
    }

    void readFacing() {
        RenderDef& render = emitter.render;
        glm::vec3 up = keys_.vector("customUpDir", {0, 1, 0});
        glm::vec3 right = glm::cross(up, keys_.vector("customLookDir", {0, 0, 1}));
        const glm::bvec3 locks(keys_.flag("lockXAxis"), keys_.flag("lockYAxis"), keys_.flag("lockZAxis"));
        if (keys_.flag("faceCamera", true)) {
            if (glm::any(locks) && !glm::all(locks))
                keys_.warn("faceCamera", "locked axes become the nearest 'facing'");
            if (locks.y) render.facing = Facing::YAxis;
            if (!locks.x || !locks.z) return;
            up = {0, 1, 0};
            right = {1, 0, 1};
        }
        if (glm::length(right) < 1e-4F)
            return keys_.warn("customLookDir", "these directions span no quad, so it faces the camera");
        const glm::quat back = isLocal_ ? glm::quat(1, 0, 0, 0) : glm::inverse(placement_.rotation);
        render.facing = Facing::Fixed;
        render.normal = back * glm::normalize(glm::cross(right, up));
        render.up = back * glm::normalize(up);
    }

    const Keys& keys_;
    const Placement& placement_;
    bool isLocal_;
    glm::vec3 spawn_{0};
    glm::vec3 stretch_{1};  ///< The scale that the emitter keeps.
    Range<float> lifetime_;
    std::optional<Value<float>> scale_;
    std::optional<Value<float>> fade_;
};

void readVolpeNode(const Keys& node, const Placement& parent) {
    const Placement placement = parent.of(node);
    const std::string name = node.text(node.has("EmitterName") ? "EmitterName" : "Name");
    const std::string type = node.text("Type");
    const Keys block = node.child(node.has("particle") ? "particle" : "ParticleData");
    node.skip("combineDraws");
    if (block.exists()) {
        EmitterDef emitter = VolpeEmitter(block, placement).emitter;
        emitter.name = name;
        node.job().add(std::move(emitter), node.at());
    } else if (!type.empty() && type != "Effect" && type != "Node") {
        node.skipAll();
        node.warn("Type", fmt::format("nodes of type {} are no particles, and are left out", detail::quote(type)));
    }
    for (const char* key : {"Nodes", "emitters", "Children"}) {
        for (const Keys& child : node.children(key)) readVolpeNode(child, placement);
    }
}

}  // namespace

void readVolpe(const Keys& top) {
    if (top.has("Scene")) return readVolpeNode(top, {});
    const Keys root = top.child(top.has("effect") ? "effect" : "Emitter");
    if (root.has("name")) top.job().effect.name = root.text("name");
    readVolpeNode(root, {});
}

}  // namespace mote::foreign
