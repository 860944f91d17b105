#include "noise_tile.h"
#include "painters.h"
#include "strokes.h"

// The textures of impacts: a scorch mark, a crack and a splash.
namespace mote::detail::textures {
namespace {

struct Fissure {
    glm::vec2 place;
    float turns;
    float radius;
    float length;
};

void addFissure(Strokes& strokes, RandomStream& randomStream, const Fissure& first) {
    for (std::vector<Fissure> waiting{first}; !waiting.empty();) {
        Fissure own = waiting.back();
        waiting.pop_back();
        for (float gone = 0; gone < own.length;) {
            const float step = randomStream.between(0.03F, 0.09F);
            const float turns = own.turns + randomStream.between(-0.11F, 0.11F);
            const glm::vec2 next = own.place + towards(turns) * step;
            const auto radiusAt = [&own](float way) { return own.radius * glm::max(1 - way / own.length, 0.0F); };
            if (glm::length(next) > 0.93F) break;
            strokes.add(own.place, next, radiusAt(gone), radiusAt(gone + step));
            own.place = next;
            gone += step;
            if (radiusAt(gone) < 0.005F || randomStream.between(0, 1) > 0.3F) continue;
            const float side = randomStream.between(0, 1) < 0.5F ? -1 : 1;
            waiting.push_back({next, own.turns + side * randomStream.between(0.08F, 0.2F), radiusAt(gone) * 0.62F,
                               (own.length - gone) * 0.62F});
        }
    }
}

}  // namespace

Painting paintScorch() {
    const NoiseTile spokes(31, 12, 3, 0.65F);
    const NoiseTile grain(32, 6, 4, 0.65F);
    return paintWhite({256, 256}, [&](glm::vec2 point) {
        const float distance = glm::length(point);
        const glm::vec4 soot = grain.at(point.x * 0.5F, point.y * 0.5F);
        const float reach =
            0.72F + 0.3F * spokes.at(turnsOf(point), distance * 0.06F).x * glm::smoothstep(0.05F, 0.4F, distance);
        const float burn = 1 - glm::smoothstep(0.15F, 1.0F, distance / reach + 0.16F * soot.x);
        return burn * (0.9F + 0.14F * soot.y) * glm::smoothstep(0.0F, 0.15F, 0.99F - distance);
    });
}

Painting paintCrack() {
    constexpr int arms = 7;
    RandomStream randomStream(33);
    Strokes fissures;
    for (int i = 0; i < arms; i++) {
        const float turns = (static_cast<float>(i) + randomStream.between(-0.25F, 0.25F)) / arms;
        addFissure(fissures, randomStream,
                   {glm::vec2(0), turns, randomStream.between(0.016F, 0.026F), randomStream.between(0.75F, 1.0F)});
    }
    return paintWhite({512, 512}, [&](glm::vec2 point) {
        const float distance = fissures.distanceTo(point);
        const float radius = glm::length(point);
        const float halo = 0.3F * bell(glm::max(distance, 0.0F), 0.03F) * glm::max(1 - radius, 0.0F);
        // The alpha falls towards the tips, so `dissolve` makes the crack grow or heal.
        return screen(inside(distance, 512) * (1 - 0.55F * radius), halo) *
               glm::smoothstep(0.0F, 0.05F, 0.99F - radius);
    });
}

Painting paintSplash() {
    constexpr int fingers = 11;
    RandomStream randomStream(34);
    std::vector<glm::vec3> drops{{0, 0, 0.26F}};
    for (int i = 0; i < fingers; i++) {
        const glm::vec2 way = towards((static_cast<float>(i) + randomStream.between(-0.35F, 0.35F)) / fingers);
        const float length = randomStream.between(0.38F, 0.7F);
        for (int k = 0; k < 12; k++) {
            const float along = static_cast<float>(k) / 12;
            drops.emplace_back(way * glm::mix(0.2F, length, along), glm::mix(0.05F, 0.012F, glm::sqrt(along)));
        }
        drops.emplace_back(way * length, randomStream.between(0.03F, 0.052F));
        const glm::vec2 aside = glm::vec2(way.y, -way.x) * randomStream.between(-0.07F, 0.07F);
        drops.emplace_back(way * (length + randomStream.between(0.13F, 0.21F)) + aside,
                           randomStream.between(0.014F, 0.034F));
    }
    // A smooth minimum of the distances to the drops, which runs them together as a liquid's surface does.
    const auto distanceTo = [&drops](glm::vec2 point) {
        constexpr float sharpness = 70;
        float sum = 1e-30F;
        for (const glm::vec3 drop : drops)
            sum += glm::exp(-sharpness * glm::min(glm::distance(point, glm::vec2(drop)) - drop.z, 0.5F));
        return -glm::log(sum) / sharpness;
    };
    return paintStill({256, 256}, [&](glm::vec2 point) {
        const float distance = distanceTo(point);
        const float facesLight = (distanceTo(point + glm::vec2(-0.006F, 0.008F)) - distance) / 0.01F;
        const float rim = bell(distance + 0.016F, 0.02F);
        // The alpha rises towards the middle, so `dissolve` thins the fingers first.
        const float thickness = 0.78F + 0.22F * glm::smoothstep(0.0F, 0.14F, -distance);
        return Paint{0.78F + 0.22F * rim * facesLight,
                     inside(distance, 256) * thickness * glm::step(glm::length(point), 0.985F)};
    });
}

}  // namespace mote::detail::textures
