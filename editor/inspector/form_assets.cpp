#include <fmt/format.h>

#include <algorithm>

#include "browser/asset_use.h"
#include "builtin_textures.h"
#include "disk.h"
#include "form.h"
#include "mesh_formats.h"
#include "scalar_text.h"
#include "widgets/code_field.h"

// Textures, meshes, shaders and other files.
namespace mote::editor {
namespace {

using detail::toUtf8;

glm::ivec2 ownGridOf(const std::string& file) {
    return detail::builtinTextureGrid(detail::builtinName(file).value_or(""));
}

std::string shortNameOf(const std::string& file) {
    const std::optional<std::string_view> builtin = detail::builtinName(file);
    return builtin ? titleOf(*builtin) : toUtf8(detail::fromUtf8(file).filename());
}

/// Trims the code and ends it with one line break, so that YAML can hold it as a block of lines.
std::string asBlock(const std::string& code) {
    const std::size_t first = code.find_first_not_of(" \t\n");
    return code.substr(first, code.find_last_not_of(" \t\n") + 1 - first) + '\n';
}

int frameNow() { return static_cast<int>(ImGui::GetTime() * 24); }

}  // namespace

void Form::browse(const Path& path, std::vector<std::string> endings) {
    const auto take = [&workspace = workspace_, targets = targetsOf(path)](const std::filesystem::path& file) {
        workspace.document.edit(fmt::format("Change {}", targets[0].last()), [&](Data& tree) {
            for (const Path& target : targets)
                put(tree, target, Data::scalar(toUtf8(file.lexically_proximate(workspace.folder()))));
        });
    };
    workspace_.dialogs.askForFile(
        {fmt::format("Choose the {}", path.last()), workspace_.folder(), std::move(endings), take});
}

void Form::takeDropped(AssetKind kind, const Path& path, bool takesBuiltin) {
    const AssetEntry& dragged = workspace_.draggedAsset;
    if (dragged.kind != kind || (!takesBuiltin && detail::builtinName(dragged.source)) || !isAssetDropped()) return;
    if (const std::optional<std::string> name = nameInDocument(workspace_, dragged)) set(path, Data::scalar(*name));
}

void Form::texture(const FieldInfo& field, const std::string& file, const Path& path, float width) {
    const std::string name = nameOf(path);
    const float side = em(3.4F);
    const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
    if (ImGui::Button(fmt::format("##{}", name).c_str(), {width, side})) ImGui::OpenPopup(name.c_str());
    landmark(name);
    takeDropped(AssetKind::Image, path);
    const std::string shown = file.empty() ? std::string(field.starter.empty() ? "builtin:dot" : field.starter) : file;
    glm::ivec2 grid = ownGridOf(shown);
    for (std::size_t axis = 0; axis < 2; axis++) {
        const std::optional<double> cells =
            detail::parseNumber(textAt(*workspace_.tree, path.parent() / "frames" / "grid" / axis));
        if (cells) grid[static_cast<int>(axis)] = static_cast<int>(std::clamp(*cells, 1.0, 4096.0));
    }
    workspace_.thumbnails.draw(shown, corner + em(0.15F), glm::vec2(side - em(0.3F)), grid, frameNow());
    const std::string title = fitted(file.empty() ? "Default" : shortNameOf(file), width - side - em(0.8F));
    const int frames = grid.x * grid.y;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText(toIm(corner + glm::vec2(side + em(0.4F), em(frames > 1 ? 0.6F : 1.2F))), theme::text, title.c_str());
    if (frames > 1)
        list.AddText(toIm(corner + glm::vec2(side + em(0.4F), em(1.8F))), theme::quiet,
                     fmt::format("{} frames", frames).c_str());

    if (!ImGui::BeginPopup(name.c_str())) return;
    constexpr std::size_t columns = 7;
    constexpr std::size_t most = 35;
    std::vector<std::string> offers;
    for (const std::string_view builtin : detail::builtinTextureNames())
        offers.push_back(fmt::format("builtin:{}", builtin));
    for (const std::filesystem::path& beside : filesIn(workspace_.folder(), endingsOf(AssetKind::Image)))
        offers.push_back(toUtf8(beside));
    for (std::size_t i = 0; i < std::min(offers.size(), most); i++) {
        const std::string label = shortNameOf(offers[i]);
        const float cell = em(4.4F);
        if (i % columns != 0) ImGui::SameLine();
        if (ImGui::Selectable(fmt::format("##{}", offers[i]).c_str(), offers[i] == file, 0, {cell, cell + em(1.3F)}))
            set(path, Data::scalar(detail::builtinName(offers[i]) ? offers[i] : label));
        landmark(std::string("menu/").append(label));
        const glm::vec2 place = toGlm(ImGui::GetItemRectMin()) + toGlm(ImGui::GetStyle().ItemSpacing) / 2.0F;
        workspace_.thumbnails.draw(offers[i], place, glm::vec2(cell), ownGridOf(offers[i]), frameNow());
        ImGui::GetWindowDrawList()->AddText({place.x, place.y + cell + em(0.15F)}, theme::text,
                                            fitted(label, cell).c_str());
    }
    ImGui::Separator();
    if (menuItem("Other file…")) browse(path, endingsOf(AssetKind::Image));
    ImGui::EndPopup();
}

void Form::assetFile(FieldRole role, const Path& path, float width) {
    const std::string name = nameOf(path);
    if (std::string text = textAt(*workspace_.tree, path); textField(name, text, width - iconWidth(), "None"))
        setText(path, text);
    if (role == FieldRole::MeshFile) takeDropped(AssetKind::Model, path);
    if (role == FieldRole::ImageFile) takeDropped(AssetKind::Image, path, false);
    if (role == FieldRole::Plain && path == item_.keys() / "file") takeDropped(AssetKind::Effect, path);
    sameLineInner();
    if (iconButton(Icon::Group, name + "/choose", "Choose a file")) {
        if (role == FieldRole::MeshFile) {
            ImGui::OpenPopup(name.c_str());
        } else {
            browse(path, role == FieldRole::ImageFile ? endingsOf(AssetKind::Image) : std::vector<std::string>{""});
        }
    }
    if (!ImGui::BeginPopup(name.c_str())) return;
    for (const std::string_view builtin : detail::builtinMeshNames()) {
        if (menuItem(titleOf(builtin))) set(path, Data::scalar(fmt::format("builtin:{}", builtin)));
    }
    ImGui::Separator();
    if (menuItem("Other file…")) browse(path, endingsOf(AssetKind::Model));
    ImGui::EndPopup();
}

void Form::shader(const FieldInfo& field, const ShaderSource& source, const Path& path, float width) {
    const std::string name = nameOf(path);
    std::string code = source.code;
    std::vector<ShaderErrors::Entry> errors = workspace_.shaderErrors.of(workspace_.document);
    // The `shader` affector names its file under a key of its own.
    std::erase_if(errors, [&path](const ShaderErrors::Entry& error) {
        return error.path != path && error.path != path.parent() / "file";
    });
    std::set<int> faultyLines;
    for (const ShaderErrors::Entry& error : errors) faultyLines.insert(error.line);
    if (code.empty()) {
        assetFile(FieldRole::ShaderFile, path, width - iconWidth());
        sameLineInner();
        if (iconButton(Icon::Plus, name + "/write", "Write the GLSL here"))
            set(path, Data::scalar(dataOf(field.starter).text));
    } else {
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("Click outside to compile");
        if (codeField(name, code, faultyLines))
            setText(path, code.find_first_not_of(" \t\n") == std::string::npos ? "" : asBlock(code));
    }
    for (const ShaderErrors::Entry& error : errors) {
        note(error.text, theme::error);
        landmark("shader error");
    }
}

}  // namespace mote::editor
