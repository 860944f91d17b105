#include <mote/mesh.h>

#include <numbers>

#include "support/support.h"

using namespace test;

namespace {

using Test = std::function<bool(glm::vec3)>;
constexpr double pi = std::numbers::pi;

/// 40,000 births, so that a share is right within 0.01 at four standard deviations.
class Births {
public:
    explicit Births(const std::string& shape) : shape_(shape) {
        Rig rig(emitterOf("max_particles: 40000, start: {speed: 1}, shape: {" + shape + "}"));
        rig.world.burst(rig.handle, 40000);
        particles_ = rig.particles();
    }

    Births& all(const Test& holds) { return share(1, holds, 0); }
    Births& share(double expected, const Test& holds, double tolerance = 0.01) {
        return check(expected, tolerance, [&holds](const Particle& p) { return holds(p.position); });
    }
    Births& heading(double expected, const Test& holds) {
        return check(expected, expected == 1 ? 0 : 0.01, [&holds](const Particle& p) {
            return holds(p.velocity) && std::abs(glm::length(p.velocity) - 1) < 1e-4F;
        });
    }
    Births& allHead(const std::function<glm::vec3(glm::vec3)>& from) {
        return check(1, 2e-4, [&from](const Particle& p) {
            return glm::distance(p.velocity, glm::normalize(from(p.position))) < 2e-3F;
        });
    }

private:
    Births& check(double expected, double tolerance, const std::function<bool(const Particle&)>& holds) {
        INFO(shape_, ", check ", ++checks_);
        CHECK_NEAR(shareOf(particles_, holds), expected, tolerance);
        return *this;
    }

    std::string shape_;
    std::vector<Particle> particles_;
    int checks_ = 0;
};

using V = glm::vec3;

bool same(float a, float b) { return std::abs(a - b) < 1e-4F; }
float level(V p) { return std::hypot(p.x, p.z); }
float cosine(float degrees) { return std::cos(glm::radians(degrees)); }
V outward(V p) { return p; }
V up(V /*p*/) { return {0, 1, 0}; }

}  // namespace

TEST_CASE("a point sends particles up, or wherever its direction and spread say") {
    Births("type: point").all([](V p) { return p == V(0); }).allHead(up);
    Births("type: point, direction: [3, 0, 4]").allHead([](V) { return V(3, 0, 4); });
    for (const std::string word : {"random", "outward"}) {
        Births("type: point, direction: " + word).heading(0.25, [](V d) { return d.y > 0.5F; }).heading(0.25, [](V d) {
            return d.x < -0.5F;
        });
    }
    Births("type: point, direction: [0, 0, -1], spread: 60")
        .heading(1, [](V d) { return -d.z > 0.4999F; })
        .heading(0.25, [](V d) { return -d.z > 0.75F && d.x > 0; });
    Births("type: point, spread: 60, plane: xy").heading(1, [](V d) { return d.z == 0; }).heading(0.5, [](V d) {
        return d.y > cosine(30);
    });
}

TEST_CASE("a sphere is even in volume and on its surface") {
    Births("type: sphere, radius: 2")
        .all([](V p) { return glm::length(p) < 2.0001F; })
        .share(0.125, [](V p) { return glm::length(p) < 1; })
        .share(5 / 32.0, [](V p) { return p.z > 1; })
        .share(0.125, [](V p) { return p.x > 0 && p.y > 0 && p.z > 0; })
        .allHead(outward);
    Births("type: sphere, radius: 2, from: surface, direction: inward")
        .all([](V p) { return same(glm::length(p), 2); })
        .share(0.25, [](V p) { return p.y > 1; })
        .share(0.25, [](V p) { return p.x > 1; })
        .allHead([](V p) { return -p; });
    Births("type: sphere, arc: 90").all([](V p) { return p.x > -1e-6F && p.z < 1e-6F; }).share(0.5, [](V p) {
        return p.x > -p.z;
    });
    Births("type: sphere, plane: xy")
        .all([](V p) { return p.z == 0; })
        .share(0.25, [](V p) { return glm::length(p) < 0.5F; })
        .allHead(outward);
}

TEST_CASE("a hemisphere is the upper half") {
    Births("type: hemisphere")
        .all([](V p) { return p.y >= 0; })
        .share(5 / 16.0, [](V p) { return p.y > 0.5F; })
        .allHead(outward);
    Births("type: hemisphere, from: edge").all([](V p) { return p.y == 0 && same(level(p), 1); });
    Births("type: hemisphere, plane: xy").all([](V p) { return p.y >= 0 && p.z == 0; }).share(0.5, [](V p) {
        return p.x > 0;
    });
}

TEST_CASE("a box is even by volume, by area and by length") {
    const std::string box = "type: box, size: [2, 4, 6]";
    const auto faces = [](V p) {
        return static_cast<int>(same(std::abs(p.x), 1)) + static_cast<int>(same(std::abs(p.y), 2)) +
               static_cast<int>(same(std::abs(p.z), 3));
    };
    Births(box)
        .all([](V p) { return glm::all(glm::lessThanEqual(glm::abs(p), V(1, 2, 3))); })
        .share(0.125, [](V p) { return p.x > 0.5F && p.z < 0; })
        .allHead(up);
    Births(box + ", from: surface, direction: outward")
        .all([&](V p) { return faces(p) >= 1; })
        .share(24 / 88.0, [](V p) { return p.x == 1; })
        .share(8 / 88.0, [](V p) { return p.z == -3; })
        .heading(12 / 88.0, [](V d) { return d.y == 1; });
    Births(box + ", from: edge").all([&](V p) { return faces(p) >= 2; }).share(0.5, [](V p) {
        return std::abs(p.z) < 3;
    });
    Births(box + ", from: edge, plane: xy")
        .all([&](V p) { return faces(p) >= 1 && p.z == 0; })
        .share(4 / 12.0, [](V p) { return p.x == 1; });
}

TEST_CASE("a cone is even over its base and its solid angle") {
    Births("type: cone, angle: 60")
        .all([](V p) { return p == V(0); })
        .heading(1, [](V d) { return d.y > 0.4999F; })
        .heading(0.5, [](V d) { return d.y > 0.75F; })
        .heading(0.25, [](V d) { return d.x > 0 && d.z > 0; });
    Births("type: cone, radius: 2").all([](V p) { return p.y == 0 && level(p) < 2.0001F; }).share(0.25, [](V p) {
        return level(p) < 1;
    });
    Births("type: cone, radius: 2, angle: 45, from: edge").all([](V p) { return same(level(p), 2); }).allHead([](V p) {
        return p + V(0, 2, 0);
    });
    Births("type: cone, angle: 40, plane: xy").heading(1, [](V d) { return d.z == 0; }).heading(0.25, [](V d) {
        return d.x > 0 && d.y < cosine(20);
    });
}

TEST_CASE("a donut has more in its outer half, by Pappus's theorem") {
    const std::string donut = "type: donut, radius: 2, tube_radius: 1";
    const auto fromMiddle = [](V p) { return p - V(p.x, 0, p.z) * (2 / level(p)); };
    Births(donut)
        .all([&](V p) { return glm::length(fromMiddle(p)) < 1.0001F; })
        .share(0.5 + 2 / (3 * pi * 2), [](V p) { return level(p) > 2; })
        .share(0.25, [&](V p) { return glm::length(fromMiddle(p)) < 0.5F; })
        .share(0.25, [](V p) { return p.y > 0 && p.x > 0; });
    Births(donut + ", from: surface")
        .all([&](V p) { return same(glm::length(fromMiddle(p)), 1); })
        .share(0.5 + 1 / (pi * 2), [](V p) { return level(p) > 2; })
        .allHead(fromMiddle);
    Births(donut + ", plane: xy").all([](V p) { return p.z == 0; }).share(5 / 8.0, [](V p) {
        return glm::length(p) > 2;
    });
}

TEST_CASE("an ellipse is even over its ring and along its rim") {
    const auto share = [](V p) { return std::hypot(p.x / 4, p.z); };
    Births("type: ellipse, radii: [4, 1], inner_radius: 0.5")
        .all([&](V p) { return p.y == 0 && share(p) > 0.4999F && share(p) < 1.0001F; })
        .share((0.5625 - 0.25) / 0.75, [&](V p) { return share(p) < 0.75F; })
        .allHead(outward);
    double middle = 0;
    double whole = 0;
    for (int i = 0; i < 9000; i++) {
        const double angle = (i + 0.5) * pi / 18000;
        const double length = std::hypot(4 * std::sin(angle), std::cos(angle));
        whole += length;
        middle += std::cos(angle) < 0.5 ? length : 0;
    }
    Births("type: ellipse, radii: [4, 1], from: edge")
        .all([&](V p) { return same(share(p), 1); })
        .share(middle / whole, [](V p) { return std::abs(p.x) < 2; });
}

TEST_CASE("a cylinder is even in volume, over wall and lids, and on its rims") {
    const std::string cylinder = "type: cylinder, radius: 1, height: 3";
    Births(cylinder)
        .all([](V p) { return level(p) < 1.0001F && std::abs(p.y) <= 1.5F; })
        .share(0.25 / 3, [](V p) { return level(p) < 0.5F && p.y > 0.5F; })
        .allHead([](V p) { return V(p.x, 0, p.z); });
    Births(cylinder + ", from: surface")
        .all([](V p) { return same(level(p), 1) || std::abs(p.y) == 1.5F; })
        .share(0.125, [](V p) { return p.y == 1.5F; });
    Births(cylinder + ", from: edge").all([](V p) { return same(level(p), 1) && std::abs(p.y) == 1.5F; });
}

TEST_CASE("a line is even along its length") {
    Births("type: line, start: [1, 0, 0], end: [5, 0, 0]")
        .all([](V p) { return p.x >= 1 && p.x <= 5 && p.y == 0; })
        .share(0.25, [](V p) { return p.x < 2; })
        .allHead(up);
    Births("type: line, direction: outward").heading(1, [](V d) { return same(d.y, 0); }).heading(1 / 3.0, [](V d) {
        return d.x > 0.5F;
    });
}

TEST_CASE("a mesh is even by area, by length and in what it encloses") {
    const TempFolder folder;
    const std::string file =
        folder.write("two.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 5\nv 0 1 5\nv 3 0 5\nf 1 2 3\nf 4 5 6\n").string();
    Births("type: mesh, direction: outward, file: " + file)
        .share(0.25, [](V p) { return p.z == 0; })
        .share(0.75 / 4, [](V p) { return p.z == 5 && p.y > 0.5F; })
        .allHead([](V p) { return V(0, 0, p.z == 0 ? 1 : -1); });
    Births("type: mesh, from: edge, file: " + file)
        .share((2 + std::sqrt(2)) / (6 + std::sqrt(2) + std::sqrt(10)), [](V p) { return p.z == 0; });
    Births("type: mesh, file: 'builtin:sphere'")
        .all([](V p) { return glm::length(p) < 0.51F; })
        .share(0.125, [](V p) { return glm::length(p) < 0.25F; })
        .allHead(up);
    Births("type: mesh, file: 'builtin:cube', from: surface").share(1 / 6.0, [](V p) { return p.x == 0.5F; });
    checkContains(parseEffect("emitters:\n- shape: {type: mesh, file: gone.obj}", folder / "a.effect.yaml").message(),
                  "a.effect.yaml:2:10: error: ");
}

TEST_CASE("the game can give a mesh shape new vertices each frame") {
    Rig rig(effectOf("{name: skin, emission: {rate: 600}, shape: {type: mesh}}, {name: other}"));
    Mesh mesh = Mesh::plane();
    rig.play(0.5, 60, [&](double) {
        for (glm::vec3& position : mesh.positions) position.y += 1;
        CHECK(rig.world.setMesh(rig.handle, "skin", mesh.positions, mesh.indices));
    });
    CHECK_EQ(shareOf(rig.particles(), [](const Particle& p) { return std::llround(p.position.y) == p.id / 10 + 1; }),
             1);
    CHECK_FALSE(rig.world.setMesh(rig.handle, "other", mesh.positions, mesh.indices));
    CHECK_FALSE(rig.world.setMesh(rig.handle, "skin", mesh.positions, std::array{0U, 1U, 9U}));
}
