#include <cmath>

#include "mesh_formats.h"

namespace mote::detail {
namespace {

constexpr int atlasSide = 1024;

/// The mean of the pixels of `image` within a rectangle of texture coordinates.
Image::Pixel meanWithin(const Image& image, glm::vec2 from, glm::vec2 to) {
    const glm::ivec2 size(image.width(), image.height());
    const glm::ivec2 first = glm::min(glm::ivec2(from * glm::vec2(size)), size - 1);
    const glm::ivec2 end = glm::clamp(glm::ivec2(to * glm::vec2(size)), first + 1, size);
    glm::dvec4 sum(0);
    for (int y = first.y; y < end.y; y++) {
        for (int x = first.x; x < end.x; x++) sum += glm::dvec4(image.at(x, y));
    }
    return {glm::round(sum / static_cast<double>((end.x - first.x) * (end.y - first.y)))};
}

/// Packs the submeshes' textures into a grid, with white for none, and moves the texture coordinates to their cells.
std::shared_ptr<const Image> packTextures(Mesh& mesh, const std::vector<const Image*>& textures, bool& clampsTiles) {
    const int columns = static_cast<int>(std::ceil(std::sqrt(textures.size())));
    const int side = std::max(atlasSide / columns, 1);
    const auto cornerOf = [&](const Image* texture) {
        const auto index = static_cast<int>(std::lower_bound(textures.begin(), textures.end(), texture, std::less<>()) -
                                            textures.begin());
        return glm::ivec2(index % columns, index / columns) * side;
    };
    const auto atlas = std::make_shared<Image>(columns * side, columns * side, Image::Pixel(255));
    const auto pixels = static_cast<float>(side);
    for (const Image* texture : textures) {
        const glm::ivec2 corner = cornerOf(texture);
        for (int i = 0; texture != nullptr && i < side * side; i++) {
            const glm::ivec2 at(i % side, i / side);
            atlas->at(corner.x + at.x, corner.y + at.y) =
                meanWithin(*texture, glm::vec2(at) / pixels, glm::vec2(at + 1) / pixels);
        }
    }
    const std::vector<glm::vec2> uvs = mesh.uvs;
    for (const Submesh& part : mesh.submeshes) {
        const glm::vec2 corner = cornerOf(part.texture.get());
        for (const std::uint32_t vertex : std::span(mesh.indices).subspan(part.firstIndex, part.indexCount)) {
            const glm::vec2 inside = glm::clamp(uvs[vertex], 0.5F / pixels, 1 - 0.5F / pixels);
            clampsTiles = clampsTiles || (part.texture && glm::distance(inside, uvs[vertex]) > 0.02F + 1 / pixels);
            mesh.uvs[vertex] = (corner + inside * pixels) / static_cast<float>(atlas->width());
        }
    }
    return atlas;
}

}  // namespace

Result<Mesh> mergeSubmeshes(Mesh mesh) {
    std::vector<const Image*> textures;
    const std::vector<glm::vec4> own = mesh.colors;
    mesh.colors.resize(mesh.positions.size(), glm::vec4(1));
    for (const Submesh& part : mesh.submeshes) {
        textures.push_back(part.texture.get());
        const glm::vec4 color(part.color.r, part.color.g, part.color.b, 1);
        for (const std::uint32_t vertex : std::span(mesh.indices).subspan(part.firstIndex, part.indexCount))
            mesh.colors[vertex] = own.empty() ? color : own[vertex] * color;
    }
    std::sort(textures.begin(), textures.end(), std::less<>());
    textures.erase(std::unique(textures.begin(), textures.end()), textures.end());
    bool clampsTiles = false;
    const std::shared_ptr<const Image> texture =
        textures.size() > 1 ? packTextures(mesh, textures, clampsTiles) : mesh.submeshes.front().texture;
    mesh.submeshes = {{.indexCount = static_cast<std::uint32_t>(mesh.indices.size()), .texture = texture}};
    if (!clampsTiles) return mesh;
    return {std::move(mesh),
            {{.severity = Severity::Warning,
              .message = "a particle joins a mesh's several textures into one, where they can't repeat"}}};
}

}  // namespace mote::detail
