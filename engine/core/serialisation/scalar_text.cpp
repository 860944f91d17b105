#include "scalar_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <sstream>
#include <vector>

namespace mote::detail {
namespace {

char lowered(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

std::string normalized(std::string_view word) {
    std::string result(word);
    std::transform(result.begin(), result.end(), result.begin(), lowered);
    if (const auto at = result.find("colour"); at != std::string::npos) result.erase(at + 4, 1);
    if (const auto at = result.find("centre"); at != std::string::npos) std::swap(result[at + 4], result[at + 5]);
    return result;
}

/// Insertions, deletions, changes and swaps of neighbours count one each.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> last(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(last.begin(), last.end(), 0);
    for (std::size_t i = 1; i <= a.size(); i++) {
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); j++) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
        }
        older.swap(last);
        last.swap(row);
    }
    return last.back();
}

template <class Number>
std::optional<Number> parse(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number number = 0;
#ifdef __cpp_lib_to_chars
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, number);
    const bool isWhole = result.ec == std::errc() && result.ptr == end;
#else
    // Apple's standard library has `std::from_chars` only for integers.
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    const bool isWhole =
        text.find_first_not_of("0123456789+-.eE") == std::string_view::npos && stream >> number && stream.eof();
#endif
    if (!isWhole || !std::isfinite(number)) return std::nullopt;
    return number;
}

constexpr std::size_t longestQuote = 60;

std::string inQuotes(std::string_view text, std::size_t longest) {
    std::size_t length = std::min(text.size(), longest);
    const auto continuesCharacter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80; };
    while (length > 0 && length < text.size() && continuesCharacter(text[length])) length--;
    std::string shown(text.substr(0, length));
    std::replace_if(
        shown.begin(), shown.end(), [](char byte) { return static_cast<unsigned char>(byte) < ' '; }, ' ');
    return fmt::format("'{}{}'", shown, length < text.size() ? "..." : "");
}

}  // namespace

bool sameWord(std::string_view a, std::string_view b) {
    if (a == b) return true;
    const bool mayBe = !a.empty() && !b.empty() && a.size() <= b.size() + 1 && b.size() <= a.size() + 1 &&
                       lowered(a.front()) == lowered(b.front());
    return mayBe && normalized(a) == normalized(b);
}

std::optional<std::size_t> findWord(std::string_view word, std::span<const std::string_view> known) {
    for (std::size_t i = 0; i < known.size(); i++) {
        if (word == known[i]) return i;
    }
    for (std::size_t i = 0; i < known.size(); i++) {
        if (sameWord(word, known[i])) return i;
    }
    return std::nullopt;
}

std::string suggest(std::string_view word, std::span<const std::string_view> known) {
    if (known.empty()) return "there are none";
    const std::string written = normalized(word.substr(0, longestQuote));
    std::string_view nearest;
    std::size_t least = std::max<std::size_t>(2, written.size() / 3) + 1;
    for (const std::string_view candidate : known) {
        std::size_t distance = editDistance(written, candidate.substr(0, longestQuote));
        if (written.size() >= 4 && candidate.find(written) != std::string_view::npos) {
            distance = std::min<std::size_t>(distance, 2);
        }
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    if (!nearest.empty()) return fmt::format("did you mean '{}'?", nearest);
    return fmt::format("use one of: {}", fmt::join(known, ", "));
}

std::string quote(std::string_view text) { return inQuotes(text, longestQuote); }

std::string quoteFile(std::string_view name) {
    constexpr std::size_t longestName = 1024;
    return inQuotes(name, longestName);
}

std::optional<bool> parseFlag(std::string_view text) {
    static constexpr std::array<std::string_view, 6> words{"false", "true", "no", "yes", "off", "on"};
    const auto index = findWord(text, words);
    return index ? std::optional(*index % 2 == 1) : std::nullopt;
}

std::optional<double> parseNumber(std::string_view text) { return parse<double>(text); }

std::optional<float> parseFloat(std::string_view text) { return parse<float>(text); }

std::string formatNumber(float number) { return fmt::format("{}", number); }

std::optional<Color> parseHexColor(std::string_view text) {
    if (!text.starts_with('#')) return std::nullopt;
    text.remove_prefix(1);
    if (text.size() != 3 && text.size() != 4 && text.size() != 6 && text.size() != 8) return std::nullopt;
    const std::size_t digits = text.size() <= 4 ? 1 : 2;
    std::array<float, 4> parts{1, 1, 1, 1};
    for (std::size_t i = 0; i < text.size() / digits; i++) {
        const char* first = text.data() + i * digits;
        unsigned part = 0;
        if (std::from_chars(first, first + digits, part, 16).ptr != first + digits) return std::nullopt;
        parts[i] = static_cast<float>(digits == 1 ? part * 17 : part) / 255;
    }
    return Color{parts[0], parts[1], parts[2], parts[3]};
}

std::optional<std::string> formatHexColor(Color color) {
    std::string text = "#";
    for (const float part : {color.r, color.g, color.b, color.a}) {
        const float byte = std::round(part * 255);
        if (byte < 0 || byte > 255 || byte / 255 != part) return std::nullopt;
        text += fmt::format("{:02x}", static_cast<int>(byte));
    }
    if (color.a == 1) text.resize(7);
    return text;
}

}  // namespace mote::detail
