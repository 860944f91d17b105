#include "asset_browser.h"

#include <fmt/format.h>
#include <mote/texture.h>

#include "asset_use.h"
#include "builtin_textures.h"
#include "disk.h"
#include "stage/thumbnail.h"
#include "widgets/widgets.h"

namespace mote::editor {
namespace {

namespace fs = std::filesystem;

constexpr double secondsPerListing = 2;

Icon iconOf(AssetKind kind) {
    return std::array{Icon::Group, Icon::Emitter, Icon::Effect, Icon::Camera, Icon::Solid, Icon::Picture}.at(
        static_cast<std::size_t>(kind));
}

std::optional<Image> pictureOf(const Workspace& workspace, const AssetEntry& asset, SceneRenderer& renderer) {
    Result<Document> document = Document::blank(FileKind::Effect, workspace.folder());
    Stage stage = Stage::Empty;
    if (asset.kind == AssetKind::Template) {
        const EmitterTemplate& start = emitterTemplate(asset.source);
        add(document.value(), start).check();
        if (start.needsFloor) stage = Stage::Night;
    } else if (asset.kind == AssetKind::Model) {
        const std::optional<std::string_view> builtin = detail::builtinName(asset.source);
        document = Document::fromText(
            "version: 1\nambient: '#707888'\nnodes: [{type: light, kind: directional, rotation: [-40, -20, 0]}]\n",
            workspace.folder() / "model.scene.yaml");
        document.value().edit("", [&](Data& tree) {
            Data node = dataOf(builtin ? "{type: mesh, scale: 1.7}" : "{type: model}");
            listAt(tree, Path() / "nodes").push_back(node.set(builtin ? "mesh" : "file", Data::scalar(asset.source)));
        });
    } else {
        document = Document::open(detail::fromUtf8(asset.source));
    }
    return document ? thumbnailOf(document.value(), workspace.settings.registry, stage, renderer) : std::nullopt;
}

}  // namespace

void AssetBrowser::refresh(const Workspace& workspace) {
    if (project_ != workspace.folder()) folder_ = project_ = workspace.folder();
    const std::tuple wanted(shelf_, search_, folder_);
    if (std::exchange(listed_, wanted) == wanted && ImGui::GetTime() < nextListing_) return;
    nextListing_ = ImGui::GetTime() + secondsPerListing;
    switch (shelf_) {
        case Shelf::Templates: assets_ = templateAssets(search_); break;
        case Shelf::Library: assets_ = libraryAssets(workspace.settings.project, search_); break;
        case Shelf::Project: assets_ = assetsIn(folder_, search_); break;
    }
}

void AssetBrowser::showBar(const Workspace& workspace) {
    for (const auto& [label, shelf, help] : {std::tuple("Templates", Shelf::Templates, "Emitters to start from"),
                                             {"Library", Shelf::Library, "Mote's effects, textures and meshes"},
                                             {"Project", Shelf::Project, "The files in the document's folder"}}) {
        if (toggle(label, shelf_ == shelf, fmt::format("shelf/{}", label), help)) shelf_ = shelf;
        ImGui::SameLine(0, em(0.13F));
    }
    if (shelf_ == Shelf::Project && folder_ != workspace.folder()) {
        const std::string label = "‹ " + fitted(detail::toUtf8(folder_.filename()), em(7));
        if (toggle(label, false, "assets/up", "To the folder above")) folder_ = folder_.parent_path();
        ImGui::SameLine(0, em(0.13F));
    }
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(restOfLine() - em(13), em(0.5F)));
    searchField("assets/search", search_);
}

void AssetBrowser::drawPicture(Workspace& workspace, const AssetEntry& asset, glm::vec2 corner, glm::vec2 size,
                               SceneRenderer& renderer) {
    if (asset.kind == AssetKind::Image) {
        const glm::ivec2 grid = detail::builtinTextureGrid(detail::builtinName(asset.source).value_or(""));
        return workspace.thumbnails.draw(asset.source, corner, size, grid, grid.x * grid.y / 3);
    }
    const auto make = [&]() -> std::optional<Image> {
        if (asset.kind == AssetKind::Folder) return std::nullopt;
        if (asset.isInLibrary) {
            const fs::path file = workspace.settings.project / "docs/images/effects" / (asset.name + ".jpg");
            if (Result<Image> image = loadTexture(detail::toUtf8(file))) return std::move(image).value();
        }
        hasRendered_ = true;
        try {
            return pictureOf(workspace, asset, renderer);
        } catch (const Error&) {
            return std::nullopt;
        }
    };
    const std::string key = fmt::format("{} {}", asset.source, asset.modified.time_since_epoch().count());
    if (!workspace.thumbnails.drawMade(key, make, corner, size))
        drawIcon(iconOf(asset.kind), corner + size / 2.0F, theme::quiet, 2.5F);
}

void AssetBrowser::showCard(Workspace& workspace, const AssetEntry& asset, float width, SceneRenderer& renderer) {
    const glm::vec2 picture(width, std::round(width * 0.68F));
    ImGui::PushID(asset.source.c_str());
    ImGui::InvisibleButton("card", {width, picture.y + em(1.15F)});
    landmark("asset/" + asset.name);
    const glm::vec2 corner = toGlm(ImGui::GetItemRectMin());
    const bool isVisible = ImGui::IsItemVisible();
    const bool isHovered = ImGui::IsItemHovered();
    const bool opens = !asset.isInLibrary && (asset.kind == AssetKind::Effect || asset.kind == AssetKind::Scene);
    if (asset.kind != AssetKind::Folder) {
        tooltip(fmt::format("{}\n\nDrag it into the view, the hierarchy or a field. A double click {} it.", asset.help,
                            opens ? "opens" : "adds"));
        offerAsset(workspace, asset);
    }
    ImGui::PopID();
    if (!isVisible) return;
    drawPicture(workspace, asset, corner, picture, renderer);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (isHovered) list.AddRect(toIm(corner), toIm(corner + picture), theme::accent, em(0.27F));
    if (shelf_ != Shelf::Templates && asset.kind != AssetKind::Folder)
        drawIcon(iconOf(asset.kind), corner + em(0.6F), theme::faded(theme::white, 0.7F), 0.85F);
    Gui::pushFont(Gui::Font::Small);
    list.AddText({corner.x, corner.y + picture.y + em(0.15F)}, isHovered ? theme::accent : theme::text,
                 fitted(shelf_ == Shelf::Project ? asset.name : titleOf(asset.name), width).c_str());
    ImGui::PopFont();
    if (!isHovered || !ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) return;
    if (asset.kind == AssetKind::Folder) {
        folder_ = detail::fromUtf8(asset.source);
        search_.clear();
    } else if (opens) {
        workspace.openFile(detail::fromUtf8(asset.source));
    } else {
        useAsset(workspace, asset);
    }
}

bool AssetBrowser::show(Workspace& workspace, SceneRenderer& renderer) {
    hasRendered_ = false;
    refresh(workspace);
    showBar(workspace);
    ImGui::BeginChild("cards", {0, 0}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float columns = std::max(std::floor((restOfLine() + gap) / (em(5.2F) + gap)), 1.0F);
    const float width = std::max(std::floor((restOfLine() + gap) / columns - gap), 1.0F);
    for (std::size_t i = 0; i < assets_.size(); i++) {
        if (i % static_cast<std::size_t>(columns) != 0) ImGui::SameLine();
        showCard(workspace, assets_[i], width, renderer);
    }
    if (assets_.empty())
        note(search_.empty() ? fmt::format("{} has no effects, scenes, models or images.", detail::toUtf8(folder_))
                             : "There is none of that name.");
    ImGui::EndChild();
    return hasRendered_;
}

}  // namespace mote::editor
