#include "data.h"

#include "scalar_text.h"

namespace mote::detail {

const Data* Data::find(std::string_view word) const {
    if (!isMap()) return nullptr;
    for (const Data& item : items) {
        if (sameWord(item.key, word)) return &item;
    }
    return nullptr;
}

Data& Data::set(std::string_view itemKey, Data value) {
    value.key = itemKey;
    items.push_back(std::move(value));
    return *this;
}

std::string Data::summary() const {
    if (isScalar()) return quote(text);
    if (isList()) return "a list of " + std::to_string(items.size());
    return isMap() ? "a map" : "nothing";
}

}  // namespace mote::detail
