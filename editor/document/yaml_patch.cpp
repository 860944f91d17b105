#include "yaml_patch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "disk.h"
#include "yaml.h"
#include "yaml_spans.h"

namespace mote::editor {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

std::string onOneLine(const Data& data) {
    if (data.isNull()) return "~";
    if (data.isScalar()) {
        YAML::Emitter out;
        out << YAML::Flow << YAML::BeginSeq;
        if (data.text.find_first_of(":\n") != std::string::npos) out << YAML::DoubleQuoted;
        out << data.text << YAML::EndSeq;
        return {out.c_str() + 1, out.size() - 2};
    }
    std::vector<std::string> items;
    items.reserve(data.items.size());
    for (const Data& item : data.items)
        items.push_back(data.isMap() ? fmt::format("{}: {}", onOneLine(Data::scalar(item.key)), onOneLine(item))
                                     : onOneLine(item));
    return data.isMap() ? fmt::format("{{{}}}", fmt::join(items, ", ")) : fmt::format("[{}]", fmt::join(items, ", "));
}

bool needsLines(const Data& data) {
    return (data.ownLines && !data.items.empty()) || data.text.ends_with('\n') ||
           std::any_of(data.items.begin(), data.items.end(), needsLines);
}

/// Formats `data` to start at column `indent`, with no line break at the end.
std::string inLines(const Data& data, std::size_t indent) {
    if (!needsLines(data)) return onOneLine(data);
    std::string text = detail::formatYaml(data);
    text.pop_back();
    return replaced(text, "\n", std::string("\n").append(indent, ' '));
}

std::string entryOf(const Data& item, std::size_t indent, bool isFlow) {
    if (isFlow || !needsLines(item)) return fmt::format("{}: {}", onOneLine(Data::scalar(item.key)), onOneLine(item));
    return inLines(Data::map().set(item.key, item), indent);
}

template <class Item>
const Item* withKey(const std::vector<Item>& items, const std::string& key) {
    const auto found = std::find_if(items.begin(), items.end(), [&key](const Item& item) { return item.key == key; });
    return found != items.end() ? &*found : nullptr;
}

/// Whether `wanted` has a text of several lines that `old` doesn't have in the same place. `old` may be null.
bool hasNewLinesOfText(const Data* old, const Data& wanted) {
    if (wanted.isScalar()) return wanted.text.ends_with('\n') && (old == nullptr || old->text != wanted.text);
    for (std::size_t i = 0; i < wanted.items.size(); i++) {
        const bool isListed = old != nullptr && wanted.isList() && i < old->items.size();
        const Data* before = old != nullptr && wanted.isMap() ? withKey(old->items, wanted.items[i].key)
                                                              : (isListed ? &old->items[i] : nullptr);
        if (hasNewLinesOfText(before, wanted.items[i])) return true;
    }
    return false;
}

bool isSamePosition(detail::Position a, detail::Position b) {
    return a.line > 0 && a.line == b.line && a.column == b.column;
}

/// One pass over the text, which makes the changes that don't overlap. The next pass parses the result, and makes the
/// rest.
class Pass {
public:
    /// With `hasPositions`, the lines and columns in the wanted tree refer to this text.
    Pass(const std::string& text, bool hasPositions)
        : text_(text), root_(findSpans(text)), hasPositions_(hasPositions) {}

    std::string run(const Data& old, const Data& wanted) {
        compare(root_, nullptr, old, wanted);
        return applied();
    }

    /// The fallback after a `run` whose result doesn't parse: the original text, with the aliases of every anchor that
    /// `run` touched written out.
    std::string withoutAliases(const Data& old) {
        const std::vector<Change> changes = std::exchange(changes_, {});
        std::map<std::size_t, std::string> touched;
        const auto walk = [&](const auto& self, const Span& span, const Data* data) -> void {
            if (span.isAlias && touched.contains(span.anchor))
                changes_.push_back({span.begin, span.end, touched[span.anchor]});
            if (span.isAlias) return;
            const auto holds = [&span](const Change& change) {
                return change.begin <= span.begin && span.begin <= change.end;
            };
            if (span.anchor != 0 && data != nullptr && std::any_of(changes.begin(), changes.end(), holds))
                touched[span.anchor] = onOneLine(*data);
            for (std::size_t i = 0; i < span.items.size(); i++)
                self(self, span.items[i],
                     data == nullptr ? nullptr
                                     : (data->isMap() ? withKey(data->items, span.items[i].key) : &data->items.at(i)));
        };
        walk(walk, root_, &old);
        return applied();
    }

private:
    struct Change {
        std::size_t begin;
        std::size_t end;
        std::string text;
    };

    std::string applied() {
        std::stable_sort(changes_.begin(), changes_.end(),
                         [](const Change& a, const Change& b) { return a.begin < b.begin; });
        std::string result;
        std::size_t done = 0;
        for (const Change& change : changes_) {
            if ((change.begin <= done && &change != changes_.data()) || change.end < change.begin) continue;
            result.append(text_, done, change.begin - done).append(change.text);
            done = change.end;
        }
        return result.append(text_, done);
    }

    [[nodiscard]] std::size_t columnOf(std::size_t at) const { return at - lineStart(text_, at); }
    [[nodiscard]] bool startsLine(std::size_t at) const {
        return text_.find_first_not_of(' ', lineStart(text_, at)) == at;
    }
    [[nodiscard]] std::string slice(std::size_t begin, std::size_t end) const {
        return text_.substr(begin, end - begin);
    }

    void compare(const Span& span, const Span* parent, const Data& old, const Data& wanted) {
        if (isSame(old, wanted)) return;
        if (span.isAlias || old.kind != wanted.kind || old.items.empty() || wanted.items.empty())
            return rewrite(span, parent, wanted);
        // Between brackets, code would be one escaped line.
        if (span.isFlow && (parent == nullptr || !parent->isFlow) && hasNewLinesOfText(&old, wanted))
            return rewrite(span, parent, wanted);
        if (old.isMap()) return compareMaps(span, parent, old, wanted);
        if (span.items.size() != old.items.size()) return rewrite(span, parent, wanted);
        const bool isReordered = old.items.size() != wanted.items.size() ||
                                 (old.items.front().isMap() && std::is_permutation(old.items.begin(), old.items.end(),
                                                                                   wanted.items.begin(), isSame));
        if (isReordered)
            return span.isFlow || startsLine(span.items.front().lead) ? rebuildList(span, old, wanted)
                                                                      : rewrite(span, parent, wanted);
        for (std::size_t i = 0; i < old.items.size(); i++) compare(span.items[i], &span, old.items[i], wanted.items[i]);
    }

    void rewrite(const Span& span, const Span* parent, const Data& wanted) {
        const std::string space = span.kind == Data::Kind::Null && parent != nullptr ? " " : "";
        if (parent != nullptr && (parent->isFlow || (!span.isBlock() && !needsLines(wanted))))
            return changes_.push_back({span.begin, span.end, space + onOneLine(wanted)});
        if (parent == nullptr) return changes_.push_back({span.begin, span.end, inLines(wanted, 0)});
        const std::size_t indent = columnOf(span.lead);
        changes_.push_back({span.lead, span.end,
                            parent->kind == Data::Kind::Map ? entryOf(wanted, indent, false)
                                                            : fmt::format("- {}", inLines(wanted, indent + 2))});
    }

    void compareMaps(const Span& span, const Span* parent, const Data& old, const Data& wanted) {
        const bool couldBeBlock = span.isFlow && (parent == nullptr || !parent->isFlow);
        for (const Data& item : old.items) {
            // A key that comes from a merge key (`<<`) has no text of its own to remove.
            if (withKey(wanted.items, item.key) == nullptr && withKey(span.items, item.key) == nullptr)
                return rewrite(span, parent, wanted);
        }
        for (const Data& item : wanted.items) {
            if (couldBeBlock && withKey(old.items, item.key) == nullptr && needsLines(item))
                return rewrite(span, parent, wanted);
        }
        const Span* previous = span.items.front().key == "<<" ? &span.items.front() : nullptr;
        for (const Data& item : wanted.items) {
            const Data* before = withKey(old.items, item.key);
            const Span* own = withKey(span.items, item.key);
            if (own != nullptr && before != nullptr) {
                compare(*(previous = own), &span, *before, item);
            } else if (before == nullptr || !isSame(*before, item)) {
                insert(span, previous, item);
            }
        }
        for (std::size_t i = 0; i < span.items.size(); i++) {
            if (span.items[i].key != "<<" && withKey(wanted.items, span.items[i].key) == nullptr) remove(span, i);
        }
    }

    void insert(const Span& map, const Span* after, const Data& item) {
        const std::size_t first = map.items.front().lead;
        const std::string entry = entryOf(item, columnOf(first), map.isFlow);
        const std::string between = map.isFlow ? ", " : std::string("\n").append(columnOf(first), ' ');
        if (after == nullptr) return changes_.push_back({first, first, entry + between});
        const std::size_t at = map.isFlow ? after->end : lineEnd(text_, after->end);
        changes_.push_back({at, at, between + entry});
    }

    void remove(const Span& map, std::size_t i) {
        const Span& own = map.items[i];
        if (!map.isFlow && startsLine(own.lead))
            return changes_.push_back({lineStart(text_, own.lead), lineEnd(text_, own.end) + 1, ""});
        if (map.isFlow && i > 0) return changes_.push_back({map.items[i - 1].end, own.end, ""});
        changes_.push_back({own.lead, i + 1 < map.items.size() ? map.items[i + 1].lead : own.end, ""});
    }

    /// Where the lines of a block list's item start, with the comments above it.
    [[nodiscard]] std::size_t commentStart(const Span& list, std::size_t i) const {
        if (i > 0) return lineStart(text_, text_.find_first_not_of(" \n", lineEnd(text_, list.items[i - 1].end)));
        std::size_t start = lineStart(text_, list.items[0].lead);
        while (start > 0 && text_[text_.find_first_not_of(' ', lineStart(text_, start - 1))] == '#')
            start = lineStart(text_, start - 1);
        return start;
    }

    [[nodiscard]] std::string linesOf(const Span& list, std::size_t i, std::size_t indent) const {
        const std::string lines =
            std::string("\n").append(slice(commentStart(list, i), lineEnd(text_, list.items[i].end)));
        const auto margin = [](std::size_t width) { return std::string("\n").append(width, ' '); };
        return replaced(lines, margin(columnOf(list.items[i].lead)), margin(indent)).substr(1);
    }

    /// The lines of an item that comes from another list, or is a copy. Empty if there is none.
    [[nodiscard]] std::string linesFromElsewhere(const Span& span, const Data& item, std::size_t indent) const {
        for (std::size_t i = 0; hasPositions_ && i < span.items.size(); i++) {
            const Span& own = span.items[i];
            if (span.kind == Data::Kind::List && !span.isFlow && isSamePosition(own.at, item.at) &&
                startsLine(own.lead)) {
                // An alias could come to stand before its anchor.
                const std::string lines = linesOf(span, i, indent);
                return lines.find_first_of("*&") == std::string::npos ? lines : "";
            }
            if (std::string lines = linesFromElsewhere(own, item, indent); !lines.empty()) return lines;
        }
        return {};
    }

    /// For each wanted item, the index of the old item that it comes from. Matches by both position and value first,
    /// then by value, then by position.
    [[nodiscard]] std::vector<std::optional<std::size_t>> match(const Data& old, const Data& wanted) const {
        std::vector<std::optional<std::size_t>> matches(wanted.items.size());
        std::vector<bool> isTaken(old.items.size());
        for (int round = 0; round < 3; round++) {
            for (std::size_t n = 0; n < matches.size(); n++) {
                for (std::size_t i = 0; i < old.items.size() && !matches[n]; i++) {
                    const bool wasThere = hasPositions_ && isSamePosition(old.items[i].at, wanted.items[n].at);
                    if (isTaken[i] || (round != 1 && !wasThere) ||
                        (round != 2 && !isSame(old.items[i], wanted.items[n])))
                        continue;
                    matches[n] = i;
                    isTaken[i] = true;
                }
            }
        }
        return matches;
    }

    void rebuildList(const Span& list, const Data& old, const Data& wanted) {
        const std::size_t indent = columnOf(list.items.front().lead);
        const auto hasGap = [&](std::size_t i) {
            return commentStart(list, i) > lineEnd(text_, list.items[i - 1].end) + 1;
        };
        const std::vector<std::optional<std::size_t>> matches = match(old, wanted);
        std::string text;
        for (std::size_t n = 0; n < matches.size(); n++) {
            const std::optional<std::size_t> from = matches[n];
            if (list.isFlow) {
                text.append(n > 0 ? ", " : "")
                    .append(from ? slice(list.items[*from].lead, list.items[*from].end) : onOneLine(wanted.items[n]));
                continue;
            }
            std::string lines =
                from ? linesOf(list, *from, indent) : linesFromElsewhere(root_, wanted.items[n], indent);
            if (lines.empty())
                lines = std::string(indent, ' ').append("- ").append(inLines(wanted.items[n], indent + 2));
            const bool isApart = from && *from > 0 ? hasGap(*from) : lines.find('\n') != std::string::npos;
            text.append(n == 0 ? "" : (isApart ? "\n\n" : "\n")).append(lines);
        }
        changes_.push_back(list.isFlow ? Change{list.items.front().lead, list.items.back().end, text}
                                       : Change{commentStart(list, 0), lineEnd(text_, list.end), text});
    }

    const std::string& text_;
    Span root_;
    bool hasPositions_;
    std::vector<Change> changes_;
};

std::optional<Data> read(const std::string& text) {
    Diagnostics said;
    std::optional<Data> tree = detail::parseYaml(text, "", said);
    return said.empty() ? tree : std::nullopt;
}

std::string patchLines(std::string text, const Data& wanted) {
    constexpr int mostPasses = 64;
    const std::string comments = text.substr(0, lineStart(text, read(text) ? findSpans(text).lead : 0));
    std::optional<Data> old = read(text);
    for (int number = 0; old && number < mostPasses; number++) {
        if (isSame(*old, wanted)) return text;
        Pass pass(text, number == 0);
        std::string next = pass.run(*old, wanted);
        std::optional<Data> tree = read(next);
        if (!tree) tree = read(next = pass.withoutAliases(*old));
        if (next == text) break;
        text = next.ends_with('\n') ? next : next + '\n';
        old = std::move(tree);
    }
    // The passes don't handle all of YAML's syntax. Correct values matter more than layout, so the file is written
    // anew.
    return comments + detail::formatYaml(wanted);
}

}  // namespace

std::string patchYaml(const std::string& text, const Data& wanted) {
    const std::string whole = detail::asUtf8(text);
    const std::string mark = text.starts_with("\xef\xbb\xbf") ? text.substr(0, 3) : "";
    const std::string_view lineBreak =
        whole.find("\r\n") != std::string::npos ? "\r\n" : (whole.find('\r') != std::string::npos ? "\r" : "\n");
    std::string lines = replaced(whole, lineBreak, "\n");
    const bool endsOpen = !lines.ends_with('\n');
    lines = patchLines(endsOpen ? lines + '\n' : lines, wanted);
    // A block of text at the very end needs its line break.
    if (const std::optional<Data> cut = endsOpen ? read(lines.substr(0, lines.size() - 1)) : std::nullopt;
        cut && isSame(*cut, wanted))
        lines.pop_back();
    return mark + replaced(lines, "\n", lineBreak);
}

}  // namespace mote::editor
