#include <mote/image.h>
#include <mote/mesh.h>

#include "stable_math.h"
#include "support/support.h"

using namespace test;

namespace {

/// One triangle, scaled by 2 and moved by its node. `count` is how many vertices its accessor claims.
std::string gltf(const std::string& count) {
    return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"translation": [0, 0, 5], "children": [1]}, {"mesh": 0, "scale": [2, 2, 2]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "points.bin", "byteLength": 36}], "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": )" +
           count + "}]}";
}

}  // namespace

TEST_CASE("the stable functions agree with the standard library") {
    for (int i = -800; i < 800; i += 7)
        CHECK_NEAR(detail::directionOfDegrees(static_cast<float>(i)),
                   glm::vec2(std::cos(glm::radians(1.0 * i)), std::sin(glm::radians(1.0 * i))), 2e-7);
    for (const float x : {0.0F, 1e-4F, 0.3F, 2.0F, 50.0F}) CHECK_NEAR(detail::decay(x) / std::exp(-1.0 * x), 1, 2e-7);
}

TEST_CASE("a PNG comes back as it was saved, and a damaged one is refused") {
    const TempFolder folder;
    Image image(3, 2, {1, 2, 3, 4});
    image.at(2, 0) = {255, 0, 9, 200};
    savePng(image, folder / "a.png").check();
    CHECK(loadImage(folder / "a.png").value() == image);
    checkContains(loadImage(folder.write("cut.png", contentsOf(folder / "a.png").substr(0, 45))).message(),
                  "cut.png: error: can't read the image");
}

TEST_CASE("built-in meshes face outward and enclose their volume") {
    for (const auto& [mesh, expected] :
         {std::pair(Mesh::cube(), 1.0), std::pair(Mesh::sphere(), 0.5236), std::pair(Mesh::cylinder(), 0.7854)}) {
        double volume = 0;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            volume += glm::dot(mesh.positions[mesh.indices[i]],
                               glm::cross(mesh.positions[mesh.indices[i + 1]], mesh.positions[mesh.indices[i + 2]])) /
                      6;
        }
        CHECK_NEAR(volume, expected, 0.01);
    }
}

TEST_CASE("OBJ faces become triangles, and mistakes are refused") {
    const TempFolder folder;
    const auto load = [&folder](const std::string& text) { return loadMesh({folder.write("a.obj", text).string()}); };
    const std::string corners = "v 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nv 0 1 0\r\n";
    CHECK_EQ(load("\xef\xbb\xbf" + corners + "f 1 2 3 4").value().indices.size(), 6);
    checkContains(load(corners + "f 1 2 9").message(), "a vertex that isn't there");
    checkContains(load(corners).message(), "no triangles");
    checkContains(load("v 0,5 0 0\n" + corners + "f 1 2 3").message(),
                  "a.obj:1:3: error: can't read the mesh: '0,5' is not a number");
}

TEST_CASE("glTF nodes transform their meshes, and an accessor past its buffer is refused") {
    const TempFolder folder;
    const std::array<float, 9> points{0, 0, 0, 1, 0, 0, 0, 1, 0};
    folder.write("points.bin", std::string(reinterpret_cast<const char*>(points.data()), sizeof points));
    const Mesh mesh = loadMesh({folder.write("a.gltf", gltf("3")).string()}).value();
    CHECK(mesh.positions == std::vector<glm::vec3>{{0, 0, 5}, {2, 0, 5}, {0, 2, 5}});
    CHECK(mesh.indices == std::vector<std::uint32_t>{0, 1, 2});
    checkContains(loadMesh({folder.write("b.gltf", gltf("30")).string()}).message(), "past its buffer");
    CHECK_FALSE(loadMesh({folder.write("c.glb", "glTF and no more").string()}).ok());
}
