#include <algorithm>

#include "document/letter_case.h"
#include "form.h"

namespace mote::editor {
namespace {

/// The search as it would stand in a key: `Fade over` is `fade_over`.
std::string asKey(std::string search) {
    search.erase(search.find_last_not_of(' ') + 1);
    std::ranges::replace(search, ' ', '_');
    return lowerCase(std::move(search));
}

bool holdsKey(const void* object, const FieldType& type, const std::string& part) {
    if (type.kind == FieldType::Kind::Record) {
        if (type.typeName != nullptr && type.typeName(object).find(part) != std::string_view::npos) return true;
        return std::ranges::any_of(detail::describe(object, type).fields, [&part](const FieldInfo& field) {
            return field.key.find(part) != std::string_view::npos || holdsKey(field.member, *field.type, part);
        });
    }
    for (std::size_t i = 0; type.item != nullptr && i < type.size(object); i++) {
        if (holdsKey(type.at(const_cast<void*>(object), i), *type.item, part)) return true;
    }
    return false;
}

}  // namespace

bool Form::isFound(const void* object, const FieldType& type, const Path& path) const {
    if (workspace_.search.empty()) return !workspace_.showsOnlyUsed || dataAt(path) != nullptr;
    const std::string part = asKey(workspace_.search);
    const auto isNamed = [&part](const auto& typed) { return typed.second.find(part) != std::string_view::npos; };
    return nameOf(path).find(part) != std::string::npos || std::ranges::any_of(types_, isNamed) ||
           holdsKey(object, type, part);
}

}  // namespace mote::editor
