#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mote::detail {

/// A position in a text file, counted from 1. Zero means none.
struct Position {
    int line = 0;
    int column = 0;
};

inline constexpr std::size_t deepestData = 64;
inline constexpr std::size_t mostData = 500'000;      ///< Values in a document and the files that it names.
inline constexpr std::size_t bytesPerValue = 64;      ///< Long text counts as one value per this many bytes.
inline constexpr std::size_t mostListItems = 50'000;  ///< Emitters, affectors, nodes and so on, in one document.
inline constexpr std::size_t mostTextMegabytes = 4;

/// A document as a plain tree: no aliases, no duplicate keys, and every node knows where it was written.
struct Data {
    enum class Kind { Null, Scalar, List, Map };

    Kind kind = Kind::Null;
    std::string text{};         ///< A scalar's text.
    std::vector<Data> items{};  ///< A list's or a map's items, in the order written.
    std::string key{};          ///< This node's key, if its parent is a map.
    Position at{};
    Position keyAt{};
    bool isLiteral = false;  ///< A `|` block, whose lines are the file's from the next one on.
    bool ownLines = false;   ///< When formatted, each item starts a line, however short it is.

    static Data scalar(std::string text) { return {.kind = Kind::Scalar, .text = std::move(text)}; }
    static Data list(std::vector<Data> items = {}) { return {.kind = Kind::List, .items = std::move(items)}; }
    static Data map() { return {.kind = Kind::Map}; }

    [[nodiscard]] bool isNull() const { return kind == Kind::Null; }
    [[nodiscard]] bool isScalar() const { return kind == Kind::Scalar; }
    [[nodiscard]] bool isList() const { return kind == Kind::List; }
    [[nodiscard]] bool isMap() const { return kind == Kind::Map; }

    /// The item of a map whose key is this word (see `sameWord`), or null.
    [[nodiscard]] const Data* find(std::string_view word) const;
    Data& set(std::string_view itemKey, Data value);
    /// How a message names this value: `'abc'`, `a list`.
    [[nodiscard]] std::string summary() const;
};

}  // namespace mote::detail
