#include <set>

#include "support/gltf_builder.h"
#include "user.h"
#include "widgets/code_field.h"
#include "widgets/sums.h"
#include "widgets/widgets.h"

namespace test {
namespace {

constexpr int keyEscape = '\x1b';

struct OpenPuff {
    TempFolder folder;
    User user{folder / "home"};

    void open(const std::string& more, const std::string& name = "puff") {
        user.open(folder.write(name + ".emitter.yaml", "version: 1\nemission: {rate: 50}\n" + more));
    }

    /// The pixels of a widget.
    std::string lookAt(const std::string& name) {
        const glm::ivec2 from = user.place(name, glm::vec2(0));
        const glm::ivec2 to = user.place(name, glm::vec2(1));
        user.hover({0, 0});
        const Image picture = user.look();
        std::string pixels;
        for (int y = from.y; y < to.y; y++) {
            for (int x = from.x; x < to.x; x++) pixels += static_cast<char>(picture.at(x, y).g);
        }
        return pixels;
    }
};

TEST_CASE_FIXTURE(OpenPuff, "a paused editor comes to rest, and wakes for a key and for a changed file") {
    open("");
    user.wait(40);
    CHECK_FALSE(user.editor().isAtRest());
    user.press(' ');
    CHECK_FALSE(user.editor().isAtRest());
    user.wait(300);
    CHECK(user.editor().isAtRest());

    folder.write("puff.emitter.yaml", "version: 1\nemission: {rate: 7}\n");
    for (int frame = 0; frame < 40 && user.textAt("emission/rate") != "7"; frame++) user.wait();
    CHECK_EQ(user.textAt("emission/rate"), "7");
    CHECK_FALSE(user.editor().isAtRest());
}

TEST_CASE_FIXTURE(OpenPuff, "typed GLSL is saved line by line, and its error names the line and stays listed") {
    user.open(folder.write("two.effect.yaml", R"(version: 1
emitters:
  - {name: odd, emission: {rate: 50}, render: {material: {fragment: "void fragment(Particle p, inout Fragment f) {}"}}}
  - {name: plain}
)"));
    user.click("render/material/fragment");
    user.press('a', User::With::Control);
    for (const char* line : {"void fragment(Particle particle, inout Fragment pixel) {", "  pixel.color.a = 1.0;",
                             "  pixel.color.r = missing;", "}"}) {
        user.type(line);
        user.press('\r');
    }
    user.click("item/plain");
    checkContains(user.text(), "fragment: |\n");
    user.wait(10);
    user.look();
    user.wait();
    CHECK(user.reads("listed shader error/").starts_with("Line 3: "));
    user.click("item/odd");
    user.place("render/material/fragment");
    CHECK_EQ(user.reads("faulty line/"), "3");
    user.press('z', User::With::Control);
    CHECK_EQ(user.reads("listed shader error/"), "");
}

TEST_CASE_FIXTURE(OpenPuff, "a new texture uniform has a name that compiles") {
    open(R"(render:
  material:
    fragment: |
      uniform sampler2D image;
      void fragment(Particle particle, inout Fragment pixel) { pixel.color *= texture(image, pixel.uv); }
)");
    user.choose("render/material/uniforms/add", "Image");
    user.wait(10);
    user.look();
    user.wait();
    CHECK_EQ(user.textAt("render/material/uniforms/image"), "builtin:dot");
    CHECK_EQ(user.reads("listed shader error/"), "");
}

TEST_CASE_FIXTURE(OpenPuff, "with glow the blend reads Additive, and another choice takes its place") {
    open("render: {glow: true}\n");
    user.place("render/blend");
    CHECK_EQ(user.reads("render/blend="), "Additive");
    user.choose("render/blend", "Alpha");
    CHECK_EQ(user.reads("render/blend="), "Alpha");
    CHECK_EQ(user.textAt("render/glow"), "");
    user.press('z', User::With::Control);
    CHECK_EQ(user.textAt("render/glow"), "true");
}

TEST_CASE_FIXTURE(OpenPuff, "a number field works out a sum") {
    open("max_particles: 10\n");
    user.enter("emission/rate", "2+3*4.5");
    CHECK_EQ(user.textAt("emission/rate"), "15.5");
    user.press('z', User::With::Control);
    CHECK_EQ(user.textAt("emission/rate"), "50");
    user.click("emitter");
    user.enter("max_particles", "64*4");
    CHECK_EQ(user.textAt("max_particles"), "256");

    CHECK_EQ(editor::resultOfSum("10 - 4 - 1e-1 * -10"), 7);
    CHECK_EQ(editor::resultOfSum("-360/8/3"), -15);
    CHECK_EQ(editor::resultOfSum("1E+2-.5"), 99.5);
    for (const char* none : {"", "1e-3", "2*", "1/0", "2 3", "2x3", "2e*3", "1/inf"})
        CHECK_FALSE(editor::resultOfSum(none));
}

TEST_CASE_FIXTURE(OpenPuff, "each emitter template plays with no warning") {
    for (const editor::EmitterTemplate& start : editor::emitterTemplates()) {
        INFO(start.label);
        user.choose("add", "Emitter from a template");
        user.click(std::string("menu/") + start.label);
        CHECK(user.workspace().preview.problems().empty());
        user.workspace().preview.seek(0.25);
        CHECK_GT(user.workspace().preview.world().liveParticles(), 0);
        user.press('z', User::With::Control);
    }
}

TEST_CASE_FIXTURE(OpenPuff,
                  "the inspector can show only what is in use, and the hierarchy shows what an effect costs") {
    user.open(
        folder.write("lit.emitter.yaml",
                     "version: 1\nemission: {bursts: [{count: 1200}]}\nstart: {lifetime: 50}\nmax_particles: 2000\n"));
    user.click("in use");
    CHECK(user.sees("start/lifetime"));
    CHECK_FALSE((user.sees("start/size") || user.sees("render")));
    CHECK(user.reads("cost/lit/").starts_with("1,200 · "));
}

TEST_CASE_FIXTURE(OpenPuff, "a model and a mesh are added to a scene from their files, and the mesh rides on a bone") {
    Gltf gltf;
    gltf.addSkinnedSquare();
    gltf.save();
    user.open(gltf.folder.write("a.scene.yaml", "version: 1\nnodes: []\n"));
    user.choose("add", "Model or mesh…");
    user.nameFile(gltf.folder / "model.gltf");
    user.open(gltf.folder.write("parts/wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    CHECK_EQ(user.textAt("nodes/0/file"), "model.gltf");
    CHECK_EQ(user.textAt("nodes/1/mesh"), "parts/wedge.obj");
    CHECK(user.workspace().preview.problems().empty());

    user.drag(user.place("item/wedge"), user.place("item/model"));
    user.enter("position/0", "3");
    user.choose("bone", "tip");
    CHECK_EQ(user.textAt("nodes/0/children/0/position/0"), "");
    user.click("item/model");
    user.choose("clip", "lift");
    user.workspace().preview.seek(0.5);
    CHECK_NEAR(user.workspace().preview.scene().root().find("wedge")->worldPosition().y, 2, 1e-3);
}

TEST_CASE_FIXTURE(OpenPuff, "the inspector's search finds rare keys and affectors, and hides the rest") {
    open("affectors: [{type: drag, value: 1}, {type: fade_over_life}]\n");
    user.click("filter");
    user.type("Near f");
    CHECK(user.sees("render/near_fade/label"));
    CHECK_FALSE(user.sees("emission/rate"));
    CHECK_FALSE(user.sees("affectors/0"));
    user.enter("filter", "drag");
    CHECK(user.sees("affectors/0/value"));
    CHECK_FALSE(user.sees("affectors/1"));
    user.click("filter/clear");
    CHECK(user.sees("emission/rate"));
}

TEST_CASE_FIXTURE(OpenPuff, "values, sections and affectors are copied and pasted, into another folder too") {
    savePng(Image(4, 4), folder / "spot.png").check();
    open("start: {size: [1, 2]}\naffectors: [{type: drag, value: 3}]\nrender: {texture: spot.png}\n");
    const auto choose = [this](const std::string& place, const std::string& item) {
        user.click(user.place(place), 1, 1);
        user.click("menu/" + item);
    };
    choose("start/size/label", "Copy");
    choose("start/speed/label", "Paste");
    CHECK_EQ(user.textAt("start/speed/1"), "2");

    choose("render", "Copy");
    open("affectors: [{type: fade_over_life}]\n", "inner/other");
    const std::string before = user.text();
    choose("emission", "Paste");
    user.press(keyEscape);
    CHECK_EQ(user.text(), before);
    choose("render", "Paste");
    CHECK_EQ(user.textAt("render/texture"), "../spot.png");

    user.click("tab/puff");
    user.choose("affectors/0/menu", "Copy");
    user.click("tab/other");
    choose("affectors", "Paste");
    CHECK_EQ(user.textAt("affectors/1/value"), "3");
    CHECK(user.workspace().preview.problems().empty());
}

TEST_CASE("GLSL is coloured by whole words, and comments line by line") {
    using enum editor::CodeToken::Kind;
    const std::vector<editor::CodeToken> expected{{Type, 0, 4},     {Number, 13, 3},  {Comment, 17, 4},
                                                  {Comment, 22, 5}, {Keyword, 27, 2}, {Comment, 29, 3}};
    CHECK((editor::glslTokens("vec3 inner2= 0.5;/* a\nif */if//1") == expected));
    CHECK_EQ(editor::glslTokens("/*").size(), 1);
}

TEST_CASE_FIXTURE(OpenPuff, "the command palette runs what the menus offer") {
    const auto run = [this](const std::string& words, int down = 0) {
        user.press('p', User::With::Control);
        user.wait(2);
        user.type(words);
        for (int row = 0; row < down; row++) user.press(0x40000051);
        user.press('\r');
    };
    run("SPARKS add");
    CHECK_EQ(user.textAt("emitters/0/name"), "sparks");
    run("template", 3);
    CHECK_EQ(user.textAt("emitters/1/name"), "smoke");
    run("save as");
    CHECK_EQ(user.reads("dialog/"), "Save as");
}

TEST_CASE_FIXTURE(OpenPuff, "panels collapse, and come back at their size") {
    const glm::vec2 gap = user.place("split/inspector");
    user.click(gap, 2);
    CHECK_FALSE(user.sees("filter"));
    CHECK_GT(user.place("view", glm::vec2(1)).x, 1270);
    user.choose("menu/Window", "Hierarchy");
    CHECK_LT(user.place("view", glm::vec2(0)).x, 10);
    user.choose("menu/Window", "Inspector");
    CHECK_NEAR(user.place("split/inspector"), gap, 0);
}

TEST_CASE_FIXTURE(OpenPuff, "Escape closes a dropdown") {
    open("");
    user.click("render/blend");
    REQUIRE(user.sees("menu/Additive"));
    user.press(keyEscape);
    CHECK_FALSE(user.sees("menu/Additive"));
}

TEST_CASE_FIXTURE(OpenPuff, "rows keep their places when more are shown") {
    open("render: {sort: none}\n");
    user.place("render/more");
    const glm::vec2 row = user.place("render/sort");
    const float more = user.place("render/more").y;
    user.click("render/more");
    CHECK_NEAR(user.place("render/sort"), row, 0);
    CHECK_EQ(user.place("render/more").y, more);
}

TEST_CASE_FIXTURE(OpenPuff, "one document's choice of each axis stays its own") {
    open("");
    user.choose("start/rotation/form", "Each axis by itself");
    REQUIRE(user.sees("start/rotation/1"));
    user.press('s', User::With::Control);
    open("", "next");
    user.place("start/rotation");
    CHECK_FALSE(user.sees("start/rotation/1"));
}

TEST_CASE_FIXTURE(OpenPuff, "a scene's grid shows with nothing selected, and solids hide it") {
    const auto changedByGrid = [this](const std::string& name, const std::string& nodes) {
        user.open(folder.write(name, "version: 1\nnodes: " + nodes + "\n"));
        user.workspace().document.select({});
        user.wait(2);
        const glm::ivec2 middle = user.place("view");
        std::array<Image, 2> pictures;
        for (Image& picture : pictures) {
            user.workspace().preferences.showsGrid = &picture == pictures.data();
            picture = user.look();
        }
        int changed = 0;
        for (int y = middle.y - 100; y < middle.y + 100; y++) {
            for (int x = middle.x - 100; x < middle.x + 100; x++)
                changed += pictures[0].at(x, y) != pictures[1].at(x, y) ? 1 : 0;
        }
        return changed;
    };
    const std::string camera = "{type: camera, position: [0, 4, 4], look_at: [0, 0, 0]}";
    CHECK_GT(changedByGrid("open.scene.yaml", "[" + camera + "]"), 500);
    CHECK_EQ(
        changedByGrid("covered.scene.yaml", "[" + camera + ", {type: mesh, mesh: 'builtin:cube', scale: [50, 1, 50]}]"),
        0);
}

TEST_CASE_FIXTURE(OpenPuff, "a long name outside ASCII keeps its first letters when it is cut short") {
    std::string name;
    for (int i = 0; i < 60; i++) name += "ж";
    const std::string cut = editor::fitted(name, 150);
    CHECK(cut.starts_with("жж"));
    CHECK(cut.ends_with("ж…"));
    CHECK_LT(cut.size(), name.size());
}

TEST_CASE_FIXTURE(OpenPuff, "names in Chinese, Japanese, Korean and Vietnamese show their own letters") {
    std::set<std::string> looks;
    const std::array names{"?", "火", "水", "ひ", "불", "ệ", "ș"};
    for (const std::string name : names) {
        user.open(folder.write(std::to_string(looks.size()) + ".effect.yaml",
                               "version: 1\nemitters: [{name: '" + name + "'}]\n"));
        looks.insert(lookAt("item/" + name));
    }
    CHECK_EQ(looks.size(), names.size());
}

TEST_CASE_FIXTURE(OpenPuff, "the file dialog shows what follows ## in a name") {
    open("", "a##one");
    open("", "a##two");
    user.press('o', User::With::Control);
    CHECK_NE(lookAt("file/a##one.emitter.yaml"), lookAt("file/a##two.emitter.yaml"));
}

}  // namespace
}  // namespace test
