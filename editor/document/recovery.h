#pragma once

#include <cstdio>

#include "document.h"

namespace mote::editor {

/// Keeps a copy of unsaved work in a folder, and finds the copies that crashed editors left there.
class Recovery {
public:
    struct Draft {
        std::filesystem::path copy{};
        std::filesystem::path path{};  ///< The path of the document, where `copy` is that of the draft file.
        bool hadFile = false;
        std::string text{};
        std::string base{};  ///< A hash of the file that the work began from. Empty in a draft of release 1.0.

        /// Opens the document, with the recovered work as an unsaved undo step. If the file has changed since, the
        /// document reports that as a `changeOutside`.
        [[nodiscard]] Result<Document> restore() const;
        void discard() const;
    };

    explicit Recovery(std::filesystem::path folder);
    Recovery(const Recovery&) = delete;
    Recovery& operator=(const Recovery&) = delete;
    /// Leaves the draft file in place if there is unsaved work.
    ~Recovery();

    /// Writes the draft file if it is out of date, and removes it if nothing is unsaved.
    Status keep(const Document& document);
    /// Removes the draft file.
    void forget();
    /// The drafts in the folder whose editors are no longer running.
    [[nodiscard]] std::vector<Draft> orphans() const;

private:
    std::filesystem::path folder_;
    std::filesystem::path copy_;
    /// Tells other editors that the draft's owner is still running.
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> lock_{nullptr, std::fclose};
    std::string kept_;
};

}  // namespace mote::editor
