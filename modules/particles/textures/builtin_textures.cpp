#include "builtin_textures.h"

#include <mote/texture.h>

#include <algorithm>
#include <array>

#include "disk.h"
#include "scalar_text.h"

namespace mote {
namespace {

/// A texture as modules/particles/painter has written it, with one byte for each pixel of a row.
struct Baked {
    using Rows = std::span<const char* const>;

    std::string_view name;
    int width;
    int framesPerSide;
    Rows alpha;
    Rows grey;       ///< Empty if the texture is white.
    Rows remainder;  ///< What rounding took from the alpha. Empty for a flipbook, or unless white.

    /// The texture as an image. Red, green and blue are from `color`, or white if that is empty.
    [[nodiscard]] Image image(Rows color) const {
        Image made(width, static_cast<int>(alpha.size()));
        Image::Pixel* pixel = made.data();
        for (std::size_t y = 0; y < alpha.size(); y++) {
            const auto* alphas = reinterpret_cast<const std::uint8_t*>(alpha[y]);
            const auto* colors = color.empty() ? nullptr : reinterpret_cast<const std::uint8_t*>(color[y]);
            for (int x = 0; x < width; x++) {
                const std::uint8_t value = colors != nullptr ? colors[x] : std::uint8_t{255};
                *pixel++ = Image::Pixel(value, value, value, alphas[x]);
            }
        }
        return made;
    }
};

#include "baked_textures.inc"

constexpr auto names = [] {
    std::array<std::string_view, baked.size()> all;
    std::transform(baked.begin(), baked.end(), all.begin(), [](const Baked& texture) { return texture.name; });
    return all;
}();
constexpr std::size_t longestName =
    std::max_element(names.begin(), names.end(), [](auto a, auto b) { return a.size() < b.size(); }) -> size();

const Baked* findBaked(std::string_view name) {
    for (const Baked& texture : baked) {
        if (texture.name == name) return &texture;
    }
    // `findWord` copies the name, and only a short copy stays off the heap.
    const auto index = name.size() <= longestName ? detail::findWord(name, names) : std::nullopt;
    return index ? &baked.at(*index) : nullptr;
}

}  // namespace

std::span<const std::string_view> detail::builtinTextureNames() { return names; }

glm::ivec2 detail::builtinTextureGrid(std::string_view name) {
    const Baked* texture = findBaked(name);
    return glm::ivec2(texture != nullptr ? texture->framesPerSide : 1);
}

std::optional<Image> detail::builtinFineAlpha(std::string_view name) {
    const Baked* texture = findBaked(name);
    if (texture == nullptr || texture->remainder.empty()) return std::nullopt;
    return texture->image(texture->remainder);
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
    if (const Baked* found = findBaked(*name)) return found->image(found->grey);
    return Diagnostic{.file = texture.path,
                      .message = "there is no such built-in texture; " + detail::suggest(*name, names)};
}

}  // namespace mote
