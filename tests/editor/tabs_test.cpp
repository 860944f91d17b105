#include "user.h"

namespace test {
namespace {

using With = User::With;

std::string burstOf(int count) {
    return fmt::format("version: 1\nemission: {{bursts: [{{count: {}}}]}}\nstart: {{lifetime: 50}}\n", count);
}

/// Two files, each with a change that isn't saved. The second is current.
struct TwoTabs {
    TempFolder folder;
    std::optional<User> user{std::in_place, folder / "home"};
    std::filesystem::path first = folder.write("first.emitter.yaml", burstOf(1));
    std::filesystem::path second = folder.write("second.emitter.yaml", burstOf(2));

    TwoTabs() {
        user->open(first);
        user->enter("emission/bursts/0/count", "11");
        user->open(second);
        user->enter("emission/bursts/0/count", "22");
    }
};

TEST_CASE_FIXTURE(TwoTabs, "each tab has its own changes, undo steps and playhead") {
    user->press(' ');
    const double time = user->workspace().preview.time();
    CHECK_FALSE(user->sees("tab/untitled"));
    user->click("tab/first");
    CHECK_EQ(user->text(), burstOf(11));
    CHECK_FALSE(user->workspace().preview.isPaused());
    user->press('z', With::Control);
    CHECK_EQ(user->text(), burstOf(1));
    user->press('\t', With::Control);
    CHECK_EQ(user->text(), burstOf(22));
    CHECK_EQ(user->workspace().preview.time(), time);
    // A file that is open already is only shown.
    user->open(first);
    user->press('y', With::Control);
    CHECK_EQ(user->text(), burstOf(11));
}

TEST_CASE_FIXTURE(TwoTabs, "closing a tab asks about its own changes") {
    user->click("close tab/first");
    user->click("answer/Save");
    CHECK_EQ(contentsOf(first), burstOf(11));
    CHECK_EQ(user->text(), burstOf(22));
    user->press('w', With::Control);
    user->click("answer/Don't save");
    CHECK_EQ(contentsOf(second), burstOf(2));
    CHECK(user->sees("tab/untitled"));
    CHECK(editor::filesIn(folder / "home/drafts", {""}).empty());
}

TEST_CASE_FIXTURE(TwoTabs, "quitting asks about every tab, and a cancel gives up nothing") {
    user->press('q', With::Control);
    user->click("answer/Don't save");
    user->click("answer/Cancel");
    CHECK_FALSE(user->editor().files().isClosed());
    user->press('q', With::Control);
    user->click("answer/Save");
    user->click("answer/Save");
    CHECK(user->editor().files().isClosed());
    CHECK_EQ(contentsOf(first), burstOf(11));
    CHECK_EQ(contentsOf(second), burstOf(22));
}

TEST_CASE_FIXTURE(TwoTabs, "a crash with several tabs loses none") {
    user->press('n', With::Control);
    user->click("add emitter");
    const std::string untitled = user->text();
    // The disk as a killed editor would leave it.
    create_directories(folder / "after");
    copy(folder / "home/drafts", folder / "after/drafts");
    user.emplace(folder / "after");
    for (int draft = 0; draft < 3; draft++) user->click("answer/Restore");
    for (const auto& [tab, text] :
         {std::pair("tab/first", burstOf(11)), {"tab/second", burstOf(22)}, {"tab/untitled", untitled}}) {
        user->click(tab);
        CHECK_EQ(user->text(), text);
    }
}

TEST_CASE("an effect's unsaved edits show in the scene that uses it, and there is a way back") {
    const TempFolder folder;
    User user(folder / "home");
    const std::filesystem::path file = folder.write("puff.emitter.yaml", burstOf(3));
    user.open(
        folder.write("yard.scene.yaml", "version: 1\nnodes: [{type: effect, name: puff, file: puff.emitter.yaml}]\n"));
    const auto alive = [&user] {
        user.workspace().preview.seek(1);
        return user.workspace().preview.world().liveParticles();
    };
    CHECK_EQ(alive(), 3);
    user.click("item/puff");
    user.click("open file");
    user.enter("emission/bursts/0/count", "40");
    user.click("tab back");
    CHECK_EQ(user.workspace().selected().label, "puff");
    CHECK_EQ(alive(), 40);
    CHECK_EQ(contentsOf(file), burstOf(3));
    user.click("close tab/puff");
    user.click("answer/Don't save");
    CHECK_EQ(alive(), 3);
}

}  // namespace
}  // namespace test
