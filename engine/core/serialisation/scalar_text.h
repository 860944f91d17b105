#pragma once

#include <mote/color.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

/// Scalar parsing and formatting: names, numbers and colours. Nothing here depends on the locale.
namespace mote::detail {

/// Whether two words are equal, ignoring case and the British spellings `colour` and `centre`.
bool sameWord(std::string_view a, std::string_view b);
std::optional<std::size_t> findWord(std::string_view word, std::span<const std::string_view> known);

/// The end of a message about an unknown word: the nearest known word, or else a list of all known ones.
std::string suggest(std::string_view word, std::span<const std::string_view> known);

/// Puts `text` in single quotes, on one line, and cut short if it is long.
std::string quote(std::string_view text);
/// As `quote`, for a name that has to be shown whole.
std::string quoteFile(std::string_view name);

/// Parses `true` and `false`, `yes` and `no`, `on` and `off`.
std::optional<bool> parseFlag(std::string_view text);

/// Parses a finite decimal number that fills all of `text`.
std::optional<double> parseNumber(std::string_view text);
/// As `parseNumber`, but rounded once, to a float, so that it undoes `formatNumber`.
std::optional<float> parseFloat(std::string_view text);
/// The shortest text that reads back as the same float.
std::string formatNumber(float number);

/// Parses `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
std::optional<Color> parseHexColor(std::string_view text);
/// The colour as `#rrggbb` or `#rrggbbaa`. Nothing if eight bits a channel can't hold it exactly.
std::optional<std::string> formatHexColor(Color color);

}  // namespace mote::detail
