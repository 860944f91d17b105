#include "preferences.h"

#include "disk.h"
#include "reader.h"
#include "records.h"
#include "yaml.h"

namespace mote::editor {

using namespace detail;

void Preferences::describe(Fields& fields) {
    fields.add("hierarchy_width", hierarchyWidth).between(1, 500);
    fields.add("inspector_width", inspectorWidth).between(1, 500);
    fields.add("timeline_height", timelineHeight).between(1, 500);
    fields.add("drawer_height", drawerHeight).between(1, 500);
    fields.add("figures_height", statisticsHeight).between(1, 500);
    fields.add("hierarchy", showsHierarchy);
    fields.add("inspector", showsInspector);
    fields.add("timeline", showsTimeline);
    fields.add("grid", showsGrid);
    fields.add("outlines", showsOutlines);
    fields.add("recent", recent);
}

void Preferences::noteRecent(const std::filesystem::path& path) {
    constexpr std::size_t most = 10;
    std::erase(recent, toUtf8(path));
    recent.insert(recent.begin(), toUtf8(path));
    if (recent.size() > most) recent.resize(most);
}

Preferences Preferences::load(const std::filesystem::path& path) {
    const Result<std::string> text = readFile(path, 1);
    Diagnostics said;
    const std::optional<Data> tree = text ? parseYaml(text.value(), "", said) : std::nullopt;
    Preferences preferences;
    if (tree) Reader("", {}, said).read(*tree, &preferences, typeOf<Preferences>());
    checkFields(&preferences, typeOf<Preferences>(), {.diagnostics = &said});
    return said.empty() ? preferences : Preferences();
}

void Preferences::save(const std::filesystem::path& path) const {
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    static_cast<void>(writeFile(path, formatYaml(Writer{}.write(this, typeOf<Preferences>()))));
}

}  // namespace mote::editor
