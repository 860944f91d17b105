#include "field_edits.h"

#include <fmt/format.h>

#include "reader.h"
#include "records.h"
#include "yaml.h"

namespace test {
namespace {

using namespace mote;
using namespace mote::detail;

/// Calls `visit` with each field that holds no others, and with its path if `path` is given, until that returns false.
template <class Visit>
bool visitFields(void* record, const FieldType& type, const std::optional<std::string>& path, const Visit& visit) {
    for (const FieldInfo& field : describe(record, type).fields) {
        std::optional<std::string> own = path;
        if (own && type.typeName != nullptr && field.key != "enabled")
            *own += fmt::format("({})", type.typeName(record));
        if (own) own->append(".").append(field.key);
        if (field.type->kind == FieldType::Kind::Record) {
            if (!visitFields(field.member, *field.type, own, visit)) return false;
        } else if (field.type->item != nullptr && field.type->item->kind == FieldType::Kind::Record) {
            for (std::size_t i = 0; i < field.type->size(field.member); i++) {
                if (!visitFields(field.type->at(field.member, i), *field.type->item, own, visit)) return false;
            }
        } else if (!visit(field, own)) {
            return false;
        }
    }
    return true;
}

}  // namespace

std::vector<Place> fieldsOf(EffectDef& definition) {
    std::vector<Place> places;
    visitFields(&definition, typeOf<EffectDef>(), "",
                [&places](const FieldInfo& field, const std::optional<std::string>& path) {
                    places.push_back({path.value_or(""), field});
                    return true;
                });
    return places;
}

std::optional<EffectDef> withText(EffectDef definition, std::size_t index, const std::string& text) {
    Diagnostics errors;
    Reader reader("", MOTE_SOURCE_DIR, errors);
    visitFields(&definition, typeOf<EffectDef>(), std::nullopt,
                [&](const FieldInfo& field, const std::optional<std::string>&) {
                    if (index-- > 0) return true;
                    reader.readField(parseYaml(text, "", errors).value(), field);
                    return false;
                });
    return errors.empty() && Effect::create(definition) ? std::optional(definition) : std::nullopt;
}

}  // namespace test
