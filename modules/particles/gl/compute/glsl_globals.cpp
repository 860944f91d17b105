#include "glsl_globals.h"

#include <algorithm>
#include <vector>

#include "uniforms.h"

namespace mote::detail {
namespace {

/// Splits GLSL into words and single punctuation marks, without comments and preprocessor lines.
std::vector<std::string_view> tokensOf(std::string_view code) {
    std::vector<std::string_view> tokens;
    while (!code.empty()) {
        std::size_t length = 1;
        if (code.starts_with("//") || code.starts_with('#')) {
            length = code.find('\n');
        } else if (code.starts_with("/*")) {
            length = std::min(code.find("*/", 2), code.size()) + 2;
        } else if (isNameLetter(code.front())) {
            length = static_cast<std::size_t>(std::find_if_not(code.begin(), code.end(), isNameLetter) - code.begin());
            tokens.push_back(code.substr(0, length));
        } else if (code.front() > ' ') {
            tokens.push_back(code.substr(0, 1));
        }
        code.remove_prefix(std::min(length, code.size()));
    }
    return tokens;
}

bool isOneOf(std::string_view token, std::string_view marks) { return marks.find(token) != std::string_view::npos; }

}  // namespace

void findGlobals(std::string_view code, std::set<std::string_view>& names) {
    const std::vector<std::string_view> tokens = tokensOf(code);
    int depth = 0;
    for (std::size_t i = 1; i + 1 < tokens.size(); i++) {
        const std::string_view token = tokens[i];
        // The members of a buffer are global too.
        const bool opensBuffer = token == "{" && i > 1 && tokens[i - 2] == "buffer";
        if (isOneOf(token, "({[") && !opensBuffer) depth++;
        if (isOneOf(token, ")}]")) depth = std::max(depth - 1, 0);
        const bool followsType = isNameLetter(tokens[i - 1].front()) || isOneOf(tokens[i - 1], ",]}");
        const bool isName = isNameLetter(token.front()) && token != "layout";
        if (depth == 0 && isName && followsType && isOneOf(tokens[i + 1], "(;=,[{")) names.insert(token);
    }
}

}  // namespace mote::detail
