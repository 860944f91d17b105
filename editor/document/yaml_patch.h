#pragma once

#include "tree.h"

namespace mote::editor {

/// Changes as little of `text` as makes it read as `wanted`, so comments, order and spelling stay. An item of a list
/// that was copied from the text's own tree takes its comments along. Where a value has aliases, only the one that
/// differs changes, and the others are written out. UTF-16 becomes UTF-8.
std::string patchYaml(const std::string& text, const Data& wanted);

}  // namespace mote::editor
