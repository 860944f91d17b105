#pragma once

#include <mote/result.h>

#include <filesystem>

#include "tree.h"

namespace mote::editor {

enum class FileKind { Effect, Emitter, Scene };

/// As in `.effect.yaml`.
std::string endingOf(FileKind kind);

/// A file that is being edited. Its text is all there is: an edit patches that, and undoing brings the old text back.
/// It may say things that are wrong, but it is always YAML.
class Document {
public:
    /// With no file of its own yet. Its paths count from the folder of `path`, which also says what kind it is.
    static Result<Document> fromText(std::string text, const std::filesystem::path& path);
    static Result<Document> open(const std::filesystem::path& path);
    static Document blank(FileKind kind, const std::filesystem::path& folder);

    [[nodiscard]] FileKind kind() const { return now_.kind; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] bool hasFile() const { return hasFile_; }
    [[nodiscard]] const std::string& text() const { return now_.text; }
    /// It never changes, so it can be held across an edit.
    [[nodiscard]] std::shared_ptr<const Data> tree() const { return tree_; }
    /// It differs from its file.
    [[nodiscard]] bool isChanged() const { return now_.text != saved_; }
    /// The same, unless that is only because the file has become unreadable.
    [[nodiscard]] bool hasOwnChanges() const { return isChanged() && now_.text != lastRead_; }

    /// What is selected. Undoing brings that back too.
    [[nodiscard]] const Path& selection() const { return now_.selection; }
    void select(Path path) { now_.selection = std::move(path); }

    /// Edits of one name are one step, until `endGesture`.
    void edit(const std::string& name, const std::function<void(Data&)>& change);
    void endGesture() { isInGesture_ = false; }
    void resumeGesture() { isInGesture_ = true; }
    /// As one step.
    Status setText(const std::string& name, std::string text);

    /// Empty if there is no such step.
    [[nodiscard]] std::string undoName() const { return undos_.empty() ? "" : now_.name; }
    [[nodiscard]] std::string redoName() const { return redos_.empty() ? "" : redos_.back().name; }
    void undo() { travel(undos_, redos_); }
    void redo() { travel(redos_, undos_); }

    /// A failure leaves the old file whole, and the document as it was. Paths in it go on naming the same files, and an
    /// effect of one emitter may become an emitter file, or the other way round.
    Status saveAs(const std::filesystem::path& path);
    /// Makes it a copy with no file of its own, whose paths count from `folder`.
    void detach(const std::filesystem::path& folder);
    /// What its file holds, if another program has changed that since it was last read or written.
    [[nodiscard]] std::optional<std::string> changeOutside() const;
    /// Notes that its file holds this, and takes it over unless it `keepsOwn`.
    Status acceptFile(std::string text, bool keepsOwn);

private:
    struct State {
        std::string text{};
        FileKind kind = FileKind::Effect;
        Path selection{};
        std::string name{};  ///< Of the step that led here.
    };

    Document() = default;
    void travel(std::vector<State>& from, std::vector<State>& to);
    void parse();

    std::filesystem::path path_;
    bool hasFile_ = false;
    std::string saved_;
    std::string lastRead_;  ///< Before the file became unreadable, if it has.
    State now_;
    std::shared_ptr<const Data> tree_;
    std::vector<State> undos_;
    std::vector<State> redos_;
    bool isInGesture_ = false;
};

/// Between an emitter file and an effect of one emitter.
Data asKind(Data tree, FileKind from, FileKind to);

/// Makes the paths in `tree`, which count from one folder, count from another.
void rebase(Data& tree, const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace mote::editor
