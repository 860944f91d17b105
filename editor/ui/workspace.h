#pragma once

#include "browser/asset_list.h"
#include "dialogs.h"
#include "document/commands.h"
#include "document/preferences.h"
#include "document/shader_errors.h"
#include "stage/preview.h"

namespace mote::editor {

struct EditorSettings {
    std::filesystem::path home;     ///< For preferences and drafts.
    std::filesystem::path project;  ///< The folder that has the effect library.
    Registry registry{};
};

/// The state that all panels share: the current document, its preview and the status line.
struct Workspace {
    explicit Workspace(EditorSettings editorSettings);

    EditorSettings settings;
    Preferences preferences;
    Document document;
    int documentNumber = 0;  ///< Identifies the current tab, so that panels can keep a state for each.
    Showing showing;
    Preview preview;
    Dialogs dialogs;
    Thumbnails thumbnails;

    // The document as it was when the frame began. Edits don't change this snapshot, so panels may point into it.
    std::shared_ptr<const Data> tree;
    Item outline;

    std::string search;          ///< The inspector shows only the fields that have this in their keys.
    bool showsOnlyUsed = false;  ///< The inspector leaves out the keys that the file doesn't set.
    AssetEntry draggedAsset;     ///< The last asset that was dragged out of the asset browser.
    Diagnostic message;          ///< For the status line.
    double messageTime = 0;
    bool isBusy = false;  ///< Set in each frame by work that goes on over several, such as an export.
    ShaderErrors shaderErrors;

    // Each opens a tab.
    FileHandler openFile;  ///< The new tab gets a button that leads back to the current one.
    std::function<void(FileKind)> newFile;
    std::function<void()> newFromLibrary;
    /// Tasks that run at the start of the next frame, when no panel points into the document.
    std::vector<std::function<void()>> later;

    /// Brings the tree, the outline and the preview up to date with the document.
    void refresh();

    /// The active item of the selection, or the top item if nothing is selected.
    [[nodiscard]] const Item& selected() const;
    /// Whether `item`, which is one of `outline`, is the active item or another one of the selection.
    [[nodiscard]] bool isSelected(const Item& item) const;
    /// The selection's effect node, or else the document's first. May be null.
    [[nodiscard]] EffectNode* focusedEffect() const;
    /// The focused effect's emitter of this name. Null if the emitter isn't written in this document.
    [[nodiscard]] const Item* emitterNamed(const std::string& emitterName) const;
    /// The parameters, with their defaults, of the effect that a node plays or that is nested.
    [[nodiscard]] std::vector<std::pair<std::string, Data>> parametersOf(const Item& item) const;
    [[nodiscard]] std::filesystem::path folder() const { return document.path().parent_path(); }

    /// Shows a message in the status line.
    void say(std::string text, Severity severity = Severity::Warning);
    /// Shows a failed command's first message in the status line.
    void reportFailure(const Status& status);
    /// As `reportFailure`, for a command that may have moved items. Success clears hide and solo, which refer to items
    /// by path.
    void restructured(const Status& status);
    void reportRendererProblem(const Diagnostic& said);

private:
    std::filesystem::path outlined_;
    // Every row of the hierarchy asks for the selected item, which takes a search.
    mutable Path selection_;
    mutable const Item* selected_ = nullptr;
};

}  // namespace mote::editor
