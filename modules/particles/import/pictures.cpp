#include "pictures.h"

#include <fmt/format.h>
#include <yaml-cpp/binary.h>

#include <algorithm>
#include <cctype>

#include "disk.h"
#include "scalar_text.h"

namespace mote::foreign {
namespace {
namespace fs = std::filesystem;

constexpr std::size_t mostEmbeddedPixels = std::size_t{1} << 26U;

/// Tools name textures from their project's root, so the folders above the input count too.
std::optional<fs::path> findNear(const fs::path& input, std::string name) {
    std::replace(name.begin(), name.end(), '\\', '/');
    const fs::path whole = detail::fromUtf8(name);
    fs::path folder = input.parent_path();
    for (int level = 0; level < 4; level++, folder = folder.parent_path()) {
        std::vector<fs::path> places{folder / whole, folder / "textures" / whole};
        if (level == 0)
            places.insert(places.end(), {folder / whole.filename(), folder / "textures" / whole.filename()});
        for (const fs::path& path : places) {
            if (std::error_code ignored; fs::is_regular_file(path, ignored)) return path.lexically_normal();
        }
    }
    return std::nullopt;
}

std::string standInFor(std::string name) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 13> hints{{{"spark", "spark"},
                                                                                          {"smoke", "smoke"},
                                                                                          {"cloud", "smoke"},
                                                                                          {"fire", "flame"},
                                                                                          {"flame", "flame"},
                                                                                          {"rain", "streak"},
                                                                                          {"bar", "streak"},
                                                                                          {"star", "star"},
                                                                                          {"pow", "star"},
                                                                                          {"snow", "flake"},
                                                                                          {"ring", "ring"},
                                                                                          {"magic", "ring"},
                                                                                          {"flare", "spark"}}};
    name.erase(0, name.find_last_of("/\\") + 1);
    for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    for (const auto& [word, builtin] : hints) {
        if (name.find(word) != std::string::npos) return fmt::format("builtin:{}", builtin);
    }
    return "builtin:dot";
}

Picture pictureOf(const fs::path& path, const Image& image) {
    const auto hides = [](Image::Pixel pixel) { return pixel.a < 8 && pixel.r + pixel.g + pixel.b > 48; };
    return {detail::toUtf8(path),
            {image.width(), image.height()},
            std::any_of(image.pixels().begin(), image.pixels().end(), hides)};
}

Result<Picture> keep(Job& job, Result<Image> decoded) {
    if (!decoded) return decoded.diagnostics();
    Image& image = decoded.value();
    std::size_t pixels = image.pixels().size();
    for (const auto& [path, known] : job.pictures) {
        if (known == image) return pictureOf(path, known);
        pixels += known.pixels().size();
    }
    if (pixels > mostEmbeddedPixels) return Diagnostic{.message = "the file's images have over 64 million pixels"};
    const std::string name = detail::toUtf8(job.output.filename());
    const std::string number = job.pictures.empty() ? "" : std::to_string(job.pictures.size() + 1);
    const fs::path path = detail::absolutePath(job.output).parent_path() /
                          detail::fromUtf8(fmt::format("{}.texture{}.png", name.substr(0, name.find('.', 1)), number));
    return pictureOf(path, job.pictures.emplace_back(path, std::move(image)).second);
}

Result<Picture> fromFile(Job& job, const fs::path& path) {
    if (const Result<Image> image = loadImage(path)) return pictureOf(path, image.value());
    const Result<std::string> bytes = Files().read(path);
    return bytes ? keep(job, decodeImage(bytes.value())) : bytes.diagnostics();
}

Result<Picture> fromBase64(Job& job, std::string text) {
    std::erase_if(text, [](char c) { return static_cast<signed char>(c) <= ' '; });
    text.append((4 - text.size() % 4) % 4, '=');
    const std::vector<unsigned char> bytes = YAML::DecodeBase64(text);
    return keep(job, decodeImage({bytes.begin(), bytes.end()}));
}

}  // namespace

Picture findPicture(const Keys& keys, std::string_view key, const std::string& base64) {
    const std::string name = keys.text(key);
    const bool isUri = name.starts_with("data:");
    const std::string embedded = isUri ? name.substr(name.find(',') + 1) : base64;
    std::string cause =
        name.empty() ? "there is no texture" : fmt::format("the texture {} wasn't found", detail::quote(name));
    if (const auto path = isUri ? std::nullopt : findNear(keys.job().input, name)) {
        const Result<Picture> picture = fromFile(keys.job(), *path);
        if (picture) return picture.value();
        cause = fmt::format("{}: {}", detail::quote(name), picture.diagnostics().front().message);
    }
    if (!embedded.empty()) {
        const Result<Picture> picture = fromBase64(keys.job(), embedded);
        if (picture) return picture.value();
        cause = "the embedded texture: " + picture.diagnostics().front().message;
    }
    std::string standIn = standInFor(isUri ? "" : name);
    keys.warn(key, fmt::format("{}, so {} stands in", cause, standIn));
    return {std::move(standIn)};
}

}  // namespace mote::foreign
