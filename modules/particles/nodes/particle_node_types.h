#pragma once

#include "node_record.h"

namespace mote::detail {

/// The engine's, and those of this module.
NodeTypes allNodeTypes();

}  // namespace mote::detail
