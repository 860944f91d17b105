#include <mote/scene_file.h>

#include "user.h"

// From an empty file to a finished effect, with the mouse and the keyboard alone.
namespace test {
namespace {

struct Artist {
    TempFolder folder;
    User user{folder / "home"};

    void saveAs(const std::string& name) {
        user.press('s', User::With::Control);
        user.nameFile(folder / name);
    }
    void add(const std::string& asset) { user.doubleClick("asset/" + asset); }
    /// Saves under the name that the effect has, and checks the count of actions.
    Effect finish() {
        user.press('s', User::With::Control);
        MESSAGE(user.workspace().outline.label, ": ", user.actions, " actions");
        CHECK_LE(user.actions, 40);
        const Result<Effect> saved = loadEffect(user.workspace().document.path());
        REQUIRE_EQ(saved.message(), "");
        return saved.value();
    }
};

// The steps of docs/tutorial-slash.md.
TEST_CASE_FIXTURE(Artist, "the tutorial of the slash takes at most 40 actions") {
    saveAs("cut");
    user.click("Assets");
    add("Slash");
    user.drag(user.place("view", {0.2F, 0.2F}), user.place("view", {0.2F, 0.2F}) + glm::vec2(0, 110));
    user.click("emitter");
    user.enter("delay", "0.1");
    user.click("render/dissolve_edge/on");
    user.enterColor("render/dissolve_edge/color", "#ff9830");
    user.picture("slash-1-cut", 0.3);

    user.press('d', User::With::Control);
    user.choose("render/blend", "Alpha");
    user.enter("render/intensity", "0.05");
    user.click("render/more");
    user.enter("render/sort_bias", "-0.5");

    add("Still sprite");
    user.enter("start/lifetime", "0.15");
    user.enter("offset/0", "1.35");
    user.enter("offset/2", "0.45");

    add("Sparks");
    user.enter("delay", "0.11");
    user.enter("emission/bursts/0/count", "4");
    user.enter("emission/bursts/0/cycles", "6");
    user.enter("emission/bursts/0/interval", "0.02");
    user.choose("shape/type", "Ellipse");
    user.enter("shape/radii/0", "1.5");
    user.enter("shape/radii/1", "1.5");
    user.click("shape/more");
    user.enter("shape/arc", "185");
    user.click("shape/steps/on");
    user.enter("shape/steps", "24");
    user.enter("shape/spread", "35");
    user.enter("start/speed/min", "0.5");
    user.click("Timeline");
    user.picture("slash-2-sparks", 0.28);

    Rig rig(finish());
    rig.play(0.05);
    CHECK_EQ(rig.counts("slash").alive, 0);
    CHECK_NEAR(rig.particles("sprite").at(0).position, glm::vec3(1.35F, 0, 0.45F), 1e-5);
    // The sparks follow the tip, from +X to -X.
    rig.play(0.075);
    CHECK_EQ(shareOf(rig.particles("sparks"), [](const Particle& spark) { return spark.position.x > 0.5F; }), 1);
    rig.play(0.1);
    CHECK_EQ(rig.counts("slash").alive + rig.counts("slash2").alive, 2);
    CHECK_EQ(rig.counts("sparks").alive, 24);
    CHECK_LT(rig.particles("sparks").back().position.x, -1.4F);
}

TEST_CASE_FIXTURE(Artist, "lightning takes at most 40 actions") {
    saveAs("bolt");
    user.click("Assets");
    add("Beam");
    user.click("emitter");
    user.enter("delay", "0.1");

    // The glow around the bolt.
    user.press('d', User::With::Control);
    user.enter("start/size", "0.7");
    user.enterColor("start/color", "#5040ff");
    user.choose("render/texture", "Lightning");
    user.enter("render/intensity", "2.5");
    user.enter("render/beam/segments", "8");
    user.enter("render/beam/jitter", "0.12");
    user.enter("render/beam/branches", "0");

    // The leader, which comes first.
    add("Beam");
    user.enter("start/lifetime", "0.1");
    user.enter("start/size", "0.02");

    // A flash at each end.
    add("Still sprite");
    user.enter("start/lifetime", "0.45");
    user.enterColor("start/color", "#80a0ff");
    user.press('d', User::With::Control);
    user.choose("offset/form", "Parameter");
    user.click("menu/from");
    user.click("item/sprite");
    user.enter("delay", "0.1");
    user.enter("render/light", "3");

    add("Sparks");
    user.enter("delay", "0.1");
    user.picture("lightning", 0.27);

    Rig rig(finish());
    rig.play(0.05);
    CHECK_EQ(rig.counts("beam3").alive, 1);
    CHECK_EQ(rig.counts("beam").alive + rig.counts("sparks").alive, 0);
    CHECK_NEAR(rig.particles("sprite2").at(0).position, glm::vec3(0, 2.5F, 0), 1e-5);
    rig.play(0.15);
    CHECK_EQ(rig.counts("beam").alive + rig.counts("beam2").alive + rig.counts("sprite").alive, 3);
    CHECK_EQ(rig.counts("sparks").alive, 40);
}

TEST_CASE_FIXTURE(Artist, "a healing aura takes at most 40 actions") {
    saveAs("aura");
    user.click("Assets");
    add("Decal");
    user.choose("render/texture", "Runes");
    user.enter("start/lifetime", "2.5");
    user.enter("start/spin", "35");
    user.enter("render/intensity", "2");
    add("Motes");
    add("Column");

    // All three get one colour at once.
    user.click("item/decal", User::With::Shift);
    user.enterColor("start/color", "#70ff90");
    user.click("item/column");
    user.click("item/motes", User::With::Control);
    user.click("emitter");
    user.enter("delay", "0.3");

    // Halos that rise around the column.
    add("Ring");
    user.enter("delay", "0.4");
    user.enter("emission/bursts/0/cycles", "3");
    user.enter("emission/bursts/0/interval", "0.35");
    user.enter("start/lifetime", "1.1");
    user.enter("start/speed", "1.6");
    user.enter("start/size", "0.62");
    user.enterColor("start/color", "#d0ffa0");
    user.enter("render/light", "0.6");
    user.click("item/aura");
    user.hover(user.place("view"));
    user.turnWheel(-3);
    user.picture("aura", 1.2);

    Rig rig(finish());
    rig.play(0.25);
    CHECK_EQ(rig.counts("decal").alive, 1);
    CHECK_EQ(rig.counts("column").alive + rig.counts("motes").alive, 0);
    rig.play(0.95);
    CHECK_EQ(rig.counts("ring").alive, 3);
    CHECK_GT(rig.counts("motes").alive, 20);
    for (const char* name : {"decal", "column", "motes"})
        CHECK_NEAR(rig.particles(name).at(0).color.r, 0x70 / 255.0, 0.005);
}

TEST_CASE_FIXTURE(Artist, "a fireball takes at most 40 actions") {
    saveAs("ball");
    user.click("Assets");
    add("Projectile");
    user.enterColor("start/color", "#ffa050");
    user.click("emitter");
    user.enter("delay", "0.35");
    user.enter("offset/1", "1.2");
    user.drag("asset/Flames", "item/projectile");

    // The scorch mark, and the cinders in it.
    user.drag("asset/Decal", "item/projectile");
    user.press('d', User::With::Control);
    user.drag("item/decal2", "item/projectile");
    user.choose("render/texture", "Scorch");
    user.choose("render/blend", "Alpha");
    user.enterColor("start/color", "#0c0806");
    user.enter("start/lifetime", "5");
    user.click("render/more");
    user.enter("render/layer", "-1");

    // It kindles in the caster's hand.
    add("Still sprite");
    user.enter("offset/1", "1.2");
    user.enter("start/lifetime", "0.5");

    user.click("shelf/Library");
    user.drag("asset/explosion", "item/projectile");
    user.enter("scale/0", "0.55");
    user.enter("scale/1", "0.55");
    user.enter("scale/2", "0.55");
    user.hover(user.place("view"));
    user.turnWheel(-7);
    user.picture("fireball-flight", 0.95);
    user.picture("fireball-blast", 1.4);

    Rig rig(finish());
    CHECK(std::filesystem::exists(folder / "explosion.effect.yaml"));
    rig.play(0.8);
    CHECK_GT(rig.counts("flames").alive, 20);
    CHECK_EQ(rig.counts("decal").alive, 0);
    rig.play(0.8);
    CHECK_EQ(rig.counts("projectile").spawned, 1);
    CHECK_NEAR(rig.particles("decal2").at(0).position, glm::vec3(4, 0.1F, 0), 0.25);
    CHECK_GT(rig.counts("").spawned - rig.counts("flames").spawned, 30);
}

TEST_CASE_FIXTURE(Artist, "a scene with a textured model that walks with a torch takes at most 40 actions") {
    std::filesystem::copy_file(MOTE_SOURCE_DIR "/samples/arena/models/knight.glb", folder / "knight.glb");
    user.choose("menu/File", "New scene");
    saveAs("patrol");
    user.click("Assets");
    user.click("shelf/Project");
    user.drag(user.place("asset/knight"), user.place("view", {0.3F, 0.85F}));
    user.choose("clip", "run");
    user.enter("speed", "0.6");
    user.enter("rotation/1", "-90");

    user.click("shelf/Library");
    user.enter("assets/search", "cyl");
    user.drag("asset/cylinder", "item/knight");
    user.choose("bone", "hand_left");
    user.enter("rotation/0", "-75");
    user.enter("scale/0", "0.05");
    user.enter("scale/1", "0.9");
    user.enter("scale/2", "0.05");
    user.click("assets/search/clear");
    user.click("shelf/Templates");
    user.drag("asset/Flames", "item/knight");
    user.click("item/flames");
    user.enter("render/light", "0.1");
    user.click("item/flames effect");
    user.choose("bone", "hand_left");
    user.enter("position/1", "0.12");
    user.enter("position/2", "-0.45");
    user.enter("rate_scale", "2");

    user.click("item/knight");
    user.click("Timeline");
    user.click("restart");
    user.click(glm::mix(user.place("timeline/start"), user.place("timeline/end"), 0.5F));
    user.press('k');
    user.drag(user.place("handle/0"), user.place("handle/0") + glm::vec2(280, 0));
    user.press('s', User::With::Control);
    user.picture("torch", 1.6);
    MESSAGE("patrol: ", user.actions, " actions");
    CHECK_LE(user.actions, 40);

    Scene scene;
    REQUIRE_EQ(loadScene(scene, folder / "patrol.scene.yaml").message(), "");
    const auto& knight = dynamic_cast<const ModelNode&>(*scene.root().find("knight"));
    const auto& torch = dynamic_cast<const EffectNode&>(*scene.root().find("flames effect"));
    const glm::vec3 start = knight.position();
    scene.seek(3);
    CHECK_EQ(knight.clip(), "run");
    CHECK(contentsOf(folder / "knight.glb").find("baseColorTexture") != std::string::npos);
    CHECK_GT(knight.position().x - start.x, 2);
    CHECK_GT(torch.particles().size(), 10);
    CHECK_LT(glm::distance(torch.particles().back().position, knight.position() + glm::vec3(0, 1, 0)), 1.2F);
}

}  // namespace
}  // namespace test
