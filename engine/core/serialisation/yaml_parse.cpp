#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "disk.h"
#include "scalar_text.h"
#include "warn.h"
#include "yaml.h"

namespace mote::detail {
namespace {

Position positionOf(const YAML::Mark& mark) { return {std::max(mark.line, 0) + 1, std::max(mark.column, 0) + 1}; }

/// What a node counts towards `mostData`. The count bounds memory, however much aliases multiply.
std::size_t ownWeight(const Data& data) { return 1 + (data.text.size() + data.key.size()) / bytesPerValue; }

/// Whether the bytes are valid UTF-8. yaml-cpp reads any bytes, but writes a question mark for invalid ones.
bool isText(const std::string& bytes) {
    if (std::all_of(bytes.begin(), bytes.end(), [](unsigned char byte) { return byte < 0x80; })) return true;
    try {
        const std::u32string letters = fromUtf8(bytes).u32string();
        return std::none_of(letters.begin(), letters.end(), [](char32_t code) {
            return (code >= 0xd800 && code <= 0xdfff) || (code >= 0xfdd0 && code <= 0xfdef) ||
                   (code & 0xfffeU) == 0xfffe;
        });
    } catch (const std::system_error&) {
        return false;
    }
}

/// Builds the tree from the parser's events. yaml-cpp's own tree would hide duplicate keys and keep cycles.
class TreeBuilder final : public YAML::EventHandler {
public:
    TreeBuilder(std::string_view text, const std::string& file, Diagnostics& diagnostics, std::size_t& weight)
        : text_(text), file_(file), diagnostics_(diagnostics), weight_(weight) {}

    Data root;

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        finish({.at = positionOf(mark)}, mark, anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        if (tag == "!" && !value.empty()) requireClosingQuote(mark);
        if (!isText(value)) throw YAML::ParserException(mark, "this text isn't UTF-8; save the file in that encoding");
        finish({.kind = Data::Kind::Scalar,
                .text = value,
                .at = positionOf(mark),
                .isLiteral = tag == "!" && !value.empty() && text_.substr(styleAt(mark)).starts_with('|')},
               mark, anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto target = anchors_.find(anchor);
        if (target == anchors_.end()) throw YAML::ParserException(mark, "this alias is inside its own anchor");
        weighTree(target->second, mark, open_.size());
        finish(target->second, mark, YAML::NullAnchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(Data::Kind::List, mark, anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(Data::Kind::Map, mark, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Open {
        Data data;
        YAML::Mark mark;
        YAML::anchor_t anchor;
        std::optional<Data> key{};
        std::map<std::string, int> keyLines{};
        std::vector<Data> merged{};
    };

    void error(Position at, std::string message) {
        note(diagnostics_, {Severity::Error, file_, at.line, at.column, std::move(message)});
    }

    /// The offset at which a quoted or a block scalar starts. The scalar's mark may be before an anchor or a tag.
    [[nodiscard]] std::size_t styleAt(const YAML::Mark& mark) const {
        std::size_t at = std::min(static_cast<std::size_t>(mark.pos), text_.size());
        while (at < text_.size() && (text_[at] == '&' || text_[at] == '!'))
            at = std::min(text_.find_first_not_of(" \t\r\n", text_.find_first_of(" \t\r\n", at)), text_.size());
        return at;
    }

    /// yaml-cpp lets an open quote swallow the rest of the file.
    void requireClosingQuote(const YAML::Mark& mark) const {
        const std::string_view rest = text_.substr(styleAt(mark));
        if (!rest.starts_with('"') && !rest.starts_with('\'')) return;
        for (std::size_t i = 1; i < rest.size(); i++) {
            if (rest.substr(i).starts_with(rest[0] == '"' ? "\\" : "''")) {
                i++;
            } else if (rest[i] == rest[0]) {
                return;
            }
        }
        throw YAML::ParserException(mark, "this quote is never closed");
    }

    void weigh(std::size_t weight, const YAML::Mark& mark, std::size_t depth) {
        weight_ += weight;
        if (depth > deepestData)
            throw YAML::ParserException(mark, fmt::format("nested more than {} deep", deepestData));
        if (weight_ > mostData) {
            throw YAML::ParserException(
                mark,
                fmt::format("more than {} values, counting what aliases repeat and what other files hold", mostData));
        }
    }

    void weighTree(const Data& data, const YAML::Mark& mark, std::size_t depth) {
        weigh(ownWeight(data), mark, depth);
        for (const Data& item : data.items) weighTree(item, mark, depth + 1);
    }

    void open(Data::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        weigh(0, mark, open_.size() + 1);
        open_.push_back({{.kind = kind, .at = positionOf(mark)}, mark, anchor});
    }

    void close() {
        Open done = std::move(open_.back());
        open_.pop_back();
        for (Data& item : done.merged) {
            if (done.keyLines.emplace(item.key, 0).second) done.data.items.push_back(std::move(item));
        }
        finish(std::move(done.data), done.mark, done.anchor);
    }

    void finish(Data data, const YAML::Mark& mark, YAML::anchor_t anchor) {
        weigh(ownWeight(data), mark, open_.size());
        if (anchor != YAML::NullAnchor) {
            weighTree(data, mark, open_.size());
            anchors_[anchor] = data;
        }
        if (open_.empty()) {
            root = std::move(data);
        } else if (Open& parent = open_.back(); parent.data.isList()) {
            parent.data.items.push_back(std::move(data));
        } else if (!parent.key) {
            parent.key = std::move(data);
        } else {
            addToMap(parent, *std::exchange(parent.key, std::nullopt), std::move(data));
        }
    }

    void addToMap(Open& map, const Data& key, Data value) {
        if (!key.isScalar()) return error(key.at, "a key must be a word, not " + key.summary());
        if (key.text == "<<") return merge(map, std::move(value), key.at);
        const auto [first, isNew] = map.keyLines.emplace(key.text, key.at.line);
        if (!isNew) {
            return error(key.at,
                         fmt::format("{} is given twice, first on line {}; keep one", quote(key.text), first->second));
        }
        if (value.isNull()) value.at = key.at;  // yaml-cpp puts an empty value at the next key.
        value.keyAt = key.at;
        map.data.set(key.text, std::move(value));
    }

    void merge(Open& map, Data source, Position at) {
        if (!source.isList() && !source.isMap()) return error(at, "'<<' takes a map, as in `<<: *base`");
        for (Data& item : source.items) {
            if (source.isList()) {
                merge(map, std::move(item), at);
            } else {
                map.merged.push_back(std::move(item));
            }
        }
    }

    std::string_view text_;
    const std::string& file_;
    Diagnostics& diagnostics_;
    std::size_t& weight_;
    std::vector<Open> open_;
    std::map<YAML::anchor_t, Data> anchors_;
};

struct Typo {
    Position at;
    std::string_view cause;
};

/// Finds the first of the typos that are hard to see, and that yaml-cpp would report as some other error.
std::optional<Typo> findTypo(std::string_view text) {
    for (int line = 1; !text.empty(); line++) {
        const std::string_view row = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(text.size(), row.size() + 1));
        const auto at = [line](std::size_t index) { return Position{line, static_cast<int>(index) + 1}; };
        const std::size_t content = row.find_first_not_of(" \t\r");
        if (content == std::string_view::npos || row[content] == '#') continue;
        if (row.find('\t') < content)
            return Typo{at(row.find('\t')), "this line is indented with a tab; YAML needs spaces"};
        if (row.starts_with("```")) return Typo{at(0), "this line is a Markdown fence; remove it"};
        const std::size_t space = row.find("\xc2\xa0");
        if (space != std::string_view::npos && (space == content || row[space - 1] == ':' || row[space - 1] == '-')) {
            return Typo{at(space), "this is a no-break space, as pasted from a web page; type a plain one"};
        }
    }
    return std::nullopt;
}

/// yaml-cpp doesn't treat a lone carriage return as a line break, though YAML does.
std::string withLineFeeds(std::string text) {
    for (std::size_t i = 0; i < text.size(); i++) {
        if (text[i] == '\r' && text[i + 1] != '\n') text[i] = '\n';
    }
    return text;
}

std::string explain(const std::string& message) {
    if (message == YAML::ErrorMsg::MAP_VALUE || message == YAML::ErrorMsg::END_OF_MAP ||
        message == YAML::ErrorMsg::END_OF_SEQ) {
        return message + "; check the indentation here, and that each key is followed by ': '";
    }
    if (message == YAML::ErrorMsg::END_OF_MAP_FLOW || message == YAML::ErrorMsg::END_OF_SEQ_FLOW) {
        return message + "; look here or above for an unclosed bracket, a missing comma, or a #colour without quotes";
    }
    return message;
}

/// Refuses text that yaml-cpp mishandles. It buffers all of a `[` or a `{` before it reports any of it, at a hundred
/// bytes for each punctuation mark, and it takes some control characters for an escape, an encoding or the end.
void requirePlainText(std::string_view text) {
    YAML::Mark mark;
    std::size_t marks = 0;
    for (const char letter : text) {
        if (letter == '\0' || letter == '\4')
            throw YAML::ParserException(mark, "this line has a control character; save the file as UTF-8 text");
        marks += std::string_view(",:[]{}\"'&*!?").find(letter) != std::string_view::npos ? 1U : 0U;
        if (marks > 2 * mostData) throw YAML::ParserException(mark, fmt::format("more than {} values", mostData));
        mark.line += letter == '\n' ? 1 : 0;
    }
}

Data parseOnlyDocument(std::string_view text, const std::string& file, Diagnostics& diagnostics, std::size_t& values) {
    requirePlainText(text);
    std::istringstream stream{std::string(text)};
    YAML::Parser parser(stream);
    TreeBuilder first(text, file, diagnostics, values);
    parser.HandleNextDocument(first);

    // A closing `---` makes one more, empty document. Junk makes endless documents, so at most two more are read.
    TreeBuilder rest(text, file, diagnostics, values);
    if (parser.HandleNextDocument(rest) && (!rest.root.isNull() || parser.HandleNextDocument(rest))) {
        diagnostics.push_back({Severity::Error, file, rest.root.at.line, rest.root.at.column,
                               "the document has already ended; a file holds only one"});
    }
    if (first.root.isNull()) first.root.at = {1, 1};
    return std::move(first.root);
}

}  // namespace

std::optional<Data> parseYaml(std::string_view text, const std::string& file, Diagnostics& diagnostics,
                              std::size_t* values) {
    if (text.size() > mostTextMegabytes << 20U) {
        diagnostics.push_back({.file = file, .message = fmt::format("it is over {} MB", mostTextMegabytes)});
        return std::nullopt;
    }
    std::size_t ownValues = 0;
    const std::string lines = withLineFeeds(asUtf8(text));
    try {
        return parseOnlyDocument(lines, file, diagnostics, values != nullptr ? *values : ownValues);
    } catch (const YAML::Exception& exception) {
        Position at = positionOf(exception.mark);
        std::string message = explain(exception.msg);
        if (const auto typo = findTypo(lines); typo && typo->at.line <= at.line) {
            at = typo->at;
            message = typo->cause;
        }
        diagnostics.push_back({Severity::Error, file, at.line, at.column, message});
        return std::nullopt;
    }
}

}  // namespace mote::detail
