#include "recovery.h"

#include <fmt/format.h>

#include <random>

#ifdef _WIN32
#include <share.h>
#else
#include <sys/file.h>
#endif

#include "disk.h"
#include "fnv1a.h"

// A draft file has one line with a mark and the document's path, and then the document's text. The mark is `none` for a
// document without a file, or else `base` and a hash of that file. Release 1.0 wrote the mark `file`, with no hash.
namespace mote::editor {
namespace {
namespace fs = std::filesystem;

constexpr std::size_t markLength = 5;
constexpr std::size_t hashLength = 16;

std::string hashOfText(std::string_view text) {
    return fmt::format("{:016x}", detail::fnv1a(std::as_bytes(std::span(text.data(), text.size()))));
}

fs::path lockOf(fs::path copy) { return copy.replace_extension(".lock"); }

/// Null if another editor holds the lock. The system frees a lock when its process dies.
std::FILE* takeLock(const fs::path& path) {
#ifdef _WIN32
    return _wfsopen(path.c_str(), L"w", _SH_DENYWR);
#else
    std::FILE* file = std::fopen(path.c_str(), "we");
    if (file == nullptr || flock(fileno(file), LOCK_EX | LOCK_NB) == 0) return file;
    std::fclose(file);
    return nullptr;
#endif
}

}  // namespace

Result<Document> Recovery::Draft::restore() const {
    Result<Document> document = hadFile ? Document::open(path) : Result<Document>(Diagnostic{});
    if (!document) {
        document = Document::fromText(text, path);
        if (document) document.value().acceptFile("", true).check();
        return document;
    }
    std::error_code ignored;
    const bool hasFileChanged = base.empty() ? last_write_time(path, ignored) > last_write_time(copy, ignored)
                                             : hashOfText(document.value().text()) != base;
    const Status set = document.value().setText("Recover", text);
    if (hasFileChanged) document.value().acceptFile("", true).check();
    return set ? document : Result<Document>(set.diagnostics());
}

void Recovery::Draft::discard() const {
    std::error_code ignored;
    fs::remove(copy, ignored);
    fs::remove(lockOf(copy), ignored);
}

Recovery::Recovery(fs::path folder)
    : folder_(std::move(folder)),
      copy_(folder_ / fmt::format("{:08x}{:08x}.draft", std::random_device()(), std::random_device()())) {}

Recovery::~Recovery() {
    if (kept_.empty()) forget();
}

Status Recovery::keep(const Document& document) {
    if (!document.isChanged()) {
        if (!kept_.empty()) forget();
        return {};
    }
    std::string draft =
        fmt::format("{} {}\n{}", document.hasFile() ? "base " + hashOfText(document.savedText()) : "none",
                    detail::toUtf8(document.path()), document.text());
    if (draft == kept_) return {};
    kept_ = std::move(draft);
    std::error_code ignored;
    fs::create_directories(folder_, ignored);
    if (!lock_) lock_.reset(takeLock(lockOf(copy_)));
    return detail::writeFile(copy_, kept_);
}

void Recovery::forget() {
    lock_.reset();
    kept_.clear();
    Draft{copy_}.discard();
}

std::vector<Recovery::Draft> Recovery::orphans() const {
    std::vector<Draft> drafts;
    std::error_code error;
    for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (entry->path().extension() != ".draft" || entry->path() == copy_) continue;
        const decltype(lock_) lock(takeLock(lockOf(entry->path())), std::fclose);
        const Result<std::string> read = detail::readFile(entry->path(), 64);
        const std::size_t end = read ? read.value().find('\n') : std::string::npos;
        if (!lock || end == std::string::npos) continue;
        const std::string& text = read.value();
        const bool hasBase = text.starts_with("base");
        const std::size_t start = markLength + (hasBase ? hashLength + 1 : 0);
        if (end <= start) continue;
        drafts.push_back({entry->path(), detail::fromUtf8(text.substr(start, end - start)),
                          hasBase || text.starts_with("file"), text.substr(end + 1),
                          hasBase ? text.substr(markLength, hashLength) : ""});
    }
    return drafts;
}

}  // namespace mote::editor
