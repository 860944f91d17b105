#pragma once

#include <deque>
#include <filesystem>
#include <functional>

#include "widgets/thumbnails.h"

namespace mote::editor {

struct Question {
    struct Answer {
        std::string label;
        std::function<void()> act{};
    };

    std::string title;
    std::string text;
    /// The first is what Enter chooses, and the last what Escape does.
    std::vector<Answer> answers;
};

using FileHandler = std::function<void(const std::filesystem::path&)>;

struct FileRequest {
    std::string title;
    std::filesystem::path folder;
    std::vector<std::string> endings;  ///< A name typed without any of these endings gets the first.
    FileHandler onChosen;
    std::optional<std::string> newName{};  ///< The suggested name when saving. Unset when opening.
};

/// A queue of modal dialogs, shown one at a time.
class Dialogs {
public:
    /// Opens a dialog. `content` draws the dialog, and returns false when it is done.
    void open(std::string title, float width, std::function<bool()> content);
    void ask(const Question& question);
    void askForFile(FileRequest request);
    /// Asks the user to pick an effect from the library under `project`.
    void askForEffect(const std::string& title, const std::filesystem::path& project, Thumbnails& thumbnails,
                      FileHandler onChosen, std::function<void()> onBrowse);

    [[nodiscard]] bool isOpen() const { return !waiting_.empty(); }
    void show();

private:
    struct Dialog {
        std::string title;
        float width;
        std::function<bool()> content;
    };

    std::deque<Dialog> waiting_;
};

/// Shows a right-aligned row of buttons, and returns the index of the chosen one. Escape chooses the last, and with
/// `takesEnter`, Enter chooses the first.
std::optional<std::size_t> answerButtons(const std::vector<std::string>& labels, bool takesEnter = true);

/// Lists a folder by name, with folders first and without hidden entries.
std::vector<std::filesystem::path> filesIn(const std::filesystem::path& folder, const std::vector<std::string>& endings,
                                           bool withFolders = false);

}  // namespace mote::editor
