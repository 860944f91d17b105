#pragma once

#include <mote/files.h>
#include "load.h"

namespace mote::detail {

struct FilesAccess {
    /// The path that a file is known by: absolute on the disk, and otherwise as the host gave it.
    static std::filesystem::path wholePath(const Files& files, const std::filesystem::path& path);
    /// False for a path that `Files::within` refuses by its text alone. The operating system mustn't be asked about
    /// such a path, which on Windows may name another computer.
    static bool isInsideByText(const Files& files, const std::filesystem::path& path);
    /// A path that is equal for all names of one file. On the disk, links are resolved.
    static std::filesystem::path identityOf(const Files& files, const std::filesystem::path& path);
    /// A number that changes when the file does. 0 if the file is missing from the disk, or the host gives no versions.
    /// `name` is `path` in UTF-8.
    static std::uint64_t versionOf(const Files& files, const std::filesystem::path& path, const std::string& name);

    /// True if `files` is the plain disk, in which case a renderer can read textures by itself.
    static bool isPlainDisk(const Files& files) {
        return !files.read_ && files.fences_.empty() && watchOf(files) == nullptr;
    }

    static std::weak_ptr<Load>& loadOf(Files& files) { return files.load_; }
    static FileWatch* watchOf(const Files& files) {
        const std::shared_ptr<Load> load = files.load_.lock();
        return load ? load->watch : nullptr;
    }
};

}  // namespace mote::detail
