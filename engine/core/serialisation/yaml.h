#pragma once

#include <mote/result.h>

#include "data.h"

namespace mote::detail {

/// Reads one YAML document, with aliases and merge keys resolved. `file` is only for messages. Errors that leave a
/// usable tree, such as a duplicate key, are added to `diagnostics` too. `values` is a running count of values over
/// several documents.
std::optional<Data> parseYaml(std::string_view text, const std::string& file, Diagnostics& diagnostics,
                              std::size_t* values = nullptr);

/// Formats a document as YAML. A short list or map goes on one line.
std::string formatYaml(const Data& document);

}  // namespace mote::detail
