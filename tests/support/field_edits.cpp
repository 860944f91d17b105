#include "field_edits.h"

#include <fmt/format.h>

#include "reader.h"
#include "records.h"
#include "yaml.h"

namespace test {
namespace {

using namespace mote;
using namespace mote::detail;

void listFields(void* record, const FieldType& type, const std::string& path, std::vector<Place>& places) {
    for (const FieldInfo& field : describe(record, type).fields) {
        const std::string own = fmt::format(
            "{}{}.{}", path,
            type.typeName != nullptr && field.key != "enabled" ? fmt::format("({})", type.typeName(record)) : "",
            field.key);
        if (field.type->kind == FieldType::Kind::Record) {
            listFields(field.member, *field.type, own, places);
        } else if (field.type->item != nullptr && field.type->item->kind == FieldType::Kind::Record) {
            for (std::size_t i = 0; i < field.type->size(field.member); i++)
                listFields(field.type->at(field.member, i), *field.type->item, own, places);
        } else {
            places.push_back({own, field});
        }
    }
}

}  // namespace

std::vector<Place> fieldsOf(EffectDef& definition) {
    std::vector<Place> places;
    listFields(&definition, typeOf<EffectDef>(), "", places);
    return places;
}

std::optional<EffectDef> withText(EffectDef definition, std::size_t index, const std::string& text) {
    const FieldInfo field = fieldsOf(definition)[index].field;
    Diagnostics errors;
    Reader reader("", MOTE_SOURCE_DIR, errors);
    reader.readField(parseYaml(text, "", errors).value(), field);
    return errors.empty() && Effect::create(definition) ? std::optional(definition) : std::nullopt;
}

}  // namespace test
