#include "shader_errors.h"

#include <fmt/format.h>
#include <mote/render_def.h>

#include <algorithm>

#include "disk.h"

namespace mote::editor {
namespace {

struct ShaderUse {
    ShaderUse(const Document& document, const Path& path)
        : source(find(*document.tree(), path)),
          file((document.path().parent_path() / detail::fromUtf8(source->text)).lexically_normal()) {
        std::error_code ignored;
        identity = fmt::format("{} {}", source->text, last_write_time(file, ignored).time_since_epoch().count());
    }

    const Data* source;  ///< The code, or a file's name.
    std::filesystem::path file;
    std::string identity;
};

}  // namespace

const std::vector<Path>& ShaderErrors::shadersOf(const Document& document) const {
    if (std::exchange(searched_, document.tree()) == document.tree()) return shaders_;
    shaders_.clear();
    outlineOf(*searched_, document.kind(), "").forEach([&](const Item& item) {
        if (item.kind != Item::Kind::Emitter) return;
        const Described emitter = describedItem(document, *searched_, item, registry_);
        forEachValue(emitter.record.get(), *emitter.type, item.keys(), [this](const FoundValue& found) {
            const bool isShader =
                &found.type == &detail::typeOf<ShaderSource>() || found.field.role == FieldRole::ShaderFile;
            if (isShader && !textAt(*searched_, found.path).empty()) shaders_.push_back(found.path);
        });
    });
    return shaders_;
}

void ShaderErrors::add(const Document& document, const Diagnostic& error) {
    const std::filesystem::path file = detail::fromUtf8(error.file);
    for (const Path& path : shadersOf(document)) {
        const ShaderUse use(document, path);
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
    for (const Path& path : shadersOf(document)) {
        const ShaderUse use(document, path);
        const auto known = errors_.find(use.identity);
        if (known == errors_.end()) continue;
        for (const auto& [line, message] : known->second)
            entries.push_back({path, line, fmt::format("Line {}: {}", line, message)});
    }
    return entries;
}

}  // namespace mote::editor
