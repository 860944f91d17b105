#include "darkroom.h"

using namespace test;

namespace {

/// Shows the square with this material, whose texture 0 is `image`, in a light of a half from the camera.
Darkroom& showSquare(Darkroom& room, const std::string& material, const Image& image = fourColors(16),
                     const std::function<void(Gltf&)>& change = {}) {
    Gltf gltf;
    gltf.addSquare()["material"] = 0;
    gltf.addTexture(image);
    gltf.set("/materials/0", material);
    if (change) change(gltf);
    if (Node* old = room.scene.root().find("square")) old->remove();
    if (room.scene.root().children().empty()) room.addSun();
    room.scene.root().add<ModelNode>(gltf.model()).name = "square";
    return room.render();
}

/// Half of the texture, unlit, with more keys for the material and for its texture.
std::string unlitWith(const std::string& keys = "", const std::string& textureKeys = "") {
    return "{" + keys +
           R"("extensions": {"KHR_materials_unlit": {}}, "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.5, 0.5, 1], "baseColorTexture": {)" +
           textureKeys + R"("index": 0}}})";
}

void checkFourColors(const Darkroom& room) {
    CHECK_NEAR(room.lightAt({-0.5F, 0.5F}), glm::vec3(0.5, 0, 0), 0.01);
    CHECK_NEAR(room.lightAt({0.5F, 0.5F}), glm::vec3(0, 0.5, 0), 0.01);
    CHECK_NEAR(room.lightAt({-0.5F, -0.5F}), glm::vec3(0, 0, 0.5), 0.01);
}

}  // namespace

TEST_CASE("texture coordinates start at the image's top left corner, and wrap as their sampler says") {
    Darkroom room;
    checkFourColors(showSquare(room, unlitWith()));
    // At u = 1.25, and v = 0.25.
    for (const std::pair<int, int>& wrap : {std::pair(10497, 0), std::pair(33071, 1), std::pair(33648, 1)}) {
        showSquare(room, unlitWith("", R"("extensions": {"KHR_texture_transform": {"offset": [1, 0]}},)"),
                   fourColors(16), [&wrap](Gltf& gltf) {
                       gltf.set("/samplers/0/wrapS", std::to_string(wrap.first));
                       gltf.set("/textures/0/sampler", "0");
                   });
        CHECK_NEAR(room.lightAt({-0.5F, 0.5F})[wrap.second], 0.5, 0.01);
        CHECK_NEAR(room.lightAt({0.5F, 0.5F}).g, wrap.first == 33648 ? 0 : 0.5, 0.01);
    }
}

TEST_CASE("base colours are sRGB in textures and linear in factors and vertices, and emission adds to them") {
    Darkroom room;
    showSquare(room, unlitWith(), Image(1, 1, {188, 255, 255, 255}), [](Gltf& gltf) {
        gltf.file["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] =
            gltf.accessor(3, {1, 0.2F, 1, 1, 0.2F, 1, 1, 0.2F, 1, 1, 0.2F, 1});
    });
    CHECK_NEAR(room.lightAt(), glm::vec3(0.25, 0.1, 0.5), 0.01);
    checkFourColors(
        showSquare(room, R"({"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, "emissiveTexture": {"index": 0},
        "emissiveFactor": [0.25, 0.25, 0.25], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}}})"));
}

TEST_CASE("metal and roughness reflect as the glTF specification's BRDF does, seen and lit head on") {
    // There, D V is 1 / (4 pi roughness⁴), and a light of 1 is an illuminance of pi.
    Darkroom room;
    const std::string red = R"({"pbrMetallicRoughness": {"baseColorFactor": [0.4, 0, 0, 1], )";
    CHECK_NEAR(showSquare(room, red + R"("metallicFactor": 0}})").lightAt(),
               0.5F * (0.96F * glm::vec3(0.4, 0, 0) + 0.04F / 4), 0.004);
    CHECK_NEAR(showSquare(room, red + R"("roughnessFactor": 0.6}})").lightAt(), glm::vec3(0.5 * 0.4 / 4 / 0.1296, 0, 0),
               0.008);
    showSquare(room, red + R"("metallicRoughnessTexture": {"index": 0}}})", Image(1, 1, {0, 153, 255, 255}));
    CHECK_NEAR(room.lightAt(), glm::vec3(0.5 * 0.4 / 4 / 0.1296, 0, 0), 0.008);
}

TEST_CASE("a normal map's red is to the right of its picture, and its green is up") {
    Darkroom room;
    auto& sun = room.addSun();
    const std::string material = R"({"pbrMetallicRoughness": {"metallicFactor": 0}, "normalTexture": {"index": 0}})";
    for (const int axis : {0, 1}) {
        Image::Pixel texel(128, 128, 218, 255);
        texel[axis] = 218;
        for (const float side : {1.0F, -1.0F}) {
            sun.lookAt(-glm::vec3(0, 0, 1) - side * glm::mat3(1)[axis]);
            CHECK_NEAR(showSquare(room, material, Image(1, 1, texel)).lightAt().r, side > 0 ? 0.48 : 0, 0.02);
        }
    }
}

TEST_CASE("alpha masks cut holes, opaque materials ignore alpha, and one side shows unless both should") {
    Darkroom room;
    const Image faint(1, 1, {255, 255, 255, 102});
    CHECK_NEAR(showSquare(room, unlitWith(), faint).lightAt().r, 0.5, 0.01);
    CHECK_EQ(showSquare(room, unlitWith(R"("alphaMode": "MASK",)"), faint).lightAt().r, 0);
    CHECK_NEAR(showSquare(room, unlitWith(R"("alphaMode": "MASK", "alphaCutoff": 0.3,)"), faint).lightAt().r, 0.5,
               0.01);
    CHECK_EQ(room.render(flatViewFrom({0, 0, -5})).lightAt().r, 0);
    room.scene.root().find("square")->setScale({-1, 1, 1});
    CHECK_NEAR(room.render().lightAt().r, 0.5, 0.01);
    CHECK_NEAR(
        showSquare(room, unlitWith(R"("doubleSided": true,)"), faint).render(flatViewFrom({0, 0, -5})).lightAt().r, 0.5,
        0.01);
}

TEST_CASE("a mesh node and a mesh particle show their file's colours and textures, unless they name their own") {
    Gltf gltf;
    gltf.addSquare()["material"] = 0;
    gltf.addSquare(-1)["material"] = 1;
    gltf.set("/materials/0/pbrMetallicRoughness/baseColorTexture/index", gltf.addTexture(fourColors(16)));
    gltf.set("/materials/1/pbrMetallicRoughness/baseColorFactor", "[1, 0.2, 0, 1]");
    const std::string path = gltf.save().path;
    Darkroom room;
    room.scene.ambient = Color::hex(0xbcbcbc);
    const View behind = flatViewFrom({0, 0, -5});
    auto& node = room.scene.root().add<MeshNode>(path);
    checkFourColors(room.render());
    CHECK_NEAR(room.render(behind).lightAt(), glm::vec3(0.5, 0.1, 0), 0.01);
    node.color = {0, 1, 1};
    CHECK_NEAR(room.render().lightAt({-0.5F, 0.5F}), glm::vec3(0, 0.5, 0.5), 0.01);
    node.color = {};
    node.texture = (gltf.folder / "0.png").string();
    node.tiling = {2, 1};
    CHECK_NEAR(room.render().lightAt({-0.25F, 0.5F}), glm::vec3(0, 0.5, 0), 0.01);
    node.remove();

    const auto showParticle = [&](const std::string& start) -> Darkroom& {
        room.scene.root().forEach<EffectNode>([](EffectNode& old) { old.clear(); });
        room.scene.root()
            .add<EffectNode>(oneParticle(
                start, "",
                "render: {blend: opaque, lit: true, facing: fixed, normal: [0, 0, 1], mesh: '" + path + "'}"))
            .play();
        room.scene.update(0.1);
        return room.render();
    };
    checkFourColors(showParticle("size: 1"));
    CHECK_NEAR(room.render(behind).lightAt(), glm::vec3(0.5, 0.1, 0), 0.01);
    CHECK_NEAR(showParticle("size: 1, color: '#0ff'").lightAt({-0.5F, 0.5F}), glm::vec3(0, 0.5, 0.5), 0.01);
}

TEST_CASE("skinned models are drawn, and culled, as they are posed, and share their draw call") {
    Gltf gltf;
    gltf.addSkinnedSquare();
    gltf.set("/nodes/2/translation", "[100, 0, 0]");
    const Model model = gltf.model();
    Darkroom room;
    room.addSun();
    std::vector<ModelNode*> nodes;
    for (const float x : {-0.5F, 0.5F}) {
        nodes.push_back(&room.scene.root().add<ModelNode>(model));
        nodes.back()->setPosition({x, -1.5F, 0});
        nodes.back()->setScale({0.25F, 0.45F, 1});
        nodes.back()->play("lift", {.loop = false, .speed = x < 0 ? 1 : 0.5F});
    }
    CHECK_EQ(room.render().stats.meshes, 0);
    room.scene.update(1);
    CHECK((room.render().stats.meshes == 2 && room.stats.meshDrawCalls == 1));
    for (const glm::vec2 top : {glm::vec2(-0.5, -1.5 + 3 * 0.45), glm::vec2(0.5, -1.5 + 2 * 0.45)}) {
        CHECK_NEAR(room.lightAt(top - glm::vec2(0, 0.02)).r, 0.5, 0.01);
        CHECK_EQ(room.lightAt(top + glm::vec2(0, 0.02)).r, 0);
    }
}

TEST_CASE("10,000 equal meshes take one draw call, those out of sight none, and every change to one shows") {
    Darkroom room;
    room.addSun();
    const Asset<Mesh> cube = Mesh::cube();
    std::vector<MeshNode*> nodes;
    Node& far = room.scene.root().add();
    far.setPosition({10, 0, 0});
    for (int i = 0; i < 20'000; i++) {
        const glm::ivec2 cell(i / 2 % 100, i / 200);
        nodes.push_back(
            &(i % 2 == 0 ? room.scene.root() : far).add<MeshNode>(cube, Color{cell.x < 50 ? 1.0F : 0, 1, 0}));
        nodes.back()->setPosition({(glm::vec2(cell) - 49.5F) / 50.0F, 0});
        nodes.back()->setScale(glm::vec3(0.0201F));
    }
    CHECK((room.render().stats.meshes == 10'000 && room.stats.meshDrawCalls == 1));
    CHECK_NEAR(room.lightAt({-0.5F, 0}), glm::vec3(0.5, 0.5, 0), 0.01);
    CHECK_NEAR(room.lightAt({0.5F, 0}), glm::vec3(0, 0.5, 0), 0.01);

    nodes[0]->remove();
    nodes[2]->visible = false;
    nodes[1]->mesh = Mesh{.positions = {{-2000, 0, 9}, {0, 0, 9}, {0, 2000, 9}}, .indices = {0, 1, 2}};
    nodes[1]->color = {0, 0, 1};
    CHECK((room.render().stats.meshes == 9'999 && room.stats.meshDrawCalls == 2));
    CHECK_NEAR(room.lightAt(), glm::vec3(0, 0, 0.5), 0.01);
    far.setPosition({0, 0, -1});
    CHECK_EQ(room.render().stats.meshes, 19'998);
}
