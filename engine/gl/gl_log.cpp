#include "gl_log.h"

#include <algorithm>
#include <array>
#include <cstdio>

namespace mote::gl {
namespace {

/// Removes the line number from the front of `message` and returns it, or else 0. Lines are mapped to files by
/// counting, since drivers differ over `#line`.
int takeLineNumber(std::string& message) {
    // The log formats of Mesa, of NVIDIA, and of AMD, Apple and Intel on Windows.
    constexpr std::array patterns{"%*d:%d(%*d): %n", "%*d(%d) : %n", "%*[A-Z]: %*d:%d: %n"};
    for (const char* pattern : patterns) {
        int line = 0;
        int length = 0;
        if (std::sscanf(message.c_str(), pattern, &line, &length) != 1 || length == 0) continue;
        message.erase(0, static_cast<std::size_t>(length));
        return line;
    }
    return 0;
}

Diagnostic placed(std::string message, std::span<const Source> pieces) {
    int line = takeLineNumber(message);
    if (constexpr std::string_view label = "error: "; message.starts_with(label)) message.erase(0, label.size());
    for (const Source& piece : pieces) {
        const int lines = static_cast<int>(std::count(piece.text.begin(), piece.text.end(), '\n')) + 1;
        if (&piece == &pieces.back() || (line > 0 && line <= lines)) {
            return {.file = std::string(piece.file),
                    .line = piece.firstLine + (piece.keepsLines ? std::clamp(line, 1, lines) - 1 : 0),
                    .message = std::move(message)};
        }
        if (line > 0) line -= lines;
    }
    return {.message = std::move(message)};
}

}  // namespace

Diagnostics readLog(std::string_view log, std::span<const Source> pieces) {
    Diagnostics errors;
    while (!log.empty()) {
        const std::string row(log.substr(0, log.find_first_of("\r\n")));
        log.remove_prefix(std::min(row.size() + 1, log.size()));
        if (row.find("error") != std::string::npos || row.find("ERROR") != std::string::npos)
            errors.push_back(placed(row, pieces));
    }
    if (errors.empty()) errors.push_back(placed("the driver refuses this shader", pieces));
    return errors;
}

}  // namespace mote::gl
