#include <algorithm>

#include "effekseer.h"

using namespace test;

namespace {

/// Moves along y from 2 to 12 over 100 frames.
float easedY(const std::string& easing, int frame) {
    return efkOf("LocationValues/Type=2 LocationValues/Easing/Start/Y=2 LocationValues/Easing/End/Y=12 " + easing)
        .only(frame)
        .position.y;
}

/// At (0, 0, 3) after 30 frames, turned by 90 degrees about z, and twice the size.
std::string efkHub(const std::string& child) {
    return efkNode(
        "hub",
        "LocationValues/Type=1 LocationValues/PVA/Velocity/Z=0.1 RotationValues/Type=1 RotationValues/PVA/Velocity/Z=3 "
        "ScalingValues/Type=3 ScalingValues/SinglePVA/Velocity=0.0333333 DrawingValues/Type=0",
        efkNode("a", child + " LocationValues/Fixed/Location/X=1"));
}

void checkHasPlaces(const std::vector<Particle>& particles, const std::vector<glm::vec3>& places) {
    CHECK_EQ(particles.size(), places.size());
    for (const glm::vec3 place : places) {
        CAPTURE(fmt::format("{} {} {}", place.x, place.y, place.z));
        CHECK(std::ranges::any_of(particles,
                                  [place](const Particle& one) { return glm::distance(one.position, place) < 2e-3F; }));
    }
}

}  // namespace

TEST_CASE("Effekseer: a node with nothing set is one white sprite, a metre wide, for 100 frames") {
    const Effekseer plain = efkOf("");
    CHECK_EQ(plain.status.message(), "");
    CHECK_NEAR(glm::vec2(plain.only(99).size, plain.only(99).color.a), glm::vec2(1), 0);
    CHECK(plain.at(101).empty());
    CHECK_EQ(plain.emitter().render.texture.path, "builtin:square");
}

TEST_CASE("Effekseer: births come after their offset and then at each interval, in old and new layouts") {
    for (const Effekseer& each :
         {efkOf(
              "CommonValues/MaxGeneration/Value=4 CommonValues/GenerationTime=10 CommonValues/GenerationTimeOffset=5"),
          efkOf("CommonValues/MaxGeneration=4 CommonValues/Generation/GenerationTime=10 "
                "CommonValues/Generation/GenerationTimeOffset=5",
                "1.80.5")}) {
        for (const auto& [frame, count] :
             std::map<int, std::size_t>{{4, 0}, {6, 1}, {14, 1}, {16, 2}, {36, 4}, {90, 4}})
            CHECK_EQ(each.at(frame).size(), count);
    }
    CHECK_EQ(efkOf("CommonValues/MaxGeneration=50 CommonValues/GenerationTime=0.001").at(2).size(), 50);
    const Effekseer overdue =
        efkOf("CommonValues/MaxGeneration=9 CommonValues/GenerationTime=10 CommonValues/GenerationTimeOffset=-35");
    for (const auto& [frame, count] : std::map<int, std::size_t>{{1, 4}, {4, 4}, {6, 5}, {16, 6}, {90, 9}})
        CHECK_EQ(overdue.at(frame).size(), count);
    CHECK_NEAR(efkOf("CommonValues/MaxGeneration/Infinite=True CommonValues/GenerationTime=2").at(500).size(), 50, 1);
}

TEST_CASE("Effekseer: two births a frame apart start from two places of a moving parent") {
    const Effekseer pair(efkNode("up", "LocationValues/Type=1 LocationValues/PVA/Velocity/X=4 DrawingValues/Type=0",
                                 efkNode("a", "CommonValues/MaxGeneration=2 CommonValues/LocationEffectType=1")));
    const std::vector<Particle> both = pair.at(10);
    REQUIRE_EQ(both.size(), 2);
    CHECK_NEAR(std::abs(both[0].position.x - both[1].position.x), 4, 0.05);
}

TEST_CASE("Effekseer: a missing end of a range is the default, and a random offset is drawn for each parent") {
    const glm::vec2 lives =
        spanOf(efkOf("CommonValues/MaxGeneration=300 CommonValues/GenerationTime=0 CommonValues/Life/Min=40").at(1),
               &Particle::lifetime);
    CHECK_NEAR(lives * 60.0F, glm::vec2(40, 100), 2);
    const Effekseer staggered(
        efkNode("many", "CommonValues/MaxGeneration=200 CommonValues/GenerationTime=0 DrawingValues/Type=0",
                efkNode("a", "CommonValues/GenerationTimeOffset/Max=40")));
    CHECK_NEAR(staggered.at(10).size(), 50, 20);
    CHECK_EQ(staggered.at(42).size(), 200);
}

TEST_CASE("Effekseer: PVA is p + vt + at²/2 in frames, for place, rotation and scale") {
    const Particle one = efkOf(
                             "LocationValues/Type=1 LocationValues/PVA/Location/X=1 LocationValues/PVA/Velocity/Y=0.1 "
                             "LocationValues/PVA/Acceleration/Z=0.01 "
                             "RotationValues/Type=1 RotationValues/PVA/Rotation/Z=10 RotationValues/PVA/Velocity/Z=1 "
                             "RotationValues/PVA/Acceleration/Z=0.1 "
                             "ScalingValues/Type=3 ScalingValues/SinglePVA/Velocity=0.1 "
                             "ScalingValues/SinglePVA/Acceleration=0.01 DrawingValues/Sprite/Billboard=3")
                             .only(20);
    CHECK_NEAR(one.position, glm::vec3(1, 2, 2), 1e-3);
    CHECK_NEAR(one.rotation, 50, 0.2);
    CHECK_NEAR(one.size, 5, 0.1);
}

TEST_CASE("Effekseer: easings follow their formulas") {
    const std::string prefix = "LocationValues/Easing/";
    CHECK_NEAR(easedY("", 25), 4.5, 0.01);
    const double g = std::tan(glm::radians(75.0));
    const double h = std::tan(glm::radians(25.0));
    const double cubic = (g + h - 2) / 64 + (3 - 2 * g - h) / 16 + g / 4;
    CHECK_NEAR(easedY(prefix + "StartSpeed=30 " + prefix + "EndSpeed=-20", 25), 2 + 10 * cubic, 0.04);
    for (const auto& [type, share] : std::map<int, double>{{1, 0.25},
                                                           {10, 1.0 / 16},
                                                           {21, 1 - 27.0 / 64},
                                                           {32, 1.0 / 32},
                                                           {50, 2.8 / 64 - 1.8 / 16},
                                                           {61, 121.0 / 256}})
        CHECK_NEAR(easedY(fmt::format("{}Type={}", prefix, type), 25), 2 + 10 * share, 0.05);
    const Effekseer turning = efkOf(
        "RotationValues/Type=2 RotationValues/Easing/End/Z=100 RotationValues/Easing/Type=10 "
        "DrawingValues/Sprite/Billboard=3");
    CHECK_NEAR(turning.only(50).rotation, 25, 0.3);
}

TEST_CASE("Effekseer: the two ends of an eased move are drawn apart") {
    const std::vector<Particle> midway =
        efkOf(
            "CommonValues/MaxGeneration=2000 CommonValues/GenerationTime=0 LocationValues/Type=2 "
            "LocationValues/Easing/Start/X/Max=4 LocationValues/Easing/End/X/Max=4")
            .at(50);
    // The mean of two even draws is below a quarter of their range once in eight times.
    CHECK_NEAR(shareOf(midway, [](const Particle& one) { return one.position.x < 1; }), 0.125, 0.03);
}

TEST_CASE(
    "Effekseer: an F-curve is a polyline of samples, in percent of life or in old files in frames, and may repeat") {
    const auto curveOf = [](const std::string& keys, const std::string& version) {
        return efkOf(
            "CommonValues/Life=200 LocationValues/Type=3" + under("LocationValues/LocationFCurve/FCurve/Keys/Y", keys),
            version);
    };
    // With level handles a third of the way in, it is 32 times the smooth step: 5 at 10, and 16 at 20.
    const std::string smooth = "Key0/RightX=13.3333 Key1/Frame=40 Key1/Value=32 Key1/LeftX=26.6667 Sampling=10";
    const std::string straight = "Key0/InterpolationType=1 Key1/Frame=40 Key1/Value=32 ";
    CHECK_NEAR(curveOf(smooth, "1.62").only(30).position.y, 10.5, 0.15);
    CHECK_NEAR(curveOf(smooth, "1.43").only(15).position.y, 10.5, 0.15);
    CHECK_NEAR(curveOf(straight, "1.43").only(90).position.y, 32, 0.15);
    CHECK_NEAR(curveOf(straight + "EndType=1", "1.43").only(90).position.y, 8, 0.15);
    CHECK_NEAR(curveOf(straight + "EndType=2", "1.43").only(50).position.y, 24, 0.15);
}

TEST_CASE("Effekseer: a child takes its parent's place, rotation and scale live, at birth, or not at all") {
    const auto childWith = [](const std::string& values) { return Effekseer(efkHub(values)).only(30); };
    CHECK_NEAR(childWith("").position, glm::vec3(0, 2, 3), 0.01);
    CHECK_NEAR(childWith("").size, 2, 0.01);
    CHECK_NEAR(childWith("CommonValues/RotationEffectType=0").position, glm::vec3(2, 0, 3), 0.01);
    CHECK_NEAR(childWith("CommonValues/ScaleEffectType=3").position, glm::vec3(0, 1, 3), 0.01);
    // Mote takes the frame at the end of the birth's tick.
    CHECK_NEAR(
        childWith("CommonValues/LocationEffectType=1 CommonValues/RotationEffectType=1 CommonValues/ScaleEffectType=1")
            .position,
        glm::vec3(1, 0, 0), 0.07);
    CHECK_EQ(Effekseer(efkHub("CommonValues/Life=200")).at(150).size(), 1);
    CHECK(Effekseer(efkHub("CommonValues/Life=200 CommonValues/RemoveWhenParentIsRemoved=True")).at(150).empty());
    CHECK_EQ(efkOf("CommonValues/RemoveWhenLifeIsExtinct=False").at(5000).size(), 1);
}

TEST_CASE("Effekseer: a sprite that faces the camera shows no rotation, and yet turns its children by it") {
    const Effekseer family(
        efkNode("up",
                "RotationValues/Fixed/Rotation/Y=90 RotationValues/Fixed/Rotation/Z=90 ScalingValues/Fixed/Scale/X=2 "
                "ScalingValues/Fixed/Scale/Y=2 ScalingValues/Fixed/Scale/Z=6",
                efkNode("a", "LocationValues/Fixed/Location/X=1 LocationValues/Fixed/Location/Z=1")));
    CHECK_NEAR(glm::vec2(family.only(5, "up").rotation, family.only(5, "up").size), glm::vec2(0, 2), 1e-4);
    CHECK_NEAR(family.only(5).position, glm::vec3(6, 2, 0), 1e-3);
}

TEST_CASE("Effekseer: spawn shapes place births, and with EffectsRotation turn their motion") {
    const std::string four =
        "CommonValues/MaxGeneration=4 CommonValues/GenerationTime=0 LocationValues/Type=1 "
        "LocationValues/PVA/Velocity/Y=0.1 ";
    const auto spawnedBy = [&](const std::string& values) {
        return efkOf(four + under("GenerationLocationValues", values)).at(10);
    };
    const std::string circle = "Type=3 Circle/Division=4 Circle/Radius=2 Circle/Type=1 ";
    checkHasPlaces(spawnedBy(circle), {{0, 3, 0}, {-2, 1, 0}, {0, -1, 0}, {2, 1, 0}});
    checkHasPlaces(spawnedBy(circle + "EffectsRotation=True"), {{0, 3, 0}, {-3, 0, 0}, {0, -3, 0}, {3, 0, 0}});
    checkHasPlaces(spawnedBy(circle + "Circle/AxisDirection=1"), {{2, 1, 0}, {0, 1, -2}, {-2, 1, 0}, {0, 1, 2}});
    const std::string line = "Type=4 Line/Division=4 Line/Type=1 Line/PositionEnd/Y=3 ";
    checkHasPlaces(spawnedBy(line), {{0, 1, 0}, {0, 2, 0}, {0, 3, 0}, {0, 4, 0}});
    checkHasPlaces(spawnedBy(line + "EffectsRotation=True"), {{-1, 0, 0}, {-1, 1, 0}, {-1, 2, 0}, {-1, 3, 0}});
    const std::string sphere = "Type=1 Sphere/Radius=2 Sphere/RotationX=90 Sphere/RotationY=90 ";
    checkHasPlaces(spawnedBy(sphere), std::vector(4, glm::vec3(2, 1, 0)));
    checkHasPlaces(spawnedBy(sphere + "EffectsRotation=True"), std::vector(4, glm::vec3(3, 0, 0)));
}

TEST_CASE("Effekseer: force fields have their units, and gravity ignores the parent's turn and scale") {
    const auto fieldOf = [](const std::string& values) {
        return efkOf("LocationValues/Fixed/Location/X=1 LocationAbsValues/LocalForceField1/" + values)
            .only(60)
            .position;
    };
    CHECK_NEAR(fieldOf("Type=3"), glm::vec3(1, 30, 0), 0.01);
    CHECK_NEAR(fieldOf("Type=2"), glm::vec3(31, 0, 0), 0.01);
    CHECK_NEAR(fieldOf("Type=4"), glm::vec3(std::cos(5.0F), 0, -std::sin(5.0F)), 0.01);
    CHECK_GT(glm::distance(fieldOf("Type=1"), glm::vec3(1, 0, 0)), 0.5);
    const Effekseer braked =
        efkOf("LocationValues/Type=1 LocationValues/PVA/Velocity/X=1 LocationAbsValues/LocalForceField1/Type=7");
    CHECK_NEAR(braked.only(60).velocity.x, 60 / std::exp(1.0), 0.01);
    const Effekseer falling(efkNode("up",
                                    "RotationValues/Fixed/Rotation/Z=90 ScalingValues/Type=3 "
                                    "ScalingValues/SinglePVA/Scale=4 DrawingValues/Type=0",
                                    efkNode("a", "LocationAbsValues/Type=1 LocationAbsValues/Gravity/Gravity/Y=-0.01")),
                            "1.43");
    CHECK_NEAR(falling.only(20).position, glm::vec3(0, -2, 0), 0.01);
    const Effekseer pulled =
        efkOf("LocationValues/Fixed/Location/X=9 LocationAbsValues/Type=2 LocationAbsValues/AttractiveForce/Force=0.01",
              "1.43");
    CHECK_NEAR(pulled.only(20).position, glm::vec3(7, 0, 0), 0.01);
}
