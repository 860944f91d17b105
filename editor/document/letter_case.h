#pragma once

#include <algorithm>
#include <string>

namespace mote::editor {

/// Changes ASCII letters only, whatever the locale, so UTF-8 stays whole.
inline std::string lowerCase(std::string text) {
    for (char& letter : text) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return text;
}

/// The form in which a search compares names, so that "Over life" finds `over_life`.
inline std::string searchForm(std::string text) {
    std::ranges::replace(text, '_', ' ');
    return lowerCase(std::move(text));
}

}  // namespace mote::editor
