#include <mote/blocks.h>

#include "support/support.h"

using namespace test;

namespace {

/// Keeps a channel of its own: heat that starts at `start`, and falls by one a second.
struct Cooling {
    static constexpr std::string_view type = "cooling";
    Value<float> start = 1;

    void describe(Fields& fields) { fields.add("start", start).atLeast(0); }
    [[nodiscard]] std::vector<std::string> channels() const { return {"heat"}; }
    void init(ParticleBlock& particles) const {
        const Numbers values = particles.read(start);
        for (std::size_t i = 0; i < particles.count; i++) particles.channel("heat")[i] = values[i];
    }
    void apply(ParticleBlock& particles) const {
        float* heat = particles.channel("heat");
        for (std::size_t i = 0; i < particles.count; i++) {
            heat[i] -= particles.dt[i];
            if (heat[i] < 0) particles.kill(i);
        }
    }
};

/// Reads another affector's channel.
struct Glow {
    static constexpr std::string_view type = "glow";
    bool declares = true;

    void describe(Fields& fields) { fields.add("declares", declares); }
    [[nodiscard]] std::vector<std::string> channels() const {
        if (!declares) return {};
        return {"heat"};
    }
    void shade(AppearanceBlock& looks) const { std::copy_n(looks.channel("heat"), looks.count, looks.size); }
};

struct Row {
    static constexpr std::string_view type = "row";
    float spacing = 1;

    void describe(Fields& fields) { fields.add("spacing", spacing); }
    void place(ShapeBlock& block) const {
        for (std::size_t i = 0; i < block.count; i++)
            block.position.set(i, {spacing * static_cast<float>(block.id[i]), 0, 0});
    }
};

/// `count` particles at each whole second but the first.
struct Chime {
    static constexpr std::string_view type = "chime";
    Value<float> count = 1;

    void describe(Fields& fields) { fields.add("count", count); }
    void spawn(SpawnTick& tick) const {
        const double next = std::ceil(tick.from);
        if (next > 0 && next < tick.to) tick.emit(static_cast<int>(tick.read(count)), next);
    }
};

Registry ownTypes() { return Registry().add<Cooling>().add<Glow>().add<Row>().add<Chime>(); }

}  // namespace

TEST_CASE("a user's affectors load from YAML, share a channel of their own, and kill") {
    Rig rig(oneParticle("", "{type: cooling, start: 2}, {type: glow}", "name: ember", ownTypes()));
    CHECK_NEAR(rig.play(0.5).only().size, 1.5, 1e-4);
    CHECK_NEAR(rig.world.channel(rig.handle, "ember", "heat")[0], 1.5, 1e-4);
    rig.world.reconfigure(rig.handle,
                          oneParticle("", "{type: turbulence, position_amount: 1}, {type: glow}, {type: cooling}",
                                      "name: ember", ownTypes()));
    CHECK_NEAR(rig.play(0.5).only().size, 1, 1e-4);
    CHECK_EQ(rig.play(1.1).counts().alive, 0);
}

TEST_CASE("a user's shape and spawner load, play and save like the built-in ones") {
    const Effect effect = emitterOf(
        "shape: {type: row, spacing: 2, direction: [0, 0, 1]}, emission: {spawners: [{type: chime, count: $n}]}, "
        "start: {lifetime: 9, speed: 1}",
        "parameters: {n: 3}", ownTypes());
    const std::vector<Particle> particles = Rig(effect).play(2.5, 144).particles();
    REQUIRE_EQ(particles.size(), 6);
    CHECK_NEAR(particles[2].position, glm::vec3(4, 0, 1.5), 1e-4);
    CHECK_NEAR(particles[5].position, glm::vec3(10, 0, 0.5), 1e-4);

    const std::string text = formatEffect(effect).value();
    CHECK(parseEffect(text, "text", ownTypes()).value().definition() == effect.definition());
    checkContains(parseEffect(text).message(), "unknown shape 'row'");
}

TEST_CASE("a user's fields are checked, and an unlisted channel is named") {
    checkContains(
        parseEffect("emitters: [{affectors: [{type: cooling, start: -1}]}]", "a.effect.yaml", ownTypes()).message(),
        "a.effect.yaml:1:48: error: 'start' must be at least 0");
    Rig rig(oneParticle("", "{type: glow, declares: false}", "", ownTypes()));
    CHECK_THROWS_WITH((void)rig.play(0.1).particles(),
                      "'glow' uses the channel 'heat', which its channels() doesn't list");
}
