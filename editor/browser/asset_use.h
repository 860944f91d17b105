#pragma once

#include "ui/workspace.h"

/// Putting an asset into the document. Each function says in the status line what can't be done.
namespace mote::editor {

/// Makes the last widget a drop target. True when `Workspace::draggedAsset` is dropped on that widget.
bool isAssetDropped();
/// Lets the last widget be dragged as this asset.
void offerAsset(Workspace& workspace, const AssetEntry& asset);

/// The relative path or `builtin:` name by which the document refers to the asset. A library effect is first copied
/// into the document's folder. Nothing if that fails.
std::optional<std::string> nameInDocument(Workspace& workspace, const AssetEntry& asset);

/// Adds the asset beside the selection, or gives it to the selected emitter or mesh. A scene becomes an effect's stage.
void useAsset(Workspace& workspace, const AssetEntry& asset);
/// As `useAsset`, for an asset that is dropped on an item of the hierarchy.
void useAssetOn(Workspace& workspace, const AssetEntry& asset, const Item& item);
/// As `useAsset`, for an asset that is dropped in the view. `item` is the item under the mouse, and may be null.
void useAssetAt(Workspace& workspace, const AssetEntry& asset, glm::vec3 place, const Item* item);

}  // namespace mote::editor
