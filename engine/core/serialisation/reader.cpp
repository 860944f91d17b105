#include "reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "records.h"
#include "scalar_text.h"
#include "warn.h"

namespace mote::detail {

void Reader::read(const Data& data, void* target, const FieldType& type) {
    if (hasTooManyErrors(diagnostics_)) return;
    switch (type.kind) {
        case FieldType::Kind::Leaf: return type.read(data, target, *this);
        case FieldType::Kind::Choice: return readChoice(data, target, type);
        case FieldType::Kind::Record: return readRecord(data, target, type);
        case FieldType::Kind::List: return readList(data, target, type);
        case FieldType::Kind::Optional: type.resize(target, 1); return read(data, type.at(target, 0), *type.item);
    }
}

void Reader::readChoice(const Data& data, void* target, const FieldType& type) {
    if (!data.isScalar()) {
        expected(data, fmt::format("one of {}", fmt::join(type.names, ", ")));
    } else if (const auto index = findWord(data.text, type.names)) {
        type.choose(target, *index);
    } else {
        error(data.at,
              fmt::format("'{}' can't be {}; {}", field_->key, data.summary(), suggest(data.text, type.names)));
    }
}

void Reader::readRecord(const Data& data, void* target, const FieldType& type) {
    if (data.isNull() && type.select == nullptr) return;
    if (!data.isMap()) {
        expected(data, type.typeName == nullptr ? "keys and values" : "keys and values, as in {type: NAME}");
        return;
    }
    if (type.select != nullptr && !type.select(data, target, *this)) return;

    const Description description = describe(target, type);
    std::vector<std::string_view> keys;
    keys.reserve(description.fields.size());
    for (const FieldInfo& field : description.fields) keys.push_back(field.key);
    if (type.typeName != nullptr) keys.emplace_back("type");
    allowOnly(data, keys);

    for (const FieldInfo& field : description.fields) {
        if (const Data* value = data.find(field.key)) readField(*value, field);
    }
}

void Reader::readField(const Data& data, const FieldInfo& field) {
    const FieldInfo* outer = std::exchange(field_, &field);
    if (field.wider != nullptr) {
        readEither(data, field);
    } else {
        read(data, field.member, *field.type);
    }
    field_ = outer;
}

void Reader::readEither(const Data& data, const FieldInfo& field) {
    const auto fits = [&](void* target, const FieldType& type) {
        Diagnostics mistakes;
        Reader trial(file_, folder_, mistakes);
        trial.field_ = &field;
        trial.read(data, target, type);
        return mistakes.empty();
    };
    const bool isPlain = fits(field.plain, *field.plainType);
    if (!isPlain && fits(field.wider, *field.widerType)) return;
    const bool looksPlain = !data.isMap() && (data.items.empty() || !data.items.front().isList());
    if (!isPlain) read(data, looksPlain ? field.plain : field.wider, looksPlain ? *field.plainType : *field.widerType);
    field.widerType->resize(field.wider, 0);
}

void Reader::readList(const Data& data, void* target, const FieldType& type) {
    if (!data.isList() && !data.isNull()) {
        expected(data, "a list, with '- ' before each item");
        return;
    }
    // Checked before any item is made, since a few bytes of text may stand for a large struct.
    if (listItems_ += data.items.size(); listItems_ > mostListItems)
        return error(data.at, fmt::format("this file's lists have more than {} items in all", mostListItems));
    type.resize(target, 0);
    type.resize(target, data.items.size());
    for (std::size_t i = 0; i < data.items.size(); i++) read(data.items[i], type.at(target, i), *type.item);
}

std::optional<std::size_t> Reader::readType(const Data& map, std::span<const std::string_view> names,
                                            std::string_view what) {
    const Data* name = map.find("type");
    if (name == nullptr || !name->isScalar()) {
        error(map.at, fmt::format("this {} needs a 'type': one of {}", what, fmt::join(names, ", ")));
        return std::nullopt;
    }
    const auto index = findWord(name->text, names);
    if (!index) error(name->at, fmt::format("unknown {} {}; {}", what, name->summary(), suggest(name->text, names)));
    return index;
}

bool Reader::allowOnly(const Data& map, std::span<const std::string_view> known) {
    const std::size_t before = diagnostics_.size();
    std::vector<const Data*> seen(known.size());
    for (const Data& item : map.items) {
        if (hasTooManyErrors(diagnostics_)) return false;
        const auto index = findWord(item.key, known);
        if (index && seen[*index] == nullptr) {
            seen[*index] = &item;
        } else if (index) {
            error(item.keyAt, fmt::format("{} is given twice, first as {} on line {}; keep one", quote(item.key),
                                          quote(seen[*index]->key), seen[*index]->keyAt.line));
        } else if (item.isNull() && parseNumber(item.key)) {
            error(item.keyAt, fmt::format("stray number {}; write decimals with a point, not a comma", item.key));
        } else if (item.isNull() && item.key.find(':') != std::string::npos) {
            error(item.keyAt, fmt::format("{} needs a space after the colon", quote(item.key)));
        } else {
            error(item.keyAt, fmt::format("unknown key {}; {}", quote(item.key), suggest(item.key, known)));
        }
    }
    return diagnostics_.size() == before;
}

void Reader::error(Position at, std::string message) {
    note(diagnostics_, {Severity::Error, file_, at.line, at.column, std::move(message)});
}

bool Reader::expected(const Data& data, std::string_view what) {
    const std::string subject = field_ == &topLevel ? std::string(field_->key) : quote(field_->key);
    error(data.at, fmt::format("{} needs {}, but has {}", subject, what, data.summary()));
    return false;
}

}  // namespace mote::detail
