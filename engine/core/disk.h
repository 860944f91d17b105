#pragma once

#include <mote/result.h>

#include <filesystem>
#include <string_view>

namespace mote::detail {

std::filesystem::path fromUtf8(std::string_view text);
/// A text file's bytes as UTF-8, without a byte-order mark. Invalid UTF-16 or UTF-32 becomes a zero byte.
std::string asUtf8(std::string_view bytes);
/// Replaces the backslashes of a path that was written on Windows.
std::string withForwardSlashes(std::string path);
/// The path in UTF-8, with forward slashes.
std::string toUtf8(const std::filesystem::path& path);
/// The absolute path, without `.` and `..`. Links aren't followed.
std::filesystem::path absolutePath(const std::filesystem::path& path);

/// The `NAME` of `builtin:NAME`.
std::optional<std::string_view> builtinName(std::string_view assetPath);

/// Refuses folders, pipes and devices, and files of more than `maxMegabytes`.
Result<std::string> readFile(const std::filesystem::path& path, std::size_t maxMegabytes);

/// Replaces the file in one step, so that a failure leaves the old one whole. Refuses a read-only file.
Status writeFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace mote::detail
