#pragma once

#include <mote/effect.h>

#include <set>

#include "data.h"
#include "file_watch.h"

namespace mote::foreign {

using detail::Data;
using detail::Position;

/// One conversion: what it has made so far, and its diagnostics.
class Job {
public:
    Job(const std::filesystem::path& from, std::filesystem::path to);

    std::filesystem::path input;
    std::filesystem::path output;
    std::string file;  ///< The input's name, for messages.
    Position top;
    EffectDef effect;
    std::vector<std::pair<std::filesystem::path, Image>> pictures;  ///< Images to write beside the output.
    /// Meshes to write there, as their files' bytes.
    std::vector<std::pair<std::filesystem::path, std::string>> meshes;
    detail::FileWatch named;  ///< The files that the input names, which no output may replace.
    Diagnostics said;

    /// Adds a diagnostic. The same warning is given only once.
    void report(Position at, const std::string& message, Severity severity = Severity::Warning);
    /// Adds the diagnostics of `status`, and returns whether it is a success.
    bool take(const Status& status);
    [[nodiscard]] bool hasNoErrors() const { return Status(said).ok(); }

    /// Adds an emitter under a unique name, and returns that name. Throws `Error` if there are too many emitters.
    std::string add(EmitterDef emitter, Position at);
    /// The input's name, up to its first dot.
    [[nodiscard]] std::string stem() const;

    /// A path beside the output, such as `smoke.texture.png` for index 0, and `smoke.texture2.png` for index 1.
    [[nodiscard]] std::filesystem::path besideOutput(std::string_view kind, std::size_t index,
                                                     std::string_view ending) const;

    // `reportUnread` warns of every key of an opened map that hasn't been read.
    void noteOpened(const Data& map) { opened_.insert(&map); }
    void noteRead(const Data& item) { read_.insert(&item); }
    void reportUnread();

private:
    std::set<const Data*> opened_;
    std::set<const Data*> read_;
    std::set<std::string> messages_;
    std::set<std::string> names_;
};

}  // namespace mote::foreign
