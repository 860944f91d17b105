#pragma once

#include <algorithm>

#include "data.h"
#include "file_layout.h"

/// Tells other tools' effects from Mote's own.
namespace mote::detail {

enum class ForeignFormat { Volpe, Babylon, Designer, Effekseer };

inline std::string_view toolOf(ForeignFormat format) {
    constexpr std::array<std::string_view, 4> tools{"Volpe Engine", "Babylon.js", "Particle Designer", "Effekseer"};
    return tools.at(static_cast<std::size_t>(format));
}

/// Detects the formats that aren't YAML. Mote's own files may be JSON too, but have `emitters` or `emission`.
inline std::optional<ForeignFormat> foreignFormatOfText(const std::filesystem::path& path, std::string_view text) {
    const std::string ending = toUtf8(path.extension());
    const auto has = [text](std::string_view part) { return text.find(part) != std::string_view::npos; };
    if (sameWord(ending, ".efkproj") || sameWord(ending, ".efkefc") || sameWord(ending, ".efk") ||
        text.starts_with(std::string_view("EFKE\0", 5)) ||
        (text.starts_with('<') && text.substr(0, 200).find("<EffekseerProject") != std::string_view::npos))
        return ForeignFormat::Effekseer;
    if (sameWord(ending, ".plist") || sameWord(ending, ".pex") || text.starts_with("<?xml"))
        return ForeignFormat::Designer;
    if (sameWord(ending, ".json") && !has("\"emitters\"") && !has("\"emission\"")) return ForeignFormat::Babylon;
    return std::nullopt;
}

inline std::optional<ForeignFormat> foreignFormatOfTree(const Data& document) {
    const auto has = [&document](std::string_view key) {
        return std::any_of(document.items.begin(), document.items.end(),
                           [key](const Data& item) { return item.key == key; });
    };
    if (!has("version") && (has("Emitter") || has("effect") || has("Scene"))) return ForeignFormat::Volpe;
    return std::nullopt;
}

}  // namespace mote::detail
