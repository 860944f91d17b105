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

/// Most of these tools run on Windows, where the case of a path doesn't matter.
std::optional<fs::path> findInAnyCase(fs::path folder, const fs::path& relative) {
    std::error_code ignored;
    for (const fs::path& part : relative) {
        fs::path next = folder / part;
        if (!fs::exists(next, ignored)) {
            for (fs::directory_iterator entry(folder, ignored); entry != fs::directory_iterator();
                 entry.increment(ignored)) {
                if (detail::sameWord(detail::toUtf8(entry->path().filename()), detail::toUtf8(part)))
                    next = entry->path();
            }
        }
        folder = next;
    }
    return fs::is_regular_file(folder, ignored) ? std::optional(folder.lexically_normal()) : std::nullopt;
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
    const fs::path path = job.besideOutput("texture", job.pictures.size(), "png");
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

std::optional<fs::path> searchNear(const fs::path& input, const std::string& name) {
    const fs::path whole = detail::fromUtf8(detail::withForwardSlashes(name));
    fs::path folder = input.parent_path();
    for (int level = 0; level < 4; level++, folder = folder.parent_path()) {
        std::vector<fs::path> places{folder / whole, folder / "textures" / whole};
        if (level == 0)
            places.insert(places.end(), {folder / whole.filename(), folder / "textures" / whole.filename()});
        for (const fs::path& path : places) {
            if (std::error_code ignored; fs::is_regular_file(path, ignored)) return path.lexically_normal();
        }
    }
    return findInAnyCase(input.parent_path(), whole);
}

}  // namespace

std::optional<fs::path> findNear(Job& job, const std::string& name) {
    std::optional<fs::path> found = searchNear(job.input, name);
    if (found) job.named.note({}, *found);
    return found;
}

Result<Picture> keepPicture(Job& job, Image image) { return keep(job, std::move(image)); }

Result<Image> readPicture(const Job& job, const std::string& path) {
    for (const auto& [kept, image] : job.pictures) {
        if (detail::toUtf8(kept) == path) return image;
    }
    return loadImage(detail::fromUtf8(path));
}

Picture findPicture(const Keys& keys, std::string_view key, const std::string& base64) {
    return findPicture(keys.job(), keys.text(key), base64,
                       [&](const std::string& message) { keys.warn(key, message); });
}

Picture findPicture(Job& job, const std::string& name, const std::string& base64,
                    const std::function<void(const std::string&)>& warn) {
    const bool isUri = name.starts_with("data:");
    const std::string embedded = isUri ? name.substr(name.find(',') + 1) : base64;
    std::string cause =
        name.empty() ? "there is no texture" : fmt::format("the texture {} wasn't found", detail::quoteFile(name));
    if (const auto path = isUri ? std::nullopt : findNear(job, name)) {
        const Result<Picture> picture = fromFile(job, *path);
        if (picture) return picture.value();
        cause = fmt::format("{}: {}", detail::quoteFile(name), picture.diagnostics().front().message);
    }
    if (!embedded.empty()) {
        const Result<Picture> picture = fromBase64(job, embedded);
        if (picture) return picture.value();
        cause = "the embedded texture: " + picture.diagnostics().front().message;
    }
    std::string standIn = standInFor(isUri ? "" : name);
    warn(fmt::format("{}, so {} stands in", cause, standIn));
    return {std::move(standIn)};
}

}  // namespace mote::foreign
