#pragma once

#include <string>

namespace mote::editor {

/// Changes ASCII letters only, whatever the locale, so UTF-8 stays whole.
inline std::string lowerCase(std::string text) {
    for (char& letter : text) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return text;
}

}  // namespace mote::editor
