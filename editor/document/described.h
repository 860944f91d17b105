#pragma once

#include <mote/components.h>

#include <any>

#include "outline.h"
#include "records.h"

/// A document's items as the structs that describe their keys.
namespace mote::editor {

using detail::FieldInfo;
using detail::FieldRole;
using detail::FieldType;

/// Fills `record` from `data`, as far as the data can be read.
void readLeniently(const Document& document, const Data& data, void* record, const FieldType& type, std::any context);

struct Described {
    std::shared_ptr<void> record;
    const FieldType* type;
};

/// Reads an emitter, a nested effect, or a node without its children. `item` must not be the top item.
Described describedItem(const Document& document, const Data& tree, const Item& item, const Registry& registry);

/// One value within a record, at any depth.
struct FoundValue {
    const FieldInfo& field;  ///< For an item of a list, this is the list's field.
    void* value;
    const FieldType& type;
    Path path;
    /// The descriptions of the records that hold the value, outermost first.
    std::span<const detail::Description* const> around;
    std::string title;  ///< The key with its record, as in `drag: value`.
    bool isAtBirth;

    /// The member of type `T` of the nearest record that has one with this role. May be null.
    template <class T>
    [[nodiscard]] const T* nearest(FieldRole role = FieldRole::Plain) const {
        for (std::size_t depth = around.size(); depth > 0; depth--) {
            for (const FieldInfo& each : around[depth - 1]->fields) {
                if (each.type == &detail::typeOf<T>() && each.role == role) return static_cast<const T*>(each.member);
            }
        }
        return nullptr;
    }
};

/// Visits every value in `record`, also those that the file leaves at their defaults. `path` is the record's path.
void forEachValue(const void* record, const FieldType& type, const Path& path,
                  const std::function<void(const FoundValue&)>& visit);

}  // namespace mote::editor
