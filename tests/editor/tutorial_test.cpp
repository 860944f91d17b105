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

// The steps of docs/tutorial.md.
TEST_CASE("the tutorial makes a campfire") {
    const TempFolder folder;
    User user(folder / "home");

    user.click("add emitter");
    user.enter("name", "flames");
    user.picture("1-emitter");

    user.enter("emission/rate", "18");
    user.enter("shape/radius", "0.2");
    user.enter("shape/angle", "0");
    enterRange(user, "start/lifetime", "0.7", "1");
    enterRange(user, "start/speed", "0.2", "0.4");
    enterRange(user, "start/size", "0.7", "1.1");
    user.choose("render/texture", "Flame");
    user.click("render/texture");
    user.picture("2-texture");
    user.click("menu/Flame");

    user.click("affectors/0/value");
    user.choose("affectors/0/value/presets", "In and out");
    user.enter("render/intensity", "3");
    user.click("render/ramp/on");
    user.click("render/ramp");
    user.click("render/ramp/presets");
    user.picture("3-ramp");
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
    user.picture("4-embers");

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
    user.picture("5-smoke");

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

}  // namespace
}  // namespace test
