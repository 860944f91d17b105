#pragma once

#include <mote/fields.h>

#include <filesystem>

namespace mote::editor {

/// What the editor remembers between runs. Sizes are in lines of text.
struct Preferences {
    float hierarchyWidth = 15.5F;
    float inspectorWidth = 24;
    float timelineHeight = 10.5F;
    float drawerHeight = 15.6F;  ///< The height of the timeline's panel while it shows curves or assets.
    float statisticsHeight = 14;
    bool showsHierarchy = true;  ///< Also applies to the statistics panel.
    bool showsInspector = true;
    bool showsTimeline = true;
    bool showsGrid = true;
    bool showsOutlines = true;
    std::vector<std::string> recent{};

    void describe(Fields& fields);
    void noteRecent(const std::filesystem::path& path);

    /// Gives the defaults if the file is missing or invalid.
    static Preferences load(const std::filesystem::path& path);
    /// Saves the preferences. A failure is ignored, since little is lost.
    void save(const std::filesystem::path& path) const;
};

}  // namespace mote::editor
