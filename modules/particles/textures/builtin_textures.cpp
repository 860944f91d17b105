#include "builtin_textures.h"

#include <mote/texture.h>

#include <algorithm>
#include <array>

#include "canvas.h"
#include "disk.h"
#include "painters.h"
#include "scalar_text.h"

namespace mote {
namespace {

namespace textures = detail::textures;

struct Recipe {
    std::string_view name;
    Image (*paint)();
    int framesPerSide = 1;
};

constexpr std::array recipes{
    Recipe{"square", textures::paintSquare},
    Recipe{"dot", textures::paintDot},
    Recipe{"spark", textures::paintSpark},
    Recipe{"streak", textures::paintStreak},
    Recipe{"ring", textures::paintRing},
    Recipe{"star", textures::paintStar},
    Recipe{"flake", textures::paintFlake},
    Recipe{"band", textures::paintBand},
    Recipe{"smoke", textures::paintSmoke, textures::framesPerSide},
    Recipe{"flame", textures::paintFlame, textures::framesPerSide},
};

constexpr auto names = [] {
    std::array<std::string_view, recipes.size()> all;
    std::transform(recipes.begin(), recipes.end(), all.begin(), [](const Recipe& recipe) { return recipe.name; });
    return all;
}();
constexpr std::size_t longestName =
    std::max_element(names.begin(), names.end(), [](auto a, auto b) { return a.size() < b.size(); }) -> size();

}  // namespace

std::span<const std::string_view> detail::builtinTextureNames() { return names; }

glm::ivec2 detail::builtinTextureGrid(std::string_view name) {
    // Comparing words copies them, and only a short copy stays off the heap.
    if (name.size() > longestName) return {1, 1};
    const auto index = findWord(name, names);
    return glm::ivec2(index ? recipes.at(*index).framesPerSide : 1);
}

bool detail::isTextureMissing(const std::string& path) {
    if (const auto name = builtinName(path)) return !findWord(*name, builtinTextureNames());
    std::error_code ignored;
    return !path.empty() && !std::filesystem::is_regular_file(fromUtf8(path), ignored);
}

Result<Image> loadTexture(const Asset<Image>& texture, const Files& files) {
    if (texture.data && texture.data->pixels().empty())
        return Diagnostic{.file = texture.path, .message = "the texture has no pixels"};
    if (texture.data) return *texture.data;
    const auto name = detail::builtinName(texture.path);
    if (!name) return loadImage(detail::fromUtf8(texture.path), files);
    if (const auto index = detail::findWord(*name, names)) return recipes.at(*index).paint();
    return Diagnostic{.file = texture.path,
                      .message = "there is no such built-in texture; " + detail::suggest(*name, names)};
}

}  // namespace mote
