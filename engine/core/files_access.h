#pragma once

#include <mote/files.h>

namespace mote::detail {

struct FilesAccess {
    /// The name that a file goes by: absolute on the disk, and otherwise as the host gave it.
    static std::filesystem::path wholePath(const Files& files, const std::filesystem::path& path);
    /// The same for any of a file's names.
    static std::filesystem::path identityOf(const Files& files, const std::filesystem::path& path);
    /// 0 for one that isn't on the disk. `name` is `path` in UTF-8.
    static std::uint64_t versionOf(const Files& files, const std::filesystem::path& path, const std::string& name);

    /// Then a renderer can read textures by itself.
    static bool isPlainDisk(const Files& files) {
        return !files.read_ && files.fences_.empty() && files.watch_ == nullptr;
    }
    static FileWatch* watchOf(const Files& files) { return files.watch_; }
    /// The watch hears of each file that is read, and must outlive the result.
    static Files watchedBy(Files files, FileWatch* watch) {
        files.watch_ = watch;
        return files;
    }
};

}  // namespace mote::detail
