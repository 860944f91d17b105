#ifndef _WIN32
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <csignal>

#include "user.h"

namespace test {
namespace {

using With = User::With;

std::string withRate(const std::string& rate) {
    return std::string("version: 1\nemission: {rate: ")
        .append(rate)
        .append("}  # Mine.\nstart: {speed: 1, size: 0.5}\n");
}

struct OpenEmitter {
    TempFolder folder;
    User user{folder / "home"};
    std::filesystem::path file = folder.write("work/puff.emitter.yaml", withRate("10"));

    OpenEmitter() { user.open(file); }
};

#ifndef _WIN32
/// While it lives, no file can grow beyond a few bytes, as on a full disk.
class FullDisk {
public:
    FullDisk() : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit small{16, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};

TEST_CASE("the work of an editor that was killed is offered back, and not while it lives") {
    const TempFolder folder;
    const std::filesystem::path file = folder.write("puff.emitter.yaml", withRate("10"));
    const pid_t other = fork();
    if (other == 0) {
        Document document = Document::open(file).value();
        editor::Recovery recovery(folder / "home/drafts");
        document.edit("Change", [](Data& tree) { editor::put(tree, pathOf("emission/rate"), Data::scalar("77")); });
        recovery.keep(document).check();
        std::raise(SIGSTOP);
        _exit(1);
    }
    waitpid(other, nullptr, WUNTRACED);
    CHECK_FALSE(User(folder / "home").sees("answer/Restore"));
    kill(other, SIGKILL);
    waitpid(other, nullptr, 0);

    User(folder / "home").click("answer/Later");
    {
        User user(folder / "home");
        user.click("answer/Restore");
        CHECK_EQ(user.text(), withRate("77"));
        CHECK_EQ(contentsOf(file), withRate("10"));
        user.press('s', With::Control);
        CHECK_EQ(contentsOf(file), withRate("77"));
    }
    CHECK_FALSE(User(folder / "home").sees("answer/Restore"));
}
#endif

TEST_CASE("restoring a draft asks first if someone has changed the file since") {
    const TempFolder folder;
    const std::filesystem::path file = folder.write("puff.emitter.yaml", withRate("10"));
    SUBCASE("a draft of this release") {
        Document document = Document::open(file).value();
        document.setText("Change", withRate("77")).check();
        editor::Recovery recovery(folder / "live");
        recovery.keep(document).check();
        create_directories(folder / "home");
        copy(folder / "live", folder / "home/drafts");
    }
    SUBCASE("a draft of release 1.0") {
        const std::filesystem::path draft =
            folder.write("home/drafts/1.draft", fmt::format("file {}\n{}", file.string(), withRate("77")));
        last_write_time(draft, last_write_time(draft) - std::chrono::minutes(1));
    }
    folder.write("puff.emitter.yaml", withRate("55"));

    User user(folder / "home");
    user.click("answer/Restore");
    user.wait(20);
    CHECK_EQ(user.text(), withRate("77"));
    CHECK_EQ(contentsOf(file), withRate("55"));
    user.click("answer/Reload");
    CHECK_EQ(user.text(), withRate("55"));
    user.press('z', With::Control);
    CHECK_EQ(user.text(), withRate("77"));
}

TEST_CASE("a draft of release 1.0 whose file is unchanged is restored with no question") {
    const TempFolder folder;
    const std::filesystem::path file = folder.write("puff.emitter.yaml", withRate("10"));
    last_write_time(file, last_write_time(file) - std::chrono::minutes(1));
    folder.write("home/drafts/1.draft", fmt::format("file {}\n{}", file.string(), withRate("77")));
    User user(folder / "home");
    user.click("answer/Restore");
    user.wait(20);
    user.press('s', With::Control);
    CHECK_EQ(contentsOf(file), withRate("77"));
}

TEST_CASE_FIXTURE(OpenEmitter, "steps that are undone after saving elsewhere still name the same files") {
    for (const char* name : {"work/first.png", "work/second.png"}) {
        savePng(Image(4, 4), folder / name).check();
        user.open(folder / name);
    }
    create_directories(folder / "other/deeper");
    for (const char* name : {"moved.emitter.yaml", "other/deeper/moved.emitter.yaml"}) {
        user.press('s', With::ControlAndShift);
        user.nameFile(folder / name);
    }
    user.press('z', With::Control);
    CHECK_EQ(user.textAt("render/texture"), "../../work/first.png");
    user.press('y', With::Control);
    CHECK_EQ(user.textAt("render/texture"), "../../work/second.png");
    CHECK_FALSE(user.editor().title().starts_with('*'));
}

TEST_CASE("an effect that is added from the library is copied beside the document") {
    const TempFolder folder;
    User user(folder / "home");
    user.open(folder.write("work/a.scene.yaml", "version: 1\nnodes: []\n"));
    user.choose("add", "Effect…");
    user.click("library/campfire");
    CHECK_EQ(user.textAt("nodes/0/file"), "campfire.effect.yaml");
    CHECK_EQ(contentsOf(folder / "work/campfire.effect.yaml"),
             contentsOf(MOTE_SOURCE_DIR "/assets/effects/campfire.effect.yaml"));
    CHECK(user.workspace().preview.problems().empty());
    user.press('s', With::Control);
    user.click("open file");
    CHECK_EQ(user.workspace().document.path(), folder / "work/campfire.effect.yaml");
}

#ifndef _WIN32
TEST_CASE_FIXTURE(OpenEmitter, "a failed save leaves the old file whole, and says so") {
    user.enter("emission/rate", "20");
    {
        const FullDisk full;
        user.press('s', With::Control);
    }
    CHECK_EQ(user.reads("dialog/"), "It wasn't saved");
    CHECK_EQ(contentsOf(file), withRate("10"));
    CHECK_EQ(editor::filesIn(folder / "work", {""}).size(), 1);
    user.click("answer/OK");
    CHECK(user.editor().title().starts_with('*'));
    user.press('s', With::Control);
    CHECK_EQ(contentsOf(file), withRate("20"));
}
#endif

TEST_CASE_FIXTURE(OpenEmitter, "closing asks about unsaved work") {
    user.enter("emission/rate", "20");
    user.press('q', With::Control);
    user.click("answer/Cancel");
    CHECK_FALSE(user.editor().files().isClosed());
    user.press('q', With::Control);
    SUBCASE("saved") {
        user.click("answer/Save");
        CHECK_EQ(contentsOf(file), withRate("20"));
    }
    SUBCASE("given up") {
        user.click("answer/Don't save");
        CHECK_EQ(contentsOf(file), withRate("10"));
    }
    CHECK(user.editor().files().isClosed());
    CHECK(editor::filesIn(folder / "home/drafts", {""}).empty());
}

TEST_CASE_FIXTURE(OpenEmitter, "a file that changes outside is reloaded, and the user is asked if both have changed") {
    const auto changeTo = [&](const std::string& text) {
        folder.write("work/puff.emitter.yaml", text);
        user.wait(20);
    };
    changeTo(withRate("30"));
    CHECK_EQ(user.text(), withRate("30"));
    changeTo("version: 1\nemission: {ra");
    CHECK_EQ(user.text(), withRate("30"));
    changeTo(withRate("35"));
    CHECK_EQ(user.text(), withRate("35"));

    user.enter("emission/rate", "40");
    changeTo(withRate("50"));
    user.click("answer/Keep mine");
    CHECK_EQ(user.text(), withRate("40"));
    changeTo(withRate("60"));
    user.click("answer/Reload");
    CHECK_EQ(user.text(), withRate("60"));
    user.press('z', With::Control);
    CHECK_EQ(user.text(), withRate("40"));
}

TEST_CASE_FIXTURE(OpenEmitter, "a library effect opens as a copy, and a recent file from the menu") {
    user.press('l', With::Control);
    user.click("library/snow");
    CHECK_EQ(user.text(), contentsOf(MOTE_SOURCE_DIR "/assets/effects/snow.effect.yaml"));
    CHECK_FALSE(user.workspace().document.hasFile());
    user.choose("menu/File", "Open recent");
    user.click("menu/puff.emitter.yaml");
    CHECK_EQ(user.text(), withRate("10"));
}

TEST_CASE_FIXTURE(OpenEmitter, "a dropped image becomes the texture, and is still found after saving elsewhere") {
    savePng(Image(4, 4), folder / "work/spot.png").check();
    user.open(folder / "work/spot.png");
    CHECK_EQ(user.textAt("render/texture"), "spot.png");
    user.press('s', With::ControlAndShift);
    user.nameFile(folder / "moved.effect.yaml");
    CHECK_EQ(user.textAt("emitters/0/render/texture"), "work/spot.png");
    CHECK(loadEffect(folder / "moved.effect.yaml").diagnostics().empty());
}

TEST_CASE_FIXTURE(OpenEmitter, "a sheet and a GIF are exported") {
    const auto bake = [&](const char* kind, const char* name) {
        user.choose("menu/File", "Export a sheet or a GIF…");
        user.choose("export/kind", kind);
        user.enter("export/frames", "4");
        user.enter("export/width", "48");
        user.enter("export/height", "32");
        user.click("answer/Export…");
        user.nameFile(folder / name);
        user.wait(6);
    };
    bake("A see-through sheet", "puff.png");
    const Image sheet = loadImage(folder / "puff.png").value();
    CHECK_EQ(glm::ivec2(sheet.width(), sheet.height()), glm::ivec2(96, 64));
    CHECK_EQ(sheet.at(48, 32).a, 0);
    CHECK_GT(sheet.at(72, 48).a, 100);
    bake("A GIF", "puff.gif");
    CHECK(contentsOf(folder / "puff.gif").starts_with(std::string("GIF89a\x30\0\x20\0", 10)));
}

}  // namespace
TEST_CASE("opening another tool's effect converts it to a new file, and shows what was left out") {
    const TempFolder folder;
    User user(folder / "home");
    user.open(folder.write("old.json", R"({"capacity": 77, "sparkle": 1})"));
    user.nameFile(folder / "new.effect.yaml");
    user.click("answer/OK");
    CHECK_EQ(user.textAt("emitters/0/max_particles"), "77");
    CHECK_EQ(user.text(), contentsOf(folder / "new.effect.yaml"));
}

}  // namespace test
