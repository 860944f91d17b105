#pragma once

#include "outline.h"

/// The commands for several selected items at once. Each is one undo step.
namespace mote::editor {

/// The selected items that `outline` has, the active one first. Without the top item.
std::vector<const Item*> selectedItems(const Document& document, const Item& outline);
/// As `selectedItems`, but without the items that lie within another selected item.
std::vector<const Item*> outermostSelected(const Document& document, const Item& outline);

/// Adds the item to the selection, or takes it out.
void toggleSelected(Document& document, const Path& item);

Status removeSelected(Document& document);
/// Duplicates the selected items, and selects the copies.
Status duplicateSelected(Document& document);

/// Maps `path`, within the item at `own`, to the matching path within the item at `other`. Affectors are matched by
/// type. Nothing if the other item lacks a list item on the way, or has a record of another type there.
std::optional<Path> counterpartOf(const Data& tree, const Path& path, const Path& own, const Path& other);

/// Applies the change from `before` to `after` to `other`, component by component, so that editing x keeps the y and z
/// of `other`. Gives `after` unless all three are lists of equally many numbers.
Data withSameChange(const Data& other, const Data& before, const Data& after);

}  // namespace mote::editor
