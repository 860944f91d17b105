#include "disk.h"

#include <fmt/format.h>

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/ostreamwrapper.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>
#include <sstream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace mote::detail {
namespace fs = std::filesystem;
namespace {

Diagnostic failure(const fs::path& path, std::string_view action, std::string_view cause) {
    return {.file = toUtf8(path), .message = fmt::format("can't {} the file: {}", action, cause)};
}

std::error_code lastError() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

/// With `syncs`, the bytes are on the disk on return, so that a power cut after a rename leaves no empty file.
std::error_code writeInPlace(const fs::path& path, std::string_view bytes, bool syncs) {
    errno = 0;
#ifdef _WIN32
    std::FILE* out = _wfopen(path.c_str(), L"wb");
    const auto sync = [out] { return _commit(_fileno(out)); };
#else
    std::FILE* out = std::fopen(path.c_str(), "wb");
    const auto sync = [out] { return fsync(fileno(out)); };
#endif
    if (out == nullptr) return lastError();
    // Some file systems can't sync, and say so with EINVAL.
    const bool isWritten = (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), out) == bytes.size()) &&
                           std::fflush(out) == 0 && (!syncs || sync() == 0 || errno == EINVAL);
    const std::error_code error = isWritten ? std::error_code() : lastError();
    return std::fclose(out) == 0 || error ? error : lastError();
}

std::error_code replace(const fs::path& path, std::string_view bytes) {
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    // Renaming would replace a device or a pipe itself.
    if (fs::exists(old) && !fs::is_regular_file(old)) return writeInPlace(path, bytes, false);

    std::error_code error;
    const fs::path target = fs::exists(old) ? fs::canonical(path, error) : path;  // A link stays a link.
    if (error) return error;
    fs::path temporary = target;
    temporary += fmt::format(".{:08x}.tmp", std::random_device()());
    error = writeInPlace(temporary, bytes, true);
    if (!error && fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
    if (!error) fs::rename(temporary, target, error);
    if (error) fs::remove(temporary, ignored);
    return error;
}

}  // namespace

fs::path fromUtf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string asUtf8(std::string_view bytes) {
    using namespace rapidjson;
    MemoryStream source(bytes.data(), bytes.size());
    AutoUTFInputStream<unsigned, MemoryStream> input(source);
    if (input.GetType() == kUTF8) return std::string(bytes.substr(input.HasBOM() ? 3 : 0));
    std::ostringstream text;
    OStreamWrapper output(text);
    while (input.Tell() < bytes.size() || input.Peek() != 0) {
        if (!Transcoder<AutoUTF<unsigned>, UTF8<>>::Transcode(input, output)) output.Put('\0');
    }
    return text.str();
}

std::string withForwardSlashes(std::string path) {
    std::replace(path.begin(), path.end(), '\\', '/');
    return path;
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
    // Replacing by a rename would ignore a read-only flag, which is how version control locks files.
    constexpr fs::perms writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if (std::error_code ignored; (fs::status(path, ignored).permissions() & writable) == fs::perms::none)
        return failure(path, "write", "it is read-only");
    if (const std::error_code error = replace(path, bytes)) return failure(path, "write", error.message());
    return {};
}

}  // namespace mote::detail
