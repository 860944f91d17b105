#include "recovery.h"

#include <fmt/format.h>

#include <random>

#ifndef _WIN32
#include <sys/file.h>
#endif

#include "disk.h"

// A copy is a line with `file` or `none` and the document's path, and then its text.
namespace mote::editor {
namespace {
namespace fs = std::filesystem;

constexpr std::size_t markLength = 5;

fs::path lockOf(fs::path copy) { return copy.replace_extension(".lock"); }

/// Null if another editor holds the lock. The system frees a lock when its process dies.
std::FILE* takeLock(const fs::path& path) {
#ifdef _WIN32
    return _wfsopen(path.c_str(), L"w", _SH_DENYRW);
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
    const Status set = document.value().setText("Recover", text);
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
    std::string draft = fmt::format("{} {}\n{}", document.hasFile() ? "file" : "none", detail::toUtf8(document.path()),
                                    document.text());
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
        if (!lock || end == std::string::npos || end <= markLength) continue;
        const std::string& text = read.value();
        drafts.push_back({entry->path(), detail::fromUtf8(text.substr(markLength, end - markLength)),
                          text.starts_with("file"), text.substr(end + 1)});
    }
    return drafts;
}

}  // namespace mote::editor
