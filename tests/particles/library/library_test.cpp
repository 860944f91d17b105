#include <fmt/format.h>
#include <mote/effect_library.h>

#include "support/canvas.h"

using namespace test;

namespace {

std::string stream(int rate) {
    return fmt::format("emitters:\n  - name: a\n    emission: {{rate: {}}}\n    start: {{lifetime: 99}}\n", rate);
}

struct Game {
    TempFolder folder;
    Diagnostics said;
    EffectLibrary library{folder / "fx",
                          {.onWarning = [this](const Diagnostic& each) { said.push_back(each); }, .pollSeconds = 0}};
    World world;

    /// As many text editors do: beside it, and then renamed over it.
    void save(const std::string& name, const std::string& bytes) {
        const std::filesystem::path draft = folder.write("fx/" + name + "~", bytes);
        last_write_time(draft, last_write_time(draft) + std::chrono::seconds(++saves_));
        rename(draft, folder / ("fx/" + name));
    }
    void savePicture(const std::string& name, Image::Pixel color) {
        savePng(Image(4, 4, color), folder / "draft.png").check();
        save(name, contentsOf(folder / "draft.png"));
    }
    std::size_t reload() {
        const std::size_t first = library.reload(world);
        return first + library.reload(world);
    }
    std::uint64_t birthsInASecond(EffectHandle handle) {
        const std::uint64_t before = world.counts(handle).spawned;
        world.step(60);
        return world.counts(handle).spawned - before;
    }

private:
    int saves_ = 0;
};

Files packOf(const std::map<std::string, std::string>& pack) {
    return Files(
        [&pack](const std::string& path) { return pack.contains(path) ? std::optional(pack.at(path)) : std::nullopt; });
}

}  // namespace

TEST_CASE("a library loads each name once, and a missing one is an empty effect with an error") {
    Game game;
    game.save("spells/heal.effect.yaml", stream(10));
    CHECK_EQ(&game.library.get("spells/heal").definition(), &game.library.get("spells/heal").definition());
    CHECK_EQ(game.reload(), 0);
    const EffectHandle late = game.world.spawn(game.library.get("late"));
    CHECK_EQ(game.library.get("late").emitterCount(), 0);
    REQUIRE_EQ(game.said.size(), 1);
    checkContains(game.said[0].toString(), "late.effect.yaml: error: can't read the file");

    game.save("late.effect.yaml", stream(5));
    CHECK_EQ(game.reload(), 1);
    game.world.play(late);
    CHECK_EQ(game.birthsInASecond(late), 5);
}

TEST_CASE("a changed nested file reaches running instances, and a broken one leaves the last good version playing") {
    Game game;
    game.save("inner.effect.yaml", stream(10));
    game.save("outer.effect.yaml", "emitters: [{file: inner.effect.yaml}]");
    const EffectHandle handle = game.world.spawn(game.library.get("outer"));
    CHECK_EQ(game.birthsInASecond(handle), 10);

    game.save("inner.effect.yaml", stream(30));
    CHECK_EQ(game.reload(), 1);
    CHECK_EQ(game.birthsInASecond(handle), 30);
    CHECK_EQ(game.world.counts(handle).alive, 40);

    for (const std::string& broken : {stream(50).substr(0, 42), std::string()}) {
        game.said.clear();
        game.save("inner.effect.yaml", broken);
        CHECK_EQ(game.reload(), 0);
        CHECK_FALSE(game.library.status("outer").ok());
        checkContains(Status(game.said).message(), "inner.effect.yaml:");
        CHECK_EQ(game.birthsInASecond(handle), 30);
    }
    game.save("inner.effect.yaml", stream(50));
    CHECK_EQ(game.reload(), 1);
    CHECK_EQ(game.birthsInASecond(handle), 50);
}

TEST_CASE("a changed texture or shader shows on the particles that are alive") {
    Game game;
    const auto shader = [](const char* factor) {
        return fmt::format("void fragment(Particle p, inout Fragment f) {{ f.color.rgb *= {}; }}", factor);
    };
    game.savePicture("card.png", {255, 0, 0, 255});
    game.save("card.frag", shader("1.0"));
    game.save("card.effect.yaml",
              "emitters: [{emission: {bursts: [{count: 1}]}, start: {size: 2}, render: {texture: card.png, material: "
              "{fragment: card.frag}}}]");
    game.world.spawn(game.library.get("card"));
    game.world.step();
    Canvas canvas;
    CHECK_NEAR(canvas.draw(game.world).color(), glm::vec3(1, 0, 0), step);
    game.savePicture("card.png", {0, 255, 0, 255});
    game.reload();
    CHECK_NEAR(canvas.draw(game.world).color(), glm::vec3(0, 1, 0), step);
    game.save("card.frag", shader("0.4"));
    game.reload();
    CHECK_NEAR(canvas.draw(game.world).color(), glm::vec3(0, 0.4, 0), step);

    game.save("card.png", "\x89PNG");
    game.save("card.frag", shader("("));
    game.reload();
    CHECK_NEAR(canvas.draw(game.world).color(), glm::vec3(0, 0.4, 0), step);
    checkContains(Status(game.said).message(), "its last good version is drawn");
    checkContains(Status(canvas.warnings).message(), "card.frag:1");
}

TEST_CASE("a host's own files serve an effect, what it nests, its mesh and its texture") {
    const TempFolder folder;
    savePng(Image(2, 2, {0, 0, 255, 255}), folder / "blue.png").check();
    const std::map<std::string, std::string> pack{
        {"fx/all.effect.yaml", "emitters: [{file: parts/one.emitter.yaml}]"},
        {"fx/parts/one.emitter.yaml",
         "{emission: {bursts: [{count: 1}]}, start: {size: 1}, render: {texture: ../../art/blue.png, mesh: sail.obj}}"},
        {"fx/parts/sail.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n"},
        {"art/blue.png", contentsOf(folder / "blue.png")}};
    const Result<Effect> effect = loadEffect("fx/all.effect.yaml", {}, packOf(pack));
    CHECK_EQ(effect.message(), "");
    CHECK_NEAR(Canvas().draw(effect.value()).color(), glm::vec3(0, 0, 1), step);
    checkContains(loadEffect("fx/all.effect.yaml", {}, packOf(pack).within("fx")).message(),
                  "art/blue.png: can't read the file: it is outside 'fx'");
}

#ifndef _WIN32
TEST_CASE("a path that is outside by its text is refused without a look at where it leads") {
    const TempFolder folder;
    folder.write("mod/a.txt", "inside");
    std::filesystem::create_directory_symlink(folder / "mod", folder / "share");
    CHECK_EQ(Files().within(folder / "mod").read(folder / "mod/a.txt").value(), "inside");
    checkContains(Files().within(folder / "mod").read(folder / "share/a.txt").message(), "it is outside");
    CHECK_EQ(Files().within(folder / "share").read(folder / "share/a.txt").value(), "inside");
}
#endif

TEST_CASE("files that are confined to a folder reach nothing outside it, by dots, whole paths or links") {
    const TempFolder folder;
    const std::filesystem::path secret = folder.write("mod-other/secret.effect.yaml", stream(1));
    folder.write("mod/own.effect.yaml", stream(1));
    const auto nesting = [&folder](const std::string& path) {
        return loadEffect(folder.write("mod/top.effect.yaml", "emitters: [{file: '" + path + "'}]"), {},
                          Files().within(folder / "mod"));
    };
    CHECK(nesting("../mod/own.effect.yaml").ok());
    for (const std::string& path : {std::string("../mod-other/secret.effect.yaml"), secret.string()})
        checkContains(nesting(path).message(), "it is outside");
#ifndef _WIN32
    create_symlink(secret, folder / "mod/link.effect.yaml");
    checkContains(nesting("link.effect.yaml").message(), "it is outside");
#endif
}
