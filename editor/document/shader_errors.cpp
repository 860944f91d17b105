#include "shader_errors.h"

#include <fmt/format.h>

#include <algorithm>

#include "disk.h"

namespace mote::editor {
namespace {

struct ShaderUse {
    Path path;
    const Data* source;  ///< The code, or a file's name.
    std::filesystem::path file;
    std::string identity;
};

void findShaders(const Data& owner, const Path& path, const std::filesystem::path& folder,
                 std::vector<ShaderUse>& found) {
    for (std::size_t i = 0; i < owner.items.size(); i++) {
        const Data& item = owner.items[i];
        if (!item.items.empty()) findShaders(item, owner.isMap() ? path / item.key : path / i, folder, found);
        const bool isShader = item.key == "code" || item.key == "vertex" || item.key == "fragment" ||
                              (item.key == "file" && textAt(owner, Path() / "type") == "shader");
        if (!isShader || !item.isScalar()) continue;
        const std::filesystem::path file = (folder / detail::fromUtf8(item.text)).lexically_normal();
        std::error_code ignored;
        std::string identity =
            fmt::format("{} {}", item.text, last_write_time(file, ignored).time_since_epoch().count());
        found.push_back({path / item.key, &item, file, std::move(identity)});
    }
}

std::vector<ShaderUse> shadersOf(const Document& document) {
    std::vector<ShaderUse> found;
    findShaders(*document.tree(), {}, document.path().parent_path(), found);
    return found;
}

}  // namespace

void ShaderErrors::add(const Document& document, const Diagnostic& error) {
    const std::filesystem::path file = detail::fromUtf8(error.file);
    for (const ShaderUse& use : shadersOf(document)) {
        const int line = error.line - use.source->at.line;
        const bool isInPlace =
            file == document.path() && line >= 0 && line <= std::ranges::count(use.source->text, '\n');
        if (!isInPlace && file != use.file) continue;
        errors_[use.identity].emplace(isInPlace ? std::max(line, 1) : error.line, error.message);
    }
}

std::vector<ShaderErrors::Entry> ShaderErrors::of(const Document& document) const {
    std::vector<Entry> entries;
    if (errors_.empty()) return entries;
    for (const ShaderUse& use : shadersOf(document)) {
        const auto known = errors_.find(use.identity);
        if (known == errors_.end()) continue;
        for (const auto& [line, message] : known->second)
            entries.push_back({use.path, line, fmt::format("Line {}: {}", line, message)});
    }
    return entries;
}

}  // namespace mote::editor
