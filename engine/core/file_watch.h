#pragma once

#include <mote/image.h>

#include <map>

namespace mote::detail {

/// Textures by path, each decoded once for as long as its file stays the same.
struct ImageCache {
    struct Entry {
        std::uint64_t version = 0;
        std::shared_ptr<const Image> image{};
    };

    std::map<std::string, Entry> entries;
};

/// Remembers which files have been read, and says when one has changed. Files are watched by path, so it doesn't matter
/// whether one is written in place or replaced.
class FileWatch {
public:
    explicit FileWatch(std::shared_ptr<ImageCache> cache = std::make_shared<ImageCache>()) : images(std::move(cache)) {}

    std::shared_ptr<ImageCache> images;

    /// Starts to watch a file, and returns its version. Call before reading the file.
    std::uint64_t note(const Files& files, const std::filesystem::path& path);
    /// True once for each change, when two calls in a row have found the same versions, so a file that is still being
    /// written isn't reported yet. A file that keeps changing, as under a dragged slider, is reported at every fourth
    /// call.
    bool poll(const Files& files);
    /// An error if `path` is one of the files on the disk that have been read, under any name.
    Status refuseAsOutput(const std::filesystem::path& path) const;

private:
    struct Seen {
        std::filesystem::path path{};
        std::uint64_t read = 0;
        std::uint64_t polled = 0;
    };

    static constexpr int mostUnsettledPolls = 3;

    std::map<std::string, Seen> seen_;
    int unsettledPolls_ = 0;
};

/// Reads a texture file into `picture`. If that fails, `picture` is the last good version, or else an empty image.
Status readTexture(const std::string& path, std::shared_ptr<const Image>& picture, const Files& files);

}  // namespace mote::detail
