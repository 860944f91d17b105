#pragma once

#include <mote/result.h>

#include <filesystem>

#include "tree.h"

namespace mote::editor {

enum class FileKind { Effect, Emitter, Scene };

/// The file name ending for `kind`, such as `.effect.yaml`.
std::string endingOf(FileKind kind);

/// A file that is being edited. The text is the only source of truth: an edit patches the text, and an undo brings the
/// old text back. The text may be an invalid effect or scene, but it is always valid YAML.
class Document {
public:
    /// A document with no file yet. Its paths are relative to the folder of `path`, whose ending gives the kind.
    static Result<Document> fromText(std::string text, const std::filesystem::path& path);
    static Result<Document> open(const std::filesystem::path& path);
    static Document blank(FileKind kind, const std::filesystem::path& folder);

    [[nodiscard]] FileKind kind() const { return now_.kind; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// The file's name without its ending: `fire.v2` for `fire.v2.effect.yaml`.
    [[nodiscard]] std::string name() const;
    [[nodiscard]] bool hasFile() const { return hasFile_; }
    [[nodiscard]] const std::string& text() const { return now_.text; }
    /// The parsed text. A tree never changes, so it can be held across an edit.
    [[nodiscard]] std::shared_ptr<const Data> tree() const { return tree_; }
    /// True if the text differs from the saved file.
    [[nodiscard]] bool isChanged() const { return now_.text != saved_; }
    /// As `isChanged`, but false if the only cause is that the file has become unreadable.
    [[nodiscard]] bool hasOwnChanges() const { return isChanged() && now_.text != lastRead_; }

    /// The active item of the selection. An undo restores the selection too.
    [[nodiscard]] const Path& selection() const { return now_.selection; }
    /// The selected items other than `selection`.
    [[nodiscard]] const std::vector<Path>& alsoSelected() const { return now_.alsoSelected; }
    void select(Path path, std::vector<Path> others = {});

    /// Applies `change` to the tree. Edits with the same `name` merge into one undo step, until `endGesture`.
    void edit(const std::string& name, const std::function<void(Data&)>& change);
    /// Makes all that `commands` does one undo step.
    void asOneStep(const std::string& name, const std::function<void()>& commands);
    void endGesture() { isInGesture_ = false; }
    /// Replaces the whole text, as one undo step.
    Status setText(const std::string& name, std::string text);

    /// The name of the step that `undo` or `redo` would take. Empty if there is none.
    [[nodiscard]] std::string undoName() const { return undos_.empty() ? "" : now_.name; }
    [[nodiscard]] std::string redoName() const { return redos_.empty() ? "" : redos_.back().name; }
    void undo() { stepHistory(undos_, redos_); }
    void redo() { stepHistory(redos_, undos_); }

    /// Saves to `path`, and rewrites relative paths so that they name the same files. By its new name, an effect of one
    /// emitter may become an emitter file, or the other way round. A failure leaves the old file and the document as
    /// they were.
    Status saveAs(const std::filesystem::path& path);
    /// Makes the document a copy with no file of its own, whose paths are relative to `folder`.
    void detach(const std::filesystem::path& folder);
    /// The file's text, if another program has changed the file since it was last read or written.
    [[nodiscard]] std::optional<std::string> changeOutside() const;
    /// The file's text when it was last read or written.
    [[nodiscard]] const std::string& savedText() const { return saved_; }
    /// Notes that the file now holds `text`. The document takes that text too, unless `keepsOwn` is set.
    Status acceptFile(std::string text, bool keepsOwn);

private:
    struct State {
        std::string text{};
        FileKind kind = FileKind::Effect;
        Path selection{};
        std::string name{};  ///< The name of the undo step that led to this state.
        /// The folder that the paths in `text` are relative to, if the document has since been saved elsewhere. The
        /// paths are rewritten when this state is restored.
        std::filesystem::path folder{};
        std::vector<Path> alsoSelected{};
    };

    Document() = default;
    /// `state`, converted to a file of this kind in this folder.
    [[nodiscard]] State moved(State state, FileKind kind, const std::filesystem::path& folder) const;
    void stepHistory(std::vector<State>& from, std::vector<State>& to);
    void keepForUndo(State state);
    void parse();

    std::filesystem::path path_;
    bool hasFile_ = false;
    std::string saved_;
    std::string lastRead_;  ///< The file's text before it became unreadable, if it has.
    State now_;
    std::shared_ptr<const Data> tree_;
    std::vector<State> undos_;
    std::vector<State> redos_;
    bool isInGesture_ = false;
};

/// Converts a tree between an emitter file and an effect of one emitter.
Data asKind(Data tree, FileKind from, FileKind to);

/// Rewrites the paths in `tree`, which are relative to the folder `from`, to be relative to `to`.
void rebase(Data& tree, const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace mote::editor
