#include <random>

#include "support/random_effect.h"
#include "support/saved_game.h"
#include "support/soundness.h"

namespace test {
namespace {

TEST_CASE(
    "a world that is saved, loaded and played on has the hash, the events and the handles of one that never stopped") {
    SavedGame original;
    original.begin();
    SavedGame loaded;
    REQUIRE_EQ(loaded.world.load(original.world.save().value(), loaded.effects).message(), "");
    CHECK_GT(loaded.world.liveParticles(), 500);
    CHECK_EQ(loaded.world.instances(), original.world.instances());
    CHECK(loaded.world.save().value() == original.world.save().value());
    for (int frame = 0; frame < 200; frame++) {
        original.playFrame(frame);
        loaded.playFrame(frame);
        REQUIRE_EQ(loaded.world.hash(), original.world.hash());
        REQUIRE_EQ(loaded.world.events().size(), original.world.events().size());
    }
    CHECK_EQ(loaded.world.instances(), original.world.instances());
}

TEST_CASE("random effects under random calls come back from a save at any moment") {
    std::size_t particles = 0;
    for (std::uint32_t seed = 0; seed < seedCount(60); seed++) {
        INFO("seed ", seed);
        const std::vector<Effect> effects{randomEffect(seed), randomEffect(seed + 1000)};
        const WorldSettings settings{.budget = 400, .backend = Backend::Cpu, .onWarning = [](const Diagnostic&) {}};
        World original(settings);
        World loaded(settings);
        const auto act = [&effects](World& world, std::uint32_t dice) {
            const std::vector<EffectHandle> all = world.instances();
            const EffectHandle any = all.empty() ? EffectHandle() : all[dice / 16 % all.size()];
            const View view = viewFrom({0, 0, 9}, {0, 0, dice / 16 % 2 == 0 ? 0 : 20});
            const ParticleDef byHand{.color = Color{1, 0, 0}, .spin = 9.0F};
            switch (all.empty() ? 0 : dice % 12) {
                case 0: world.spawn(effects[dice / 16 % 2]); break;
                case 1: world.reconfigure(any, effects[dice / 64 % 2]); break;
                case 2: world.stop(any, {.fade = 0.3F}); break;
                case 3: world.pause(any); break;
                case 4: world.play(any); break;
                case 5: world.release(any); break;
                case 6: world.setViewers({&view, 1}); break;
                case 7: world.emit(any, {&byHand, 1}); break;
                case 8: world.setTexture(any, Image(1, 1)); break;
                case 9: world.setTimeScale(any, 2.5F); break;
                default: world.setTransform(any, at({dice % 5, 0, 1}) * scaled({1, 2, 1}));
            }
            world.update(0.04);
        };
        std::mt19937 random(seed);
        for (int turn = 0; turn < 30; turn++) {
            if (turn % 5 == 0) REQUIRE_EQ(loaded.load(original.save().value(), effects).message(), "");
            const auto dice = static_cast<std::uint32_t>(random());
            act(original, dice);
            act(loaded, dice);
            REQUIRE_EQ(loaded.hash(), original.hash());
            particles += loaded.liveParticles();
        }
    }
    CHECK_GT(particles, 10'000);
}

TEST_CASE(
    "a saved world is refused for other effects, other settings and damaged bytes, and the world stays as it was") {
    const std::vector<Effect> effects{emitterOf("name: mist, emission: {rate: 9}")};
    Rig saved(effects[0], glm::mat4(1), {});
    const std::vector<std::byte> bytes = saved.play(0.5).world.save().value();
    Rig rig(oneParticle(""), glm::mat4(1), {});
    const std::uint64_t hash = rig.play(0.1).world.hash();
    const auto refusalOf = [&rig](std::span<const std::byte> given, std::span<const Effect> played) {
        return rig.world.load(given, played).message();
    };

    checkContains(refusalOf(bytes, {}), "it plays the effect 'mist', which isn't among those given");
    checkContains(refusalOf(bytes, std::vector{emitterOf("name: mist, emission: {rate: 10}")}),
                  "'mist', which has changed since");
    checkContains(World({.tickRate = 30}).load(bytes, effects).message(), "a tick rate of 60");
    checkContains(World({.pixelsPerMetre = 8}).load(bytes, effects).message(), "other axes or units");
    checkContains(refusalOf({}, effects), "these bytes aren't one");
    for (std::size_t i = 8; i < bytes.size(); i++) {
        std::vector<std::byte> damaged = bytes;
        damaged[i] ^= std::byte{0x10};
        checkContains(refusalOf(damaged, effects), "damaged");
        checkContains(refusalOf(std::span(bytes).first(i), effects), "damaged or cut short");
    }
    CHECK_EQ(rig.world.hash(), hash);
    CHECK(rig.world.contains(rig.handle));
}

TEST_CASE("a world whose instances have nearly all gone is saved and loaded") {
    const std::vector<Effect> effects{emitterOf("emission: {rate: 9}")};
    for (const std::size_t kept : {0U, 1U}) {
        World saved;
        for (int i = 0; i < 2000; i++) saved.spawn(effects[0]);
        const std::vector<EffectHandle> all = saved.instances();
        for (const EffectHandle handle : std::span(all).subspan(kept)) saved.destroy(handle);
        World loaded;
        REQUIRE_EQ(loaded.load(saved.save().value(), effects).message(), "");
        CHECK_EQ(loaded.instances().size(), kept);
        CHECK(loaded.spawn(effects[0]) == saved.spawn(effects[0]));
    }
}

TEST_CASE("a world that is too large to load is refused when it is saved, and one just within the limit loads") {
    std::string emitters;
    for (int i = 0; i < 1023; i++) emitters += "{},";
    const std::vector<Effect> effects{effectOf(emitters)};
    World saved;
    // Each instance counts as 1 MB, and the effect as 1 KB.
    for (int i = 0; i < 255; i++) saved.spawn(effects[0], glm::mat4(1), {.play = false});
    CHECK_EQ(World().load(saved.save().value(), effects).message(), "");
    saved.spawn(effects[0], glm::mat4(1), {.play = false});
    checkContains(saved.save().message(), "it takes over 256 MB");
}

TEST_CASE("a saved world finds an effect whose file has been renamed") {
    const TempFolder folder;
    const std::string text = "version: 1\nemitters: [{emission: {rate: 9}}]";
    Rig saved(loadEffect(folder.write("old.effect.yaml", text)).value(), glm::mat4(1), {});
    const std::vector<Effect> effects{oneParticle(""), loadEffect(folder.write("new.effect.yaml", text)).value()};
    World world;
    CHECK_EQ(world.load(saved.play(1).world.save().value(), effects).message(), "");
    CHECK_EQ(world.liveParticles(), saved.counts().alive);
}

TEST_CASE("a saved world takes its effects from another folder, whatever their comments") {
    const TempFolder folder;
    const auto effectIn = [&folder](const std::string& place, const std::string& comment) {
        folder.write(place + "/inner.effect.yaml",
                     "version: 1\nemitters: [{emission: {rate: 9}, render: {texture: a.png}}]" + comment);
        return loadEffect(folder.write(place + "/outer.effect.yaml",
                                       comment + "version: 1\nemitters: [{file: inner.effect.yaml}]"))
            .value();
    };
    Rig saved(effectIn("here", ""), glm::mat4(1), {});
    World world;
    CHECK_EQ(world.load(saved.play(1).world.save().value(), std::vector{effectIn("there/too", "\n# New.\n")}).message(),
             "");
    CHECK_EQ(world.hash(), saved.world.hash());
}

}  // namespace
}  // namespace test
