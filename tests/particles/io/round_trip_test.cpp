#include "support/every_field.h"
#include "support/support.h"

using namespace test;

TEST_CASE("saving and loading gives an equal effect and the same hash, for every field in every form") {
    const TempFolder folder;
    const std::vector<Variant> variants = everyField();
    CHECK_GT(variants.size(), 500);
    for (const Variant& variant : variants) {
        INFO(variant.change);
        const Effect effect = Effect::create(variant.changed).value();
        saveEffect(effect, folder / "saved.effect.yaml").check();
        const Effect loaded = loadEffect(folder / "saved.effect.yaml").value();
        CHECK(loaded.definition() == variant.changed);
        CHECK_EQ(Rig(loaded).play(0.5).world.hash(), Rig(effect).play(0.5).world.hash());
    }
}

TEST_CASE("a saved file leaves defaults out, and keeps numbers short") {
    const Effect effect = emitterOf(
        R"(name: a, space: world, shape: {type: point}, start: {lifetime: 1, size: [0.1, 0.3], color: [1, 0, 0]}, affectors: [{type: drag, value: 1}])");
    CHECK_EQ(formatEffect(effect).value(), R"(version: 1
emitters:
  - name: a
    start: {size: [0.1, 0.3], color: "#ff0000"}
    affectors:
      - {type: drag}
)");
}

TEST_CASE("an emitter file holds one emitter's keys at its top level") {
    const TempFolder folder;
    const std::string text = "version: 1\nseed: 3\nname: puff\nemission: {rate: 5}\n";
    const Effect effect = loadEffect(folder.write("a.emitter.yaml", text)).value();
    CHECK_EQ(effect.emitterName(0), "puff");
    saveEffect(effect, folder / "b.emitter.yaml").check();
    CHECK_EQ(contentsOf(folder / "b.emitter.yaml"), text);
    checkContains(saveEffect(effectOf("{name: a}, {name: b}"), folder / "b.emitter.yaml").message(),
                  "exactly one emitter");
    CHECK_EQ(contentsOf(folder / "b.emitter.yaml"), text);
}

TEST_CASE("paths are relative to the file that names them, wherever it is saved") {
    const TempFolder folder;
    folder.write("fx/bilder/grün 1.png", "");
    const Result<Effect> effect =
        loadEffect(folder.write("fx/a.emitter.yaml", "render: {texture: 'bilder\\grün 1.png'}"));
    CHECK(effect.diagnostics().empty());
    saveEffect(effect.value(), folder / "b.effect.yaml").check();
    checkContains(contentsOf(folder / "b.effect.yaml"), "texture: fx/bilder/grün 1.png");
    checkContains(saveEffect(effect.value(), folder / "nowhere/b.effect.yaml").message(), "can't write the file");
}

TEST_CASE("nested files get their offset, their arguments and names of their own") {
    const TempFolder folder;
    folder.write("parts/dot.emitter.yaml",
                 "name: dot\nparameters: {size: 1, speed: 0}\noffset: [1, 0, 0]\nemission: {rate: 1}\nstart: {size: "
                 "$size, speed: $speed}");
    folder.write("parts/pair.effect.yaml",
                 "parameters: {big: 0}\nemitters: [{file: dot.emitter.yaml, parameters: {size: {param: big, scale: "
                 "2}}}, {file: dot.emitter.yaml, parameters: {speed: 4}}]");
    Rig rig(loadEffect(folder.write("all.effect.yaml",
                                    "parameters: {power: 1}\nemitters: [{file: parts/pair.effect.yaml, offset: [0, 0, "
                                    "5], rotation: [0, 90, 0], parameters: {big: {param: power, scale: 3}}}]"))
                .value());
    rig.world.setParameter(rig.handle, "power", 5.0F);
    CHECK_NEAR(rig.play(0.5).only("pair/dot/dot").size, 30, 1e-5);
    CHECK_NEAR(rig.only("pair/dot2/dot").size, 1, 1e-6);
    CHECK_NEAR(rig.only("pair/dot2/dot").position, glm::vec3(0, 2, 4), 1e-5);
}

TEST_CASE("emitters without names are numbered, past the names that others have") {
    const Effect effect = effectOf("{}, {}, {name: emitter3}, {}, {}");
    const std::array names{"emitter", "emitter2", "emitter3", "emitter4", "emitter5"};
    for (std::size_t i = 0; i < names.size(); i++) CHECK_EQ(effect.emitterName(i), names[i]);
}
