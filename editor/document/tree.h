#pragma once

#include "data.h"

/// Finding and changing things in a document's tree.
namespace mote::editor {

using detail::Data;

/// The way from a tree's root to a value: keys of maps, and indices into lists as decimal numbers.
struct Path {
    std::vector<std::string> steps{};

    [[nodiscard]] Path operator/(std::string_view key) const;
    [[nodiscard]] Path operator/(std::size_t index) const { return *this / std::string_view(std::to_string(index)); }
    [[nodiscard]] Path parent() const;
    [[nodiscard]] std::string_view last() const { return steps.empty() ? std::string_view() : steps.back(); }
    /// The last step, which must be a number.
    [[nodiscard]] std::size_t index() const { return std::stoul(steps.back()); }
    /// True if this path is `outer`, or below it.
    [[nodiscard]] bool isWithin(const Path& outer) const;
    /// The steps, joined with slashes.
    [[nodiscard]] std::string text() const;

    bool operator==(const Path&) const = default;
    bool operator<(const Path& other) const { return steps < other.steps; }
};

const Data* find(const Data& tree, const Path& path);
Data* find(Data& tree, const Path& path);
/// The text of the value at `path`, or empty if there is none.
std::string textAt(const Data& tree, const Path& path);
/// The number at `path`, or `otherwise` if there is none.
double numberAt(const Data& tree, const Path& path, double otherwise);

/// Sets the value at `path`, and creates any missing maps on the way. A new key goes where an author would put it.
Data& put(Data& tree, const Path& path, Data value);
/// The list at `path`, which is created if it is missing.
std::vector<Data>& listAt(Data& tree, const Path& path);
void erase(Data& tree, const Path& path);

/// Whether two trees are equal, whatever the order of their keys.
bool isSame(const Data& a, const Data& b);

/// Parses YAML that is known to be valid.
Data dataOf(std::string_view yaml);

}  // namespace mote::editor
