#include "disk.h"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <random>

namespace mote::detail {
namespace fs = std::filesystem;
namespace {

Diagnostic failure(const fs::path& path, std::string_view action, std::string_view cause) {
    return {.file = toUtf8(path), .message = fmt::format("can't {} the file: {}", action, cause)};
}

std::error_code lastError() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

std::error_code writeInPlace(const fs::path& path, std::string_view bytes) {
    errno = 0;
    std::ofstream out(path, std::ios::binary);
    out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    out.close();
    return out ? std::error_code() : lastError();
}

std::error_code replace(const fs::path& path, std::string_view bytes) {
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    // Renaming would replace a device or a pipe itself.
    if (fs::exists(old) && !fs::is_regular_file(old)) return writeInPlace(path, bytes);

    std::error_code error;
    const fs::path target = fs::exists(old) ? fs::canonical(path, error) : path;  // A link stays a link.
    if (error) return error;
    fs::path temporary = target;
    temporary += fmt::format(".{:08x}.tmp", std::random_device()());
    error = writeInPlace(temporary, bytes);
    if (!error && fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
    if (!error) fs::rename(temporary, target, error);
    if (error) fs::remove(temporary, ignored);
    return error;
}

}  // namespace

fs::path fromUtf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string asUtf8(std::string_view bytes) {
    const bool isLittle = bytes.starts_with("\xff\xfe") || (bytes.size() > 1 && bytes[0] != 0 && bytes[1] == 0);
    const bool isBig = bytes.starts_with("\xfe\xff") || (bytes.size() > 1 && bytes[0] == 0 && bytes[1] != 0);
    std::string text(bytes);
    if (isLittle || isBig) {
        std::u16string units(bytes.size() / 2, 0);
        const auto byte = [bytes](std::size_t index) { return unsigned{static_cast<unsigned char>(bytes[index])}; };
        for (std::size_t i = 0; i < units.size(); i++)
            units[i] = static_cast<char16_t>(byte(2 * i + (isBig ? 0 : 1)) << 8U | byte(2 * i + (isBig ? 1 : 0)));
        try {
            const std::u8string converted = fs::path(units).u8string();  // The standard library's only converter.
            text.assign(converted.begin(), converted.end());
        } catch (const std::system_error&) {
            return text;  // Then it is no text, and its reader will say so.
        }
    }
    return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

std::string toUtf8(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

fs::path absolutePath(const fs::path& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path.empty() ? "." : path, error);
    return (error ? path : absolute).lexically_normal();
}

std::optional<std::string_view> builtinName(std::string_view assetPath) {
    constexpr std::string_view prefix = "builtin:";
    if (!assetPath.starts_with(prefix)) return std::nullopt;
    return assetPath.substr(prefix.size());
}

Result<std::string> readFile(const fs::path& path, std::size_t maxMegabytes) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) return failure(path, "read", error.message());
    if (!fs::is_regular_file(status)) {
        return failure(path, "read", fs::is_directory(status) ? "it is a folder" : "it is not a regular file");
    }
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) return failure(path, "read", error.message());
    if (size > maxMegabytes << 20U) return failure(path, "read", fmt::format("it is over {} MB", maxMegabytes));

    errno = 0;
    std::string bytes(size, '\0');
    std::ifstream in(path, std::ios::binary);
    if (!in.read(bytes.data(), static_cast<std::streamsize>(size))) return failure(path, "read", lastError().message());
    return bytes;
}

Status writeFile(const fs::path& path, std::string_view bytes) {
    if (const std::error_code error = replace(path, bytes)) return failure(path, "write", error.message());
    return {};
}

}  // namespace mote::detail
