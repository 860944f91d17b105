#include "yaml_spans.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <optional>
#include <sstream>
#include <utility>

// yaml-cpp says where each value starts. Where it ends is found here.
namespace mote::editor {
namespace {

class SpanBuilder final : public YAML::EventHandler {
public:
    explicit SpanBuilder(std::string_view text) : text_(text) {}

    Span root;

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        Span span = start(Data::Kind::Null, mark, anchor);
        // An empty value's mark is at whatever comes next.
        if (!open_.empty() && open_.back().key) span.begin = within(text_.find(':', open_.back().key.value().end)) + 1;
        span.end = span.begin = within(span.begin);
        const std::size_t word = within(text_.find_first_not_of(' ', span.begin));
        for (const std::string_view spelling : {"~", "null", "Null", "NULL"}) {
            if (text_.substr(word).starts_with(spelling)) span.end = word + spelling.size();
        }
        finish(std::move(span));
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        Span span = start(Data::Kind::Scalar, mark, anchor);
        span.isAlias = true;
        span.end = wordEnd(span.begin);
        finish(std::move(span));
    }

    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& value) override {
        Span span = start(Data::Kind::Scalar, mark, anchor);
        const char first = at(span.begin);
        span.end = first == '"' || first == '\''
                       ? quoteEnd(span.begin)
                       : (first == '|' || first == '>' ? blockEnd(span) : plainEnd(span.begin, value));
        span.key = value;
        finish(std::move(span));
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value style) override {
        open(Data::Kind::List, mark, anchor, style);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override {
        open(Data::Kind::Map, mark, anchor, style);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Open {
        Span span;
        std::optional<Span> key{};
    };

    [[nodiscard]] std::size_t within(std::size_t place) const { return std::min(place, text_.size() - 1); }
    [[nodiscard]] char at(std::size_t place) const { return text_[within(place)]; }
    [[nodiscard]] std::size_t wordEnd(std::size_t from) const { return within(text_.find_first_of(" \t\n,]}", from)); }

    /// The first position at or after `from` that is neither one of `marks` nor in a comment.
    [[nodiscard]] std::size_t skip(std::size_t from, std::string_view marks = " \t\n") const {
        from = within(text_.find_first_not_of(marks, from));
        return at(from) == '#' ? skip(lineEnd(text_, from), marks) : from;
    }

    [[nodiscard]] std::size_t quoteEnd(std::size_t begin) const {
        const char quote = at(begin);
        std::size_t i = begin + 1;
        for (; i + 1 < text_.size(); i++) {
            const bool escapes = quote == '"' ? at(i) == '\\' : at(i) == quote && at(i + 1) == quote;
            if (escapes) {
                i++;
            } else if (at(i) == quote) {
                break;
            }
        }
        return within(i + 1);
    }

    [[nodiscard]] std::size_t plainEnd(std::size_t place, const std::string& value) const {
        for (const char letter : value) {
            if (letter != ' ' && letter != '\t' && letter != '\n') place = within(text_.find(letter, place)) + 1;
        }
        return within(place);
    }

    [[nodiscard]] std::size_t blockEnd(const Span& span) const {
        const std::size_t indent = span.lead - lineStart(text_, span.lead);
        std::size_t end = lineEnd(text_, span.begin);
        for (std::size_t word = text_.find_first_not_of(" \n", end);
             word != std::string_view::npos && word - lineStart(text_, word) > indent;
             word = text_.find_first_not_of(" \n", end))
            end = lineEnd(text_, word);
        return end;
    }

    Span start(Data::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        Span span{.kind = kind, .anchor = anchor, .at = {mark.line + 1, mark.column + 1}};
        span.lead = span.begin = within(static_cast<std::size_t>(std::max(mark.pos, 0)));
        while (at(span.begin) == '&' || at(span.begin) == '!') span.begin = skip(wordEnd(span.begin));
        if (open_.empty()) return span;
        const Open& parent = open_.back();
        if (parent.key) span.lead = parent.key->lead;
        if (parent.span.kind == Data::Kind::List && !parent.span.isFlow)
            span.lead = parent.span.items.empty() ? parent.span.begin : skip(parent.span.items.back().end);
        return span;
    }

    void open(Data::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor, YAML::EmitterStyle::value style) {
        Span span = start(kind, mark, anchor);
        span.isFlow = style == YAML::EmitterStyle::Flow;
        open_.push_back({std::move(span)});
    }

    void close() {
        Span span = std::move(open_.back().span);
        open_.pop_back();
        span.end = span.items.empty() ? within(span.begin + 1) : span.items.back().end;
        if (span.isFlow) span.end = within(skip(span.end, " \t\n,") + 1);
        finish(std::move(span));
    }

    void finish(Span span) {
        if (open_.empty()) {
            root = std::move(span);
        } else if (Open& parent = open_.back(); parent.span.kind == Data::Kind::Map && !parent.key) {
            parent.key = std::move(span);
        } else {
            span.key = std::exchange(parent.key, std::nullopt).value_or(Span{}).key;
            parent.span.items.push_back(std::move(span));
        }
    }

    std::string_view text_;
    std::vector<Open> open_;
};

}  // namespace

Span findSpans(const std::string& text) {
    std::istringstream stream(text);
    SpanBuilder builder(text);
    YAML::Parser(stream).HandleNextDocument(builder);
    return std::move(builder.root);
}

}  // namespace mote::editor
