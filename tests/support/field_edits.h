#pragma once

#include <mote/effect.h>

namespace test {

struct Place {
    std::string path;
    mote::detail::FieldInfo field;
};

/// All but those that only hold others.
std::vector<Place> fieldsOf(mote::EffectDef& definition);
/// With one of those read from YAML, unless that makes it invalid.
std::optional<mote::EffectDef> withText(mote::EffectDef definition, std::size_t index, const std::string& text);

}  // namespace test
