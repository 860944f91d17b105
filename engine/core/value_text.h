#pragma once

#include <mote/value.h>

#include "serialisers.h"

/// How values are spelled.
namespace mote::detail {

/// `$name` or `{param: name, scale: 2}`.
bool isParam(const Data& data);
bool readParam(const Data& data, Param& parameter, Reader& reader);
Data writeParam(const Param& parameter, const Writer& writer);

}  // namespace mote::detail
