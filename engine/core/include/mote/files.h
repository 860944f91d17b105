#pragma once

#include <mote/result.h>

#include <cstdint>
#include <filesystem>
#include <memory>

namespace mote {

namespace detail {
struct Load;
struct FilesAccess;
}  // namespace detail

/// Where a file, and all that it names, is read from. Unless that is simply the disk, textures are read along with
/// their effect, and not by the renderer. An effect keeps a copy, to read from when it is edited.
class Files {
public:
    /// Gets the path that was asked for, or one made from it, in UTF-8 with forward slashes and without `.` or inner
    /// `..`. Returns all of the file, or nothing if there is none.
    using Read = std::function<std::optional<std::string>(const std::string& path)>;
    /// Any number that changes when the file does.
    using Version = std::function<std::uint64_t(const std::string& path)>;

    /// The disk.
    Files() = default;
    /// Your own: a pack, or memory. Only live reload needs `version`.
    explicit Files(Read read, Version version = {}) : read_(std::move(read)), version_(std::move(version)) {}

    /// The same, but it refuses all that lies outside `folder`, through links too.
    [[nodiscard]] Files within(const std::filesystem::path& folder) const;

    [[nodiscard]] Result<std::string> read(const std::filesystem::path& path, std::size_t maxMegabytes = 256) const;

private:
    friend struct detail::FilesAccess;

    Read read_;
    Version version_;
    std::vector<std::filesystem::path> fences_;
    std::weak_ptr<detail::Load> load_;
};

}  // namespace mote
