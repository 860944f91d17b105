#include "builtin_textures.h"

#include <mote/texture.h>

#include <array>
#include <glm/glm.hpp>
#include <glm/gtc/noise.hpp>

#include "files.h"
#include "words.h"

namespace mote {
namespace {

/// Gives brightness (x) and alpha (y) at a point of the square from -1 to 1, with +Y up.
using Painter = glm::vec2 (*)(glm::vec2);

/// About -1 to 1, with detail at several sizes.
float clouds(glm::vec2 point, int octaves) {
    float sum = 0;
    float weight = 0.6F;
    for (int octave = 0; octave < octaves; octave++) {
        sum += weight * glm::simplex(point);
        point = glm::mat2(1.6F, 1.2F, -1.2F, 1.6F) * point + 7.3F;
        weight *= 0.5F;
    }
    return sum;
}

/// 1 in the middle, falling smoothly to 0 at the rim, so that no quad shows.
float vignette(glm::vec2 point) {
    const float inside = glm::max(1 - glm::dot(point, point), 0.0F);
    return inside * inside;
}

glm::vec2 paintSquare(glm::vec2 /*point*/) { return {1, 1}; }

glm::vec2 paintDot(glm::vec2 point) { return {1, vignette(point)}; }

glm::vec2 paintSpark(glm::vec2 point) {
    const float distance = glm::length(point);
    return {1, (glm::exp(-distance * distance * 30) + 0.35F * glm::exp(-distance * 3.5F)) * vignette(point)};
}

glm::vec2 paintSmoke(glm::vec2 point) {
    const auto thickness = [](glm::vec2 at) {
        const glm::vec2 curled = at + 0.16F * glm::vec2(clouds(at * 1.3F + 3.1F, 2), clouds(at * 1.3F - 8.7F, 2));
        return 0.8F - glm::length(curled) + 0.3F * clouds(curled * 1.6F + 1.7F, 5);
    };
    const float here = thickness(point);
    const float lit = here - thickness(point + glm::vec2(-0.05F, 0.09F));
    return {0.82F + 0.9F * lit, glm::smoothstep(0.0F, 0.95F, here) * glm::sqrt(vignette(point))};
}

glm::vec2 paintFlame(glm::vec2 point) {
    const float height = point.y * 0.5F + 0.5F;
    const float sway = clouds({point.x * 1.5F + 4.2F, point.y * 0.9F}, 3) * 0.34F * height;
    const glm::vec2 bent(point.x + sway, point.y + 0.3F * height * clouds({point.x * 2.6F - 2.4F, point.y * 0.6F}, 2));
    const float halfWidth = 0.82F - 0.62F * height;
    const float body =
        1 - glm::length(glm::vec2(bent.x / halfWidth, (bent.y + 0.3F) / (bent.y < -0.3F ? 0.68F : 1.2F)));
    const float veins = 1 - glm::abs(clouds({bent.x * 2.6F + 11, bent.y * 0.8F}, 3));
    const float alpha = glm::smoothstep(0.0F, 0.3F, body) *
                        (0.3F + 0.7F * glm::clamp(body * 0.6F + veins * veins * veins * 0.7F, 0.0F, 1.0F));
    const glm::vec2 margin = glm::smoothstep(0.0F, 0.12F, 1.0F - glm::abs(point));
    return {1, alpha * margin.x * margin.y};
}

struct Recipe {
    int side;
    Painter paint;
};

constexpr std::array<std::string_view, 5> names{"square", "dot", "spark", "smoke", "flame"};
constexpr std::array<Recipe, names.size()> recipes{
    {{4, paintSquare}, {128, paintDot}, {128, paintSpark}, {256, paintSmoke}, {256, paintFlame}}};

Image paint(const Recipe& recipe) {
    Image image(recipe.side, recipe.side);
    for (int y = 0; y < recipe.side; y++) {
        for (int x = 0; x < recipe.side; x++) {
            const glm::vec2 point =
                (glm::vec2(x, recipe.side - 1 - y) + 0.5F) / static_cast<float>(recipe.side) * 2.0F - 1.0F;
            const glm::vec2 paint = glm::round(glm::clamp(recipe.paint(point), 0.0F, 1.0F) * 255.0F);
            image.at(x, y) = Image::Pixel(paint.x, paint.x, paint.x, paint.y);
        }
    }
    return image;
}

}  // namespace

std::span<const std::string_view> detail::builtinTextureNames() { return names; }

Result<Image> loadTexture(const AssetPath& texture) {
    const auto name = detail::builtinName(texture.path);
    if (!name) return loadImage(detail::fromUtf8(texture.path));
    if (const auto index = detail::findWord(*name, names)) return paint(recipes.at(*index));
    return Diagnostic{.file = texture.path,
                      .message = "there is no such built-in texture; " + detail::suggest(*name, names)};
}

}  // namespace mote
