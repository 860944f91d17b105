#pragma once

#include <optional>

#include "tree.h"

namespace mote::editor {

struct PatchedText {
    std::string text;
    Data tree;  ///< Just as parsing `text` would give it.
};

/// A fast path for the edits that dragging makes, which only replace numbers or colours. The result is what `patchYaml`
/// and parsing would give. Nothing for any other edit. `old` must be the tree of `text`.
std::optional<PatchedText> patchNumbers(const std::string& text, const Data& old, const Data& wanted);

}  // namespace mote::editor
