#include <fmt/format.h>
#include <mote/affectors.h>
#include <mote/shapes.h>

#include "formats.h"
#include "pictures.h"
#include "scalar_text.h"
#include "stable_math.h"
#include "values.h"

namespace mote::foreign {
namespace {

constexpr float metresPerPixel = 0.01F;
constexpr std::string_view gravityKeys =
    "speed speedVariance gravityx gravityy radialAcceleration radialAccelVariance tangentialAcceleration "
    "tangentialAccelVariance sourcePositionVariancex sourcePositionVariancey";
constexpr std::string_view radiusKeys =
    "maxRadius maxRadiusVariance minRadius minRadiusVariance rotatePerSecond rotatePerSecondVariance";

/// A range within the limits that has the same mean as clamping each random draw from `range` would give.
Range<float> clamped(Range<float> range, float low, float high) {
    const Range<float> kept{std::clamp(range.min, low, high), std::clamp(range.max, low, high)};
    if (!varies(kept) || kept == range) return kept;
    const float mean =
        ((kept.min - range.min) * kept.min + (range.max - kept.max) * kept.max + (kept.max - kept.min) * meanOf(kept)) /
        (range.max - range.min);
    const Range<float> even = around(mean, std::min(mean - kept.min, kept.max - mean));
    return {std::max(even.min, low), std::min(even.max, high)};
}

class DesignerEmitter {
public:
    DesignerEmitter(const Keys& keys, bool isPex) : keys_(keys), isPex_(isPex) {
        const bool isRadial = keys.whole("emitterType", 0, {0, 1}) == 1;
        const bool isFlipped = keys.number("yCoordFlipped") < 0;
        isStarling_ = isPex && !keys.has("yCoordFlipped");
        if (isStarling_) keys.warn({}, "without 'yCoordFlipped', y is taken to point down, as in Starling");
        if (isStarling_ || isFlipped) axes_.y = -1;
        if (isFlipped && !isPex && !isRadial) axes_.x = -1;
        keys.skip("sourcePositionx sourcePositiony configName");

        readEmission();
        if (isRadial) {
            readRadiusMode();
        } else {
            readGravityMode();
        }
        skipStale(isRadial ? gravityKeys : radiusKeys);
        emitter.shape.plane = Plane::Xy;
        readSize();
        readRotation();
        readColor(readBlend());
        readTexture();
    }

    EmitterDef emitter;

private:
    [[nodiscard]] Range<float> varied(const std::string& key, const std::string& variance = {}) const {
        const float base = keys_.number(key);
        return around(base, keys_.number(variance.empty() ? key + "Variance" : variance));
    }

    /// Skips the keys of the emitter mode that isn't in use.
    void skipStale(std::string_view keys) const {
        while (!keys.empty()) {
            const std::string_view key = keys.substr(0, keys.find(' '));
            if (const Data* item = keys_.find(key); item != nullptr && !detail::parseNumber(item->text))
                keys_.warn(key, fmt::format("'{}' has {}, but this mode doesn't use it", key, item->summary()));
            keys.remove_prefix(std::min(keys.size(), key.size() + 1));
        }
    }

    /// The speed that gets from `start` to `end` in one lifetime, on average.
    [[nodiscard]] Range<float> speedBetween(Range<float> start, Range<float> end, std::string_view key) const {
        const Range<float> way = around(meanOf(end) - meanOf(start), std::hypot(reachOf(start), reachOf(end)));
        if (way != Range<float>{} && (varies(way) || varies(life_)))
            keys_.warn(key, fmt::format("'{}' becomes a speed, so that particles reach it only on average", key));
        return way * (1 / std::max(meanOf(life_), 0.001F));
    }

    void readEmission() {
        emitter.maxParticles = std::max(keys_.whole("maxParticles", 0, notNegative), 1);
        const auto most = static_cast<float>(emitter.maxParticles);
        if (const float duration = keys_.number("duration"); duration >= 0)
            emitter.duration = std::max(duration, 1.0F / 60);
        const Range<float> drawn = varied("particleLifespan");
        life_ = {std::max(drawn.min, 0.0F), std::max(drawn.max, 0.0F)};
        emitter.start.lifetime = valueOf(life_);
        const float given = keys_.number("emissionRate", 0, notNegative);
        if (life_.max < 0.001F) return keys_.warn("particleLifespan", "no particle lives long enough to be seen");

        const float seen = varies(drawn) ? reachOf(life_) / reachOf(drawn) : 1;
        if (given > 0 || meanOf(drawn) > 0.001F) {
            emitter.emission.rate = seen * (given > 0 ? given : (most - (isStarling_ ? 1 : 0)) / meanOf(drawn));
            return;
        }
        // With a mean lifetime of 0, the tool's rate is infinite and keeps the emitter full.
        emitter.emission.bursts = {{.count = most}};
        emitter.emission.rate = 2 * most / meanOf(life_);
    }

    void readGravityMode() {
        const glm::vec2 extents =
            glm::abs(glm::vec2(keys_.number("sourcePositionVariancex"), keys_.number("sourcePositionVariancey")));
        if (extents != glm::vec2(0)) emitter.shape = BoxShape{glm::vec3(2 * metresPerPixel * extents, 0)};
        const Range<float> angle = varied("angle");
        emitter.shape.direction = glm::vec3(detail::directionOfDegrees(meanOf(angle)) * axes_, 0);
        emitter.shape.spread = std::min(reachOf(angle), 180.0F);
        emitter.start.speed = valueOf(varied("speed") * metresPerPixel);

        const glm::vec2 gravity =
            glm::vec2(keys_.number("gravityx"), keys_.number("gravityy")) * axes_ * metresPerPixel;
        if (gravity != glm::vec2(0)) emitter.affectors.emplace_back(Acceleration{glm::vec3(gravity, 0)});
        if (const Range<float> push = varied("radialAcceleration", "radialAccelVariance"); push != Range<float>{})
            emitter.affectors.emplace_back(AwayFromPoint{.strength = valueOf(push * metresPerPixel)});
        if (const Range<float> push = varied("tangentialAcceleration", "tangentialAccelVariance");
            push != Range<float>{})
            emitter.affectors.emplace_back(
                Vortex{.axis = glm::vec3(0, 0, axes_.x * axes_.y), .strength = valueOf(push * metresPerPixel)});
    }

    void readRadiusMode() {
        const Range<float> start = clamped(varied("maxRadius") * metresPerPixel, 0, forever);
        const bool keepsRadius = keys_.number("minRadius") == -1;
        const Range<float> end = varied("minRadius") * metresPerPixel;
        const Range<float> phase = varied("angle") * axes_.y;
        const float reach = std::min(reachOf(phase), 180.0F);
        emitter.space = Space::Local;
        emitter.shape = SphereShape{valueOf(Range<float>{std::max(start.min, 0.001F), std::max(start.max, 0.001F)})};
        emitter.shape.from = From::Edge;
        emitter.shape.arc = 2 * reach;
        if (reach < 180) emitter.rotation.z = std::remainder(meanOf(phase) + 180 - reach, 360.0F);
        emitter.affectors.emplace_back(
            Orbit{.axis = glm::vec3(0, 0, 1),
                  .speed = valueOf(varied("rotatePerSecond") * axes_.y),
                  .radial = keepsRadius ? 0 : valueOf(speedBetween(start, end, "minRadius"))});
    }

    void readSize() {
        const Range<float> start = clamped(varied("startParticleSize") * metresPerPixel, 0, forever);
        const Range<float> end = clamped(varied("finishParticleSize") * metresPerPixel, 0, forever);
        const float unit = std::max(meanOf(start), meanOf(end));
        if (keys_.number("finishParticleSize") == -1 || unit < 1e-6F || (start == end && !varies(start))) {
            emitter.start.size = valueOf(start);
            return;
        }
        emitter.start.size = unit;
        emitter.affectors.emplace_back(ScaleOverLife{overLife(start * (1 / unit), end * (1 / unit))});
    }

    [[nodiscard]] Value<float> overLife(Range<float> start, Range<float> end) const {
        noteDraws(start, end);
        return line(start, end);
    }

    void noteDraws(Range<float> start, Range<float> end) const {
        if (varies(start) && varies(end))
            keys_.warn({}, "a particle's start and finish values share one random draw, where they had two");
    }

    void readRotation() {
        const Range<float> start = varied("rotationStart") * -1;
        emitter.start.rotation = anglesOf(start);
        emitter.start.spin = anglesOf(speedBetween(start, varied("rotationEnd") * -1, "rotationEnd"));
        if (!keys_.flag("rotationIsDir")) return;
        emitter.render.facing = Facing::Stretched;
        emitter.render.stretchBySpeed = 0;
        keys_.warn("rotationIsDir", "particles point along their way all their lives, not only at birth");
    }

    /// Sets the blend mode. Returns false if the particles' alpha plays no part in it.
    bool readBlend() {
        enum Factor {
            One = 1,
            SourceAlpha = 770,
            LessSourceAlpha = 771,
            TargetAlpha = 772,
            TargetColor = 774,
            LessTargetColor = 775
        };
        const int source = keys_.whole("blendFuncSource");
        const int target = keys_.whole("blendFuncDestination");
        const bool adds = target == One || target == TargetAlpha;
        const bool multiplies = !adds && source == TargetColor;
        emitter.render.blend = adds ? Blend::Additive : (multiplies ? Blend::Multiply : Blend::Alpha);
        if (!adds) emitter.render.sort = Sort::OldestFirst;
        if (!(adds || target == LessSourceAlpha) || !(source == One || source == SourceAlpha || multiplies))
            keys_.warn("blendFuncSource",
                       fmt::format("the blend factors {} and {} become '{}', which is the nearest", source, target,
                                   choiceNames(Blend{}).at(static_cast<std::size_t>(emitter.render.blend))));
        return !adds || (source != One && source != LessTargetColor);
    }

    /// A range of colours uses one random number, so each channel that varies gets an affector of its own.
    void readColor(bool usesAlpha) {
        struct Ends {
            std::array<glm::vec4, 4> parts{glm::vec4(1), glm::vec4(1), glm::vec4(1), glm::vec4(1)};

            [[nodiscard]] Value<Color> value() const {
                return line<Color>({colorOf(parts[0]), colorOf(parts[1])}, {colorOf(parts[2]), colorOf(parts[3])});
            }
        };
        std::vector<Ends> gradients(1);
        int channel = 0;
        for (const std::string name : {"Red", "Green", "Blue", "Alpha"}) {
            const Range<float> start = clamped(varied("startColor" + name, "startColorVariance" + name), 0, 1);
            const Range<float> end = clamped(varied("finishColor" + name, "finishColorVariance" + name), 0, 1);
            if (channel == 3 && !usesAlpha) break;
            noteDraws(start, end);
            Ends& ends = varies(start) || varies(end) ? gradients.emplace_back() : gradients.front();
            const std::array numbers{start.min, start.max, end.min, end.max};
            for (std::size_t i = 0; i < numbers.size(); i++) ends.parts.at(i)[channel] = numbers.at(i);
            channel++;
        }
        for (const Ends& ends : gradients) {
            if (ends.value() != Value<Color>(Color{})) emitter.affectors.emplace_back(ColorOverLife{ends.value()});
        }
    }

    void readTexture() {
        const Picture picture = findPicture(keys_, isPex_ ? "textureName" : "textureFileName",
                                            keys_.text(isPex_ ? "textureData" : "textureImageData"));
        emitter.render.texture = picture.path;
        if (isStarling_ && !picture.isStandIn())
            emitter.start.stretch =
                glm::vec2(1, static_cast<float>(picture.size.y) / static_cast<float>(picture.size.x));
    }

    const Keys& keys_;
    bool isPex_;
    bool isStarling_ = false;
    glm::vec2 axes_{1};  ///< The signs that turn the file's x and y into Mote's.
    Range<float> life_;
};

}  // namespace

void readDesigner(const Keys& top) {
    EmitterDef emitter = DesignerEmitter(top, top.name() != "plist").emitter;
    emitter.name = top.job().stem();
    top.job().add(std::move(emitter), top.at());
}

}  // namespace mote::foreign
