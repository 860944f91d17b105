#include "asset_list.h"

#include <algorithm>
#include <deque>

#include "builtin_textures.h"
#include "disk.h"
#include "document/emitter_templates.h"
#include "document/letter_case.h"
#include "mesh_formats.h"
#include "ui/dialogs.h"

namespace mote::editor {
namespace {

namespace fs = std::filesystem;

/// Limits a search, since the document's folder may be a home folder with a huge tree below it.
constexpr std::size_t mostFoldersSearched = 300;

std::vector<AssetEntry> matching(std::vector<AssetEntry> assets, const std::string& search) {
    std::erase_if(assets, [&, wanted = searchForm(search)](const AssetEntry& asset) {
        return searchForm(asset.name).find(wanted) == std::string::npos;
    });
    return assets;
}

}  // namespace

std::vector<std::string> endingsOf(AssetKind kind) {
    switch (kind) {
        case AssetKind::Effect: return {".effect.yaml", ".emitter.yaml"};
        case AssetKind::Scene: return {".scene.yaml"};
        case AssetKind::Model: return {".glb", ".gltf", ".obj"};
        case AssetKind::Image: return {".png", ".jpg", ".jpeg", ".tga", ".bmp"};
        default: return {};
    }
}

std::optional<AssetEntry> assetOfFile(const fs::path& file) {
    const std::string name = detail::toUtf8(file.filename());
    for (const AssetKind kind : {AssetKind::Effect, AssetKind::Scene, AssetKind::Model, AssetKind::Image}) {
        for (const std::string& ending : endingsOf(kind)) {
            if (lowerCase(name).ends_with(ending))
                return AssetEntry{kind, name.substr(0, name.size() - ending.size()),
                                  detail::toUtf8(detail::absolutePath(file)), false, name};
        }
    }
    return std::nullopt;
}

std::vector<AssetEntry> assetsIn(const fs::path& folder, const std::string& search) {
    std::vector<AssetEntry> assets;
    std::deque<fs::path> folders{folder};
    for (std::size_t next = 0; next < std::min(folders.size(), mostFoldersSearched); next++) {
        for (const fs::path& entry : filesIn(folders[next], {""}, true)) {
            if (std::error_code ignored; fs::is_directory(entry, ignored)) {
                assets.push_back({AssetKind::Folder, detail::toUtf8(entry.filename()), detail::toUtf8(entry)});
                if (!search.empty() && !fs::is_symlink(entry, ignored)) folders.push_back(entry);
            } else if (std::optional<AssetEntry> asset = assetOfFile(entry)) {
                asset->help = detail::toUtf8(entry.lexically_proximate(folder));
                asset->modified = fs::last_write_time(entry, ignored);
                assets.push_back(std::move(*asset));
            }
        }
    }
    std::ranges::stable_sort(assets, {}, &AssetEntry::kind);
    return matching(std::move(assets), search);
}

std::vector<AssetEntry> libraryAssets(const fs::path& project, const std::string& search) {
    std::vector<AssetEntry> assets = assetsIn(project / "assets/effects", "");
    for (AssetEntry& asset : assets) asset.isInLibrary = true;
    const auto addBuiltins = [&assets](AssetKind kind, std::span<const std::string_view> names, const char* help) {
        for (const std::string_view name : names)
            assets.push_back({kind, std::string(name), std::string("builtin:").append(name), false, help});
    };
    addBuiltins(AssetKind::Image, detail::builtinTextureNames(), "A built-in texture");
    addBuiltins(AssetKind::Model, detail::builtinMeshNames(), "A built-in mesh");
    return matching(std::move(assets), search);
}

std::vector<AssetEntry> templateAssets(const std::string& search) {
    std::vector<AssetEntry> assets;
    for (const EmitterTemplate& start : emitterTemplates())
        assets.push_back({AssetKind::Template, start.label, start.label, false, start.help});
    return matching(std::move(assets), search);
}

}  // namespace mote::editor
