#pragma once

#include "tree.h"

namespace mote::editor {

/// Makes the smallest change to `text` after which it parses as `wanted`, so comments, order and spelling stay. A list
/// item that was copied from the text's own tree takes its comments along. Changing an anchored value doesn't change
/// its aliases, which are written out instead. UTF-16 becomes UTF-8.
std::string patchYaml(const std::string& text, const Data& wanted);

}  // namespace mote::editor
