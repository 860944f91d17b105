#pragma once

#include <set>
#include <string>
#include <vector>

namespace mote::editor {

/// A stretch of GLSL within one line that has a colour of its own.
struct CodeToken {
    enum class Kind { Keyword, Type, Number, Comment };

    Kind kind;
    std::size_t start;
    std::size_t length;

    bool operator==(const CodeToken&) const = default;
};

std::vector<CodeToken> glslTokens(std::string_view code);

/// A GLSL editor with line numbers and colours, which fills the line. `faultyLines` count from 1. `code` changes when
/// the user leaves the field.
bool codeField(const std::string& name, std::string& code, const std::set<int>& faultyLines);

}  // namespace mote::editor
