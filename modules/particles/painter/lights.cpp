#include <array>

#include "noise_tile.h"
#include "painters.h"
#include "strokes.h"

// The textures that glow.
namespace mote::detail::textures {
namespace {

/// Adds a bolt from x = -1 to 1 by midpoint displacement. It ends at the height where it began, so that it tiles.
void addBolt(Strokes& strokes, RandomStream& randomStream, float roughness, float radius) {
    constexpr std::size_t pieces = 32;
    std::array<float, pieces + 1> heights{};
    for (std::size_t step = pieces / 2; step > 0; step /= 2, roughness *= 0.72F) {
        for (std::size_t i = step; i < pieces; i += 2 * step)
            heights[i] = (heights[i - step] + heights[i + step]) / 2 + randomStream.between(-roughness, roughness);
    }
    const auto joint = [&](std::size_t i) { return glm::vec2(static_cast<float>(i) * 2 / pieces - 1, heights[i]); };
    for (std::size_t i = 0; i < pieces; i++) {
        for (const float shift : {-2.0F, 0.0F, 2.0F})
            strokes.add(joint(i) + glm::vec2(shift, 0), joint(i + 1) + glm::vec2(shift, 0), radius);
    }
}

/// Adds a made-up letter: a stem, and a few twigs between the points of a grid of three by four.
void addRune(Strokes& strokes, RandomStream& randomStream, glm::vec2 middle, float height) {
    const glm::vec2 up = glm::normalize(middle);
    const glm::vec2 right(up.y, -up.x);
    const auto pick = [&](int count) {
        return glm::floor(randomStream.between(0, static_cast<float>(count) - 0.001F));
    };
    const auto at = [&](float column, float row) {
        return middle + (right * (column - 1) * 0.3F + up * (row / 3 - 0.5F)) * height;
    };
    const float stem = pick(2);
    strokes.add(at(stem, 0), at(stem, 3), 0.0045F);
    for (int twig = 0; twig < 3; twig++) {
        const float row = pick(4);
        const float column = twig == 1 && stem == 1 ? 0 : 2;
        strokes.add(at(stem, row), at(column, row + (row == 3 || (row > 0 && pick(2) > 0) ? -1.0F : 1.0F)), 0.004F);
    }
}

}  // namespace

Painting paintSlash() {
    const NoiseTile strands(21, 2, 3);
    return paintWhite({512, 128}, [&](glm::vec2 point) {
        const float along = point.x * 0.5F + 0.5F;
        const float depth = 0.5F - point.y * 0.5F;
        // A crescent: widest three quarters of the way to its head, and pointed at both ends.
        const float girth = glm::pow(glm::max(glm::sin(glm::pow(along, 2.2F) * wholeTurn / 2), 0.0F), 0.6F);
        const float within = (depth - 0.07F) / glm::max(0.9F * girth, 1e-3F);
        const float streak = strands.at(along * 0.35F, depth * 2.2F).x + 0.5F * strands.at(along * 0.5F, depth * 6).y;
        const float body =
            glm::pow(glm::clamp(1 - within * (1.15F - 0.55F * streak), 0.0F, 1.0F), 1.7F) * (0.72F + 0.2F * streak);
        const float edge = bell(depth - 0.085F, 0.012F + 0.03F * girth);
        return screen(body * glm::smoothstep(0.04F, 0.085F, depth), edge) * glm::smoothstep(0.0F, 0.45F, along) *
               glm::smoothstep(0.0F, 0.03F, 0.997F - along) * glm::smoothstep(0.0F, 0.1F, 0.99F - depth) *
               glm::smoothstep(0.005F, 0.04F, depth);
    });
}

Painting paintLightning() {
    RandomStream randomStream(22);
    Strokes trunk;
    Strokes threads;
    addBolt(trunk, randomStream, 0.075F, 0.007F);
    for (int i = 0; i < 2; i++) addBolt(threads, randomStream, 0.125F, 0.001F);
    return paintWhite({512, 128}, [&](glm::vec2 point) {
        const glm::vec2 place(point.x, point.y / 4);
        const float toTrunk = glm::max(trunk.distanceTo(place), 0.0F);
        const float toThread = glm::max(threads.distanceTo(place), 0.0F);
        const float light = screen(screen(bell(toTrunk, 0.008F), 0.42F / (1 + square(toTrunk / 0.035F))),
                                   0.55F * bell(toThread, 0.005F) + 0.1F * bell(toThread, 0.025F));
        return light * glm::smoothstep(0.0F, 0.45F, 0.99F - glm::abs(point.y));
    });
}

Painting paintFlare() {
    const NoiseTile spokes(23, 16, 3, 0.7F);
    return paintWhite({256, 256}, [&](glm::vec2 point) {
        const float distance = glm::length(point);
        const glm::vec4 around = spokes.at(turnsOf(point), 0.3F);
        const float reach = 0.3F + 0.68F * square(glm::smoothstep(-0.35F, 0.75F, around.x));
        const float rays = square(glm::max(1 - distance / reach, 0.0F)) * (0.75F + 0.25F * around.y);
        return screen(screen(bell(distance, 0.11F), glm::clamp(rays, 0.0F, 1.0F)),
                      0.3F / (1 + square(distance / 0.25F)) * vignette(point));
    });
}

Painting paintRunes() {
    constexpr int letters = 24;
    RandomStream randomStream(24);
    Strokes lines;
    for (int i = 0; i < letters; i++)
        addRune(lines, randomStream, towards(static_cast<float>(i) / letters) * 0.815F, 0.12F);
    for (int i = 0; i < 6; i++) {
        const float turns = static_cast<float>(i) / 6 + 0.25F;
        lines.add(towards(turns) * 0.67F, towards(turns + 1.0F / 3) * 0.67F, 0.005F);
        addRune(lines, randomStream, towards(turns + 1.0F / 12) * 0.53F, 0.09F);
    }
    return paintWhite({512, 512}, [&](glm::vec2 point) {
        const float radius = glm::length(point);
        float distance = lines.distanceTo(point);
        for (const glm::vec2 circle : {glm::vec2(0.94F, 0.009F),
                                       {0.91F, 0.003F},
                                       {0.72F, 0.006F},
                                       {0.675F, 0.003F},
                                       {0.33F, 0.005F},
                                       {0.12F, 0.003F}})
            distance = glm::min(distance, glm::abs(radius - circle.x) - circle.y);
        const glm::vec2 corner = towards((glm::round((turnsOf(point) - 0.25F) * 6) / 6) + 0.25F) * 0.225F;
        distance = glm::min(distance, glm::abs(glm::distance(point, corner) - 0.085F) - 0.003F);
        const float glow = 0.22F * bell(glm::max(distance, 0.0F), 0.022F);
        return screen(inside(distance, 512), glow) * glm::smoothstep(0.0F, 0.03F, 0.995F - radius);
    });
}

}  // namespace mote::detail::textures
