#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "scalar_text.h"

namespace mote::cli {

using Json = nlohmann::ordered_json;

/// A number with no more digits than the float has: 0.1, not 0.10000000149. Null if it isn't finite.
inline Json toJson(float number) {
    const auto exact = detail::parseNumber(detail::formatNumber(number));
    return exact ? Json(*exact + 0.0) : Json();
}

inline std::string hashText(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

/// Compact JSON text. Invalid UTF-8 is replaced, since names from files may be in any encoding.
inline std::string dump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace mote::cli
