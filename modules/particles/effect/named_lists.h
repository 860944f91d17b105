#pragma once

#include <mote/effect.h>

#include "effect_limits.h"
#include "value_text.h"

/// Serialisers for lists that are written as a map, with each item's name as its key.
namespace mote::detail {

template <class Named, void (*ReadItem)(const Data&, Named&, Reader&)>
bool readByName(const Data& data, std::vector<Named>& items, Reader& reader) {
    if (!data.isMap() && !data.isNull()) return reader.expected(data, "names and values, as in {wind: 2}");
    if (data.items.size() > limits::listLength) return reader.expected(data, "at most 256 names");
    for (const Data& item : data.items) ReadItem(item, items.emplace_back(Named{.name = item.key}), reader);
    return true;
}

template <class Named, Data (*WriteItem)(const Named&, const Writer&)>
Data writeByName(const std::vector<Named>& items, const Writer& writer) {
    Data map = Data::map();
    map.ownLines = std::same_as<Named, Parameter>;
    for (const Named& item : items) map.set(item.name, WriteItem(item, writer));
    return map;
}

}  // namespace mote::detail
