#include "user.h"

namespace test {
namespace {

using With = User::With;

void addAffector(User& user, const std::string& search) {
    user.click("affectors/add");
    user.type(search);
    user.press('\r');
}

void enterRange(User& user, const std::string& name, const std::string& low, const std::string& high) {
    if (!user.sees(name + "/min")) user.choose(name + "/form", "Random between two");
    user.enter(name + "/min", low);
    user.enter(name + "/max", high);
}

// The steps of docs/tutorial.md. scripts/pictures names a folder for its pictures in MOTE_PICTURES.
TEST_CASE("the tutorial makes a campfire") {
    const char* pictures = std::getenv("MOTE_PICTURES");
    const TempFolder folder;
    User user(folder / "home");
    const auto picture = [&](const std::string& name) {
        if (pictures == nullptr) return;
        user.wait(90);
        savePng(user.look(), std::filesystem::path(pictures) / (name + ".png")).check();
    };

    user.click("add emitter");
    user.enter("name", "flames");
    picture("1-emitter");

    user.enter("emission/rate", "18");
    user.enter("shape/radius", "0.2");
    user.enter("shape/angle", "0");
    enterRange(user, "start/lifetime", "0.7", "1");
    enterRange(user, "start/speed", "0.2", "0.4");
    enterRange(user, "start/size", "0.7", "1.1");
    user.choose("render/texture", "Flame");
    user.click("render/texture");
    picture("2-texture");
    user.click("menu/Flame");

    user.click("affectors/0/value");
    user.choose("affectors/0/value/presets", "In and out");
    user.enter("render/intensity", "3");
    user.click("render/ramp/on");
    user.click("render/ramp");
    user.click("render/ramp/presets");
    picture("3-ramp");
    user.click("menu/Fire");

    user.choose("add", "Emitter");
    user.enter("name", "embers");
    user.enter("shape/radius", "0.2");
    user.enter("start/size", "0.025");
    addAffector(user, "turb");
    user.enter("affectors/1/strength", "2");
    addAffector(user, "color over life");
    user.choose("render/blend", "Additive");
    user.enter("render/intensity", "12");
    picture("4-embers");

    user.choose("add", "Emitter");
    user.enter("name", "smoke");
    user.enter("emission/rate", "8");
    enterRange(user, "start/lifetime", "2", "2.5");
    enterRange(user, "start/speed", "0.7", "0.9");
    user.enter("start/size", "0.8");
    enterRange(user, "start/rotation", "0", "360");
    user.enterColor("start/color", "#70788040");
    addAffector(user, "size");
    user.choose("render/texture", "Smoke");
    user.click("affectors/0/value");
    user.choose("affectors/0/value/presets", "In and out");
    const glm::vec2 arrow = user.place("handle/1");
    user.drag(arrow, arrow - glm::vec2(0, 80));
    picture("5-smoke");

    user.press('s', With::Control);
    user.nameFile(folder / "campfire");
    const Result<Effect> saved = loadEffect(folder / "campfire.effect.yaml");
    REQUIRE(saved.diagnostics().empty());
    Rig rig(saved.value());
    rig.play(4);
    CHECK_NEAR(rig.counts("flames").alive, 18 * 0.85, 3);
    CHECK_NEAR(rig.counts("embers").alive, 30 * 1.25, 4);
    CHECK_NEAR(rig.counts("smoke").alive, 8 * 2.25, 2);
    CHECK_EQ(shareOf(rig.particles("smoke"), [](const Particle& puff) { return puff.position.y > 0.3F; }), 1);
}

// The steps of docs/tutorial-slash.md.
TEST_CASE("the tutorial of the slash takes at most 40 actions") {
    const char* pictures = std::getenv("MOTE_PICTURES");
    const TempFolder folder;
    User user(folder / "home");
    const auto picture = [&](const std::string& name, double seconds) {
        if (pictures == nullptr) return;
        user.workspace().preview.setPaused(true);
        user.workspace().preview.seek(seconds);
        savePng(user.look(), std::filesystem::path(pictures) / (name + ".png")).check();
    };
    const auto addFrom = [&user](const std::string& start) {
        user.choose("add", "Emitter from a template");
        user.click("menu/" + start);
    };

    addFrom("Slash");
    user.drag(user.place("view", {0.2F, 0.2F}), user.place("view", {0.2F, 0.2F}) + glm::vec2(0, 130));
    user.turnWheel(-3);
    const glm::vec2 bar = user.place("track/slash/delay");
    const glm::vec2 page = user.place("timeline/end") - user.place("timeline/start");
    user.drag(bar, bar + page * static_cast<float>(0.1 / user.workspace().preview.length()));
    user.click("render/dissolve_edge/on");
    user.enterColor("render/dissolve_edge/color", "#ff9830");
    picture("slash-1-cut", 0.3);

    user.press('d', With::Control);
    user.choose("render/blend", "Alpha");
    user.enter("render/intensity", "0.05");
    user.click("render/more");
    user.enter("render/sort_bias", "-0.5");

    addFrom("Still sprite");
    user.enter("start/lifetime", "0.15");
    user.click("emitter");
    user.enter("offset/0", "1.35");
    user.enter("offset/2", "0.45");

    addFrom("Sparks");
    user.enter("delay", "0.18");
    user.choose("shape/type", "Ellipse");
    user.enter("shape/radii/0", "1.5");
    user.enter("shape/radii/1", "1.5");
    user.enter("shape/inner_radius", "1");
    user.click("shape/more");
    user.enter("shape/arc", "185");
    user.enter("start/speed/max", "3");
    picture("slash-2-sparks", 0.28);

    user.press('s', With::Control);
    user.nameFile(folder / "cut");
    CHECK_LE(user.actions, 40);
    const Result<Effect> saved = loadEffect(folder / "cut.effect.yaml");
    REQUIRE(saved.diagnostics().empty());
    Rig rig(saved.value());
    rig.play(0.05);
    CHECK_EQ(rig.counts("slash").alive, 0);
    CHECK_NEAR(rig.particles("sprite").at(0).position, glm::vec3(1.35F, 0, 0.45F), 1e-5);
    rig.play(0.15);
    CHECK_EQ(rig.counts("slash").alive + rig.counts("slash2").alive, 2);
    CHECK_EQ(rig.counts("sparks").alive, 40);
    CHECK_EQ(shareOf(rig.particles("sparks"),
                     [](const Particle& spark) { return std::abs(glm::length(spark.position) - 1.5F) < 0.15F; }),
             1);
}

}  // namespace
}  // namespace test
