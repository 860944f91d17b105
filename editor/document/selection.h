#pragma once

#include "outline.h"

/// What can be done to several selected items at once. Each is one step of undo.
namespace mote::editor {

/// The selected items that `outline` has, the active one first. Without the top item.
std::vector<const Item*> selectedItems(const Document& document, const Item& outline);
/// As `selectedItems`, but without those that are carried by another of them.
std::vector<const Item*> outermostSelected(const Document& document, const Item& outline);

/// Adds the item to the selection, or takes it out.
void toggleSelected(Document& document, const Path& item);

Status removeSelected(Document& document);
/// Selects the copies.
Status duplicateSelected(Document& document);

/// The place in the item at `other` that stands for `path` in the item at `own`. An affector stands for the one of its
/// type. Nothing if the other item lacks a list's item on the way, or has a record of another type there.
std::optional<Path> counterpartOf(const Data& tree, const Path& path, const Path& own, const Path& other);

/// `other`, with those of its numbers replaced that differ between `before` and `after`. Just `after` unless all three
/// are lists of as many numbers.
Data withSameChange(const Data& other, const Data& before, const Data& after);

}  // namespace mote::editor
