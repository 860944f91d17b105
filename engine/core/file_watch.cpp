#include "file_watch.h"

#include <algorithm>

#include "disk.h"
#include "files_access.h"

namespace mote::detail {

std::uint64_t FileWatch::note(const Files& files, const std::filesystem::path& path) {
    const std::filesystem::path whole = FilesAccess::wholePath(files, path);
    const std::uint64_t version = FilesAccess::versionOf(files, whole, toUtf8(whole));
    // An earlier version of the file may still be in use, so only `poll` updates a file that is already watched.
    seen_.try_emplace(toUtf8(whole), Seen{whole, version, version});
    return version;
}

bool FileWatch::poll(const Files& files) {
    bool isChanged = false;
    bool isSettled = true;
    for (auto& [name, seen] : seen_) {
        const std::uint64_t version = FilesAccess::versionOf(files, seen.path, name);
        isSettled = std::exchange(seen.polled, version) == version && isSettled;
        isChanged = isChanged || version != seen.read;
    }
    unsettledPolls_ = isChanged ? unsettledPolls_ + 1 : 0;
    if (!isChanged || (!isSettled && unsettledPolls_ <= mostUnsettledPolls)) return false;
    unsettledPolls_ = 0;
    for (auto& [name, seen] : seen_) seen.read = seen.polled;
    return true;
}

Status FileWatch::refuseAsOutput(const std::filesystem::path& path) const {
    const bool isInput = std::any_of(seen_.begin(), seen_.end(), [&path](const auto& seen) {
        std::error_code ignored;
        return equivalent(seen.second.path, path, ignored);
    });
    if (!isInput) return {};
    return Diagnostic{.file = toUtf8(path),
                      .message = "this is one of the inputs, and writing it would destroy it; choose another name"};
}

Status readTexture(const std::string& path, std::shared_ptr<const Image>& picture, const Files& files) {
    FileWatch* watch = FilesAccess::watchOf(files);
    ImageCache::Entry unshared;
    ImageCache::Entry& known = watch != nullptr ? watch->images->entries[path] : unshared;
    const std::uint64_t version = watch != nullptr ? watch->note(files, fromUtf8(path)) : 0;
    Diagnostics said;
    if (!known.image || known.version != version) {
        const auto image =
            Loading(files)->once<Shared<Image>>(path, [&] { return share(loadImage(fromUtf8(path), files)); });
        said = image.diagnostics();
        if (image) known = {version, image.value()};
    }
    picture = known.image ? known.image : std::make_shared<Image>();
    for (Diagnostic& each : said) {
        each.severity = Severity::Warning;
        each.message += known.image ? "; its last good version is drawn" : "; it is drawn white";
    }
    return said;
}

}  // namespace mote::detail
