#pragma once

#include <mote/value.h>

#include "serialisers.h"

/// Serialisers for `Value`s: constants, ranges, picks, curves and parameters.
namespace mote::detail {

/// Whether `data` is `$name` or `{param: name, scale: 2}`.
bool isParam(const Data& data);
bool readParam(const Data& data, Param& parameter, Reader& reader);
Data writeParam(const Param& parameter, const Writer& writer);

}  // namespace mote::detail
