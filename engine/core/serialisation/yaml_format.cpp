#include <yaml-cpp/emitter.h>

#include <algorithm>

#include "yaml.h"

namespace mote::detail {
namespace {

constexpr std::size_t lineWidth = 100;

std::size_t oneLineLength(const Data& data) {
    std::size_t length = data.key.size() + data.text.size() + 3;
    for (const Data& item : data.items) length += oneLineLength(item);
    return length;
}

/// Whether the text ends in a line break, and reads back the same from a `|` block.
bool isBlockOfText(const Data& data) {
    const std::string& text = data.text;
    const auto isControl = [](char c) { return c != '\n' && c != '\t' && static_cast<unsigned char>(c) < ' '; };
    return text.size() > 1 && text.ends_with('\n') && text.find_first_not_of(" \t\n") == 0 &&
           text.find_last_not_of(" \t\n") == text.size() - 2 && std::none_of(text.begin(), text.end(), isControl);
}

bool needsOwnLines(const Data& data) {
    return isBlockOfText(data) || (data.ownLines && !data.items.empty()) ||
           std::any_of(data.items.begin(), data.items.end(), needsOwnLines);
}

void emit(YAML::Emitter& out, const Data& data, std::size_t indent) {
    if (data.isScalar()) {
        if (isBlockOfText(data)) {
            // Up to yaml-cpp 0.9, a literal block adds a final line break of its own.
            YAML::Emitter trial;
            const bool addsBreak = (trial << YAML::Literal << "a").c_str()[1] != '-';
            out << YAML::Literal << data.text.substr(0, data.text.size() - (addsBreak ? 1 : 0));
            return;
        }
        if (data.text.find(':') != std::string::npos) out << YAML::DoubleQuoted;  // Older parsers need the quotes.
        out << data.text;
        return;
    }
    if (data.isNull()) {
        out << YAML::Null;
        return;
    }
    const bool oneLine = !needsOwnLines(data) && indent + oneLineLength(data) <= lineWidth;
    if (oneLine) out << YAML::Flow;
    out << (data.isMap() ? YAML::BeginMap : YAML::BeginSeq);
    for (const Data& item : data.items) {
        // A key without a `?` may have 1,024 characters, and an escaped byte takes four.
        if (data.isMap() && item.key.size() > 250) out << YAML::LongKey;
        if (data.isMap()) out << YAML::Key << item.key << YAML::Value;
        emit(out, item, oneLine ? 0 : indent + 2);
    }
    out << (data.isMap() ? YAML::EndMap : YAML::EndSeq);
}

}  // namespace

std::string formatYaml(const Data& document) {
    YAML::Emitter out;
    emit(out, document, 0);
    return std::string(out.c_str()) + '\n';
}

}  // namespace mote::detail
