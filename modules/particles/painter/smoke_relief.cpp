#include "smoke_relief.h"

#include <array>

#include "canvas.h"

namespace mote::detail::textures {
namespace {

constexpr std::size_t side = frameSide;
constexpr float pixelsPerUnit = frameSide / 2.0F;
/// How strongly nearer lobes hide farther ones. Less is mistier.
constexpr float occlusion = 30;
/// How far a lobe's soft edge reaches, in radii.
constexpr float reach = 1.3F;
/// How fast a shadow sinks towards the back as it falls. Less makes it longer.
constexpr float shadowSlope = 0.45F;

/// Lobes blend by a weight that grows with nearness, so they need no sorting and none pops in front of another.
struct Sums {
    float weight = 1e-6F;
    float height = 0;
    float light = 0.5e-6F;
    float thickness = 0;
};

std::size_t index(int x, int y) { return static_cast<std::size_t>(y) * side + static_cast<std::size_t>(x); }

void addLobe(std::vector<Sums>& image, const Lobe lobe) {
    const glm::vec2 centre = (glm::vec2(lobe.centre) + 1.0F) * pixelsPerUnit - 0.5F;
    const float extent = lobe.radius * reach * pixelsPerUnit;
    const float perPixel = 1 / extent;
    // Counting only part of the radius favours buds over their parents, whose bare skin would look like a ball.
    const float nearness = square(lobe.presence) * glm::exp(occlusion * (lobe.centre.z + 0.62F * lobe.radius));
    const int top = glm::min(static_cast<int>(centre.y + extent), frameSide - 1);
    for (int y = glm::max(static_cast<int>(centre.y - extent) + 1, 0); y <= top; y++) {
        const float up = (static_cast<float>(y) - centre.y) * perPixel;
        const float light = 0.61F + 0.6F * lobe.facingUp + (0.2F + 1.5F * lobe.radius) * up;
        const float halfChord = extent * glm::sqrt(glm::max(1 - up * up, 0.0F));
        const int right = glm::min(static_cast<int>(centre.x + halfChord), frameSide - 1);
        for (int x = glm::max(static_cast<int>(centre.x - halfChord) + 1, 0); x <= right; x++) {
            const float dome = 1 - up * up - square((static_cast<float>(x) - centre.x) * perPixel);
            const float weight = nearness * square(square(dome));
            Sums& sums = image[index(x, y)];
            sums.weight += weight;
            sums.height += weight * (lobe.centre.z + lobe.radius * dome);
            sums.light += weight * light;
            sums.thickness += lobe.presence * lobe.radius * dome * dome;
        }
    }
}

/// Smears the image to and fro along both axes, which spreads each value over a few pixels.
std::vector<float> blurred(std::vector<float> image) {
    const auto smear = [&image](std::size_t along, std::size_t across) {
        const auto pull = [&](std::size_t to, std::size_t from) {
            for (std::size_t line = 0; line < side; line++) {
                float& value = image[to * along + line * across];
                value += 0.84F * (image[from * along + line * across] - value);
            }
        };
        for (std::size_t step = 1; step < side; step++) pull(step, step - 1);
        for (std::size_t step = side - 1; step > 0; step--) pull(step - 1, step);
    };
    smear(1, side);
    smear(side, 1);
    return image;
}

}  // namespace

SmokeRelief::SmokeRelief(std::span<const Lobe> lobes) : texels_(side * side) {
    std::vector<Sums> image(side * side);
    for (const Lobe& lobe : lobes) addLobe(image, lobe);
    std::vector<float> heights(image.size());
    for (std::size_t i = 0; i < image.size(); i++) heights[i] = image[i].height / image[i].weight;
    const std::vector<float> surroundings = blurred(heights);

    // The height that shadows reach in each column, with a spare at both ends. It blurs as it is swept down.
    std::array<float, side + 2> shadow{};
    for (std::size_t y = side; y-- > 0;) {
        const auto above = shadow;
        for (std::size_t x = 0; x < side; x++) {
            const std::size_t i = y * side + x;
            const float cast = (above[x] + above[x + 1] + above[x + 2]) * (1 / 3.0F) - shadowSlope / pixelsPerUnit;
            shadow[x + 1] = glm::max(heights[i], cast);
            // Light gets through thin smoke, which keeps the rim from going dark.
            const float solid = glm::min(image[i].thickness * 2, 1.0F);
            const float lit = 0.5F + 0.5F / (1 + 16 * (shadow[x + 1] - heights[i]) * solid);
            const float bulge = (heights[i] - surroundings[i]) * solid;
            texels_[i] = {image[i].light / image[i].weight * lit + 0.9F * bulge, image[i].thickness, bulge};
        }
    }
}

SmokeRelief::Sample SmokeRelief::at(glm::vec2 point) const {
    const glm::vec2 place = glm::clamp((point + 1.0F) * pixelsPerUnit - 0.5F, 0.0F, frameSide - 1.001F);
    const glm::ivec2 low(place);
    const glm::vec2 fraction = place - glm::vec2(low);
    const auto row = [&](int y) {
        return glm::mix(texels_[index(low.x, y)], texels_[index(low.x + 1, y)], fraction.x);
    };
    const glm::vec3 texel = glm::mix(row(low.y), row(low.y + 1), fraction.y);
    return {texel.x, texel.y, texel.z};
}

}  // namespace mote::detail::textures
