#include "user.h"

namespace test {
namespace {

struct OpenAssets {
    TempFolder folder;
    User user{folder / "home"};

    void open(const std::string& name, const std::string& text, const std::string& shelf) {
        user.open(folder.write(name, "version: 1\n" + text));
        user.click("Assets");
        user.click("shelf/" + shelf);
    }
};

TEST_CASE_FIXTURE(OpenAssets,
                  "a library effect that is dragged into a scene is copied, and stands where it was dropped") {
    open("a.scene.yaml",
         "nodes: [{type: camera, position: [0, 10, 0.01], look_at: [0, 0, 0]},\n"
         "        {type: mesh, mesh: 'builtin:cube', scale: 4}]\n",
         "Library");
    const std::string before = user.text();
    user.drag("asset/fireball", "view");
    CHECK_EQ(user.textAt("nodes/2/file"), "fireball.effect.yaml");
    CHECK_NEAR(user.workspace().preview.nodeAt(pathOf("nodes/2"))->position(), glm::vec3(0, 2, 0), 0.05);
    CHECK(std::filesystem::exists(folder / "explosion.effect.yaml"));
    CHECK(user.workspace().preview.problems().empty());
    user.press('z', User::With::Control);
    CHECK_EQ(user.text(), before);
}

TEST_CASE_FIXTURE(OpenAssets, "an image is found below the project's folder, and dragged onto a field that takes one") {
    std::filesystem::create_directories(folder / "art/fx");
    savePng(Image(4, 4), folder / "art/fx/Glow Ring.PNG").check();
    open("a.emitter.yaml", "render: {mesh: 'builtin:cube'}\n", "Project");
    CHECK((user.sees("asset/art") && !user.sees("asset/Glow Ring")));
    user.enter("assets/search", "glow r");
    CHECK_FALSE(user.sees("asset/a"));
    user.drag("asset/Glow Ring", "render/mesh");
    CHECK_EQ(user.textAt("render/mesh"), "builtin:cube");
    user.drag("asset/Glow Ring", "render/texture");
    CHECK_EQ(user.textAt("render/texture"), "art/fx/Glow Ring.PNG");

    user.click("assets/search/clear");
    user.doubleClick("asset/art");
    user.doubleClick("asset/fx");
    CHECK(user.sees("asset/Glow Ring"));
    user.click("assets/up");
    CHECK(user.sees("asset/fx"));
}

TEST_CASE_FIXTURE(OpenAssets, "a project's effect has a thumbnail of itself, and a broken one an icon") {
    folder.write("green.emitter.yaml", "version: 1\nemission: {rate: 20}\nstart: {size: 1, color: '#00ff00'}\n");
    folder.write("broken.effect.yaml", "version: 1\nemitters: [");
    open("a.effect.yaml", "emitters: []\n", "Project");
    user.wait(5);
    const auto greenOf = [this](const std::string& name) {
        const glm::ivec2 place = user.place("asset/" + name, {0.5F, 0.38F});
        const auto pixel = user.look().at(place.x, place.y);
        return pixel.g - pixel.r;
    };
    CHECK_GT(greenOf("green"), 100);
    CHECK_LT(greenOf("broken"), 20);
    user.doubleClick("asset/green");
    CHECK_EQ(user.workspace().document.path().filename(), "green.emitter.yaml");
}

TEST_CASE_FIXTURE(OpenAssets,
                  "a scene that is dropped on an effect becomes its stage, whose colliders stop particles") {
    folder.write("yard.scene.yaml",
                 "version: 1\nnodes: [{type: collider, position: [0, -1, 0], collider: {type: plane}}]\n");
    open("a.emitter.yaml",
         "emission: {bursts: [{count: 1}]}\nstart: {lifetime: 5}\n"
         "affectors: [{type: acceleration}, {type: collision, scene: true, bounce: 0}]\n",
         "Project");
    const std::string before = user.text();
    editor::Preview& preview = user.workspace().preview;
    const auto heightAfterFall = [&preview] {
        preview.seek(2);
        return preview.effects().at(0)->particles().at(0).position.y;
    };
    CHECK_LT(heightAfterFall(), -15);
    user.drag("asset/yard", "view");
    CHECK_NEAR(heightAfterFall(), -1, 0.05);
    CHECK_EQ(user.text(), before);

    folder.write("yard.scene.yaml", "version: 1\nnodes: [{type: cube}]\n");
    user.wait(60);
    CHECK_EQ(preview.problems().size(), 1);
    CHECK_LT(heightAfterFall(), -15);
}

}  // namespace
}  // namespace test
