#include "quick_patch.h"

#include <algorithm>

namespace mote::editor {
namespace {

struct Replacement {
    detail::Position at;
    std::string_view from;
    std::string_view to;
};

bool isPlainNumber(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789.-e") == std::string_view::npos && text.back() >= '0' &&
           text.back() <= '9';
}

bool isHexColor(std::string_view text) {
    return text.starts_with('#') && text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

/// False if the trees differ in anything but numbers and colours.
bool findReplacements(const Data& old, const Data& wanted, std::vector<Replacement>& found) {
    if (old.kind != wanted.kind || old.key != wanted.key || old.items.size() != wanted.items.size()) return false;
    if (old.text != wanted.text) {
        found.push_back({old.at, old.text, wanted.text});
        return (isPlainNumber(old.text) && isPlainNumber(wanted.text)) ||
               (isHexColor(old.text) && isHexColor(wanted.text));
    }
    for (std::size_t i = 0; i < old.items.size(); i++) {
        // Reordered items must take their comments along, which only `patchYaml` does.
        const detail::Position was = wanted.items[i].at;
        if (old.items[i].isMap() && (was.line != old.items[i].at.line || was.column != old.items[i].at.column))
            return false;
        if (!findReplacements(old.items[i], wanted.items[i], found)) return false;
    }
    return true;
}

void applyTo(Data& tree, const Replacement& change) {
    if (tree.isScalar() && tree.at.line == change.at.line && tree.at.column == change.at.column) tree.text = change.to;
    for (detail::Position* at : {&tree.at, &tree.keyAt}) {
        if (at->line == change.at.line && at->column > change.at.column)
            at->column += static_cast<int>(std::ssize(change.to) - std::ssize(change.from));
    }
    for (Data& item : tree.items) applyTo(item, change);
}

/// Whether the tree's lines and columns map directly to the text's bytes, and the text has no aliases.
bool isStraightforward(std::string_view text) {
    for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
        if (!text.substr(at).starts_with("\r\n")) return false;
    }
    return text.find('*') == std::string_view::npos && text.find('\0') == std::string_view::npos &&
           !text.starts_with('\xef');
}

}  // namespace

std::optional<PatchedText> patchNumbers(const std::string& text, const Data& old, const Data& wanted) {
    constexpr std::size_t mostReplacements = 16;
    std::vector<Replacement> changes;
    if (!findReplacements(old, wanted, changes) || changes.size() > mostReplacements || !isStraightforward(text))
        return std::nullopt;
    PatchedText patched{text, old};
    // Replace from the end of the text, so that the earlier positions stay valid.
    std::sort(changes.begin(), changes.end(), [](const Replacement& a, const Replacement& b) {
        return std::pair(a.at.line, a.at.column) > std::pair(b.at.line, b.at.column);
    });
    for (const Replacement& change : changes) {
        std::size_t at = 0;
        for (int line = 1; line < change.at.line; line++) at = text.find('\n', at) + 1;
        at += static_cast<std::size_t>(change.at.column - 1) +
              (isHexColor(change.from) ? 1 : 0);  // After a colour's quote.
        if (at > text.size() || text.compare(at, change.from.size(), change.from) != 0) return std::nullopt;
        patched.text.replace(at, change.from.size(), change.to);
        applyTo(patched.tree, change);
    }
    return patched;
}

}  // namespace mote::editor
