#include "records.h"

#include <fmt/format.h>

#include <cmath>

#include "load.h"
#include "scalar_text.h"
#include "warn.h"

namespace mote::detail {
namespace {

using Kind = FieldType::Kind;

const void* itemOf(const void* list, const FieldType& type, std::size_t index) {
    return type.at(const_cast<void*>(list), index);
}

Data writeRecord(const Writer& writer, const void* record, const FieldType& type) {
    Data map = Data::map();
    if (type.typeName != nullptr) map.set("type", Data::scalar(std::string(type.typeName(record))));
    const std::shared_ptr<void> blank = type.defaults(record);
    const Description defaults = describe(blank.get(), type);
    const Description actual = describe(record, type);
    for (std::size_t i = 0; i < actual.fields.size(); i++) {
        const FieldInfo& field = actual.fields[i];
        const bool isLikeDefault =
            i < defaults.fields.size() && (field.wider == nullptr || field.member == field.plain);
        if (isLikeDefault && equalFields(field.member, defaults.fields[i].member, *field.type)) continue;
        map.ownLines = map.ownLines || field.type->kind == Kind::Record;
        map.set(field.key, writer.write(field.member, *field.type));
    }
    return map;
}

struct Walk {
    const LeafVisitor& visit;
    bool reportsRules = false;

    void into(const FieldInfo& field, const void* object, const FieldType& type, const Site& site) const {
        if (type.kind == Kind::Record) {
            const Description description = describe(object, type);
            for (const FieldInfo& inner : description.fields) {
                const bool isEmpty = inner.type->kind != Kind::Record && inner.type->item != nullptr &&
                                     inner.type->size(inner.member) == 0;
                if (!isEmpty) into(inner, inner.member, *inner.type, site.key(inner.key));
            }
            if (!reportsRules) return;
            for (const BrokenRule& rule : description.brokenRules) site.key(rule.key).report(std::string(rule.message));
        } else if (type.item != nullptr) {
            for (std::size_t i = 0; i < type.size(object); i++) {
                into(field, itemOf(object, type, i), *type.item, type.kind == Kind::List ? site.item(i) : site);
            }
        } else {
            visit(field, object, type, site);
        }
    }
};

void checkLeaf(const FieldInfo& field, const void* leaf, const FieldType& type, const Site& site) {
    if (type.kind == Kind::Choice && type.chosen(leaf) >= type.names.size()) {
        site.report(fmt::format("'{}' has none of its named values", field.key));
    }
    if (type.numbers == nullptr) return;
    for (const double number : type.numbers(leaf)) {
        if (field.allowsForever && std::isinf(number) && number > 0) continue;
        // A limit such as 0.001 must admit the float that is written the same way.
        const double low = std::min(field.low, static_cast<double>(static_cast<float>(field.low)));
        const double high = std::max(field.high, static_cast<double>(static_cast<float>(field.high)));
        if ((field.excludesLow ? number > low : number >= low) && number <= high) continue;
        std::string limits = limitsInWords(field);
        if (limits.empty() || !(std::abs(number) <= FieldInfo{}.high)) {
            limits = fmt::format("from {} to {}", field.low, field.high);
        }
        return site.report(fmt::format("'{}' must be {}, but is {}", field.key, limits, static_cast<float>(number)));
    }
}

Site within(const Site& outer, const Data* data, std::string path) {
    return {outer.file, outer.diagnostics, data, data != nullptr ? data->at : outer.at, std::move(path), outer.source};
}

}  // namespace

Description describe(const void* record, const FieldType& type) {
    Description description;
    Fields fields(description);
    type.describe(const_cast<void*>(record), fields);
    return description;
}

bool equalFields(const void* a, const void* b, const FieldType& type) {
    if (type.kind == Kind::Leaf) return type.equal(a, b);
    if (type.kind == Kind::Choice) return type.chosen(a) == type.chosen(b);
    if (type.kind != Kind::Record) {
        if (type.size(a) != type.size(b)) return false;
        for (std::size_t i = 0; i < type.size(a); i++) {
            if (!equalFields(itemOf(a, type, i), itemOf(b, type, i), *type.item)) return false;
        }
        return true;
    }
    if (type.typeName != nullptr && type.typeName(a) != type.typeName(b)) return false;
    const Description left = describe(a, type);
    const Description right = describe(b, type);
    return std::equal(left.fields.begin(), left.fields.end(), right.fields.begin(), right.fields.end(),
                      [](const FieldInfo& x, const FieldInfo& y) {
                          return x.key == y.key && x.type == y.type && equalFields(x.member, y.member, *x.type);
                      });
}

Data Writer::write(const void* object, const FieldType& type) const {
    if (type.kind == Kind::Leaf) return type.write(object, *this);
    if (type.kind == Kind::Choice) return Data::scalar(std::string(type.names[type.chosen(object)]));
    if (type.kind == Kind::Record) return writeRecord(*this, object, type);
    if (type.kind == Kind::Optional) return type.size(object) > 0 ? write(itemOf(object, type, 0), *type.item) : Data{};
    Data list = Data::list();
    list.ownLines = type.item->kind == Kind::Record;
    for (std::size_t i = 0; i < type.size(object); i++)
        list.items.push_back(write(itemOf(object, type, i), *type.item));
    return list;
}

Site Site::key(std::string_view name) const {
    // Loading does this for every field of every emitter, several times. `fmt::format` is too slow for that.
    std::string inner(path.size() + (path.empty() ? 0 : 1) + name.size(), '.');
    path.copy(inner.data(), path.size());
    name.copy(inner.data() + inner.size() - name.size(), name.size());
    return within(*this, data != nullptr ? data->find(name) : nullptr, std::move(inner));
}

Site Site::item(std::size_t index) const {
    const bool written = data != nullptr && data->isList() && index < data->items.size();
    return within(*this, written ? &data->items[index] : nullptr, fmt::format("{}[{}]", path, index));
}

void Site::report(std::string message, Severity severity) const {
    if (at.line == 0 && !path.empty()) message = fmt::format("{}: {}", path, message);
    note(*diagnostics, {severity, file != nullptr ? *file : "", at.line, at.column, std::move(message)});
}

void Site::relay(const Status& status) const {
    for (const Diagnostic& said : status.diagnostics()) {
        const std::string line = said.line > 0 ? fmt::format(":{}:{}", said.line, said.column) : "";
        report(said.file.empty() ? said.message : fmt::format("{}{}: {}", said.file, line, said.message),
               said.severity);
    }
}

bool Site::count(std::size_t values) const {
    if (Loading(files())->count(values)) return true;
    report(fmt::format("more than {} values, counting what is named or nested each time", mostData));
    return false;
}

bool isVersionedFile(const Site& top, std::string_view what, int newest) {
    if (!top.data->isMap()) {
        top.report(fmt::format("{} holds keys and values, starting with `version: 1`, but this one has {}", what,
                               top.data->summary()));
        return false;
    }
    const Site version = top.key("version");
    const double number = version.data != nullptr ? parseNumber(version.data->text).value_or(newest) : newest;
    if (number > newest) {
        version.report(
            fmt::format("this file has version {}, and this Mote reads up to {}; use a newer Mote", number, newest));
    } else if (number < 1) {
        version.report("versions start at 1");
    }
    return number >= 1 && number <= newest;
}

void forEachLeaf(const void* record, const FieldType& type, const Site& site, const LeafVisitor& visit) {
    Walk{visit}.into({}, record, type, site);
}

void checkFields(const void* record, const FieldType& type, const Site& site) {
    const LeafVisitor visit = checkLeaf;
    Walk{visit, true}.into({}, record, type, site);
}

std::string limitsInWords(const FieldInfo& field) {
    const bool hasLow = field.low != FieldInfo{}.low;
    const bool hasHigh = field.high != FieldInfo{}.high;
    if (hasLow && hasHigh && !field.excludesLow) return fmt::format("from {} to {}", field.low, field.high);
    std::string words;
    if (hasLow) words = fmt::format("{} {}", field.excludesLow ? "above" : "at least", field.low);
    if (hasHigh) words += fmt::format("{}at most {}", hasLow ? " and " : "", field.high);
    return words;
}

}  // namespace mote::detail
