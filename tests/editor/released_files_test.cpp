#include "disk.h"
#include "document/preferences.h"
#include "document/recovery.h"
#include "support/support.h"

namespace test {
namespace {

std::filesystem::path savedByRelease(const std::string& name) {
    return detail::fromUtf8(MOTE_SOURCE_DIR "/tests/release/1.1/files/" + name);
}

TEST_CASE("the preferences of release 1.1 are read whole") {
    const auto read = editor::Preferences::load(savedByRelease("home/preferences.yaml"));
    CHECK((read.hierarchyWidth == 11 && read.inspectorWidth == 22 && read.timelineHeight == 7 &&
           read.drawerHeight == 9 && read.statisticsHeight == 8));
    CHECK_FALSE(
        (read.showsHierarchy || read.showsInspector || read.showsTimeline || read.showsGrid || read.showsOutlines));
    CHECK(read.recent == std::vector<std::string>{"/effects/fire.effect.yaml"});
}

TEST_CASE("a draft of release 1.1 is restored onto the file that it began from") {
    const TempFolder folder;
    folder.write("drafts/a.draft", contentsOf(savedByRelease("home/drafts/0123456789abcdef.draft")));
    editor::Recovery::Draft draft = editor::Recovery(folder / "drafts").orphans().at(0);
    CHECK_EQ(draft.path.generic_string(), "/effects/puff.emitter.yaml");
    const std::string original = contentsOf(savedByRelease("puff.emitter.yaml"));
    draft.path = folder.write("puff.emitter.yaml", original);
    const editor::Document document = draft.restore().value();
    checkContains(document.text(), "count: 77");
    // After a change outside, the saved text would have been forgotten.
    CHECK_EQ(document.savedText(), original);
}

}  // namespace
}  // namespace test
