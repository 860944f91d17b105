#include "asset_use.h"

#include <fmt/format.h>

#include "disk.h"
#include "library_copy.h"
#include "widgets/widgets.h"

namespace mote::editor {
namespace {

constexpr const char* assetPayload = "asset";

Status addAsset(Workspace& workspace, const AssetEntry& asset) {
    Document& document = workspace.document;
    if (asset.kind == AssetKind::Template) {
        const EmitterTemplate& start = emitterTemplate(asset.source);
        if (start.needsFloor && workspace.showing.stage == Stage::Empty) workspace.showing.stage = Stage::Night;
        return add(document, start);
    }
    if (const std::optional<std::string_view> builtin = detail::builtinName(asset.source))
        return addBuiltinMesh(document, *builtin);
    const std::optional<std::string> name = nameInDocument(workspace, asset);
    if (!name) return Diagnostic{.message = workspace.message.message};
    const std::filesystem::path file = workspace.folder() / detail::fromUtf8(*name);
    return asset.kind == AssetKind::Effect ? addEffect(document, file) : addModel(document, file);
}

/// Handles the assets that don't become items: gives a texture or a mesh to `item`, or opens a scene or makes it the
/// stage. False if the asset is to be added as an item instead.
bool giveAsset(Workspace& workspace, const AssetEntry& asset, const Item& item) {
    const bool isScene = workspace.document.kind() == FileKind::Scene;
    if (asset.kind == AssetKind::Folder) return true;
    if (asset.kind == AssetKind::Scene) {
        if (isScene) workspace.openFile(detail::fromUtf8(asset.source));
        if (!isScene) workspace.showing.stageScene = detail::fromUtf8(asset.source);
        return true;
    }
    const bool isImage = asset.kind == AssetKind::Image;
    const bool isEmitter = item.kind == Item::Kind::Emitter;
    if (!isImage && (asset.kind != AssetKind::Model || (isScene && !isEmitter))) return false;
    if (!isEmitter && !(isImage && item.type == "mesh" && !detail::builtinName(asset.source))) {
        workspace.say(fmt::format("Select an emitter to give it this {}.", isImage ? "texture" : "mesh"),
                      Severity::Error);
        return true;
    }
    const Path path = (isEmitter ? item.keys() / "render" : item.keys()) / (isImage ? "texture" : "mesh");
    if (const std::optional<std::string> name = nameInDocument(workspace, asset)) {
        workspace.say(fmt::format("{} has the {} {} now.", item.label, path.last(), asset.name));
        workspace.document.endGesture();
        workspace.document.edit(fmt::format("Change {}", path.last()),
                                [&](Data& tree) { put(tree, path, Data::scalar(*name)); });
    }
    return true;
}

}  // namespace

bool isAssetDropped() {
    if (!ImGui::BeginDragDropTarget()) return false;
    const bool isDropped = ImGui::AcceptDragDropPayload(assetPayload) != nullptr;
    ImGui::EndDragDropTarget();
    return isDropped;
}

void offerAsset(Workspace& workspace, const AssetEntry& asset) {
    if (!ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceNoHoldToOpenOthers)) return;
    workspace.draggedAsset = asset;
    ImGui::SetDragDropPayload(assetPayload, nullptr, 0);
    ImGui::TextUnformatted(asset.name.c_str());
    ImGui::EndDragDropSource();
}

std::optional<std::string> nameInDocument(Workspace& workspace, const AssetEntry& asset) {
    if (detail::builtinName(asset.source)) return asset.source;
    std::filesystem::path file = detail::fromUtf8(asset.source);
    try {
        if (asset.isInLibrary) {
            const tools::CopiedFile copy = tools::copyFromLibrary(file, workspace.folder()).front();
            file = copy.path;
            workspace.say(fmt::format(
                fmt::runtime(copy.wasThere ? "{} was there already, and is used as it is." : "Copied to {}"),
                detail::toUtf8(file)));
        }
    } catch (const Error& error) {
        workspace.say(error.what(), Severity::Error);
        return std::nullopt;
    }
    return detail::toUtf8(file.lexically_proximate(workspace.folder()));
}

void useAsset(Workspace& workspace, const AssetEntry& asset) {
    if (!giveAsset(workspace, asset, workspace.selected())) workspace.restructured(addAsset(workspace, asset));
}

void useAssetOn(Workspace& workspace, const AssetEntry& asset, const Item& item) {
    if (giveAsset(workspace, asset, item)) return;
    workspace.restructured(addBelow(workspace.document, item.path, [&] { return addAsset(workspace, asset); }));
}

void useAssetAt(Workspace& workspace, const AssetEntry& asset, glm::vec3 place, const Item* item) {
    const bool goesOnMesh = asset.kind == AssetKind::Image && item != nullptr && item->type == "mesh";
    if (giveAsset(workspace, asset, goesOnMesh ? *item : workspace.selected())) return;
    // A flat effect that lies exactly on a surface would z-fight with it.
    const glm::vec3 lift(0, asset.kind == AssetKind::Model ? 0 : aboveSurface, 0);
    workspace.restructured(addAt(workspace.document, place + lift, [&] { return addAsset(workspace, asset); }));
}

}  // namespace mote::editor
