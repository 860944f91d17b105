#pragma once

#include <optional>

#include "tree.h"

namespace mote::editor {

struct PatchedText {
    std::string text;
    Data tree;  ///< Just as parsing `text` would give it.
};

/// What `patchYaml` and parsing would give, without the cost of either, for the edits that dragging makes: other
/// numbers or colours in the same places. Nothing for any other edit. `old` must be the tree of `text`.
std::optional<PatchedText> patchNumbers(const std::string& text, const Data& old, const Data& wanted);

}  // namespace mote::editor
