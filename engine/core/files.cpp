#include <fmt/format.h>

#include <algorithm>

#include "disk.h"
#include "file_watch.h"
#include "files_access.h"

namespace mote {

using detail::FilesAccess;

namespace {

bool isWithin(const std::filesystem::path& path, const std::filesystem::path& folder) {
    const std::filesystem::path inside = path.lexically_relative(folder);
    return !inside.empty() && *inside.begin() != "..";
}

}  // namespace

detail::Loading::Loading(Files source) : files(std::move(source)), load_(FilesAccess::loadOf(files).lock()) {
    if (!load_) FilesAccess::loadOf(files) = load_ = std::make_shared<Load>();
}

Files Files::within(const std::filesystem::path& folder) const {
    Files fenced = *this;
    fenced.fences_.emplace_back(FilesAccess::wholePath(*this, folder), FilesAccess::identityOf(*this, folder));
    return fenced;
}

Result<std::string> Files::read(const std::filesystem::path& path, std::size_t maxMegabytes) const {
    const auto refusal = [&path](std::string_view cause) {
        return Diagnostic{.file = detail::toUtf8(path), .message = fmt::format("can't read the file: {}", cause)};
    };
    // The system would read the path only up to a zero byte, which is not the path that `within` has checked.
    if (detail::toUtf8(path).find('\0') != std::string::npos) return refusal("its name has a zero byte");
    for (const auto& [named, real] : fences_) {
        if (!FilesAccess::isInsideByText(*this, path) || !isWithin(FilesAccess::identityOf(*this, path), real))
            return refusal(fmt::format("it is outside '{}'", detail::toUtf8(real)));
    }
    if (detail::FileWatch* watch = FilesAccess::watchOf(*this)) watch->note(*this, path);
    if (const auto load = load_.lock(); load && load->unsaved != nullptr) {
        const auto found = load->unsaved->find(FilesAccess::identityOf(*this, path));
        if (found != load->unsaved->end()) return found->second;
    }
    if (!read_) return detail::readFile(path, maxMegabytes);
    std::optional<std::string> bytes = read_(detail::toUtf8(path.lexically_normal()));
    if (!bytes) return refusal("there is no such file");
    if (bytes->size() > maxMegabytes << 20U) return refusal(fmt::format("it is over {} MB", maxMegabytes));
    return std::move(*bytes);
}

std::filesystem::path FilesAccess::wholePath(const Files& files, const std::filesystem::path& path) {
    return files.read_ ? path.lexically_normal() : absolutePath(path);
}

bool FilesAccess::isInsideByText(const Files& files, const std::filesystem::path& path) {
    return std::ranges::all_of(files.fences_, [&](const auto& fence) {
        return isWithin(wholePath(files, path), fence.first) || isWithin(wholePath(files, path), fence.second);
    });
}

std::filesystem::path FilesAccess::identityOf(const Files& files, const std::filesystem::path& path) {
    if (files.read_ || !isInsideByText(files, path)) return wholePath(files, path);
    std::error_code error;
    const std::filesystem::path whole = std::filesystem::absolute(path.empty() ? "." : path, error);
    const std::filesystem::path real = std::filesystem::weakly_canonical(whole, error);
    return error ? absolutePath(path) : real;
}

std::uint64_t FilesAccess::versionOf(const Files& files, const std::filesystem::path& path, const std::string& name) {
    if (files.read_) return files.version_ ? files.version_(name) : 0;
    if (!isInsideByText(files, path)) return 0;
    std::error_code error;
    const auto time = static_cast<std::uint64_t>(last_write_time(path, error).time_since_epoch().count());
    const std::uint64_t size = error ? 0 : file_size(path, error);
    return error ? 0 : time + size * 0x9e3779b97f4a7c15U;
}

}  // namespace mote
