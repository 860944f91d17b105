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

/// The source that a file, and every file that it names, is read from. Unless the source is the plain disk, textures
/// are read along with their effect, and not by the renderer. An effect keeps a copy of its `Files`, to read from when
/// the effect is edited.
class Files {
public:
    /// Gets the path that was asked for, or one made from it, in UTF-8 with forward slashes and without `.` or inner
    /// `..`. Returns all of the file, or nothing if there is none.
    using Read = std::function<std::optional<std::string>(const std::string& path)>;
    /// Returns any number that changes when the file at `path` does.
    using Version = std::function<std::uint64_t(const std::string& path)>;

    /// Reads from the disk.
    Files() = default;
    /// Reads through your own callback, from a pack or from memory. Only live reload needs `version`.
    explicit Files(Read read, Version version = {}) : read_(std::move(read)), version_(std::move(version)) {}

    /// A copy of this source that refuses every file outside `folder`, even one reached through a link. A path that
    /// is outside by its text is refused without a look at the disk or the network.
    [[nodiscard]] Files within(const std::filesystem::path& folder) const;

    [[nodiscard]] Result<std::string> read(const std::filesystem::path& path, std::size_t maxMegabytes = 256) const;

private:
    friend struct detail::FilesAccess;

    Read read_;
    Version version_;
    /// Each folder as it was named, and without links.
    std::vector<std::pair<std::filesystem::path, std::filesystem::path>> fences_;
    std::weak_ptr<detail::Load> load_;
};

}  // namespace mote
