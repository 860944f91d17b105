#pragma once

#include "ui/workspace.h"

/// Putting an asset into the document. Each function says in the status line what can't be done.
namespace mote::editor {

/// Makes the last widget one that `Workspace::draggedAsset` can be dropped on. True when it is.
bool isAssetDropped();
/// Lets the last widget be dragged as this asset.
void offerAsset(Workspace& workspace, const AssetEntry& asset);

/// What the document calls the asset. A library effect is first copied into the document's folder.
std::optional<std::string> nameInDocument(Workspace& workspace, const AssetEntry& asset);

/// Adds the asset beside the selection, or gives it to the selected emitter or mesh. A scene becomes an effect's stage.
void useAsset(Workspace& workspace, const AssetEntry& asset);
/// As `useAsset`, for one that is dropped on an item of the hierarchy.
void useAssetOn(Workspace& workspace, const AssetEntry& asset, const Item& item);
/// As `useAsset`, for one that is dropped in the view. `item` is what is there, and may be null.
void useAssetAt(Workspace& workspace, const AssetEntry& asset, glm::vec3 place, const Item* item);

}  // namespace mote::editor
