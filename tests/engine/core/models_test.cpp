#include "support/gltf_builder.h"

using namespace test;

namespace {

float areaOf(const Mesh& mesh) {
    float area = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const glm::vec3 corner = mesh.positions[mesh.indices[i]];
        area += glm::length(glm::cross(mesh.positions[mesh.indices[i + 1]] - corner,
                                       mesh.positions[mesh.indices[i + 2]] - corner)) /
                2;
    }
    return area;
}

}  // namespace

TEST_CASE("a glTF node scales, then turns, then moves, and its matrix is by columns") {
    Gltf gltf;
    gltf.addSquare();
    gltf.set("/nodes", R"([{"matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 20, 30, 1], "children": [1]},
        {"mesh": 0, "translation": [1, 0, 0], "rotation": [0, 0, 0.70710678, 0.70710678], "scale": [2, 3, 1]}])");
    // (1, -1) becomes (2, -3), then (3, 2), and then (4, 2).
    CHECK_NEAR(loadMesh(gltf.save()).value().positions.at(1), glm::vec3(14, 22, 30), 1e-5);
}

TEST_CASE("a skinned mesh goes by its joints and their weights, and not by its own node") {
    Gltf gltf;
    gltf.addSkinnedSquare();
    gltf.set("/nodes/2/translation", "[100, 0, 0]");
    gltf.set("/nodes/1/rotation", "[0, 0, 0.70710678, 0.70710678]");
    gltf.file["meshes"][0]["primitives"][0]["attributes"]["WEIGHTS_0"] =
        gltf.accessor<std::uint8_t>(4, {255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 51, 204, 0, 0}, true);
    const Mesh mesh = loadMesh(gltf.save()).value();
    CHECK_NEAR(mesh.positions.at(0), glm::vec3(-1, -1, 0), 1e-5);
    CHECK_NEAR(mesh.positions.at(2), glm::vec3(0, 2, 0), 1e-5);
    CHECK_NEAR(mesh.positions.at(3), 0.2F * glm::vec3(-1, 1, 0) + 0.8F * glm::vec3(0, 0, 0), 1e-5);
}

TEST_CASE("a primitive without normals gets flat ones, and leaves the others theirs") {
    Gltf gltf;
    const std::size_t tilted = gltf.accessor(3, {0.6F, 0, 0.8F, 0.6F, 0, 0.8F, 0.6F, 0, 0.8F, 0.6F, 0, 0.8F});
    gltf.addSquare()["attributes"]["NORMAL"] = tilted;
    gltf.addSquare(1);
    const Mesh mesh = loadMesh(gltf.save()).value();
    REQUIRE_EQ(mesh.normals.size(), mesh.positions.size());
    CHECK_NEAR(mesh.normals.front(), glm::vec3(0.6, 0, 0.8), 1e-6);
    CHECK_NEAR(mesh.normals.back(), glm::vec3(0, 0, 1), 1e-6);
}

TEST_CASE("sparse and normalised accessors, and texture transforms, give the values of the glTF specification") {
    Gltf gltf;
    const std::size_t uvs = gltf.accessor<std::uint16_t>(2, {0, 0, 65535, 0, 13107, 0, 0, 65535}, true);
    nlohmann::json& primitive = gltf.addSquare();
    primitive["attributes"]["TEXCOORD_1"] = uvs;
    primitive["material"] = 0;
    const nlohmann::json sparse{{"count", 1},
                                {"indices", {{"bufferView", gltf.view<std::uint8_t>({2})}, {"componentType", 5121}}},
                                {"values", {{"bufferView", gltf.view<float>({7, 8, 9})}}}};
    gltf.file["accessors"][primitive["attributes"]["POSITION"].get<std::size_t>()]["sparse"] = sparse;
    gltf.set("/materials/0/pbrMetallicRoughness/baseColorTexture",
             R"({"index": )" + gltf.addTexture(fourColors()) + R"(, "texCoord": 1,
        "extensions": {"KHR_texture_transform": {"offset": [0, 1], "rotation": 1.57079633, "scale": [0.5, 2]}}})");
    const Mesh mesh = loadMesh(gltf.save()).value();
    CHECK(mesh.positions == std::vector<glm::vec3>{{-1, -1, 0}, {1, -1, 0}, {7, 8, 9}, {-1, 1, 0}});
    // Counter-clockwise in the picture, where v points down.
    CHECK_NEAR(mesh.uvs.at(1), glm::vec2(0, 0.5), 1e-6);
    CHECK_NEAR(mesh.uvs.at(2), glm::vec2(0, 0.9), 1e-6);
    CHECK_NEAR(mesh.uvs.at(3), glm::vec2(2, 1), 1e-6);
}

TEST_CASE("a mesh keeps the colours and textures of its glTF, and names a texture that is missing") {
    Gltf gltf;
    gltf.addSquare()["material"] = 0;
    gltf.addSquare(1)["material"] = 1;
    gltf.set("/materials/0/pbrMetallicRoughness", R"({"baseColorFactor": [0.214041, 1, 0, 1]})");
    gltf.set("/materials/1/pbrMetallicRoughness/baseColorTexture/index", gltf.addTexture(fourColors()));
    const Result<Mesh> mesh = loadMesh(gltf.save());
    CHECK_EQ(mesh.message(), "");
    REQUIRE_EQ(mesh.value().submeshes.size(), 2);
    CHECK_NEAR(mesh.value().submeshes[0].color, Color({0.5F, 1, 0, 1}), 1e-3);
    CHECK((mesh.value().submeshes[1].firstIndex == 6 && *mesh.value().submeshes[1].texture == fourColors()));

    const std::string name = "a texture with a name that is far longer than a quoted word of a message would be.png";
    gltf.file["images"][0]["uri"] = name;
    const Result<Mesh> bare = loadMesh(gltf.save());
    CHECK(bare.ok());
    checkContains(bare.message(), "model.gltf: warning: the texture '" + name + "' is left out: can't read the file");
}

TEST_CASE("what a model has and Mote can't show is named in a warning, and what is damaged is refused") {
    const auto messageWith = [](const std::string& pointer, const std::string& json) {
        Gltf gltf;
        gltf.addSkinnedSquare();
        gltf.set(pointer, json);
        return loadModel(gltf.save()).message();
    };
    CHECK_EQ(messageWith("/extensionsUsed", R"(["KHR_texture_transform"])"), "");
    checkContains(messageWith("/extensionsUsed", R"(["KHR_materials_sheen"])"),
                  "warning: the extension 'KHR_materials_sheen'");
    checkContains(messageWith("/materials", R"([{"name": "glass", "alphaMode": "BLEND"}])"),
                  "warning: the material 'glass' is see-through");
    checkContains(messageWith("/meshes/0/primitives/0/targets", R"([{"POSITION": 0}])"), "warning: morph targets");
    checkContains(messageWith("/meshes/0/primitives/0/mode", "1"), "warning: points and lines");
    checkContains(messageWith("/animations/0/channels/0/target/path", R"("weights")"),
                  "keys for 'weights' are left out");
    checkContains(messageWith("/skins/0/joints", "[0]"),
                  "error: can't read the model: a vertex names a joint that isn't there");
    checkContains(messageWith("/skins/0/joints", "[0, 9]"), "a part that isn't there");
    checkContains(messageWith("/skins/0/joints", "[0, 1, 2]"), "lacks the bind matrices");
    checkContains(messageWith("/nodes/1/children", "[0]"), "don't form a tree");
    checkContains(messageWith("/animations/0/samplers/0/interpolation", R"("CUBICSPLINE")"),
                  "a value for each of its times");
    checkContains(messageWith("/animations/0/channels/0/target/node", "7"), "a part that isn't there");
}

TEST_CASE("an OBJ brings the colours and the texture of its MTL") {
    const TempFolder folder;
    savePng(fourColors(), folder.write("maps/old wood.png", "")).check();
    folder.write("my box.mtl",
                 "newmtl red\r\nKd 1 0.5 0\r\nnewmtl wood\r\nKd 0.8 0.8 0.8\r\nmap_Kd maps\\old wood.png\r\n");
    const std::string faces = "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\nf 1 2 3\nusemtl wood\nf 3 2 1\n";
    const Result<Mesh> mesh = loadMesh({folder.write("a.obj", "mtllib my box.mtl \n" + faces).string()});
    CHECK_EQ(mesh.message(), "");
    CHECK(mesh.value().submeshes ==
          std::vector<Submesh>{{0, 6, {1, 0.5F, 0}}, {6, 3, {}, std::make_shared<Image>(fourColors()), 0.5F}});
    CHECK_EQ(loadModel({(folder / "a.obj").string()}).message(), "");
    checkContains(loadMesh({folder.write("a.obj", "mtllib my box.mtl\nusemtl gold\n" + faces).string()}).message(),
                  "warning: some faces use a material that its MTL doesn't have");
    checkContains(loadMesh({folder.write("a.obj", "mtllib gone.mtl\n" + faces).string()}).message(),
                  "warning: the materials of 'gone.mtl' are left out");
}

TEST_CASE("a concave face keeps its outline, from whichever corner and whichever way round it is written") {
    const TempFolder folder;
    const auto areaOfFace = [&](const std::string& corners, const std::string& face) {
        return areaOf(loadMesh({folder.write("a.obj", corners + "f " + face).string()}).value());
    };
    for (const std::string face : {"1 2 3 4", "2 3 4 1", "3 4 1 2", "4 3 2 1", "1 4 3 2"})
        CHECK_NEAR(areaOfFace("v 0 3 0\nv -1 0 0\nv 0 0.5 0\nv 1 0 0\n", face), 2.5, 1e-5);
    // A square of 3 with a hole of 1, joined by a cut.
    CHECK_NEAR(
        areaOfFace("v 0 5 0\nv 3 5 0\nv 3 5 3\nv 0 5 3\nv 1 5 1\nv 2 5 1\nv 2 5 2\nv 1 5 2\n", "1 2 3 4 1 5 8 7 6 5"),
        8, 1e-5);
}
