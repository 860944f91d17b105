// The rest of Mote::particles.
#include <mote/blocks.h>
#include <mote/draw_list.h>
#include <mote/effect_file.h>
#include <mote/effect_library.h>
#include <mote/surroundings.h>
#include <mote/texture.h>

#include <glm/gtc/matrix_transform.hpp>

#include "release.h"

namespace release1::world {

using namespace mote;
using doctest::Approx;
using glm::vec3;

const glm::mat4 identity(1);
const View front{.view = glm::translate(identity, {0, 0, -50}),
                 .projection = glm::ortho(-40.0F, 40.0F, -40.0F, 40.0F, 1.0F, 99.0F),
                 .mask = 3};

enum class Mood { Calm, Wild };
constexpr std::array<std::string_view, 2> choiceNames(Mood /*tag*/) { return {"calm", "wild"}; }

struct Lift {
    static constexpr std::string_view type = "lift";
    static constexpr std::string_view help = "Has every hook.";
    Value<float> rate = 0;
    Value<glm::vec2> pair{};
    Value<vec3> way{};
    Value<Angles> turn{};
    Value<PerAxis> amounts{};
    Value<Color> tint{};
    Mood mood = Mood::Calm;
    float limit = 1;
    std::optional<int> extra{};
    std::vector<std::string> words{};
    bool isPrepared = false;

    void describe(Fields& fields) {
        fields.add("rate", rate).unit("m/s²").help("Upward.").atLeast(0).atMost(9);
        fields.add("pair", pair).between(0, 1);
        fields.add("way", way);
        fields.add("turn", turn);
        fields.add("amounts", amounts);
        fields.add("tint", tint);
        fields.add("mood", mood);
        fields.add("extra", extra);
        fields.add("words", words);
        Field field = fields.add("limit", limit).above(0);
        field.orForever();
        fields.require(words.size() < 3, "words", "too many words");
    }
    Status prepare(const Files& /*files*/) { return isPrepared = true, Status(); }
    [[nodiscard]] std::vector<std::string> channels() const { return {"heat"}; }
    void init(ParticleBlock& p) const {
        const Block& block = p;
        for (std::size_t i = 0; i < block.count; i++) block.channel("heat")[i] = 7 + std::floor(block.random(0)[i]);
    }
    void apply(ParticleBlock& p) const {
        const Numbers rates = p.read(rate);
        const Vectors nothing = p.read(pair);
        for (std::size_t i = 0; i < p.count; i++) {
            p.velocity.add(i, p.direction({0, 1, 0}, Space::World) * (rates.each != nullptr ? rates[i] : rates.all) *
                                  p.dt[i] * p.scale);
            p.position.set(i, p.position[i] + nothing[i] + p.read(way)[i] + p.read(turn)[i] + p.read(amounts)[i] +
                                  p.direction(way, Space::Local)[i]);
        }
    }
    void steer(ParticleBlock& p) const {
        for (std::size_t i = 0; i < p.count; i++)
            p.motion.x[i] += 1 + p.point(way, Space::Local).y[i] + p.point(vec3(0), Space::World).z;
    }
    void constrain(ParticleBlock& p) const {
        for (std::size_t i = 0; i < p.count; i++) {
            if (p.id[i] == 1 && p.time > 0.5 && p.age[i] < p.lifetime[i] && p.size[i] > 0) p.kill(i);
        }
    }
    void shade(AppearanceBlock& looks) const {
        const Colors tints = looks.read(tint);
        for (std::size_t i = 0; i < looks.count; i++) {
            looks.size[i] *= 2 * looks.width[i] * looks.height[i] * looks.scale;
            looks.rotation[i] = looks.life[i] * 100 + looks.position.z[i] + looks.velocity.z[i];
            looks.red[i] = tints[i].r, looks.green[i] = tints.g[i], looks.blue[i] = tints.b[i],
            looks.alpha[i] = tints.a[i];
        }
    }
};

struct Shelf {
    static constexpr std::string_view type = "shelf";
    void describe(Fields& /*fields*/) {}
    void place(ShapeBlock& block) const {
        const VectorArray positions = block.position;
        const bool isPlain = block.from == From::Volume && !block.flat && !block.wantsOutward;
        for (std::size_t i = 0; i < block.count; i++)
            positions.set(i, block.direction[i] * block.arc[i] * (isPlain ? 3.0F : 0.0F));
    }
};

struct Opening {
    static constexpr std::string_view type = "opening";
    Value<float> count = 2;
    void describe(Fields& fields) { fields.add("count", count); }
    void spawn(SpawnTick& tick) const {
        if (tick.from == 0 && tick.to > 0) tick.emit(static_cast<int>(tick.read(count)), 0);
    }
};

static_assert(AffectorType<Lift> && ShapeType<Shelf> && SpawnerType<Opening>);

TEST_CASE("1.0: types of one's own") {
    const Registry registry = Registry().add<Lift>().add<Shelf>().add<Opening>();
    const Effect effect =
        parseEffect(
            "name: a\nemission: {spawners: [{type: opening}]}\nshape: {type: shelf}\nstart: {lifetime: 10}\n"
            "affectors: [{type: lift, rate: 2, mood: wild, tint: '#f00'}]",
            "a.emitter.yaml", registry)
            .value();
    const auto& emitter = std::get<EmitterDef>(effect.definition().emitters[0]);
    const Component& component = emitter.affectors[0];
    CHECK((component.as<Lift>()->isPrepared && component.as<Lift>()->mood == Mood::Wild));
    CHECK_EQ(Spawner(Opening{}).type(), Shape(Shelf{}).type() == "shelf" ? "opening" : "");
    World world;
    const EffectHandle handle = world.spawn(effect);
    world.step(60);
    REQUIRE_EQ(world.particles(handle).size(), 1);
    const Particle p = world.particles(handle)[0];
    CHECK((p.emitter == 0 && p.id == 0 && p.lifetime == 10 && p.color == Color{1, 0, 0}));
    CHECK_LT(glm::distance(p.position, {1, 4, 0}) + glm::distance(p.velocity, {0, 2, 0}), 1e-3);
    CHECK_EQ(p.size + p.age + p.rotation, Approx(11.2));
    CHECK_EQ(world.channel(handle, "a", "heat")[0], 7);
}

TEST_CASE("1.0: an instance's life") {
    World world(WorldSettings{.tickRate = 50,
                              .longestUpdate = 1,
                              .seed = 2,
                              .budget = noBudget,
                              .maxEvents = 99,
                              .threads = 2,
                              .parallelFor = ParallelFor([](int jobs, const std::function<void(int)>& job) {
                                  while (jobs-- > 0) job(jobs);
                              }),
                              .simd = Simd::Scalar,
                              .backend = Backend::Cpu,
                              .up = Up::Y,
                              .onWarning = WarningHandler()});
    const Effect effect = loadEffect(pathOf("part.emitter.yaml")).value();
    const Handle<Effect> h = world.spawn(
        effect, identity, SpawnOptions{.play = false, .destroyWhenFinished = false, .seed = 1, .tag = 4, .events = {}});
    CHECK((h.serial != 0 && h.slot == 0 && world.contains(h) && world.state(h) == PlayState::Stopped));
    world.play(h);
    world.setRateScale(h, 2);
    world.setTimeScale(h, 0.5);
    CHECK(world.setParameter(h, "size", 3.0F));
    world.update(1);
    CHECK((world.time() == 1 && world.tickRate() == 50 && world.simd() == "scalar" &&
           world.state(h) == PlayState::Playing));
    CHECK(world.counts(h, "dot") == Counts{.alive = 10, .spawned = 10, .died = 0, .dropped = 0});
    const Snapshot snapshot = world.snapshot();
    const std::uint64_t hash = world.hash();
    world.pause(h);
    CHECK(world.state(h) == PlayState::Paused);
    world.clear(h);
    world.restart(h);
    world.seek(h, 0.5);
    CHECK_EQ(world.hash(), hash);
    world.destroy(h);
    world.restore(snapshot);
    world.reconfigure(h, effect);
    world.shiftOrigin({1, 0, 0});
    CHECK_EQ(world.bounds(h).value().max.x + world.bounds(h).value().min.x, Approx(-2));

    world.teleport(h, identity);
    world.setTransform(h, identity);
    world.setBudget(13);
    CHECK_EQ(world.burst(h, 2, "dot") + world.fire(h, "none"), 2);
    const ParticleDef given{.position = vec3(1),
                            .velocity = vec3(0),
                            .lifetime = 0.01F,
                            .size = 1,
                            .rotation = 2,
                            .color = Color{},
                            .custom = glm::vec4(0)};
    CHECK_EQ(world.emit(h, std::array{given, given}, "dot"), 1);
    CHECK_EQ(world.liveParticles(), 13);
    std::vector<Event> heard;
    world.setEventHandler([&heard](const Event& event) { heard.push_back(event); });
    world.setEvents(h, EventFilter{.deaths = true, .collisions = false}, 8);
    world.stop(h, StopOptions{.fade = 0, .subEmitters = true});
    CHECK(world.isActive(h, "dot"));
    world.step(300);
    REQUIRE_EQ(heard.size(), 14);
    CHECK((heard[0].type == Event::Type::Death && heard[0].effect == h && heard[0].tag == 8 && heard[0].time > 1 &&
           heard[0].particle.position == vec3(1)));
    CHECK((world.events().back().type == Event::Type::Finished && world.state(h) == PlayState::Finished &&
           world.lostEvents() == 0));
    CHECK((world.setBackend(h, Backend::Cpu, "dot") && !world.setMesh(h, "dot", {}, {}) &&
           !world.setUniform(h, "none", 1)));
    const BackendChoice choice = world.backend(h, "dot");
    CHECK((choice.backend == Backend::Cpu && !choice.reason.empty()));
    world.release(h);
    CHECK_FALSE(world.contains(h));
}

TEST_CASE("1.0: surroundings") {
    World world({.simd = Simd::Best, .up = Up::Z});
    const ColliderHandle solid = world.add(Collider{.type = Collider::Type::Sphere,
                                                    .center = vec3(9),
                                                    .normal = vec3(1),
                                                    .size = vec3(1),
                                                    .start = vec3(0),
                                                    .end = vec3(1),
                                                    .radius = 1},
                                           identity);
    for (const Collider::Type type : {Collider::Type::Box, Collider::Type::Capsule, Collider::Type::Plane})
        world.set(solid, Collider{.type = type, .center = {0, 0, 1}, .normal = {0, 0, -1}});
    world.teleport(solid, identity);
    world.setTransform(solid, identity);
    const ForceFieldHandle field = world.add(ForceField{.type = ForceField::Type::Wind}, identity);
    for (const auto type : {ForceField::Type::Attractor, ForceField::Type::Vortex, ForceField::Type::Push})
        world.set(field, ForceField{.type = type, .direction = {0, 0, 1}, .strength = 2, .radius = forever});
    world.setTransform(field, identity);
    float way = 0;
    world.setRayCaster(RayCaster([&way](std::span<const Ray> rays, std::span<RayHit> hits) {
        way += rays[0].to.z - rays[0].from.z + rays[0].radius;
        hits[0] = {.fraction = forever, .normal = {0, 0, 1}};
    }));
    world.setViewers(std::array{front});
    world.spawn(parseEffect("emission: {bursts: [{count: 1}]}\nstart: {lifetime: 9}\naffectors: [{type: world_forces}, "
                            "{type: collision, scene: true, kill: true}]")
                    .value(),
                identity, {.events = {.collisions = true}});
    world.step(70);
    const Event hit = world.events()[0];
    CHECK((hit.type == Event::Type::Collision && hit.normal == vec3(0, 0, -1) && way > 0.9F));
    CHECK_EQ(hit.time, Approx(1).epsilon(0.01));
    world.destroy(solid);
    world.destroy(field);
}

TEST_CASE("1.0: a draw list") {
    World world;
    const EffectHandle h = world.spawn(
        parseEffect("name: a\nemission: {bursts: [{count: 1}]}\nstart: {speed: 2, size: 3, rotation: 4}\ntrail: {}\n"
                    "render: {light: 1, material: {uniforms: {u: 5}, fragment: 'void fragment() {}'}}")
            .value());
    world.setTint(h, {1, 0, 0});
    world.setMask(h, 2);
    CHECK(world.setTexture(h, "builtin:star", "a"));
    world.step(30);
    DrawList list;
    list.build(world, front);
    const Billboard quad = list.billboards()[0];
    CHECK(
        (quad.position.y == Approx(1) && quad.rotation == 4 && quad.size == glm::vec2(3) && quad.color == 0xff0000ffU));
    const Look look = list.looks()[quad.look];
    CHECK((look.scale == 1 && look.uvOffset == glm::vec2(0) && look.frame == 0 && look.dissolve == 0 &&
           look.age == Approx(0.5) && look.life == Approx(0.5)));
    CHECK((look.remaps == glm::vec4(0, 1, 0, 1) && look.orientation == glm::vec4(0) && look.velocity.y == 2 &&
           look.id == 0 && look.custom == glm::vec4(0)));
    const Style style = list.styles()[look.style];
    CHECK((style.render->light == 1 && style.trail == nullptr && style.texture->path == "builtin:star" &&
           style.grid == glm::ivec2(1)));
    CHECK((style.rects.empty() && style.ramp.empty() && style.frameCount() == 1 &&
           loadTexture(*style.texture, Files()).value().width() > 0));
    const TrailPoint point = list.trailPoints()[0];
    CHECK((point.position.x == 0 && point.width == 3 && point.across == vec3(0) && point.u >= 0 && point.color != 0 &&
           point.startsTrail != 0));
    CHECK(list.styles()[list.looks()[point.look].style].trail != nullptr);

    REQUIRE_EQ(list.batches().size(), 2);
    CHECK(list.batches()[0].geometry == Batch::Geometry::Trails);
    const Batch batch = list.batches()[1];
    for (const Batch::Pass other : {Batch::Pass::Opaque, Batch::Pass::Distortion, Batch::Pass::Overlay})
        CHECK(batch.pass != other);
    CHECK((batch.pass == Batch::Pass::Transparent && batch.geometry == Batch::Geometry::Quads &&
           batch.geometry != Batch::Geometry::Meshes));
    CHECK((batch.first == 0 && batch.count == 1 && !batch.isOnGpu && batch.render == style.render &&
           batch.uniformCount == 1 && batch.time == 0.5F));
    const MaterialUser user = batch.user;
    const UniformSetting uniform = list.uniforms()[batch.firstUniform];
    CHECK((user.emitter == "a" && user.instance == h && !user.isFromFile && uniform.name == "u" &&
           uniform.numbers.x == 5 && uniform.texture == nullptr));
    CHECK((list.lights()[0].color.r > 0 && list.view().isOrthographic() && overlayView({64, 64}).isOrthographic()));
}

TEST_CASE("1.0: files, images, meshes and errors") {
    const Files packed(Files::Read([](const std::string& path) {
                           return path == "fx/a.effect.yaml" ? std::optional<std::string>("emitters: [{}]")
                                                             : std::nullopt;
                       }),
                       Files::Version([](const std::string& /*path*/) { return 1U; }));
    CHECK((packed.read("fx/a.effect.yaml", 1).ok() && !packed.within("mods").read("fx/a.effect.yaml")));
    Diagnostics said;
    EffectLibrary library("fx", LibrarySettings{.registry = {},
                                                .files = packed,
                                                .onWarning = [&said](const Diagnostic& each) { said.push_back(each); },
                                                .pollSeconds = 0});
    World world;
    CHECK((library.get("a").emitterCount() == 1 && library.reload(world) == 0 && !library.status("b").ok() &&
           said.size() == 1));

    const Diagnostic problem{.severity = Severity::Warning, .file = "f", .line = 1, .column = 2, .message = "m"};
    CHECK((problem.toString() == "f:1:2: warning: m" && Status(problem).ok() &&
           Status(problem).diagnostics().size() == 1));
    CHECK_THROWS_AS(std::ignore = Result<int>(Diagnostic{.severity = Severity::Error}).value(), Error);
    CHECK_EQ(Error({problem}).diagnostics()[0].line, 1);

    Image image(2, 1, Image::Pixel(0, 255, 0, 255));
    CHECK((image == loadImage(pathOf("green.png"), Files()).value() && image.height() == 1 &&
           image.at(1, 0) == *image.data() && image.pixels().size() == 2));
    const std::filesystem::path path = scratch(".png");
    CHECK(savePng(image, path).ok());
    remove(path);
    CHECK((Asset<Image>(image).data->width() == 2 && Color{1, 0, 0}.linear().r == Approx(1)));

    const Mesh mesh = loadMesh({pathOf("triangle.obj")}, Files()).value();
    CHECK((mesh.positions.size() == 3 && mesh.indices.size() == 3 && mesh.normals.empty() && mesh.uvs.size() == 3));
    for (const auto& [name, made] : {std::pair("cube", Mesh::cube()),
                                     {"sphere", Mesh::sphere()},
                                     {"cylinder", Mesh::cylinder()},
                                     {"cone", Mesh::cone()},
                                     {"plane", Mesh::plane()},
                                     {"rock", Mesh::rock()}})
        CHECK(loadMesh({std::string("builtin:") + name}).value() == made);
    for (const std::string name :
         {"square", "dot", "spark", "streak", "ring", "star", "flake", "band", "smoke", "flame"})
        CHECK_EQ(parseEffect("start: {}\nrender: {texture: 'builtin:" + name + "'}").message(), "");
}

}  // namespace release1::world
