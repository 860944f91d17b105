#pragma once

#include "tree.h"

namespace mote::editor {

/// Where in the text a value is written, in bytes. Aliases and merge keys are as they were written.
struct Span {
    Data::Kind kind = Data::Kind::Null;
    bool isAlias = false;
    bool isFlow = false;     ///< In brackets.
    std::size_t anchor = 0;  ///< The value's own anchor, or the one that it is an alias of. 0 is none.
    std::size_t lead = 0;    ///< Where the value's key or dash is, or in brackets its anchor.
    std::size_t begin = 0;   ///< Where the value starts, after its anchor.
    std::size_t end = 0;
    detail::Position at{};  ///< The same position as in the value's `Data`.
    std::string key{};
    std::vector<Span> items{};

    [[nodiscard]] bool isBlock() const { return !items.empty() && !isFlow; }
};

/// Finds each value's span. `text` is UTF-8 that `parseYaml` accepts, with line feeds only and one at its end.
Span findSpans(const std::string& text);

inline std::size_t lineStart(std::string_view text, std::size_t at) {
    return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}
inline std::size_t lineEnd(std::string_view text, std::size_t at) { return std::min(text.find('\n', at), text.size()); }

}  // namespace mote::editor
