#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace mote::editor {

enum class AssetKind { Folder, Template, Effect, Scene, Model, Image };

/// A card of the asset browser.
struct AssetEntry {
    AssetKind kind = AssetKind::Folder;
    std::string name{};
    std::string source{};  ///< An absolute path, `builtin:NAME`, or a template's label.
    bool isInLibrary = false;
    std::string help{};
    std::filesystem::file_time_type modified{};  ///< When the file was last written. Only a folder's listing sets this.
};

/// The file name endings of this kind of asset.
std::vector<std::string> endingsOf(AssetKind kind);
/// The card for a file. Nothing for a file that the editor can't use.
std::optional<AssetEntry> assetOfFile(const std::filesystem::path& file);

/// The assets and folders in `folder`. A `search` keeps the matching names, and also looks through a limited number of
/// subfolders.
std::vector<AssetEntry> assetsIn(const std::filesystem::path& folder, const std::string& search);
/// The effects below `project`, and the built-in textures and meshes.
std::vector<AssetEntry> libraryAssets(const std::filesystem::path& project, const std::string& search);
std::vector<AssetEntry> templateAssets(const std::string& search);

}  // namespace mote::editor
