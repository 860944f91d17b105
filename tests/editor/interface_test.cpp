#include <mote/blocks.h>

#include "document/placement.h"
#include "support/command.h"
#include "support/gltf_builder.h"
#include "user.h"

namespace test {
namespace {

using With = User::With;

constexpr int keyDelete = '\x7f';

const std::string twoEmitters = R"(version: 1
emitters:
  # The one that flies.
  - name: rocket
    emission: {rate: 20}
    start: {lifetime: 1, speed: 2, size: 0.10}   # In metres.
    affectors:
      - {type: drag, value: 0.5}
      - {type: fade_over_life, value: [[0, 1], [0.5, 0.8], [1, 0]]}
    sub_emitters:
      - {when: death, emitter: stars, count: 5}
  - name: stars
    start: {lifetime: 10, speed: 1}
)";

struct OpenEffect {
    TempFolder folder;
    User user{folder / "home"};
    std::filesystem::path file = folder.write("two.effect.yaml", twoEmitters);

    OpenEffect() { user.open(file); }
    [[nodiscard]] EffectNode& node() { return *user.workspace().preview.effects().at(0); }
};

TEST_CASE("an effect that is built from nothing plays in mote simulate with the hash that the editor showed") {
    const TempFolder folder;
    User user(folder / "home");
    const std::string blank = user.text();

    user.click("add emitter");
    user.enter("name", "rocket");
    user.enter("emission/rate", "7");
    user.choose("affectors/0/value/form", "Constant");
    user.choose("affectors/0/value/form", "Curve");
    user.choose("affectors/0/value/presets", "Fall");
    user.click(user.place("affectors/0/value/plot", {0.5F, 0.2F}), 2);
    user.enter("affectors/0/value/value", "0.9");
    CHECK_EQ(user.textAt("emitters/0/affectors/0/value/1/0"), "0.5");
    CHECK_EQ(user.textAt("emitters/0/affectors/0/value/1/1"), "0.9");
    const glm::vec2 key = user.place("affectors/0/value/key/1");
    user.drag(key, key + glm::vec2(60, 20));
    CHECK_GT(std::stod(user.textAt("emitters/0/affectors/0/value/1/0")), 0.6);
    CHECK_LT(std::stod(user.textAt("emitters/0/affectors/0/value/1/1")), 0.8);

    user.choose("add", "Emitter");
    user.enter("name", "stars");
    user.click("affectors/add");
    user.type("color over l");
    user.press('\r');
    user.click("affectors/1/value");
    user.choose("affectors/1/value/presets", "Ice");
    user.click("affectors/1/value/key/1");
    user.enterColor("affectors/1/value/value", "#20C060");
    CHECK_EQ(user.textAt("emitters/1/affectors/1/value/1/1"), "#20c060");

    user.drag(user.place("item/stars"), user.place("item/rocket"));
    CHECK_EQ(user.textAt("emitters/0/sub_emitters/0/emitter"), "stars");
    const std::string built = user.text();

    int steps = 0;
    for (; steps < 50 && !user.workspace().document.undoName().empty(); steps++) user.press('z', With::Control);
    CHECK_EQ(steps, 15);
    CHECK_EQ(user.text(), blank);
    for (int step = 0; step < steps; step++) user.press('y', With::Control);
    CHECK_EQ(user.text(), built);

    const std::filesystem::path file = folder / "firework.effect.yaml";
    user.press('s', With::Control);
    user.nameFile(folder / "firework");
    CHECK_EQ(contentsOf(file), built);
    user.press('w', With::Control);
    CHECK_EQ(user.text(), blank);
    user.press('o', With::Control);
    user.nameFile(file);
    REQUIRE_EQ(user.text(), built);

    // Forwards and then back, to 2.5 s on a page of six.
    user.click(glm::mix(user.place("timeline/start"), user.place("timeline/end"), 0.9F));
    user.click(glm::mix(user.place("timeline/start"), user.place("timeline/end"), 2.5F / 6));
    const double time = user.workspace().preview.time();
    CHECK_NEAR(time, 2.5, 0.03);
    const Json played = jsonOf(fmt::format("simulate '{}' --time {}", file.string(), time));
    CHECK_GT(played["emitters"][1]["alive"].get<int>(), 10);
    CHECK_EQ(user.reads("hash/"), played["hash"].get<std::string>());
}

TEST_CASE_FIXTURE(OpenEffect, "one drag is one undo step, and changes one line") {
    const glm::vec2 field = user.place("start/speed");
    user.drag(field, field + glm::vec2(60, 0));
    const std::string speed = user.textAt("emitters/0/start/speed");
    CHECK_GT(std::stod(speed), 2);
    std::string expected = twoEmitters;
    CHECK_EQ(user.text(), expected.replace(expected.find("speed: 2") + 7, 1, speed));
    user.drag(field, field + glm::vec2(60, 0));
    user.press('z', With::Control);
    CHECK_EQ(user.text(), expected);
    user.press('z', With::Control);
    CHECK_EQ(user.text(), twoEmitters);
}

TEST_CASE_FIXTURE(OpenEffect, "changing a value doesn't restart the effect") {
    user.wait(60);
    const Particle oldest = node().particles().back();
    const double before = user.workspace().preview.time();
    user.enter("emission/rate", "200");
    const double passed = user.workspace().preview.time() - before;
    const std::vector<Particle> now = node().particles();
    const auto same = std::find_if(now.begin(), now.end(), [&](const Particle& particle) {
        return particle.emitter == oldest.emitter && particle.id == oldest.id;
    });
    REQUIRE((same != now.end()));
    CHECK_NEAR(same->age, oldest.age + passed, 0.02);
    user.wait(40);
    CHECK_NEAR(node().counts("rocket").alive, 200, 2);
}

TEST_CASE_FIXTURE(OpenEffect, "while paused, an edit shows the same moment with the new values") {
    user.wait(45);
    user.press(' ');
    const double time = user.workspace().preview.time();
    user.enter("emission/rate", "100");
    CHECK_EQ(user.workspace().preview.time(), time);
    CHECK_NEAR(node().counts("rocket").alive, 100, 1);
    user.click("step");
    CHECK_NEAR(user.workspace().preview.time(), time + 1.0 / 60, 1e-9);
}

TEST_CASE_FIXTURE(OpenEffect, "two curve keys at the same time make a step, and are both saved") {
    user.click("affectors/1/value");
    const glm::vec2 last = user.place("affectors/1/value/key/2");
    user.drag(last, {user.place("affectors/1/value/key/0").x, last.y});
    user.press('s', With::Control);
    checkContains(contentsOf(file), "value: [[0, 1], [0.5, 0.8], [0.5, 0]]");
    const std::vector<Particle> particles = Rig(loadEffect(file).value()).play(2).particles("rocket");
    REQUIRE_GE(particles.size(), 19);
    for (const Particle& particle : particles) {
        if (std::abs(particle.age - 0.5F) > 0.02F)
            CHECK_NEAR(particle.color.a, particle.age < 0.5F ? 1 - 0.4 * particle.age : 0, 0.01);
    }
}

TEST_CASE_FIXTURE(OpenEffect,
                  "undoing the deletion of the selected emitter, which another names, restores everything") {
    user.click("item/stars");
    user.press(keyDelete);
    CHECK_EQ(user.text().find("stars"), std::string::npos);
    CHECK(user.workspace().preview.problems().empty());
    user.press('z', With::Control);
    CHECK_EQ(user.text(), twoEmitters);
    CHECK_EQ(user.workspace().selected().label, "stars");
    user.wait(45);
    CHECK_GT(node().counts("stars").alive, 0);
}

TEST_CASE_FIXTURE(OpenEffect, "editing a copy's curve leaves the original alone") {
    SUBCASE("duplicated") { user.press('d', With::Control); }
    SUBCASE("pasted") { user.press('c', With::Control), user.press('v', With::Control); }
    REQUIRE_EQ(user.workspace().selected().label, "rocket2");
    user.click("affectors/1/value");
    user.click("affectors/1/value/key/1");
    user.enter("affectors/1/value/value", "0.25");
    CHECK_EQ(user.textAt("emitters/1/affectors/1/value/1/1"), "0.25");
    CHECK_EQ(user.textAt("emitters/0/affectors/1/value/1/1"), "0.8");
}

TEST_CASE_FIXTURE(OpenEffect, "a value switches between its forms, and is reset") {
    const auto size = [&] { return editor::find(*user.workspace().tree, pathOf("emitters/0/start/size")); };
    user.choose("start/size/form", "Random between two");
    user.enter("start/size/max", "0.4");
    CHECK_EQ(user.textAt("emitters/0/start/size/1"), "0.4");
    user.choose("start/size/form", "Random pick");
    CHECK_NE(size()->find("pick"), nullptr);
    user.choose("start/size/form", "Parameter");
    user.click("menu/New parameter");
    CHECK_EQ(size()->text, "$size");
    CHECK(user.workspace().preview.problems().empty());
    user.hover(user.place("start/size/label"));
    user.click("start/size/reset");
    CHECK_EQ(size(), nullptr);
}

TEST_CASE_FIXTURE(OpenEffect, "affectors are reordered by dragging, and switched off") {
    user.drag(user.place("affectors/1"), user.place("affectors/0"));
    CHECK_EQ(user.textAt("emitters/0/affectors/1/type"), "drag");
    user.click("affectors/1/enabled");
    user.wait(40);
    for (const Particle& particle : node().particles()) {
        if (particle.emitter == 0) CHECK_NEAR(glm::length(particle.velocity), 2, 1e-4);
    }
}

TEST_CASE_FIXTURE(OpenEffect, "a full emitter says how much room it needs") {
    user.click("emitter");
    user.enter("max_particles", "50");
    user.enter("emission/rate", "1000");
    user.wait(60);
    CHECK(user.reads("full: ").starts_with("raise max_particles to 1,"));
    user.click("raise/rocket");
    CHECK_NEAR(std::stod(user.textAt("emitters/0/max_particles")), 1100, 100);
    user.wait(40);
    CHECK_NEAR(node().counts("rocket").alive, 1000, 20);
}

TEST_CASE_FIXTURE(OpenEffect, "a mistake and a shader's error show beside their fields, and the effect plays on") {
    user.choose("start/size/form", "Curve");  // Over the emitter's duration, which is endless.
    CHECK(user.sees("problem"));
    user.wait(30);
    CHECK_GT(node().counts().alive, 15);
    user.press('z', With::Control);
    CHECK_FALSE(user.sees("problem"));

    user.open(folder.write("odd.emitter.yaml", R"(version: 1
emission: {rate: 50}
render:
  material:
    fragment: |
      void fragment(Particle particle, inout Fragment pixel) { pixel.color = missing; }
)"));
    user.look();
    user.place("shader error");
}

TEST_CASE_FIXTURE(OpenEffect, "hiding and solo change the picture, and not the file") {
    const auto drawn = [&] {
        DrawList list;
        list.build(user.workspace().preview.world(), flatViewFrom({0, 0, 50}, glm::vec3(0), 100));
        return list.billboards().size();
    };
    user.click(glm::mix(user.place("timeline/start"), user.place("timeline/end"), 0.5F));
    const std::size_t all = drawn();
    user.click("hide/rocket");
    CHECK_EQ(drawn(), node().counts("stars").alive);
    user.click("hide/rocket");
    user.click("solo/rocket");
    CHECK_EQ(drawn(), all - node().counts("stars").alive);
    CHECK_EQ(user.text(), twoEmitters);
}

struct Lift {
    static constexpr std::string_view type = "lift";
    Value<float> power = 0.0F;

    void describe(Fields& fields) { fields.add("power", power).unit("m/s²"); }
    void apply(ParticleBlock& particles) const {
        const Numbers powers = particles.read(power);
        for (std::size_t i = 0; i < particles.count; i++)
            particles.velocity.add(i, {powers[i] * particles.dt[i], 0, 0});
    }
};

TEST_CASE("a user's own affector is offered and edited like the rest") {
    const TempFolder folder;
    Registry registry;
    registry.add<Lift>();
    User user(folder / "home", registry);
    user.open(folder.write("one.emitter.yaml", "version: 1\nemission: {bursts: [{count: 1}]}\nstart: {lifetime: 3}\n"));
    user.choose("affectors/add", "Lift");
    user.enter("affectors/0/power", "4");
    user.click(glm::mix(user.place("timeline/start"), user.place("timeline/end"), 0.5F));
    const Particle particle = user.workspace().preview.effects().at(0)->particles().at(0);
    CHECK_NEAR(particle.velocity.x, 4 * particle.age, 1e-3);
    CHECK_GT(particle.age, 1);
}

TEST_CASE("a scene's nodes are added, picked in the view, moved, turned, scaled and reparented") {
    const TempFolder folder;
    User user(folder / "home");
    user.choose("menu/File", "New scene");
    for (const char* kind : {"Sphere", "Plane", "Light", "Camera", "Collider", "Emitter"}) {
        user.click("item/ground");
        user.choose("add", kind);
        CHECK(user.workspace().preview.problems().empty());
        CHECK_EQ(editor::find(*user.workspace().tree, pathOf("nodes"))->items.size(), 4);
        user.press('z', With::Control);
    }
    user.choose("add", "Cube");
    const auto cube = [&] { return user.workspace().preview.scene().root().find("cube"); };
    const auto pull = [&](const char* handle, glm::vec2 way) {
        user.drag(user.place(handle), user.place(handle) + way);
    };
    const glm::vec2 onCube = {user.place("handle/1").x - 15, user.place("handle/0").y + 15};
    user.click("item/sun");
    user.click(onCube);
    REQUIRE_EQ(user.workspace().selected().label, "cube");

    pull("handle/0", {80, 0});
    CHECK_GT(cube()->position().x, 0.5F);
    CHECK_NEAR(glm::vec2(cube()->position().y, cube()->position().z), glm::vec2(0.5F, 0), 0);
    user.press('r');
    pull("handle/1", {0, -40});
    CHECK_GT(cube()->scale().y, 1.3F);
    CHECK_EQ(cube()->scale().x, 1);
    user.press('e');
    pull("handle/2", {-50, -20});
    CHECK_GT((cube()->rotation() * glm::vec3(1, 0, 0)).y, 0.3F);

    const glm::mat4 before = cube()->worldTransform();
    user.drag(user.place("item/cube"), user.place("item/sun"));
    CHECK_EQ(cube()->parent()->name, "sun");
    for (int column = 0; column < 4; column++) CHECK_NEAR(cube()->worldTransform()[column], before[column], 0.005);
}

TEST_CASE("an animated scene scrubs, shows each node's keys, and plays on through an edit") {
    Gltf gltf;
    gltf.addSkinnedSquare();
    gltf.save();
    User user(gltf.folder / "home");
    user.open(gltf.folder.write("a.scene.yaml", R"(version: 1
nodes:
  - {type: group, name: mark, animate: {duration: 4, loop: true, position: [[0, [0, 0, 0]], [1, [8, 0, 0]]], scale: 2}}
  - type: model
    name: hero
    file: model.gltf
    clip: slide
    children:
      - type: effect
        name: puff
        bone: tip
        cues: [{clip: slide, time: 0.5}]
        parameters: {target: {node: mark}}
        effect: {parameters: {target: [0, 0, 0]}, emitters: [{emission: {bursts: [{count: 1}]}, start: {lifetime: 99}}]}
)"));
    editor::Preview& preview = user.workspace().preview;
    REQUIRE(preview.problems().empty());
    const auto node = [&preview](std::string_view name) { return preview.scene().root().find(name); };
    for (const double time : {3.0, 1.0}) {
        preview.seek(time);
        CHECK_NEAR(node("mark")->position().x, 2 * time, 1e-4);
        CHECK_EQ(preview.world().liveParticles(), time > 2.5 ? 2 : 1);
    }
    for (const char* path : {"nodes/0", "nodes/1/children/0", "nodes/1"}) {
        user.workspace().document.select(pathOf(path));
        user.wait(2);
        CHECK(user.sees(user.workspace().selected().label == "mark" ? "animate/duration" : "bone"));
    }
    const Node* before = node("hero");
    user.choose("clip", "lift");
    CHECK((node("hero") == before && dynamic_cast<const ModelNode&>(*before).clip() == "lift"));
    CHECK_NEAR(node("puff")->worldPosition().y, 1 + 2 * std::fmod(preview.time(), 1), 1e-3);
}

TEST_CASE("panels keep the sizes that they were dragged to") {
    const TempFolder folder;
    glm::vec2 dragged(0);
    {
        User user(folder / "home");
        const glm::vec2 usual = user.place("split/inspector");
        user.drag(usual, usual - glm::vec2(90, 0));
        dragged = user.place("split/inspector");
        CHECK_NEAR(dragged.x, usual.x - 90, 2);
    }
    CHECK_NEAR(User(folder / "home").place("split/inspector"), dragged, 1);
}

}  // namespace
}  // namespace test
